"""The middle of the story of ``context``: hinges, thin cuts, and fine detail."""

import numpy as np

import core
from core import Alignment, Shape
from core.figures import svg
from core.geometry import resample
from core.matching.context import detail, symbols
from core.matching.context.inner import inner_path
from core.matching.context.rings import as_points, as_ring, blurred
from core.matching.context.sights import tangents_of, touching_discs
from core.matching.context.views import JOINTED, SOLID
from core.samples.context import SLIT, SQUARE, arm, leaf
from core.types import Floats, Points
from webapp.stories.context_bars import Beaded, ends, own_outline, paired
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
BENDS = range(0, 101, 10)
STEP = 2
"""The step of smoothing that is shown, counted from 0."""


def hinges() -> list[Beat]:
    """Inner paths, and the discs that touch a bead."""
    straight, bent = (Beaded.of(_arm(angle), JOINTED) for angle in (0, BENDS[-1]))
    place = (75, 290)
    one, other = straight.nearest(place), bent.nearest(place)
    arms = straight.stood_on("straight", REFERENCE, one) | bent.stood_on("arm", INPUT, other)
    both = [(straight.bars[one], REFERENCE), (bent.bars[other], INPUT)]
    return [
        Beat(
            "Some things bend. As this [arm](input) does, the dashed straight line between two "
            "beads shrinks. The shortest [path that stays inside](lit) hardly changes.",
            [_reach(angle) for angle in BENDS],
            dial="Bend the arm",
        ),
        Beat(
            "So pull each inside path straight, and measure the height of its far end: an **inner "
            "height**. Now a bead of the [bent arm](input) has much the same bars as the "
            "[straight arm's](reference).",
            (arms, paired("bars", both, (30, 40, 420, 260), reach=24) | ends()),
        ),
        Beat(
            "A few more bars tell of the bead's own place. The largest disc that fits inside gives "
            "its [**thickness**](lit), and the largest that fits outside its "
            "**clearance**.",
            _discs(),
        ),
    ]


def _arm(angle: float) -> Points:
    return 2.9 * arm(angle) + [250, 270]


def _reach(angle: float) -> Picture:
    outline = _arm(angle)
    points = resample(outline, symbols.POINTS)
    ring = as_ring((points - CENTRE) / 200)
    start, end = (
        int(np.hypot(*(points - (outline[k] + outline[k + 1]) / 2).T).argmin()) for k in (0, 5)
    )
    path = points[inner_path(ring, start, end)]
    lengths = [np.hypot(*np.diff(line, axis=0).T).sum() / 2.9 for line in (path[[0, -1]], path)]
    return shape("arm", outline, INPUT) | {
        "line": svg.line(path[[0, -1]], INK, 3, stroke_dasharray="7 8"),
        "path": svg.line(path, LIT, 4),
        "from": svg.dot(path[0], LIT, 8),
        "to": svg.dot(path[-1], LIT, 8),
        "line.long": label(f"straight: {lengths[0]:.0f}", (20, 40), text_anchor="start"),
        "path.long": label(f"inside: {lengths[1]:.0f}", (20, 72), LIT, text_anchor="start"),
    }


def _discs() -> Panel:
    outline = _arm(BENDS[-1])
    ring = as_ring(resample(outline, symbols.POINTS))
    here, tangents = int(abs(ring - (160 - 250j)).argmin()), tangents_of(ring)
    panel = shape("arm", outline, INPUT)
    kinds = (("thickness", LIT, 1j, 48), ("clearance", INK, -1j, 0))
    for (name, colour, side, down), row in zip(kinds, touching_discs(ring, tangents), strict=True):
        radius = float(1 / row[here])
        (centre,) = as_points(ring[[here]] + radius * side * tangents[here])
        panel[name] = svg.dot(centre, colour, radius, fill_opacity=0.25, stroke=colour)
        panel[f"{name}.name"] = label(name, centre + np.array([0, down]), colour, 20)
    return panel | {"from": svg.dot(as_points(ring)[here], INK, 7)}


