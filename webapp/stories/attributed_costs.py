"""The attributed story's costs: of direction, of length, and of a gap."""

import math

import numpy as np

from core import Alignment
from core.figures import svg
from core.geometry import side_lengths
from core.matching.equations import angle_cost
from core.shapes.strings import primitives
from core.types import Points
from webapp.stories.conventional import LEANING, leaning
from webapp.stories.frame import Beat, Panel, Picture
from webapp.stories.sides import (
    FEE,
    named,
    pair,
    shares,
    sided,
    two,
    weight,
)
from webapp.stories.spelling import traced
from webapp.stories.things import (
    CHANGE,
    DELETE,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    arrow,
    arrows,
    box,
    each,
    group,
    label,
    placed,
    receipt,
    ring,
    towards,
    wedge,
)

SIDE_BY_SIDE = (140, 180), (375, 180)


def direction_beats() -> list[Beat]:
    """A side's attributes, and the cost of turning it."""
    string, path = leaning(24)
    polygon, sides = placed(LEANING, size=380), primitives(LEANING)
    ends = ring(polygon)
    owner = np.searchsorted(np.cumsum(shares(polygon)), (np.arange(24) + 0.5) / 24)
    ghost = [step._replace(key=f"was{step.key}") for step in string]
    fused = {
        f"{step.key}.arrow": arrow(ends[k], ends[k + 1], REFERENCE)
        for step, k in zip(string, owner, strict=True)
    }

    def attributes(k: int) -> Picture:
        (length, direction), origin = sides[k], np.array([240, 160])
        dial = {
            "wedge": wedge(origin, 55, 0, direction),
            "first": svg.line(origin + np.array([[0, 0], [150, 0]]), FAINT, 2, stroke_dasharray=6),
            "zero": label("0°, first side", origin + np.array([120, 24]), FAINT),
            "side": arrow(origin, origin + towards(direction, 45 * length), LIT, 5, 0),
        }
        symbols = (
            group(
                box(14 + 115 * n, 290, 107, 52, colour, fill_opacity=0.16),
                label(f"{side[0]:g}, {side[1]:.0f}°", (67 + 115 * n, 316), colour, 24),
            )
            for n, side in enumerate(sides)
            for colour in [LIT if n == k else REFERENCE]
        )
        lengths = [f"{length:g}" for length in sides[:, 0]]
        return sided("leaning", polygon, REFERENCE, [k], labels=lengths), dial | each("s", symbols)

    def swung(angle: float) -> Picture:
        centre, cost = np.array([240, 180]), angle_cost(0.0, angle)
        pair_ = {
            "wedge": wedge(centre, 80, 360 * (angle > 180), angle, CHANGE),
            "first side": arrow(centre, centre + towards(0, 160), REFERENCE, 5, 0),
            "side": arrow(centre, centre + towards(angle, 160), INPUT, 5, 0),
        }
        return pair_, {
            "scale": box(60, 170, 360, 36, "var(--wash)"),
            "cost": box(60, 170, 360 * cost, 36, CHANGE),
            "sum": label(f"{180 * cost:.0f}° ÷ 180° = {cost:.2f}", (240, 125), CHANGE, 30),
            "same": label("0: the same", (60, 232), FAINT, 20, text_anchor="start"),
            "opposite": label("1: opposite", (420, 232), FAINT, 20, text_anchor="end"),
        }

    return [
        Beat(
            f"Conventional matching spends {len(string)} steps on this box, and still gets "
            "its slope wrong. Let one symbol be a whole [side](reference) instead. Four will do.",
            [(traced(ghost, path) | traced(string, path), {}), (traced(ghost, path), fused)],
            seconds=1,
        ),
        Beat(
            "Each [side](lit) carries two numbers, its **attributes**: a length and a "
            "**direction**. Direction is the angle counterclockwise from the first side, here the "
            "bottom one. So turning the whole shape changes nothing.",
            [attributes(k) for k in range(4)],
            rest=1,
            seconds=1,
            dial="Choose a side",
        ),
        Beat(
            "What should it cost to change [one side](reference) into [another](input)? First, "
            "their directions: take the [angle between them](change), the shorter way round, and "
            "divide by 180°.",
            [swung(float(angle)) for angle in range(0, 241, 10)],
            dial="Swing the side",
        ),
    ]


