"""Attributed matching: a symbol is a whole side. It works, until noise breaks a side in pieces."""

import math

import numpy as np

from core import Alignment
from core.matching.attributed import distance_as_printed
from webapp.stories.attributed_costs import SIDE_BY_SIDE, direction_beats, length_beats
from webapp.stories.frame import Beat, Check, Picture, Story
from webapp.stories.sides import (
    FEE,
    bill,
    contestants,
    examples,
    matched,
    named,
    pair,
    shares,
    two,
)
from webapp.stories.tables import Table
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    INSERT,
    LIT,
    REFERENCE,
    each,
    label,
    receipt,
)

PAIRS = ("2x", "2y", "3x", "3y")


def story() -> Story:
    """The lesson."""
    result = matched("2x", "attributed")
    printed = [distance_as_printed(*pair(name)) for name in ("3x", "3y")]
    return Story(
        [*direction_beats(), *length_beats(result), *_table(result), *_failure()],
        explore="### The costs\n\n"
        "The table's margins name each side by its direction. For strings of $n$ and $m$ "
        "sides, the weight is $w$ = √($n$ × $m$), and the costs are these.\n\n"
        "| edit | cost |\n|---|---|\n"
        "| [change](change) | angle between the directions ÷ 180° + $w$ × difference of shares |\n"
        "| [delete](delete) or [insert](insert) | the fee $K$ + $w$ × the side's share |\n\n"
        "Similarity is 1 − distance ÷ $w$. For very unlike shapes it falls below 0.",
        examples=examples(PAIRS, "attributed"),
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


def _table(result: Alignment) -> list[Beat]:
    cell = n, m = result.end
    rows, columns = (
        [f"{name}\n{share:.3f}" for name, share in zip(r.labels, shares(r.path[:-1]), strict=True)]
        for r in (result.a, result.b)
    )
    table, moves = (
        Table(result.table, rows, columns, 2),
        {m.kind: m for m in result.candidates(*cell)},
    )
    w, top = math.sqrt(n * m), [result.candidates(0, j)[0] for j in range(1, m + 1)]
    heading = {
        f"heading{y}": label(f"{name}: " + side.replace("\n", ", share "), (240, y), colour)
        for name, side, colour, y in (
            ("row", rows[-1], REFERENCE, 24),
            ("column", columns[-1], INPUT, 54),
        )
    } | {"constants": label(f"w = {w:g}, K = {FEE:g}", (240, 86), FAINT, 20)}
    sums = [
        (
            f"{named(move)}: {FEE:g} + {w:g} × {move.terms['length'] / w:.3f}",
            f"{move.cost:.2f}",
            INSERT,
        )
        for move in top
    ]
    edges = [at for at in table.cells() if 0 in at]
    opening = (
        table.drawn(edges) | each("top", (table.mark(move.target, INSERT) for move in top)),
        receipt(
            "top row",
            "row 0",
            [*sums, ("all four", table.written(top[-1].total), INK)],
            (40, 70, 400, 260),
        ),
    )
    totals = [table.written(moves["change"].total), table.written(result.table[n - 1, m - 1])]
    totals.append(table.written(moves["insert"].total))
    path: list[Picture] = [
        (
            table.drawn() | table.path(result.operations[k:]) | {"here": table.frame((n, m), LIT)},
            two(result, result.operations[k], SIDE_BY_SIDE, 160),
        )
        for k in reversed(range(len(result.operations)))
    ]
    path.append(
        (table.drawn() | table.path(result.operations), two(result, None, SIDE_BY_SIDE, 160))
    )
    return [
        Beat(
            "The table works as before, with a row or a column for each side, headed by its "
            "direction and share. Row 0 adds up the [inserts](insert), and column 0 the deletes.",
            opening,
        ),
        Beat(
            "Every other cell keeps the least of its three offers. What goes in the last one?",
            table.offers(moves, heading, solved=False),
            answers=totals,
        ),
        Beat(
            f"It is {totals[0]}. The directions agree, so the [change](change) pays only for "
            "length: $w$ times the difference of the shares.",
            table.offers(moves, heading, solved=True),
        ),
        Beat(
            "The [path](change) changes #1 into #1, #2 into #2, and so on, for a distance of "
            f"{result.distance:.2f}. Distances grow with the number of sides, so similarity now "
            "divides by $w$. Very unlike shapes can fall below 0.",
            path,
            formula=f"similarity = 1 − distance ÷ $w$ = {result.similarity:.2f}",
        ),
    ]


def _failure() -> list[Beat]:
    def contest(fee: float) -> tuple[Alignment, Alignment]:
        return matched("3x", "attributed", fee), matched("3y", "attributed", fee)

    def bills(fee: float) -> Picture:
        right, wrong = contest(fee)
        shown = {"fee": label(f"K = {fee:.2f}", (351, 345), LIT)} if fee != FEE else {}
        return bill("3x", right, spare=True) | shown, bill("3y", wrong)

    (right, wrong), (free, _) = contest(FEE), contest(0)
    level = FEE * (free.similarity - wrong.similarity) / (free.similarity - right.similarity)
    return [
        Beat(
            "Now a harder case. This [input](input) is exactly the rectangle, but two corners were "
            "found by mistake, and break its right side into [three pieces](lit). Which reference "
            "will the method choose?",
            contestants([1, 2, 3]),
            answers=("notched", "rectangle"),
        ),
        Beat(
            f"The notched one is more similar, {wrong.similarity:.2f} against "
            f"{right.similarity:.2f}: the wrong shape. The rectangle must insert [two spare "
            "pieces](lit). The notched shape happens to have six sides, so it inserts none.",
            bills(FEE),
            formula="each change is [reference's side](reference) → [input's side](input)",
        ),
        Beat(
            f"Only a fee under {level:.2f} rescues this case. Even with no fee, these identical "
            f"outlines are {free.distance:.2f} apart. The real flaw is that one side can match "
            "only one piece.",
            [bills(fee) for fee in np.linspace(FEE, 0, 11)],
            dial="Lower the fee",
        ),
    ]
