"""Context matching: symbols at equal steps, each of which describes the rest of the shape."""

from functools import partial

import numpy as np

import core
from core import Alignment, Shape
from core.figures import svg
from core.matching.alignment import Operation
from core.matching.context import detail
from core.matching.context.costs import Costs
from core.matching.context.vectors import FEATURES, SATURATION, SYMBOLS
from core.matching.context.views import JOINTED, LEAST_STEP, LENIENCY, USUAL_STEP
from core.samples.context import SLIT, SQUARE, arm
from webapp.stories import context_symbol, context_teeth, context_views
from webapp.stories.context_symbol import FISH, OTHER_FISH
from webapp.stories.frame import Beat, Check, Example, Story
from webapp.stories.tables import Table
from webapp.stories.things import (
    CHANGE,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    each,
    group,
    label,
    placed,
    receipt,
    ring,
    shape,
)

PAIRS = {
    "fish": (Shape("fish", FISH), Shape("other fish", OTHER_FISH)),
    "arm": (Shape("straight arm", arm(0)), Shape("bent arm", arm(context_views.BENDS[-1]))),
    "slit": (Shape("square", SQUARE), Shape("slit square", SLIT)),
    "leaves": (
        Shape("smooth leaf", context_teeth.LEAVES["smooth"]),
        Shape("toothed leaf", context_teeth.FOUND),
    ),
}
FEW = 5
"""The beads of the table that the story works through."""
READABLE = 12
"""The beads of Explore's table, at first."""


def story() -> Story:
    """The lesson."""
    symbols = [*context_symbol.symbol(), *context_symbol.change()]
    views = [*context_views.hinges(), *context_views.cuts()]
    return Story(
        [*_slit(), *symbols, *views, *context_teeth.teeth(), *_table()],
        explore="### The price of a change\n\n"
        "Point at a cell to see the bars of its two beads. The margins show only which way the "
        "outline runs there, which is not what is priced.\n\n"
        f"A bead has {FEATURES} bars. Their differences, each counted up to {SATURATION}, are "
        "added up by kind and divided by the pair's allowance. In the "
        "closed spelling, *heading* is the direction in which far parts of the outline run, and "
        "*closing* is that spelling's fee. *Detail* is the fee for bulges: "
        f"{detail.RATE:g} times the mean difference of the two outlines' "
        f"{detail.SCALES * len(detail.PERCENTILES)} values, each first put on a gentle logarithmic "
        f"scale, and at most {detail.DEAREST:g}. The other terms are scaled down by that share. "
        f"A delete or an insert, called a *gap*, costs ½.\n\n"
        f"Our Compare and Search tools use this method by default, with {SYMBOLS} beads. With "
        "fewer, each symbol is an average over a longer stretch, and the similarity differs.",
        examples={
            title(name): partial(Example.table, matched(name, READABLE), names(name))
            for name in PAIRS
        },
        check=Check(
            "A thumb hides the tip of a key. Why do the beads at its other end still match well?",
            (
                "Each bar's difference has a limit",
                "Only the bars that look at the tip change much, and none adds more than that.",
            ),
            [
                (
                    "A symbol describes only its own bead",
                    "It describes the whole outline, as seen from that bead.",
                ),
                (
                    "The disc closes the gap",
                    "It closes thin cuts. It cannot restore a hidden part.",
                ),
            ],
        ),
        paper="This method is not in Tsai and Yu (1985). It takes up their open question of better "
        "costs, and keeps their Algorithm 1. Heights above the tangent are from Wang and others "
        "(2012), and paths inside the shape from Ling and Jacobs (2007).\n\nThe story "
        "leaves out two steps. In the closed spelling a slender shape is first fattened. And a "
        "nearly round outline is drawn in towards its circle, since what sets it apart is mostly "
        "pixels or an unsteady hand.",
    )


def matched(pair: str, beads: int = SYMBOLS) -> Alignment:
    """One of ``PAIRS``, on so many beads."""
    return core.compare(*PAIRS[pair], max_primitives=beads)


def names(pair: str) -> tuple[str, str]:
    """The reference's and the input's."""
    return PAIRS[pair][0].name, PAIRS[pair][1].name


def title(pair: str) -> str:
    """A pair as a menu lists it."""
    return " and ".join(names(pair)).capitalize()