def cuts() -> list[Beat]:
    """The disc that closes the slit, and the choice between the two views."""
    outline = placed(SLIT, CENTRE, 260)
    own = own_outline(outline)
    closed = SOLID.trace(own).outline
    radius, left = SOLID.disc * abs(own.axis), as_ring(outline).real.min()
    trail = closed.in_picture(closed.ring)
    top = trail[trail[:, 1] < outline[:, 1].min() + radius / 3]
    top = top[top[:, 0].argsort()]
    frames: list[Picture] = [
        shape("slit", outline, INPUT)
        | {
            "trail": svg.line(np.array([[left, top[:, 1].min()], [x, top[:, 1].min()]]), LIT, 5),
            "disc": svg.dot((x, top[:, 1].min() - radius), LIT, radius, fill_opacity=0.35),
        }
        for x in np.linspace(left, left + 190, 8)
    ]
    similarity = core.compare(SQUARE, SLIT).similarity
    rows = {
        "bending": ("the outline as it is", "inner heights", "thickness, clearance"),
        "closed": ("cuts closed", "plain heights", "thickness, the way far parts run"),
    }
    panels = [
        shape(key, placed(points, (240, 105), 170), INPUT)
        | {
            f"{key}.{k}": label(line, (240, 235 + 36 * k), FAINT if k else INK)
            for k, line in enumerate(lines)
        }
        for key, points, lines in zip(
            ("slit", "closed"), (outline, trail), rows.values(), strict=True
        )
    ]
    return [
        Beat(
            "And the slit? Roll a small [disc](lit) round the outline. It cannot enter a thin cut, "
            "so the outline that it traces has the cut **closed**.",
            frames,
            seconds=2.5,
        ),
        Beat(
            "So every shape is spelt in two ways. We match both, and keep the better; the closed "
            f"one pays a small fee. The [slit square](input) now scores {similarity:.2f} against "
            "the square.",
            (panels[0], panels[1]),
        ),
    ]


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
                ("fee for detail", f"{_fee(result):.1%}", LIT),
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
            "away. To see them, look closely and [smooth the outline](lit). A point's **bulge** is "
            "how far it lies outside the smooth line.",
            _bulges(),
        ),
        Beat(
            "Teeth never line up, so forget where each bulge is, and sort them. Toothed leaves "
            "give the same rising curve, and the smooth leaf a flat one. We keep the seven dots.",
            _sorted(),
        ),
        Beat(
            f"We do this for {detail.SCALES} amounts of smoothing. The more the dots differ, the "
            f"higher a fee for [**detail**](lit) on every change, up to {detail.DEAREST:.0%}. Now "
            f"the {winner} leaf wins.",
            (known, bills[0] | bills[1]),
        ),
    ]


def _fee(result: Alignment) -> float:
    return next(edit.terms["detail"] for edit in result.operations if edit.kind == "change")


def _bulges() -> Picture:
    own = own_outline(FOUND)
    smooth, part = blurred(own.ring, 2**STEP / detail.SAMPLES), slice(215, 305)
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
            "outside": label("outside: a bulge above 0", (240, 110), FAINT),
            "inside": label("inside: a bulge below 0", (240, 255), FAINT),
        },
    )


def _sorted() -> Panel:
    curves: dict[str, Floats] = {
        name: np.sort(detail.bulges(own_outline(points).ring)[STEP]).astype(float)
        for name, points in ({"input": FOUND} | LEAVES).items()
    }
    ranks = np.array(detail.PERCENTILES) * detail.SAMPLES // 100
    reach, where = 1.3 * curves["input"][ranks[-1]], (60, 30, 310, 270)
    panel = levels("level", {0: "0"}, -reach, reach, where)
    for name, values in curves.items():
        points = plotted(values, -reach, reach, where)[ranks[0] : ranks[-1] + 1]
        colour, lift = (INPUT, 11) if name == "input" else (REFERENCE, -11)
        dots = (svg.dot(point, colour, 5) for point in points[ranks - ranks[0]])
        panel[f"{name}.curve"] = group(svg.line(points, colour, 8 if lift > 0 else 2.5), *dots)
        at = points[-1] + [14, lift]
        panel[f"{name}.says"] = label(name, at, colour, 20, text_anchor="start")
    return panel | {"axis": label("bulges, from the least to the greatest", (225, 335), FAINT, 20)}
