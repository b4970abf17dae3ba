"""The merging story's opening: what a merge is, and what it costs."""

from functools import partial

import numpy as np

from core.figures import svg
from core.matching.merge import merge_run
from core.shapes.strings import polygon_of
from webapp.stories.frame import Beat, Picture
from webapp.stories.sides import (
    matched,
    pair,
    sided,
)
from webapp.stories.things import (
    INK,
    INPUT,
    LIT,
    REFERENCE,
    arrow,
    arrows,
    beside,
    each,
    label,
    placed,
    receipt,
    wedge,
)
from webapp.views.merging import dues


def fusing() -> list[Beat]:
    """Three pieces in a line become one side."""
    rectangle, broken = (placed(one.polygon, size=290) for one in pair("3x"))
    known = sided("rectangle", rectangle, REFERENCE, [1], labels=list("3232"))
    pieces = sided("broken", broken, INPUT, [1, 2, 3], labels=["3", "⅔", "⅔", "⅔", "3", "2"])
    whole = dict(pieces)
    for k in (1, 2, 3):
        whole[f"broken.side.{k}"] = arrow(broken[1], broken[4], LIT)
        whole[f"broken.label.{k}"] = label("2", beside(broken[1], broken[4], 19), LIT, 20)
    return [
        Beat(
            "These outlines are identical; the numbers are their sides' lengths. Yet attributed "
            f"matching puts them {matched('3x', 'attributed').distance:.2f} apart, because "
            "[one side](lit) cannot match [three pieces](lit).",
            (known, pieces),
        ),
        Beat(
            "So allow one more move. A **run** of neighbouring sides may **merge** into one, and "
            "their lengths add. These [pieces](lit) lie in a straight line, so this merge is free.",
            [(known, pieces), (known, whole)],
            seconds=1,
        ),
    ]


def _bent(turn: float, lengths: tuple[float, float], billed: bool) -> Picture:
    """Two pieces with a turn between them, the side that they merge into, and what that costs."""
    path = polygon_of(np.array([[90 * lengths[0], 0], [90 * lengths[1], turn]]))
    path += [40, 290]
    whole = merge_run(path)
    angles = [angle for _, angle in whole.parts]
    drawing = each("wedge", (wedge(path[k], 85, whole.direction, angles[k]) for k in (0, 1)))
    drawing |= arrows("piece", path, INPUT, 5)
    line = whole.line - whole.line[0] + path[0]
    drawing["merged"] = svg.line(line, INK, 4, stroke_dasharray="7 9")
    about = [f"length {n:g}, {angle:.0f}°" for n, angle in zip(lengths, angles, strict=True)]
    places = beside(path[0], path[1], 28), path[1] + [85, 28]
    drawing |= each("about", map(partial(label, colour=INPUT, size=20), about, places))
    words = f"merged: length {sum(lengths):g}, {whole.direction:.0f}°"
    drawing["merged.name"] = label(words, (135, 0.7 * line[1, 1] + 25))
    if not billed:
        return drawing
    parts = dues(whole)
    rows = [
        (f"piece {k}: {180 * off:.0f}° ÷ 180° × {part:.2f}", f"{off * part:.3f}", LIT)
        for k, (off, part) in enumerate(parts, 1)
    ]
    rows += [("number of pieces", f"× {len(parts)}", INK), ("cost", f"{whole.cost:.2f}", INK)]
    return drawing, receipt("merge", "merge", rows, (40, 90, 400, 200))


def bending() -> list[Beat]:
    """A bent run, and its bill."""
    corner = merge_run(polygon_of(np.array([[1.0, 0], [1, 90]]))).cost
    return [
        Beat(
            "A bent run may merge too. The dashed merged side takes the average direction of the "
            "[pieces](input), and a longer piece counts for more.",
            [_bent(turn, (3, 1), False) for turn in range(0, 41, 4)],
            dial="Bend the run",
            seconds=2,
            formula="direction = ¾ × first + ¼ × second",
        ),
        Beat(
            "Straightening a run loses detail, so it has a price. Each piece pays for its "
            "[angle from the merged side](lit), times its part of the run's length. Add, and "
            "multiply by the number of pieces.",
            _bent(40, (3, 1), True),
        ),
        Beat(
            "Try one. Two [pieces](input) of equal length meet at a right angle. What does it cost "
            "to merge them?",
            _bent(90, (2, 2), False),
            answers=[f"{times * corner:g}" for times in (1, 0.5, 2)],
        ),
        Beat(
            f"It costs {corner:g}: each piece is [45° off](lit), and is half of the run. A small "
            "wobble is nearly free to merge, and a true corner is dear.",
            [_bent(turn, (2, 2), True) for turn in range(0, 91, 10)],
            dial="Bend the run",
            seconds=2,
        ),
    ]
