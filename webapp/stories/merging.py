"""Matching with merging: a run of sides may become one side, at a price, as the table fills."""

import math

import numpy as np

import core
from core import Alignment
from core.matching.alignment import Operation
from core.matching.merge import merge_run
from core.types import Points
from webapp.stories.frame import Beat, Check, Panel, Picture, Story
from webapp.stories.merging_costs import bending, fusing
from webapp.stories.sides import (
    bill,
    examples,
    matched,
    merged,
    named,
    pair,
    shares,
    sided,
    two,
    weight,
)
from webapp.stories.tables import Table
from webapp.stories.things import (
    CHANGE,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    each,
    label,
    placed,
    receipt,
)

PAIRS = ("3x", "3y", "figure-7")
BENT = np.array([[0.0, 60], [100, 60], [100, 0], [50, -14], [0, 0]])
PARTNERS = {
    "box": np.array([[0.0, 64], [100, 64], [100, 0], [0, 0]]),
    "house": np.array([[0.0, 60], [100, 60], [100, 0], [50, -24], [0, 0]]),
}
CELL = (2, 4)


def story() -> Story:
    """The lesson."""
    result = matched("3x", "merge")
    return Story(
        [*fusing(), *bending(), _partners(), *_table(result), *_verdict(result)],
        explore="### The rule for a cell\n\n"
        "A cell's offers are one delete, one insert, and a change for every choice of the "
        "reference's last $k$ sides and the input's last $q$. Such a change starts from "
        "$D(i-k,j-q)$, pays to merge each run, and then pays to change one merged side into the "
        "other. A run of one side merges for nothing. Shares and the weight $w$ stay those of the "
        "unmerged shapes.",
        examples=examples(PAIRS, "merge"),
        check=Check(
            "Why does the method not simply merge each whole shape into one side?",
            (
                "That costs too much",
                "Its sides point every way. Each pays for its angle, times the number of pieces.",
            ),
            [
                ("A run has at most three sides", "Any number may merge."),
                ("The lengths would not agree", "They would: each would have a share of 1."),
            ],
        ),
        paper="This is Algorithm 2 of Tsai and Yu (1985). Equation 4 adds the lengths, equation 5 "
        "averages the directions along the shorter arc, and equation 6 is the cost of a merge. We "
        "merge more than two sides from first to last, which matters only when their directions "
        "spread widely.\n\nThe contest is their Example 4. The two rough squares stand for Figure "
        "7, whose coordinates the paper does not give, so they are our own drawing.",
        practice="merge",
    )


def _overlaid(key: str, polygon: Points, colour: str, runs: list[tuple[int, ...]]) -> Panel:
    """A polygon whose merged runs are lit, with the sides that they become."""
    long = [run for run in runs if len(run) > 1]
    panel = sided(key, polygon, colour, [k for run in long for k in run], labels=())
    for run in long:
        panel |= merged(f"{key}.merged{run[0]}", polygon, run)
    return panel


def _partners() -> Beat:
    panels = []
    for name, partner in PARTNERS.items():
        edits = core.compare(partner, BENT, method="merge", starts="fixed").operations
        verdict = "merged" if any(len(edit.b) > 1 for edit in edits) else "kept"
        panels.append(
            _overlaid(name, placed(partner, (125, 170), 185), REFERENCE, [e.a for e in edits])
            | _overlaid(f"{name}.input", placed(BENT, (355, 170), 185), INPUT, [e.b for e in edits])
            | {f"{name}.says": label(f"against the {name}: the bend is {verdict}", (240, 290))}
        )
    return Beat(
        "Why not merge once, before matching? The same [bent top](input) is a flaw when compared "
        "with a [box](reference), and a roof when compared with a [house](reference). Only the "
        "match can tell.",
        (panels[0], panels[1]),
    )


def _numbered(result: Alignment) -> Table:
    rows, columns = (
        [f"#{k}\n{direction}" for k, direction in enumerate(reading.labels, 1)]
        for reading in (result.a, result.b)
    )
    return Table(result.table, rows, columns, 2)


