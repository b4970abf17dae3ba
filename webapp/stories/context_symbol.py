"""The start of the story of ``context``: what a bead's symbol is, and what a change costs."""

import numpy as np

from core.figures import svg
from core.matching.context.symbols import HEIGHT_WEIGHT
from core.matching.context.vectors import SATURATION, SYMBOLS
from core.matching.context.views import SOLID
from core.samples import gallery
from core.samples.distortions import bend
from webapp.stories.context_bars import (
    CHART,
    axis,
    bars,
    beaded,
    differences,
    ends,
    measured,
    summed,
)
from webapp.stories.frame import Beat, Panel, Picture
from webapp.stories.things import (
    INK,
    INPUT,
    LIT,
    REFERENCE,
    each,
    group,
    label,
)

FISH = gallery.drawing("fish")
OTHER_FISH = bend(FISH, 0.045, np.random.default_rng(3))
BEAD = beaded(FISH, SOLID, (225, 165), 330).nearest((200, 300))
"""The bead on which the reader stands."""
PART = 7
"""The bar whose part of the outline is shown."""


def symbol() -> list[Beat]:
    """From beads to bars."""
    fish, here = beaded(FISH, SOLID, (225, 165), 330), BEAD
    lines, part, (heights, usual) = measured(fish.outline, fish.beads[here], PART)
    standing = fish.stood_on("fish", REFERENCE, here)
    left, top, width, height = CHART
    tall, reach = (left, top, width, 2 * height), 1.1 * max(heights.max(), usual.max())
    raw = bars("bars", heights, REFERENCE, tall, reach=reach) | ends(below=46)
    lit = {f"bars.0.{PART}": bars("bars", heights, LIT, tall, reach=reach)[f"bars.0.{PART}"]}
    xs, ys = np.linspace(left, left + width, len(usual) + 1), top + height * (1 - usual / reach)
    ticks = (svg.line(np.column_stack([xs[k : k + 2], [y, y]]), INK, 4) for k, y in enumerate(ys))
    walk: list[Picture] = [
        (
            fish.stood_on("fish", REFERENCE, bead),
            bars("bars", fish.bars[bead], REFERENCE) | ends() | axis(),
        )
        for bead in (k % SYMBOLS for k in range(here, here + SYMBOLS + 1, 2))
    ]
    return [
        Beat(
            f"We will come back to the slit. Take a fish, and thread {SYMBOLS} **beads** on its "
            "outline at equal steps. Each will be one symbol. What can a bead say about the fish?",
            fish.drawn("fish", REFERENCE),
        ),
        Beat(
            "Stand on [one bead](lit), and draw its **tangent**: the line along which the outline "
            "runs there. Every other point has a [**height**](lit) from that line, positive on "
            "your left as you face ahead.",
            standing | lines,
        ),
        Beat(
            f"Cut the way round into {len(heights)} parts, short near the bead and long far from "
            "it. Draw [each part's mean height](lit) as a bar. This view of the whole fish is the "
            "bead's **context**.",
            (standing | lines | part, raw | lit),
        ),
        Beat(
            "Every bead has a first bar, a second, and so on. The dashes mark their averages over "
            "all the beads. What is special about this bead is how far its bars miss them.",
            (standing, raw | each("usual", ticks)),
        ),
        Beat(
            "So subtract the averages. Then rescale each bar, so that its typical miss over all "
            f"beads is about {HEIGHT_WEIGHT:.0f} at most, whatever the fish's size. These bars are "
            "the bead's symbol.",
            walk,
            seconds=8,
            dial="Walk round the fish",
        ),
    ]


def change() -> list[Beat]:
    """From two symbols' bars to a cost."""
    fish, other = (beaded(one, SOLID, (120, 180), 200) for one in (FISH, OTHER_FISH))
    here = BEAD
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
        lit["other.name"] = label(f"bead {name}", (120, 300), LIT)
        both = fish.stood_on("fish", REFERENCE, here) | {
            "input": group(*lit.values(), transform="translate(240 0)")
        }
        return both, differences(mine, other.bars[bead], (REFERENCE, INPUT))

    return [
        Beat(
            "Here is [our bead](lit) with its bars, and the bars of three beads of "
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
            f"Bead {far} is far dearer. But no difference counts for more than "
            f"[{SATURATION}](lit). So if a part is hidden or broken off, the few bars that see it "
            "cannot ruin a match.",
            compared(far),
        ),
    ]
