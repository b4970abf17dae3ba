"""Writing SVG. Text and attribute values are escaped here, and only here."""

import base64
import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from core.geometry import Pose
from core.types import Pixels, Points

PALETTE = ("#0b7fc7", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#a08f00", "#8a6fd1")
"""Led by Okabe and Ito's colours for colour-blind readers; each shows on light and on dark."""
BLUE, ORANGE, GREEN, _, RED = PALETTE[:5]
REFERENCE, INPUT, LIT = "#2a86cf", "#d0780f", "#d644a8"
CHANGE, DELETE, INSERT = "#1a9a70", "#e04b48", "#8a6ce0"
"""The course's colours, for figures that must show on light and on dark without a style sheet."""
GREY = "#8a8f98"
INK = "currentColor"
PANEL = 300
"""The side of a drawing of one shape."""


@dataclass(frozen=True)
class Drawing:
    """SVG elements in a box whose top left corner is (``left``, ``top``)."""

    body: str
    width: float = PANEL
    height: float = PANEL
    left: float = 0
    top: float = 0

    def markup(self, label: str, **attributes: Any) -> str:
        """The ``svg`` element, with ``label`` for those who cannot see it."""
        return tag(
            "svg",
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{self.left:g} {self.top:g} {self.width:g} {self.height:g}",
            role="group",
            aria_label=label,
            font_family="sans-serif",
            text_anchor="middle",
            stroke_linecap="round",
            stroke_linejoin="round",
            **attributes,
        )

    def file(self, label: str) -> str:
        """A document of its own, dark on white."""
        box = {"x": self.left, "y": self.top, "width": self.width, "height": self.height}
        paper = tag("rect", **box, fill="white") + self.body
        whole = Drawing(paper, self.width, self.height, self.left, self.top)
        return whole.markup(label, color="#1c2128", width=self.width, height=self.height)

    def scaled(self, height: float) -> "Drawing":
        """The same picture at another height, with its corner at the origin."""
        scale = height / self.height
        moved = f"scale({scale:g}) translate({-self.left:g} {-self.top:g})"
        return Drawing(tag("g", self.body, transform=moved), self.width * scale, height)


def grid(drawings: Sequence[Drawing], columns: int | None = None) -> Drawing:
    """Drawings of one height side by side, in rows of ``columns``."""
    columns = columns or len(drawings)
    body, width, height = "", 0.0, 0.0
    for first in range(0, len(drawings), columns):
        x = 0.0
        for drawing in drawings[first : first + columns]:
            moved = f"translate({x - drawing.left:g} {height - drawing.top:g})"
            body += tag("g", drawing.body, transform=moved)
            x += drawing.width
        width, height = max(width, x), height + drawings[first].height
    return Drawing(body, width, height)


def fit(points: Points, width: float = PANEL, height: float = PANEL, margin: float = 28) -> Pose:
    """The scale and shift that centre points in a box."""
    low, high = points.min(axis=0), points.max(axis=0)
    scale = 1 / float(((high - low) / [width - 2 * margin, height - 2 * margin]).max() or 1)
    x, y = [width / 2, height / 2] - scale * (low + high) / 2
    return Pose(0, scale, (x, y))


def tag(name: str, *children: str, **attributes: Any) -> str:
    """An element. Children are markup; ``stroke_width`` is written ``stroke-width``."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def escape(words: str) -> str:
    """Any text as markup that shows it. XML allows no control characters."""
    return html.escape(words if words.isprintable() else "".join(filter(str.isprintable, words)))


def text(words: str, at: Iterable[float], size: float = 15, **attributes: Any) -> str:
    """Text centred on a point."""
    (x, y), style = at, {"fill": INK, **attributes}
    return tag("text", escape(words), x=x, y=y + 0.35 * size, font_size=size, **style)


def line(points: Points, colour: str = INK, width: float = 2, **attributes: Any) -> str:
    """An open line through points."""
    style = {"fill": "none", "stroke": colour, "stroke_width": width, **attributes}
    return tag("polyline", points=coordinates(points), **style)


def region(points: Points, colour: str = GREY, width: float = 0, **attributes: Any) -> str:
    """A closed outline, lightly filled."""
    style = {"fill": colour, "fill_opacity": 0.18, "stroke": colour, **attributes}
    return tag("polygon", points=coordinates(points), stroke_width=width, **style)


def dot(point: Iterable[float], colour: str = INK, radius: float = 4, **attributes: Any) -> str:
    """A filled circle."""
    x, y = point
    return tag("circle", cx=x, cy=y, r=radius, **{"fill": colour, **attributes})


def arrow(start: Points, end: Points, colour: str = INK, width: float = 3, **more: Any) -> str:
    """A line with a head."""
    x, y = (start - end) / max(float(np.hypot(*(start - end))), 1e-9) * (5 + 2 * width)
    barbs = end + np.array([[x - y / 2, y + x / 2], [0, 0], [x + y / 2, y - x / 2]])
    return tag("g", line(np.array([start, end]), colour, width), line(barbs, colour, width), **more)


def data_url(pixels: Pixels, kind: str = "png") -> str:
    """A grey, BGR or BGRA image as an address that holds it."""
    encoded = base64.b64encode(cv2.imencode(f".{kind}", pixels)[1].tobytes()).decode()
    return f"data:image/{kind};base64,{encoded}"


def pickable(value: int, label: str) -> dict[str, Any]:
    """The attributes of an element that sends ``value`` when clicked or entered."""
    return {"data_pick": value, "tabindex": 0, "role": "button", "aria_label": label}


def colour(number: int) -> str:
    """The palette, repeating."""
    return PALETTE[number % len(PALETTE)]


def coordinates(points: Points) -> str:
    """Points at a tenth of a unit. Those of a dense outline that add nothing visible are cut."""
    if len(points) > 40:
        points = cv2.approxPolyDP(points.astype(np.float32), 0.15, False)[:, 0].astype(float)
    return " ".join(["%.1f"] * points.size) % tuple(points.ravel().tolist())


def _value(value: object) -> str:
    return f"{value:.5g}" if isinstance(value, float) else escape(str(value))