def _unrolled(key: str, polygon: Points, colour: str, y: float, lit: int = -1) -> Panel:
    """A polygon's sides end to end, stretched across the panel, each over its share."""
    xs = 20 + 440 * np.concatenate([[0], np.cumsum(shares(polygon))])
    colours = [CHANGE if k == lit else colour for k in range(len(polygon))]
    path = np.column_stack([xs, np.full(len(xs), y)])
    texts = (
        label(f"{share:.2f}", ((xs[k] + xs[k + 1]) / 2, y + 28), colours[k])
        for k, share in enumerate(shares(polygon))
    )
    return arrows(f"{key}.flat", path, colours, 5) | each(f"{key}.share", texts)


def length_beats(result: Alignment) -> list[Beat]:
    """Shares, the weight, and the whole cost of each edit."""
    square, tall = (one.polygon for one in pair("2x"))
    w = math.sqrt(len(square) * len(tall))

    def drawn(times: float) -> Panel:
        panel: Panel = {}
        for key, polygon, colour, x in (
            ("a", square, REFERENCE, 105),
            ("b", times * tall, INPUT, 340),
        ):
            lengths = [f"{length:g}" for length in side_lengths(polygon).round(1)]
            points = placed(polygon, (x, 180), 66 * np.ptp(polygon, axis=0).max())
            panel |= sided(key, points, colour, labels=lengths)
        return panel

    def bars(a: int = -1, b: int = -1) -> Panel:
        return _unrolled("a", square, REFERENCE, 120, a) | _unrolled("b", tall, INPUT, 220, b)

    rolled = {k.replace("side", "flat"): v for k, v in drawn(1).items() if ".side" in k}
    change, delete = (
        next(move for move in result.candidates(1, 2) if move.kind == kind)
        for kind in ("change", "delete")
    )
    one, other = shares(square)[0], shares(tall)[1]
    rows = [
        (f"direction: {180 * change.terms['direction']:.0f}° ÷ 180°", "direction"),
        (f"length: {w:g} × ({other:.3f} − {one:.3f})", "length"),
    ]
    gap = [("fee K", "gap"), (f"length: {w:g} × {one:.3f}", "length")]
    bills = [
        receipt(
            "bill",
            named(move),
            [
                *((words, f"{move.terms[term]:.2f}", colour) for words, term in items),
                ("cost", f"{move.cost:.2f}", INK),
            ],
            (40, 105, 400, 200),
        )
        for move, items, colour in ((change, rows, CHANGE), (delete, gap, DELETE))
    ]
    return [
        Beat(
            "Next, their lengths. Unroll each outline, and stretch both to the same length. A "
            "side's **share** is its length divided by the **perimeter**, the whole way round.",
            [(drawn(1) | rolled, {}), (drawn(1), bars())],
            seconds=1,
        ),
        Beat(
            "Suppose the [input](input) comes closer to the camera, and looks twice as large. What "
            "happens to its shares?",
            (drawn(1), bars()),
            answers=("nothing", "they double", "they halve"),
        ),
        Beat(
            "Nothing: each side doubles, and so does the perimeter. By comparing shares, we "
            "compare shapes and ignore their size.",
            [(drawn(times), bars()) for times in np.linspace(1, 2, 11)],
            dial="Enlarge it",
            seconds=1.5,
        ),
        Beat(
            "For length, a change pays the [larger share minus the smaller](change). Many sides "
            "make tiny shares, so we multiply that by a **weight** $w$. For shapes of $n$ and $m$ "
            "sides, $w$ = √($n$ × $m$).",
            (two(result, change, SIDE_BY_SIDE, 160), bars(0, 1)),
            formula="here " + weight(result),
        ),
        Beat(
            "A [change](change) pays for both attributes. Here the [square's](reference) side #1 "
            "becomes the [tall box's](input) side #2, which points another way and has a larger "
            "share.",
            (two(result, change, SIDE_BY_SIDE, 160), bills[0]),
            formula="[change](change) = angle ÷ 180° + $w$ × difference of shares",
        ),
        Beat(
            "To [delete](delete) or [insert](insert) a side, pay for its whole share, and a "
            f"**fee** $K$ besides, here {FEE:g}. Without the fee, a small tooth or notch could "
            "vanish for almost nothing.",
            (two(result, delete, SIDE_BY_SIDE, 160), bills[1]),
            formula="[delete](delete) or [insert](insert) = $K$ + $w$ × share",
        ),
    ]
