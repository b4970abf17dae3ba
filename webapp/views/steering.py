"""A curvature string for the table player: each turn on the outline, and as a bar beneath."""

import numpy as np

from core.figures import svg
from core.figures.svg import PANEL, Drawing
from core.matching.alignment import Reading
from core.placement.curvature import CurvatureString

_ZERO, _RISE = 262, 0.33
"""The height of a straight step's bar, and the units to a degree."""


def signed(angle: int) -> str:
    """A turn, with a proper minus sign."""
    return str(angle).replace("-", "−")


def started(string: CurvatureString, start: int) -> CurvatureString:
    """The same cyclic string, cut at another symbol."""
    return CurvatureString(np.roll(string.points, -start, axis=0), np.roll(string.angles, -start))


def steering_drawing(reading: Reading, name: str) -> Drawing:
    """One element is a symbol's place and its bar, so the player lights the two together.

    A doubled string goes round the outline twice, and has twice the bars.
    """
    path = svg.fit(reading.path, height=170, margin=10)(reading.path) + np.array([0, 28])
    xs = 10 + (PANEL - 20) * (np.arange(len(reading)) + 0.5) / len(reading)
    body = svg.region(path[: len(np.unique(reading.indices))], svg.GREY, 1)
    body += svg.text(name[:22], (PANEL / 2, 14), 23, font_weight="bold", class_="name")
    body += svg.line(np.array([[6, _ZERO], [PANEL - 6, _ZERO]]), svg.GREY, 0.8)
    for (x, y), bar, angle in zip(path, xs, reading.labels, strict=False):
        place = f"M{x - 2:.1f} {y:.1f}a2 2 0 1 0 4 0a2 2 0 1 0 -4 0"
        turn = f"M{bar:.1f} {_ZERO}v{-_RISE * int(angle):.1f}"
        body += svg.tag(
            "path", d=place + turn, stroke=svg.GREY, stroke_width=5, fill="none", class_="symbol"
        )
    body += svg.dot(path[0], "none", 10, stroke=svg.INK, stroke_width=2)
    return Drawing(body, PANEL, _ZERO + 180 * _RISE)