def _offer(result: Alignment, move: Operation, solved: bool = True) -> tuple[Panel, Panel]:
    """One change into a cell: a jump in the table, the sides that it takes, and its bill."""
    table, terms = _numbered(result), move.terms
    cells, won = table.cells(), solved and np.isclose(move.total, result.table[move.target])
    left = table.drawn(cells[: cells.index(move.target) + won])
    left |= {"here": table.frame(move.target), "jump": table.move(move)}
    w, merges = math.sqrt(math.prod(result.end)), (terms["merge A"], terms["merge B"])
    a, b = (
        shares(r.path[:-1])[list(run)].sum() for r, run in ((result.a, move.a), (result.b, move.b))
    )
    angles = [
        merge_run(r.path[run[0] : run[-1] + 2]).direction + float(r.labels[run[0]].rstrip("°"))
        for r, run in ((result.a, move.a), (result.b, move.b))
    ]
    workings = {
        "merging": ("reference {:.2f} + input {:.2f}".format(*merges), sum(merges)),
        "direction": (
            "({:.0f}° − {:.0f}°) ÷ 180°".format(*sorted(angles, reverse=True)),
            terms["direction"],
        ),
        "length": (f"{w:.1f} × ({max(a, b):.3f} − {min(a, b):.3f})", terms["length"]),
    }
    rows = [(f"from D{move.source}", f"{result.table[move.source]:.3f}", CHANGE)]
    rows += [
        (f"{item}: {working}", f"{amount:.3f}", CHANGE) if solved else (item, "?", CHANGE)
        for item, (working, amount) in workings.items()
    ]
    amounts = result.table[move.source], *(amount for _, amount in workings.values())
    is_rounded = not math.isclose(sum(round(x, 3) for x in amounts), round(move.total, 3))
    rows.append(("offer", f"{'≈ ' * is_rounded}{move.total:.3f}" if solved else "?", INK))
    shapes = two(result, move, ((108, 82), (348, 82)), 130, by_share=True)
    return left, shapes | receipt("offer", named(move), rows, (15, 170, 450, 188))


def _table(result: Alignment) -> list[Beat]:
    i, j = CELL
    changes = {m.source: m for m in result.candidates(i, j) if m.kind == "change"}
    one, three = changes[i - 1, j - 1], changes[i - 1, j - 3]
    table = _numbered(result)
    block = each("block", (table.mark(source, CHANGE, 0.18) for source in changes))
    gaps = {f"gap.{m.kind}": table.move(m) for m in result.candidates(i, j) if m.kind != "change"}
    tour: list[Picture] = [
        (block_left | block | gaps, right)
        for move in sorted(changes.values(), key=lambda move: -move.total)
        for block_left, right in [_offer(result, move)]
    ]
    return [
        Beat(
            f"So we merge as we fill the table. In row {i}, column {j}, the plain [change](change) "
            f"pairs the [rectangle's](reference) side #{i} with the short piece #{j} alone. It "
            "pays for the difference of their shares.",
            _offer(result, one),
            formula=f"green sides show their shares; {weight(result)}, fixed before any merging",
        ),
        Beat(
            f"Now merge the [input's](input) pieces #{j - 1} and #{j} before the change. That uses "
            "up two columns, so the offer comes from two columns back. A long jump is a merge. The "
            "earlier cells had such offers too.",
            _offer(result, changes[i - 1, j - 2]),
        ),
        Beat(
            "Take all three pieces, and jump three columns. What does this [change](change) offer?",
            _offer(result, three, solved=False),
            answers=[f"{x:.3f}" for x in (three.total, changes[i - 1, j - 2].total, one.total)],
        ),
        Beat(
            f"It offers {three.total:g}. The run is straight, and the merged side has just the "
            "direction and the share of the [rectangle's](reference) side.",
            _offer(result, three),
        ),
        Beat(
            "The [reference's](reference) sides may merge too, and the jump then spans rows. Here "
            "its run goes round a corner. We pay for both shapes' merges, then compare the merged "
            "sides' directions and shares.",
            _offer(result, changes[0, 1]),
        ),
        Beat(
            "So [every cell above and to the left](change) makes an offer. A [delete](delete) or "
            "an [insert](insert) still takes just one side. As always, the least offer wins.",
            tour,
            seconds=7,
            dial="Try each offer",
        ),
    ]


def _verdict(result: Alignment) -> list[Beat]:
    wrong, rough = matched("3y", "merge"), matched("figure-7", "merge")
    a, b = (placed(one.polygon, size=280) for one in pair("figure-7"))
    edits, table = rough.operations, Table.of(rough)
    stages: list[Picture] = [
        (
            _overlaid("rough", a, REFERENCE, [edit.a for edit in edits[:k]]),
            _overlaid("rougher", b, INPUT, [edit.b for edit in edits[:k]]),
        )
        for k in range(len(edits) + 1)
    ]
    counts = np.reshape(
        [len(rough.candidates(*cell)) for cell in table.cells()], table.values.shape
    )
    heat = each(
        "heat", (table.mark(c, LIT, 0.03 + 0.6 * counts[c] / counts.max()) for c in table.cells())
    )
    plain = {"offers": label("offers in each cell", (240, 16), FAINT)}
    return [
        Beat(
            "Replay the contest. The [rectangle](reference) now wins, with a similarity of "
            f"{result.similarity:g} against {wrong.similarity:.2f}. Its side #2 matches the merged "
            "run #2–4 for nothing.",
            (bill("3x", result), bill("3y", wrong)),
        ),
        Beat(
            f"Both shapes can merge at once. These rough squares have {len(a)} and {len(b)} sides, "
            f"and the cheapest path finds the {len(edits)} dashed sides that a person would see.",
            stages,
        ),
        Beat(
            "The price is work. A cell used to have three offers. In the rough squares' table, "
            f"the [last cell](lit) has {len(a)} × {len(b)} + 2 = {counts[-1, -1]}. That is why we "
            "cap the number of sides.",
            {"table": ""} | heat | Table(counts, (), ()).drawn() | plain,
        ),
    ]
