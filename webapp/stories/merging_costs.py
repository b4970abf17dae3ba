"""The merging story's opening: what a merge is, and what it costs."""

from collections.abc import Sequence

import numpy as np

from core.figures import svg
from core.geometry import wrap
from core.matching.merge import merge_run
from core.shapes.strings import polygon_of
from webapp.stories.frame import Beat, Panel, Picture
from webapp.stories.sides import (
    matched,
    pair,
    sided,
)
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    arrow,
    arrows,
    beside,
    each,
    group,
    label,
    placed,
    receipt,
    towards,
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
    whole |= each("joint", (svg.dot(point, LIT, 5) for point in broken[2:4]))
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
            formula="⅔ + ⅔ + ⅔ = 2",
        ),
    ]


def _bent(pieces: Sequence[tuple[float, float]], billed: bool) -> Picture:
    """A run of (length, direction), the side that it merges into, and what that costs."""
    path = polygon_of(np.array(pieces, float) * [85, 1])
    path += [50, 195 - path[-1, 1] / 2]
    whole, drawing = merge_run(path), Panel()
    for k, (length, angle) in enumerate(pieces):
        if billed:
            turned = whole.direction + wrap(np.array(angle - whole.direction)).item()
            parallel = np.array([path[k], path[k] + towards(whole.direction, 95)])
            drawing[f"wedge{k}"] = group(
                wedge(path[k], 80, whole.direction, turned), svg.line(parallel, FAINT, 1.5)
            )
        at = beside(path[k], path[k + 1], 28 + 55 * abs(towards(angle)[1]))
        drawing[f"about{k}"] = label(f"{length:g}, {angle:g}°", at, INPUT, 22)
    drawing |= arrows("piece", path, INPUT, 5)
    line = whole.line - whole.line[0] + path[0]
    drawing["merged"] = svg.line(line, INK, 4, stroke_dasharray="7 9")
    words = f"merged: {whole.length / 85:.0f}, {whole.direction:.0f}°"
    drawing["merged.name"] = label(words, (135, 0.7 * line[1, 1] + 0.3 * line[0, 1] - 48))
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
            "A bent run may merge too. The dashed merged side is as long as the [pieces](input) "
            "together, so it overshoots a little. It takes their average direction, and a longer "
            "piece counts for more.",
            [_bent([(3, 0), (1, turn)], False) for turn in range(0, 41, 4)],
            dial="Bend the run",
            seconds=2,
            formula="direction = ¾ × first + ¼ × second",
        ),
        Beat(
            "Always average the shorter way round: 0° and 340° make 350°. To find the direction of "
            "more [pieces](input), average the first two, then that result with the next, and so "
            "on.",
            _bent([(1, 0), (1, 340), (2, 20)], False),
        ),
        Beat(
            "Straightening loses detail, so it has a price, paid once. Each piece pays its [angle "
            "from the final merged side](lit) ÷ 180°, times its part of the run. Multiply the sum "
            "by the number of pieces, to deter long runs.",
            _bent([(3, 0), (1, 40)], True),
        ),
        Beat(
            "Try one. Two [pieces](input) of equal length meet at a right angle. What does it cost "
            "to merge them?",
            _bent([(2, 0), (2, 90)], False),
            answers=[f"{times * corner:g}" for times in (1, 0.5, 2)],
        ),
        Beat(
            f"It costs {corner:g}: each piece is [45° off](lit), and is half of the run. A small "
            "wobble is nearly free to merge, and a true corner is dear.",
            [_bent([(2, 0), (2, turn)], True) for turn in range(0, 91, 10)],
            dial="Bend the run",
            seconds=2,
        ),
    ]
