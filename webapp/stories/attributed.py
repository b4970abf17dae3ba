"""Attributed matching: a symbol is a whole side. It works, until noise breaks a side in pieces."""

import math
from functools import partial

import numpy as np

from core import Alignment
from core.figures import svg
from core.geometry import side_lengths
from core.matching.attributed import distance_as_printed
from core.matching.equations import angle_cost
from core.shapes.strings import primitives
from core.types import Points
from webapp.stories.conventional import LEANING, leaning
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.sides import (
    FEE,
    bill,
    contestants,
    matched,
    named,
    names,
    pair,
    shares,
    sided,
    title,
    two,
)
from webapp.stories.spelling import traced
from webapp.stories.tables import Table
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

PAIRS = ("2x", "2y", "3x", "3y")
SIDE_BY_SIDE = (140, 180), (375, 180)


def story() -> Story:
    """The lesson."""
    result = matched("2x", "attributed")
    printed = [distance_as_printed(*pair(name)) for name in ("3x", "3y")]
    return Story(
        [*_directions(), *_lengths(result), *_table(result), *_failure()],
        explore="### The costs\n\n"
        "The table's margins name each side by its direction. For strings of $n$ and $m$ "
        "sides, the weight is $w=\\sqrt{nm}$, and the costs are these.\n\n"
        "| edit | cost |\n|---|---|\n"
        "| [change](change) | angle between the directions ÷ 180° + $w$ × difference of shares |\n"
        "| [delete](delete) or [insert](insert) | the fee $K$ + $w$ × the side's share |\n\n"
        "Similarity is 1 − distance ÷ $w$. For very unlike shapes it falls below 0.",
        examples={
            title(name): partial(Example.table, matched(name, "attributed"), names(name))
            for name in PAIRS
        },
        check=Check(
            "Two shapes have 4 sides each. What does it cost to change a side of direction 90° and "
            "share 0.2 into one of direction 180° and share 0.3?",
            ("0.9", "The direction costs 90 ÷ 180 = 0.5, and the length 4 × 0.1 = 0.4."),
            [
                ("0.6", "The difference of the shares is multiplied by the weight, here 4."),
                ("1.4", "A change pays no fee; only a delete or an insert does."),
            ],
        ),
        paper="This is section IV of Tsai and Yu (1985), who call a side a *primitive* and write "
        "$H$ for the angle between two directions. A change is their equation 1, a delete and an "
        "insert are equations 2 and 3, and similarity is equation 8.\n\n"
        "Square, flat and tall are x, y and z of Example 2; rectangle, notched and broken are "
        f"those of Example 3. The paper prints {printed[0]:.3f} and {printed[1]:.3f}, because "
        "that example uses raw lengths in place of weighted shares. We follow the equations, and "
        "the verdict is the same. The paper also gives the broken side as 270°, which is 90° by "
        "its own convention.",
        practice="attributed",
    )


def _directions() -> list[Beat]:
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
            "zero": label("0°", origin + np.array([175, 0]), FAINT),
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
            "**direction**. Direction is the angle counterclockwise from the first side, so "
            "turning the whole shape changes nothing.",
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


def _lengths(result: Alignment) -> list[Beat]:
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
            "Length costs the [difference of two shares](change). Many sides make tiny shares, "
            f"so we multiply by a **weight** $w$: about the number of sides, here {w:g}.",
            (two(result, change, SIDE_BY_SIDE, 160), bars(0, 1)),
            formula="for shapes of $n$ and $m$ sides, $w=\\sqrt{n\\times m}$",
        ),
        Beat(
            "A [change](change) pays for both attributes. Here the [square's](reference) side #1 "
            "becomes the [tall box's](input) side #2, which points another way and has a larger "
            "share.",
            (two(result, change, SIDE_BY_SIDE, 160), bills[0]),
            formula="[change](change) = angle ÷ 180° + $w$ × difference of shares",
        ),
        Beat(
            f"To [delete](delete) or [insert](insert) a side, pay a **fee** $K$, here {FEE:g}, "
            "and pay for its whole share. So a long side is dear to lose, and a short one cheaper.",
            (two(result, delete, SIDE_BY_SIDE, 160), bills[1]),
            formula="[delete](delete) or [insert](insert) = $K$ + $w$ × share",
        ),
    ]


def _table(result: Alignment) -> list[Beat]:
    table, cell, (n, m) = Table.of(result, 2), result.end, result.end
    w, moves = math.sqrt(n * m), {move.kind: move for move in result.candidates(*cell)}
    heading = {
        f"heading{y}": label(
            f"{r.labels[k - 1]}, share {shares(r.path[:-1])[k - 1]:.3f}", (170, y), colour, 24
        )
        for r, k, colour, y in ((result.a, cell[0], REFERENCE, 36), (result.b, cell[1], INPUT, 72))
    } | {"constants": label(f"w = {w:g}, K = {FEE:g}", (380, 54), FAINT)}
    totals = [table.written(moves["change"].total), table.written(result.table[n - 1, m - 1])]
    totals.append(table.written(moves["insert"].total))
    path: list[Picture] = [
        (
            table.drawn() | table.path(result.operations[k:]) | {"here": table.frame((n, m), LIT)},
            two(result, result.operations[k], SIDE_BY_SIDE, 160),
        )
        for k in reversed(range(len(result.operations)))
    ]
    return [
        Beat(
            "The table works as before, with a row or a column for each side, named by its "
            "direction. Only the costs are new. What goes in this cell?",
            table.offers(moves, heading, solved=False),
            answers=totals,
        ),
        Beat(
            f"It is {totals[0]}. The directions agree, so the [change](change) pays only for "
            "length: $w$ times the difference of the shares.",
            table.offers(moves, heading, solved=True),
        ),
        Beat(
            f"The path pairs each side with its partner, for a [distance](lit) of "
            f"{result.distance:.2f}. Two boxes take only {result.table.size} cells, however large "
            "they are.",
            path,
            formula=f"similarity = 1 − distance ÷ $w$ = {result.similarity:.2f}",
        ),
    ]


def _failure() -> list[Beat]:
    def contest(fee: float) -> tuple[Alignment, Alignment]:
        return matched("3x", "attributed", fee), matched("3y", "attributed", fee)

    def bills(fee: float) -> Picture:
        right, wrong = contest(fee)
        shown = {"fee": label(f"K = {fee:.2f}", (342, 345), LIT)} if fee != FEE else {}
        return bill("3x", right, spare=True) | shown, bill("3y", wrong)

    (right, wrong), (free, _) = contest(FEE), contest(0)
    level = FEE * (wrong.distance - free.distance) / (right.distance - free.distance)
    return [
        Beat(
            "Now a harder case. This [input](input) is exactly the rectangle, but false corners "
            "have broken its right side into [three pieces](lit). Which reference will the method "
            "choose?",
            contestants([1, 2, 3]),
            answers=("notched", "rectangle"),
        ),
        Beat(
            f"It chooses the notched one, {wrong.distance:.2f} against {right.distance:.2f}: the "
            "wrong shape. The rectangle must insert [two spare pieces](lit). The notched shape "
            "happens to have six sides, so it inserts none.",
            bills(FEE),
        ),
        Beat(
            f"A fee under about {level:.1f} rescues this one case. But even with no fee, identical "
            f"outlines are {free.distance:.2f} apart. The flaw is that one side can match only one "
            "piece.",
            [bills(fee) for fee in np.linspace(FEE, 0, 11)],
            dial="Lower the fee",
        ),
    ]
