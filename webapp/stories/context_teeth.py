"""The part of the story of ``context`` on fine detail."""

import numpy as np

import core
from core import Alignment, Shape
from core.figures import svg
from core.matching.context import detail
from core.matching.context.rings import as_points, blurred
from core.samples.context import leaf
from core.types import Floats, Points
from webapp.stories.context_bars import own_outline
from webapp.stories.frame import Beat, Panel, Picture
from webapp.stories.things import (
    CENTRE,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    group,
    label,
    levels,
    placed,
    plotted,
    receipt,
    shape,
)

FOUND = leaf(112, 70)
LEAVES = {"smooth": leaf(112), "toothed": leaf(99, 76, taper=0.33)}
STEP = 2
"""The step of smoothing that is shown, counted from 0."""


def teeth() -> list[Beat]:
    """Fine detail, from the mistake that it mends to its fee."""
    results = {
        name: core.compare(Shape(name, one), Shape("", FOUND)) for name, one in LEAVES.items()
    }
    found = shape("found", placed(FOUND, (240, 165), 300), INPUT, "input", width=1.5)
    known = Panel()
    for x, (name, points) in zip((125, 355), LEAVES.items(), strict=True):
        tapped = {"width": 1.5, "data_answer": name}
        known |= shape(name, placed(points, (x, 165), 300), REFERENCE, name, **tapped)
    plain = {name: result.similarity / (1 - _fee(result)) for name, result in results.items()}
    first, second = sorted(plain, key=plain.__getitem__, reverse=True)
    bills = [
        receipt(
            name,
            f"against the {name} leaf",
            [
                ("similarity by bars alone", f"{plain[name]:.3f}", INK),
                (f"fee of {_fee(result):.1%}", f"× {1 - _fee(result):.3f}", LIT),
                ("similarity", f"{result.similarity:.3f}", INK),
            ],
            (50, 10 + 175 * k, 380, 165),
        )
        for k, (name, result) in enumerate(results.items())
    ]
    winner = max(results, key=lambda name: results[name].similarity)
    return [
        Beat(
            "One thing is still missing. This [leaf](input) has fine teeth, smaller than the step "
            "between two beads. Going by the bars, which [reference](reference) is more like it?",
            (found, known),
            answers=[first, second],
        ),
        Beat(
            f"The {first} one, {plain[first]:.2f} against {plain[second]:.2f}: bars average teeth "
            "away, and the toothed reference is narrower. So lay a [smoothed copy](lit) over the "
            "outline. A point's **bulge** is how far it lies outside the copy.",
            _bulges(),
        ),
        Beat(
            "Teeth never line up, so forget where each bulge is, and sort them. Toothed leaves "
            f"give like curves. We keep {len(detail.PERCENTILES)} values, at fixed places along "
            "the curve.",
            (_sorted({"input": FOUND}, INPUT), _sorted(LEAVES, REFERENCE)),
        ),
        Beat(
            f"We do this for {detail.SCALES} amounts of smoothing. The more all those values "
            f"differ, the higher a fee for [**detail**](lit), up to {detail.DEAREST:.0%} of the "
            f"similarity. Now the {winner} leaf wins.",
            (known, bills[0] | bills[1]),
        ),
    ]


def _fee(result: Alignment) -> float:
    return next(edit.terms["detail"] for edit in result.operations if edit.kind == "change")


def _bulges() -> Picture:
    own = own_outline(FOUND)
    smooth, part = blurred(own.ring, 2 ** (STEP + 1) / detail.SAMPLES), slice(235, 282)
    turn = -((smooth[part][-1] - smooth[part][0]).conjugate())
    rough, even = (as_points((r[part] - smooth[part].mean()) * turn) for r in (own.ring, smooth))
    scale = 440 / np.ptp(rough[:, 0])
    rough, even = (scale * points + CENTRE for points in (rough, even))
    drops = (svg.line(np.array(pair), INK, 1.5) for pair in zip(rough, even, strict=True))
    whole = placed(FOUND, (240, 165), 300)
    seen = own_outline(whole).in_picture(own.ring[part])
    return (
        shape("found", whole, INPUT, "input", width=1.5)
        | {"seen": svg.line(seen, LIT, 16, opacity=0.3)},
        {
            "drops": group(*drops),
            "rough": svg.line(rough, INPUT, 4),
            "even": svg.line(even, LIT, 4),
            "outside": label("outside: a bulge above 0", (240, 100), FAINT),
            "inside": label("inside: a bulge below 0", (240, 255), FAINT),
        },
    )


def _sorted(leaves: dict[str, Points], colour: str) -> Panel:
    def curve(points: Points) -> Floats:
        return np.sort(detail.bulges(own_outline(points).ring)[STEP]).astype(float)

    ranks = np.array(detail.PERCENTILES) * detail.SAMPLES // 100
    reach, where = 1.3 * curve(FOUND)[ranks[-1]], (60, 30, 310, 270)
    panel = levels(f"level.{colour}", {0: "0"}, -reach, reach, where)
    for name, outline in leaves.items():
        points = plotted(curve(outline), -reach, reach, where)[ranks[0] : ranks[-1] + 1]
        dots = (svg.dot(point, colour, 6) for point in points[ranks - ranks[0]])
        dashes = "5 6" if name == "smooth" else None
        panel[f"{name}.curve"] = group(
            svg.line(points, colour, 2.5, stroke_dasharray=dashes), *dots
        )
        panel[f"{name}.says"] = label(name, points[-1] + [14, 0], colour, 20, text_anchor="start")
    words = "bulges, from the least to the greatest"
    return panel | {f"axis.{colour}": label(words, (225, 335), FAINT, 20)}
