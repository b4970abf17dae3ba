"""The idea of the course, and three methods, of which each mends a failure of the one before."""

from functools import partial
from itertools import pairwise

import numpy as np

import core
from core.figures import svg
from core.figures.match import match_figure
from core.figures.outlines import shape_drawing
from core.geometry import side_lengths
from core.matching.conventional import ALPHABET, Conventional
from core.matching.methods import TITLES
from core.samples import gallery
from core.samples.distortions import roughen
from core.shapes import rings
from core.shapes.strings import primitives
from core.types import Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.spelling import editing, spelled, steps, traced, walked, walking
from webapp.stories.things import (
    FAINT,
    INPUT,
    LIT,
    REFERENCE,
    arrows,
    box,
    each,
    faded,
    label,
    placed,
    ring,
    shape,
)
from webapp.views.cards import card
from webapp.views.film import Film

Known = dict[str, Points]

HOUSES: Known = {
    "house": np.array([(0.0, 100), (100, 100), (100, 35), (50, 3), (0, 35)]),
    "crown": np.array([(0.0, 100), (100, 100), (100, 35), (50, 67), (0, 35)]),
    "factory": np.array(
        [(0.0, 100), (100, 100), (100, 10), (72, 10), (72, 45), (40, 22), (40, 45), (0, 22)]
    ),
}
STEEP: Known = {
    "house": np.array([(0.0, 100), (100, 100), (100, 45), (50, -5), (0, 45)]),
    "factory": HOUSES["factory"],
}
"""A roof so steep that even four letters see it."""
METHODS = ("conventional", "attributed", "merge")
NOISE, BREAKS, COPIES = 3.0, 2, 40
"""Sides break in two places for each percent of noise, and the tally counts 40 copies."""
DEMONSTRATION = "Three methods on one noisy house"
BOOT, STAIRS = "aaabccbbcddd", "aaabcbcbcddd"


def story() -> Story:
    """The opening."""
    return Story(
        [*_idea(), _recognition(), *_methods()],
        explore="Noise breaks the house's sides into pieces. Each method names the known shape "
        "that it finds most similar, and matching sides share a colour. A tie counts as a miss.",
        examples={
            f"Noise {noise:g}%": partial(_example, noise) for noise in (NOISE, 0.0, 2 * NOISE)
        },
        check=Check(
            "What makes two shapes alike, for the methods of this course?",
            ("Cheap edits turn one's string into the other's", "That cost is their distance."),
            [
                ("They cover the same pixels", "Then moving or turning a shape would change it."),
                ("They have as many sides", "A noisy house has more sides, and is still a house."),
            ],
        ),
        paper="The matching lessons follow W.-H. Tsai and S.-S. Yu, “Attributed string matching "
        "with merging for shape recognition”, 1985. The learning lessons follow a paper on "
        "learning 2-D shape models from cluttered scenes. You need neither to take the course.",
    )


def verdicts(noise: float, steep: bool = False) -> tuple[list[str], list[str]]:
    """Cards of a noisy house and the references, and a card for what each method makes of it."""
    known = STEEP if steep else HOUSES
    copies = [_noisy(noise, seed, known) for seed in range(COPIES if noise else 1)]
    shapes = [card(shape_drawing(copies[0], svg.INPUT, corners=True), "Input: a house")]
    shapes += [
        card(shape_drawing(polygon, svg.REFERENCE, corners=True), f"Known: {name}")
        for name, polygon in known.items()
    ]
    cards = []
    for method in METHODS:
        scores = _scores(copies, method, known)
        best = _best(scores[0])
        right = sum(_best(score) == ["house"] for score in scores)
        match = core.compare(known[best[0]], _shape(copies[0]), method=method, starts="all")
        cards.append(
            card(
                match_figure(match, (best[0], "input"), table=False),
                f"{TITLES[method]} says {' or '.join(best)} {'✓' if best == ['house'] else '✗'}",
                ", ".join(f"{name} {score:.2f}" for name, score in scores[0].items()),
                *[f"right on {right} of {COPIES} noisy copies"] * (noise > 0),
            )
        )
    return shapes, cards


def _example(noise: float) -> Example:
    return Example.film(Film(verdicts(noise)[1], layout="results"))


def _noisy(noise: float, seed: int = 0, known: Known = HOUSES) -> Points:
    return roughen(known["house"], round(BREAKS * noise), noise / 100, np.random.default_rng(seed))


def _shape(points: Points) -> core.Shape:
    """Strong noise may make a side cross another, for which a user's points would be refused."""
    return core.Shape("input", rings.ring(points))


def _scores(inputs: list[Points], method: str, known: Known = HOUSES) -> list[dict[str, float]]:
    results = core.classify(list(map(_shape, inputs)), known, method=method, starts="all").results
    return [{entry.label: entry.similarity for entry in result.ranking} for result in results]


def _best(scores: dict[str, float]) -> list[str]:
    return [name for name, score in scores.items() if np.isclose(score, max(scores.values()))]


