"""A run of primitives and the one that they merge into."""

from itertools import pairwise

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.types import Floats, Points

WIDTH, HEIGHT = 480, 300


def merge_drawing(points: Points, merged: Floats) -> Drawing:
    """Numbered arrows along ``points``, under the ``merged`` line's two ends."""
    body = svg.line(merged, svg.INK, 4, stroke_dasharray="9 8")
    for k, (start, end) in enumerate(pairwise(points)):
        body += svg.arrow(start, start + 0.85 * (end - start), svg.colour(k), 5)
        body += svg.text(str(k + 1), ((start + end) / 2 + np.array([0, 22])), 18)
    return Drawing(body, WIDTH, HEIGHT)