def _slit() -> list[Beat]:
    square, slit = (placed(points, (240, 165), 250) for points in (SQUARE, SLIT))
    similarity = core.compare(SQUARE, SLIT, method="merge").similarity
    known = shape("square", square, REFERENCE, "square")
    cut = shape("slit", slit, INPUT, "slit square")
    return [
        Beat(
            "This [input](input) is the [square](reference) with a thin slit. A person would still "
            "call it a square. What similarity does merging give them, where 1 is perfect?",
            (known, cut),
            answers=[f"{value:.1f}" for value in (similarity, 0.7, 0.9)],
        ),
        Beat(
            f"Only {similarity:.1f}. The slit brings four corners and [two long sides](lit) that "
            "nothing matches. A string of sides is only as steady as its corners, so let us do "
            "without corners.",
            (known, cut | each("cut", (svg.line(slit[k : k + 2], LIT, 4) for k in (3, 5)))),
        ),
    ]


def _bill(result: Alignment, change: Operation) -> list[tuple[str, str, str]]:
    costs = result.recurrence
    assert isinstance(costs, Costs)
    plain = (change.cost - costs.detail) / (1 - costs.detail)
    return [
        (f"differences of all {FEATURES} bars", f"{plain * costs.tolerance:.0f}", FAINT),
        (f"÷ an allowance of {costs.tolerance}", f"{plain:.3f}", CHANGE),
        (f"{costs.detail:.1%} of (1 − {plain:.3f})", f"+ {change.cost - plain:.3f}", LIT),
        ("cost", f"{change.cost:.3f}", INK),
    ]


def _table() -> list[Beat]:
    small, whole = matched("fish", FEW), matched("fish")
    edit = small.operations[1]
    numbered = [f"#{k}" for k in range(1, FEW + 1)]
    table = Table(small.table, numbered, numbered, 2)
    rows = _bill(small, edit)
    begun, bill = (
        receipt("bill", "change #2 into #2", r, (30, 80, 420, 200)) for r in (rows[:2], rows)
    )
    cells = table.cells()
    before = table.drawn(cells[: cells.index(edit.target)]) | {"here": table.frame(edit.target)}
    moves = {move.kind: move for move in small.candidates(*edit.target)}
    a, b = (
        svg.fit(one.outline, 300, 170, 6)(reading.path) + np.array([90, top])
        for one, reading, top in zip(PAIRS["fish"], (whole.a, whole.b), (4, 186), strict=True)
    )
    changes = [move.target for move in whole.operations if move.kind == "change"]
    threads = (svg.line(np.array([a[i], b[j]]), CHANGE, 1.5) for i, j in changes[::3])
    cell = np.array([[move.target[1], move.target[0]] for move in whole.operations])
    corner, side = np.array([85.0, 20]), 310
    heat = {
        "frame": svg.line(corner + side * ring(SQUARE / 100), INK, 1.5),
        "path": svg.line(corner + side / SYMBOLS * np.vstack([[0, 0], cell]), CHANGE, 4),
        "size": label(f"{SYMBOLS} beads each", corner + np.array([200, 35])),
        "end": label(f"D = {whole.distance:.1f}", corner + np.array([195, 285]), CHANGE),
    }
    return [
        Beat(
            f"Now the table: two fish as they are, {FEW} beads each. A [change](change) sums the "
            "bars' differences, and divides by an **allowance**. That grows with $s$, the mean "
            "difference between a shape's neighbouring beads, with no limit.",
            (before | {"move": table.move(edit)}, begun),
            formula=f"each shape allows ${JOINTED.usual_tolerance} × ((s + {LEAST_STEP}) ÷ "
            f"{USUAL_STEP})^{{{LENIENCY}}}$, rounded down; add the two",
        ),
        Beat(
            "The [fee for detail](lit) is really paid here, change by change: each adds the fee "
            "times (1 − its cost). In the end that takes just the same percentage off the "
            "similarity.",
            (before | {"move": table.move(edit)}, bill),
        ),
        Beat(
            "A [delete](delete) or an [insert](insert) always costs ½. The cell takes the "
            "least of its three offers, so a change above 1 is never used: a delete and an "
            "insert do its job for 1.",
            table.offers(moves, {"heading": label("offers", (240, 70))}, solved=True),
        ),
        Beat(
            f"With all {SYMBOLS} beads we try every start, and walk backwards too, so that mirror "
            "images match. Similarity sets the cheapest [path's](change) cost D against "
            f"{SYMBOLS}, the cost of deleting and inserting everything.",
            (
                shape("fish", a, REFERENCE)
                | shape("other", b, INPUT)
                | {"threads": group(*threads)},
                heat,
            ),
            formula=f"similarity = 1 − {whole.distance:.1f} ÷ {SYMBOLS} = {whole.similarity:.2f}",
        ),
    ]
