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
from core.matching.context.views import SOLID
from core.samples import gallery
from core.samples.context import SLIT, SQUARE, arm
from core.samples.distortions import bend
from webapp.stories import context_views
from webapp.stories.context_bars import bars, beaded, differences, ends, measured, summed
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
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

FISH = gallery.drawing("fish")
OTHER_FISH = bend(FISH, 0.045, np.random.default_rng(3))
PAIRS = {
    "fish": (Shape("fish", FISH), Shape("other fish", OTHER_FISH)),
    "arm": (Shape("straight arm", arm(0)), Shape("bent arm", arm(context_views.BENDS[-1]))),
    "slit": (Shape("square", SQUARE), Shape("slit square", SLIT)),
    "leaves": (
        Shape("smooth leaf", context_views.LEAVES["smooth"]),
        Shape("toothed leaf", context_views.FOUND),
    ),
}
FEW = 5
"""The beads of the table that the story works through."""
READABLE = 12
"""The beads of Explore's table, at first."""


def story() -> Story:
    """The lesson."""
    middle = [*context_views.hinges(), *context_views.cuts(), *context_views.teeth()]
    return Story(
        [*_slit(), *_symbol(), *_change(), *middle, *_table()],
        explore="### The price of a change\n\n"
        "Point at a cell to see the bars of its two beads. The margins show only which way the "
        "outline runs there, which is not what is priced.\n\n"
        f"A bead has {FEATURES} bars. Their differences, each capped at {SATURATION}, are added up "
        "by kind and divided by the pair's tolerance, which is larger for intricate shapes. In the "
        "closed spelling, *heading* is the direction in which far parts of the outline run, and "
        "*closing* is that spelling's fee. *Detail* is the fee for bulges, at most "
        f"{detail.DEAREST:g}; the other terms are scaled down by that share. A delete or an "
        f"insert, called a *gap*, costs ½.\n\n"
        f"The method uses {SYMBOLS} beads unless told otherwise. With "
        "fewer, each symbol is an average over a longer stretch, and the similarity differs.",
        examples={
            title(name): partial(Example.table, matched(name, READABLE), names(name))
            for name in PAIRS
        },
        check=Check(
            "A thumb hides the tip of a key. Why do the beads at its other end still match well?",
            (
                "Each bar's difference is capped",
                "Only the bars that look at the tip change much, and none adds more than the cap.",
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
            "This [input](input) is the [square](reference) with a hairline slit. A person would "
            "hardly notice. What similarity does merging give them, where 1 is a perfect match?",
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


def _symbol() -> list[Beat]:
    fish = beaded(FISH, SOLID, (240, 165), 330)
    here = fish.nearest((215, 300))
    lines, heights = measured(fish.outline, fish.beads[here])
    standing = fish.stood_on("fish", REFERENCE, here)
    raw = bars("bars", heights, REFERENCE, (30, 40, 420, 520), reach=1.1 * heights.max())
    walk: list[Picture] = [
        (fish.stood_on("fish", REFERENCE, bead), bars("bars", fish.bars[bead], REFERENCE) | ends())
        for bead in (k % SYMBOLS for k in range(here, here + SYMBOLS + 1, 2))
    ]
    return [
        Beat(
            f"Thread {SYMBOLS} **beads** on the outline, at equal steps. Each will be one symbol. "
            "But a bead has no length or corner of its own. What can it say?",
            fish.drawn("fish", REFERENCE),
        ),
        Beat(
            "Stand on [one bead](lit), and draw its **tangent**: the line along which the outline "
            "runs there. Every other point has a [**height**](lit) above that line, or below it.",
            standing | lines,
        ),
        Beat(
            "Walk once round from the bead, and note the heights as bars, each an average over one "
            "part of the way. They describe the whole fish as seen from here: the bead's "
            "**context**.",
            (standing | lines, raw | ends(below=46)),
        ),
        Beat(
            "Now measure each bar from its average over all the beads: up is higher than usual. "
            "These bars are the bead's symbol. They change as we walk, but not if the fish is "
            "turned or enlarged.",
            walk,
            seconds=8,
            dial="Walk round the fish",
        ),
    ]


def _change() -> list[Beat]:
    fish = beaded(FISH, SOLID, (130, 180), 220)
    other = beaded(OTHER_FISH, SOLID, (130, 180), 220)
    here = fish.nearest((110, 260))
    mine = fish.bars[here]
    best = min(range(SYMBOLS), key=lambda bead: summed(mine, other.bars[bead]))
    choices = {"P": (best + 27) % SYMBOLS, "Q": (best + 44) % SYMBOLS, "R": best}
    asked = fish.stood_on("fish", REFERENCE, here)
    asked |= bars("mine", mine, REFERENCE, (270, 125, 190, 110), reach=24)
    offered = other.drawn("other", INPUT, 2.5)
    for k, (name, bead) in enumerate(choices.items()):
        offered |= bars(name, other.bars[bead], INPUT, (285, 10 + 115 * k, 190, 110), reach=24)
        offered[f"{name}.name"] = label(name, (268, 65 + 115 * k), data_answer=name)
    far = max(("P", "Q"), key=lambda name: summed(mine, other.bars[choices[name]]))

    def compared(name: str) -> tuple[Panel, Panel]:
        bead = choices[name]
        lit = other.stood_on("other", INPUT, bead)
        lit["other.name"] = label(f"bead {name}", (130, 300), LIT)
        both = fish.stood_on("fish", REFERENCE, here) | {
            "input": group(*lit.values(), transform="translate(228 0)")
        }
        return both, differences(mine, other.bars[bead], (REFERENCE, INPUT))

    return [
        Beat(
            "Here is a [bead of our fish](lit) with its bars, and the bars of three beads of "
            "[another fish](input). Which of them is in the same place on its fish?",
            (asked, offered),
            answers=["R", "P", "Q"],
        ),
        Beat(
            "R, whose bars are nearly the same. So the [differences](lit) between two symbols' "
            "bars, added up, set the cost of changing one into the other.",
            compared("R"),
        ),
        Beat(
            f"Bead {far} is far dearer. But no difference counts for more than the [**cap**](lit) "
            f"of {SATURATION}. So if a part is hidden or broken off, the few bars that see it "
            "cannot ruin a match.",
            compared(far),
        ),
    ]


def _bill(result: Alignment, change: Operation) -> list[tuple[str, str, str]]:
    costs = result.recurrence
    assert isinstance(costs, Costs)
    plain = (change.cost - costs.detail) / (1 - costs.detail)
    return [
        (f"differences of all {FEATURES} bars", f"{plain * costs.tolerance:.0f}", FAINT),
        (f"÷ a tolerance of {costs.tolerance}", f"{plain:.3f}", CHANGE),
        (
            f"detail: {costs.detail:.1%} of (1 − {plain:.3f})",
            f"+ {change.cost - plain:.3f}",
            CHANGE,
        ),
        ("cost", f"{change.cost:.3f}", INK),
    ]


def _table() -> list[Beat]:
    small, whole = matched("fish", FEW), matched("fish")
    edit = small.operations[1]
    numbered = [f"#{k}" for k in range(1, FEW + 1)]
    table = Table(small.table, numbered, numbered, 2)
    bill = receipt("bill", "change #2 into #2", _bill(small, edit), (30, 80, 420, 200))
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
        "size": label(f"{SYMBOLS} × {SYMBOLS} cells", corner + np.array([215, 45])),
        "end": label(f"D = {whole.distance:.1f}", corner + np.array([195, 285]), CHANGE),
    }
    return [
        Beat(
            f"The rest is the familiar table, here with just {FEW} beads on each fish. A "
            "[change](change) costs its summed differences over a **tolerance**, which is larger "
            "for intricate shapes, and then the fee for detail.",
            (before | {"move": table.move(edit)}, bill),
        ),
        Beat(
            "A [delete](delete) or an [insert](insert) always costs ½. As ever, the cell takes the "
            "least of its three offers.",
            table.offers(moves, {"heading": label("offers", (240, 70))}, solved=True),
        ),
        Beat(
            f"With all {SYMBOLS} beads, every start and the mirror image are tried. The cheapest "
            f"[path](change) pairs nose with nose and tail with tail. This is the method that "
            "Compare and Search use first.",
            (
                shape("fish", a, REFERENCE)
                | shape("other", b, INPUT)
                | {"threads": group(*threads)},
                heat,
            ),
            formula=f"similarity = 1 − {whole.distance:.1f} ÷ {SYMBOLS} = {whole.similarity:.2f}",
        ),
    ]
