"""The middle of the story of ``context``: hinges and thin cuts."""

import numpy as np

import core
from core.figures import svg
from core.geometry import resample
from core.matching.context import symbols
from core.matching.context.inner import inner_path
from core.matching.context.rings import as_points, as_ring, nearest
from core.matching.context.sights import tangents_of, touching_discs
from core.matching.context.vectors import FEATURES
from core.matching.context.views import JOINTED, SOLID
from core.samples.context import SLIT, SQUARE, arm
from core.types import Points
from webapp.stories.context_bars import CHART, Beaded, axis, ends, own_outline, paired
from webapp.stories.frame import Beat, Panel, Picture
from webapp.stories.things import (
    CENTRE,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    arrow,
    label,
    placed,
    shape,
)

BENDS = range(0, 101, 10)


def hinges() -> list[Beat]:
    """Inner paths, and the discs that touch a bead."""
    small = [
        0.72 * (_arm(angle) + np.array([40, down])) for angle, down in ((0, 175), (BENDS[-1], 10))
    ]
    straight, bent = (Beaded.of(outline, JOINTED) for outline in small)
    one, other = (each.nearest(each.outline[1] + [20, 0]) for each in (straight, bent))
    arms = straight.stood_on("straight", REFERENCE, one) | bent.stood_on("arm", INPUT, other)
    both = [(straight.bars[one], REFERENCE), (bent.bars[other], INPUT)]
    return [
        Beat(
            "Some things bend. As this [arm](input) does, the dashed straight line between two "
            "beads shrinks. The shortest [path that stays inside](lit) changes far less.",
            [_reach(angle) for angle in BENDS],
            dial="Bend the arm",
        ),
        Beat(
            "Take a bead on the underside. Pull its [inside path](lit) straight, in the direction "
            "in which it sets off. The path's end then has an [**inner height**](lit), which "
            "bending changes less than the plain height.",
            [_pulled(share) for share in np.linspace(0, 1, 9)],
            dial="Pull the path",
            seconds=2,
        ),
        Beat(
            f"A second kind of symbol has {len(both[0][0])} inner heights in place of the heights. "
            "Now a bead of the [bent arm](input) has much the same bars as that bead of the "
            "[straight arm](reference).",
            (arms, axis(CHART, 26) | paired("bars", both, CHART, reach=26) | ends()),
        ),
        Beat(
            "A few more bars tell of the bead's own place. The largest disc that touches it from "
            "inside gives its [**thickness**](lit). From outside, the largest gives its "
            "**clearance**.",
            _discs(),
        ),
    ]


def _arm(angle: float) -> Points:
    return 2.9 * arm(angle) + [250, 270]


def _inside(outline: Points, start: Points) -> Points:
    """The shortest path from a place on the arm to the end of its head."""
    points = resample(outline, symbols.POINTS)
    ring = as_ring(points)
    first, last = (nearest(ring, end) for end in as_ring(np.array([start, outline[5:7].mean(0)])))
    return points[inner_path(as_ring((points - CENTRE) / 200), first, last)]


def _lengths(angle: float) -> tuple[Points, list[str]]:
    path = _inside(_arm(angle), _arm(angle)[:2].mean(axis=0))
    lines = (path[[0, -1]], path)
    return path, [f"{np.hypot(*np.diff(line, axis=0).T).sum() / 2.9:.0f}" for line in lines]


def _pulled(share: float) -> Picture:
    outline = _arm(BENDS[-1])
    path = _inside(outline, outline[1] + [25, 0])
    steps = np.diff(as_ring(path))
    pulled = as_points(
        np.cumsum([as_ring(path)[0], *steps * np.exp(-1j * share * np.angle(steps / steps[0]))])
    )
    floor, panel = path[0, 1], shape("arm", outline, INPUT)
    for name, (x, y), colour in (("height", path[-1], FAINT), ("inner height", pulled[-1], LIT)):
        panel[name] = svg.line(np.array([[x, y], [x, floor]]), colour, 3, stroke_dasharray="6 7")
        panel[f"{name}.name"] = label(
            name, (x, y - 26), colour, 20, opacity=share if colour == LIT else 1
        )
    return panel | {
        "tangent": arrow((15, floor), (465, floor), INK, 3),
        "tangent.name": label("tangent", (400, floor + 26), size=20),
        "bent": svg.line(path, LIT, 3, opacity=0.35),
        "path": svg.line(pulled, LIT, 4),
        "from": svg.dot(pulled[0], LIT, 8),
        "to": svg.dot(pulled[-1], LIT, 8),
    }


def _reach(angle: float) -> Picture:
    outline, (_, before), (path, now) = _arm(angle), _lengths(0), _lengths(angle)
    return shape("arm", outline, INPUT) | {
        "line": svg.line(path[[0, -1]], INK, 3, stroke_dasharray="7 8"),
        "path": svg.line(path, LIT, 4),
        "from": svg.dot(path[0], LIT, 8),
        "to": svg.dot(path[-1], LIT, 8),
        "line.long": label(f"straight: {before[0]} → {now[0]}", (20, 40), text_anchor="start"),
        "path.long": label(f"inside: {before[1]} → {now[1]}", (20, 72), LIT, text_anchor="start"),
    }


def _discs() -> Panel:
    outline = _arm(BENDS[-1])
    ring = as_ring(resample(outline, symbols.POINTS))
    here, tangents = int(abs(ring - (160 - 250j)).argmin()), tangents_of(ring)
    panel = shape("arm", outline, INPUT)
    kinds = (("thickness", LIT, 1j, (0, 48)), ("clearance", INK, -1j, (-105, -20)))
    for (name, colour, side, beside), row in zip(
        kinds, touching_discs(ring, tangents), strict=True
    ):
        radius = float(1 / row[here])
        (centre,) = as_points(ring[[here]] + radius * side * tangents[here])
        panel[name] = svg.dot(centre, colour, radius, fill_opacity=0.25, stroke=colour)
        panel[f"{name}.name"] = label(name, centre + beside, colour, 20)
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
    result = core.compare(SQUARE, SLIT)
    inner, plain = JOINTED.kinds.count("inner height"), SOLID.kinds.count("height")
    rows = {
        "bending": (
            f"as it is: {FEATURES} bars",
            f"{inner} inner heights",
            "2 of thickness, 2 of clearance",
        ),
        "closed": (
            f"closed: {FEATURES} bars",
            f"{plain} heights, 2 of thickness",
            f"{SOLID.kinds.count('heading')} of heading",
        ),
    }
    fee = result.operations[0].terms["closing"]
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
            "So each shape gets two spellings. The outline as it is survives bending. The closed "
            "outline survives cuts, and adds bars of **heading**: which way other parts run, "
            "compared with the tangent.",
            (panels[0], panels[1]),
            formula="thickness and clearance are written twice, and so count double",
        ),
        Beat(
            "We fill a table for each spelling, and keep the better. In the closed one every "
            f"change costs {fee:.2f} extra, as closing hides a difference. In the end the "
            f"[slit square](input) scores {result.similarity:.2f}.",
            (
                shape("square", placed(SQUARE, (240, 165), 250), REFERENCE, "square"),
                shape("closed", placed(trail, (240, 165), 250), INPUT, "slit square, closed"),
            ),
        ),
    ]
