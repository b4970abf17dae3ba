"""A run of primitives and the one that they merge into."""

from itertools import pairwise

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.matching.equations import angle_cost
from core.matching.merge import Merger
from core.types import Floats, Points
from webapp.views.cards import sheet

WIDTH, HEIGHT = 480, 300


def merge_drawing(points: Points, merged: Floats) -> Drawing:
    """Numbered arrows along ``points``, under the ``merged`` line's two ends."""
    body = svg.line(merged, svg.INK, 4, stroke_dasharray="9 8")
    for k, (start, end) in enumerate(pairwise(points)):
        body += svg.arrow(start, start + 0.85 * (end - start), svg.INPUT, 5)
        body += svg.text(str(k + 1), ((start + end) / 2 + np.array([0, 22])), 18)
    return Drawing(body, WIDTH, HEIGHT)


def dues(whole: Merger) -> list[tuple[float, float]]:
    """For each piece: its angle from the merged side over 180°, and its part of the length."""
    return [(angle_cost(whole.direction, a), length / whole.length) for length, a in whole.parts]


def merge_bill(whole: Merger) -> str:
    """A table of what each piece pays, and the cost of the merge."""
    rows = [
        [str(k), f"{length:.0f}", f"{angle:.0f}°", f"{180 * off:.0f}°", f"{off * part:.3f}"]
        for k, ((length, angle), (off, part)) in enumerate(
            zip(whole.parts, dues(whole), strict=True), 1
        )
    ]
    total = f"{whole.cost / len(rows):.3f} × {len(rows)} = {whole.cost:.3f}"
    rows.append(["merged", f"{whole.length:.0f}", f"{whole.direction:.0f}°", "", total])
    return sheet(["piece", "length", "direction", "off by", "pays"], rows)
