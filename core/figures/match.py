"""An alignment's two shapes, with matched stretches in one colour and under one number."""

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.figures.table import table_drawing
from core.geometry import Pose
from core.matching.alignment import Alignment, Operation, Reading
from core.types import Points

MOST_STRETCHES = 16
"""A longer path is coloured in bands of several changes."""


def match_figure(result: Alignment, names: tuple[str, str], *, table: bool = True) -> Drawing:
    """Both shapes, and beside them the table with its path."""
    panels = [_coloured(result, side, name) for side, name in zip("ab", names, strict=True)]
    if not table:
        return svg.grid(panels)
    shapes = svg.grid(panels, columns=1)
    return svg.grid([shapes, table_drawing(result, path=True).scaled(shapes.height)])


def string_drawing(reading: Reading, name: str) -> Drawing:
    """A string's symbols, numbered as in the table, for the player to light."""
    path = placed(reading)(reading.path)
    once = len(np.unique(reading.indices))  # A doubled string goes round twice.
    every = -(-once // 20) or 1
    body = _ground(reading, path, name)
    for i in range(len(reading)):
        body += svg.line(path[i : i + 2], svg.GREY, 3.5, class_="symbol")
    for i in range(once):
        body += svg.dot(path[i], svg.INK, 2.5 if every == 1 else 1)
    for i in range(every - 1, once, every):
        body += svg.text(str(i + 1), _beside(reading, path, i), 19)
    return Drawing(body + _start(path))


def placed(reading: Reading) -> Pose:
    """Where a string's path lies in its panel, under the title."""
    frame = svg.fit(reading.path, height=svg.PANEL - 26)
    return Pose(0, frame.scale, (frame.shift[0], frame.shift[1] + 27))


def stretches(path: tuple[Operation, ...]) -> list[int | None]:
    """The number of the coloured stretch of each operation; None for a delete or an insert."""
    changes = np.cumsum([op.kind == "change" for op in path]).tolist()
    count = changes[-1] if changes else 0
    band = 1 if count <= MOST_STRETCHES else -(-count // len(svg.PALETTE))
    pairs = zip(path, changes, strict=True)
    return [(seen - 1) // band if op.kind == "change" else None for op, seen in pairs]


def _coloured(result: Alignment, side: str, name: str) -> Drawing:
    reading, axis = (result.a, 0) if side == "a" else (result.b, 1)
    path = placed(reading)(reading.path)
    body, members = _ground(reading, path, name), dict[int, list[int]]()
    for op, stretch in zip(result.operations, stretches(result.operations), strict=True):
        first, last = op.source[axis], op.target[axis]
        if stretch is not None:
            members.setdefault(stretch, []).extend(range(first, last))
            key = f"{result.method}{stretch}"
            body += svg.line(path[first : last + 1], svg.colour(stretch), 6, data_key=key)
        elif last > first:
            body += svg.line(path[first : last + 1], svg.GREY, 3, stroke_dasharray="1 6")
    for stretch, symbols in members.items():
        middle = symbols[len(symbols) // 2]
        body += svg.text(str(stretch + 1), _beside(reading, path, middle), size=22)
    return Drawing(body + _start(path))


def _ground(reading: Reading, path: Points, name: str) -> str:
    longest = 12 if reading.mirrored else 20
    title = (name if len(name) <= longest else f"{name[: longest - 1]}…") + (
        ", mirrored" * reading.mirrored
    )
    return svg.region(path) + svg.text(title, (svg.PANEL / 2, 14), 23, font_weight="bold")


def _start(path: Points) -> str:
    return svg.dot(path[0], "none", 7, stroke=svg.INK, stroke_width=2)


def _beside(reading: Reading, path: Points, i: int) -> tuple[float, float]:
    """Just outside the middle of symbol i."""
    dx, dy = (path[i + 1] - path[i]).tolist()
    reach = (-16 if reading.mirrored else 16) / (float(np.hypot(dx, dy)) or 1)
    x, y = ((path[i] + path[i + 1]) / 2).tolist()
    return x - dy * reach, y + dx * reach