def _idea() -> list[Beat]:
    boot = steps("boot", BOOT, REFERENCE)
    path = walked(boot, (240, 180), 90)
    ground, tiles = shape("boot", path[:-1], REFERENCE, width=0), spelled(boot, (240, 180), 35)
    walk: list[Picture] = [(ground | left, right) for left, right in walking(boot, path, tiles)]
    edited = list(editing(Conventional().align_strings(BOOT, STAIRS), boot))[-1][0]
    marked = [old._replace(colour=new.colour) for old, new in zip(boot, edited, strict=True)]
    before = faded(spelled(steps("was", BOOT, REFERENCE), (240, 150), 35), 0.4)
    edits: list[Picture] = [
        (
            shape("boot", points, REFERENCE, width=0) | traced(now, points),
            before | spelled(now, (240, 205), 35),
        )
        for now in (boot, marked, edited)
        for points in [walked(now, (240, 180), 90)]
    ]
    return [
        Beat(
            "[Walk](lit) round a shape and note each step: **a**&nbsp;right, "
            "**b**&nbsp;up, **c**&nbsp;left, **d**&nbsp;down. Its outline spells a "
            "[word](reference).",
            walk,
            seconds=6,
        ),
        Beat(
            "[Change](change) two letters, and you change the shape. Such **edits** are how a "
            "spell checker finds similar words. They find similar shapes as well.",
            edits,
            seconds=2,
        ),
    ]


def _ranked(outlines: dict[str, Points], scores: dict[str, float] | None) -> Panel:
    """The references, each with a bar for its score. The best are lit."""
    panel: Panel = {}
    for row, (name, outline) in enumerate(outlines.items()):
        y, score = 68 + 114 * row, scores[name] if scores else 0
        colour = LIT if scores and name in _best(scores) else FAINT
        panel |= shape(name, placed(outline, (75, y), 92), REFERENCE, data_answer=name)
        panel[f"{name}.name"] = label(name, (150, y - 20), REFERENCE, text_anchor="start")
        panel[f"{name}.scale"] = box(150, y + 2, 240, 24, "var(--wash)")
        panel[f"{name}.bar"] = box(150, y + 2, 240 * score, 24, colour)
        panel[f"{name}.score"] = label(
            f"{score:.2f}".replace("-", "−") if scores else "?", (440, y + 14), colour
        )
    return panel


def _recognition() -> Beat:
    known = {name: gallery.drawing(name) for name in ("duck", "fish", "plane")}
    seen = core.load_shape(gallery.picture("fish", 2))
    scores = {name: core.compare(outline, seen).similarity for name, outline in known.items()}
    unknown = shape("input", placed(seen.outline, size=290), INPUT)
    return Beat(
        "With better letters, a computer can name a [new shape](input), even bent and turned. "
        "Score it against each [known shape](reference), where 1 means identical, and take the "
        "[best](lit).",
        [(unknown, _ranked(known, None)), (unknown, _ranked(known, scores))],
        seconds=1,
    )


def _stepped(polygon: Points) -> Panel:
    """Each side in steps of about one length, under the letter nearest to its direction."""
    counts, path, letters = np.rint(side_lengths(polygon) / 56).astype(int), [polygon[0]], ""
    for (start, end), count, (_, direction) in zip(
        pairwise(ring(polygon)), counts, primitives(polygon), strict=True
    ):
        path += list(np.linspace(start, end, count + 1)[1:])
        letters += ALPHABET[round(direction / 90) % 4] * count
    return traced(steps("step", letters, INPUT), np.array(path))


def _methods() -> list[Beat]:
    house, noisy = (placed(_noisy(noise), size=270) for noise in (0, NOISE))
    stepped = shape("input", house, INPUT, width=0) | _stepped(house)
    joints = each("joint", (svg.dot(point, INPUT, 5) for point in noisy))
    whole, broken = (
        shape("input", polygon, INPUT, width=0) | arrows("side", ring(polygon), INPUT)
        for polygon in (house, noisy)
    )
    match = core.compare(HOUSES["house"], noisy, method="merge", starts="all")
    joined = dict(broken)
    for edit in match.operations:
        if edit.b:
            ends = noisy[[edit.b[0], (edit.b[-1] + 1) % len(noisy)]]
            joined |= {f"side.{k}": arrows("", ends, INPUT)[".0"] for k in edit.b}
    blind, sharp, fooled, mended = (
        _scores([polygon], method)[0]
        for polygon, method in zip(
            (house, house, noisy, noisy),
            ("conventional", "attributed", "attributed", "merge"),
            strict=True,
        )
    )
    return [
        Beat(
            "The course starts with three methods. The first uses just those four letters, so it "
            "sees no slope. This [house's](input) roof spells only c's, and so does the top of the "
            "[crown](reference).",
            (stepped, _ranked(HOUSES, blind)),
        ),
        Beat(
            "The second method replaces the letters by whole [sides](input), each with its own "
            f"length and direction. Now only the [{_best(sharp)[0]}](lit) scores 1.",
            (whole, _ranked(HOUSES, sharp)),
        ),
        Beat(
            "But in a real photo, sides come out broken into [pieces](input), and every spare "
            "piece needs an edit. Which known shape will the second method choose now?",
            (broken | joints, _ranked(HOUSES, None)),
            answers=list(fooled),
        ),
        Beat(
            f"The [{_best(fooled)[0]}](lit), because it has the most sides. The others need so "
            "many edits that they score below 0. The method is counting pieces, when it should be "
            "looking at the shape.",
            (broken | joints, _ranked(HOUSES, fooled)),
        ),
        Beat(
            "The third method joins the pieces back together as it matches, and finds the "
            f"[{_best(mended)[0]}](lit). The lessons build each one, step by step. **[Start here "
            "→](conventional)**",
            (joined | faded(joints, 0.5), _ranked(HOUSES, mended)),
        ),
    ]
