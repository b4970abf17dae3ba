"""Conventional matching: an outline spells a string, and a table finds the cheapest edits."""

from functools import partial

import numpy as np

from core import Alignment, load_shape
from core.figures import svg
from core.geometry import perimeter
from core.matching.conventional import ALPHABET, QUARTER_TURNS, Conventional
from core.samples.paper import EXAMPLE_1
from core.shapes.strings import polygon_of
from core.types import Points
from webapp.stories.conventional_table import FLAT, NAMES, SQUARE, TALL, filling
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.spelling import Step, compass, editing, spelled, steps, traced, walked, walking
from webapp.stories.tables import Table
from webapp.stories.things import (
    CHANGE,
    DELETE,
    EDITS,
    FAINT,
    INK,
    INSERT,
    LIT,
    REFERENCE,
    Point,
    arrow,
    each,
    faded,
    label,
    placed,
    receipt,
    shape,
    towards,
    wedge,
)

LEANING = polygon_of(np.array([[4.0, 0], [2, 55], [4, 180], [2, 235]]))[:-1]


def story() -> Story:
    """The lesson."""
    square, flat = (_against(name) for name in "xy")
    return Story(
        [
            *_spelling(),
            *_edits(square, flat),
            *filling(square),
            *_verdict(square, flat),
            *_limits(),
        ],
        explore="### Using the player\n\n"
        "The player calls the [reference](reference) A and the [input](input) B, and writes R(a→b) "
        "for the cost of changing a into b. It fills the table and then traces the path back. "
        "Choose any cell to see its three offers and the steps that they concern. Where offers "
        "tie, several paths are equally cheap.\n\n"
        "The letters turn with the shape: **a** is the direction of the side on which the walk "
        "starts, wherever that points on the page. **b**, **c** and **d** are one, two and three "
        "quarter turns to the left of it.",
        examples={
            f"{NAMES[name].capitalize()} and tall": partial(
                Example.table, result, (NAMES[name], "tall")
            )
            for name, result in (("x", square), ("y", flat))
        },
        check=Check(
            "In the table of `ab` against `ad`, what is the last cell?",
            ("2", "The a stays. Turning b into d costs 2, and so do a delete and an insert."),
            [
                ("1", "b is up and d is down: that change is two quarter turns."),
                ("4", "The two a's match for nothing, so only b and d are paid for."),
            ],
        ),
        paper="This is Algorithm 1 and Example 1 of Tsai and Yu (1985), after Wagner and Fischer. "
        "The square is their x, the flat box y and the tall box z. They write $R(a\\to b)$ for the "
        "cost of a change and $\\lambda$ for no symbol, so a delete costs $R(a\\to\\lambda)$. They "
        "do not say how an outline becomes such a string; the equal steps are our choice, as is "
        "this method's similarity.",
        practice="conventional",
    )


def _against(name: str) -> Alignment:
    return Conventional().align_strings(EXAMPLE_1[name], EXAMPLE_1["z"])


def _body(string: list[Step], centre: Point, unit: float, name: str = "", **more: str) -> Panel:
    points = walked(string, centre, unit)[:-1]
    return shape(f"{string[0].key}.body", points, string[0].colour, name, **more)


def _drawn(string: list[Step], centre: Point, unit: float, letters: bool = True) -> Panel:
    inside = faded(_body(string, centre, unit), 0.3)
    return inside | traced(string, walked(string, centre, unit), letters=letters)


def _spelling() -> list[Beat]:
    known = _body(SQUARE, (110, 170), 78, "square", data_answer="square")
    known |= _body(FLAT, (345, 170), 78, "flat", data_answer="flat")
    ground, path = faded(_body(SQUARE, (240, 180), 125), 0.3), walked(SQUARE, (240, 180), 125)
    stages = walking(SQUARE, path, spelled(SQUARE, (240, 295)))
    walk: list[Picture] = [
        (ground | left, compass((240, 130), letter) | right)
        for (left, right), letter in zip(stages, ["", *EXAMPLE_1["x"], ""], strict=True)
    ]
    return [
        Beat(
            "We know two shapes: the [references](reference). A new shape arrives: the "
            "[input](input). Without turning it, which reference is it more like?",
            (known, _body(TALL, (240, 170), 78, "tall")),
            answers=("square", "flat"),
        ),
        Beat(
            "The [square](reference). To let a computer see that, [walk](lit) round it in equal "
            "steps, and write a letter for each: **a**&nbsp;right, **b**&nbsp;up, **c**&nbsp;left, "
            "**d**&nbsp;down.",
            walk,
            seconds=6,
        ),
        Beat(
            "The letters are **symbols**, and a row of symbols is a **string**. The "
            "[tall box](input) spells a shorter one. To compare two shapes, compare their strings.",
            (
                _drawn(SQUARE, (145, 180), 85) | _drawn(TALL, (370, 180), 85),
                spelled(SQUARE, (240, 140)) | spelled(TALL, (240, 220)),
            ),
        ),
    ]


def _edited(result: Alignment, string: list[Step], unit: float) -> list[Picture]:
    kinds = {edit.a[0]: EDITS[edit.kind] for edit in result.operations if edit.cost and edit.a}
    was = [Step(f"was{k}", s.letter, kinds.get(k, FAINT)) for k, s in enumerate(string)]
    struck = (
        svg.line(
            np.array([[-14, 14], [14, -14]])
            + np.array([240 + 46.2 * (k - (len(was) - 1) / 2), 26]),
            DELETE,
            3,
        )
        for k, colour in kinds.items()
        if colour == DELETE
    )
    before = spelled(was, (240, 26), 42) | each("struck", struck)
    ghost = svg.region(
        walked(string, (160, 180), unit), FAINT, 1.5, fill="none", stroke_dasharray=5
    )
    return [
        (
            {"ghost": ghost}
            | traced(now, walked(now, (160, 180), unit), letters=False)
            | _drawn(TALL, (400, 180), unit, False),
            before
            | spelled(now, (240, 76), 42)
            | spelled(TALL, (240, 126), 42)
            | receipt(
                "bill",
                "edits",
                [
                    *((edit, "", EDITS[edit.split()[0]]) for edit in made),
                    ("cost", f"{cost:g}", INK),
                ],
                (110, 165, 260, 190),
            ),
        )
        for now, made, cost in editing(result, string)
    ]


def _edits(square: Alignment, flat: Alignment) -> list[Beat]:
    centre, swing = np.array([240, 180]), []
    for angle in range(0, 181, 15):
        turns = round(angle / 90)
        turning = {
            "wedge": wedge(centre, 70, 0, angle, CHANGE),
            "from": arrow(centre, centre + towards(0, 135), REFERENCE, 5, 0),
            "to": arrow(centre, centre + towards(angle, 135), CHANGE, 5, 0),
        }
        turning |= each(
            "way", (label(ALPHABET[k], centre + towards(90 * k, 160), FAINT, 26) for k in range(4))
        )
        swing.append((turning, _prices(turns)))
    grown = [*TALL[:3], Step("extra", "b", INSERT), *TALL[3:]]
    before, after = (
        [s._replace(colour=REFERENCE) if s in TALL else s for s in string]
        for string in (TALL, grown)
    )
    return [
        Beat(
            "Edit the [reference](reference) until it spells the [input](input). "
            "[Deleting](delete) a letter costs 1. Delete two, and the square narrows into the "
            "tall box.",
            _edited(square, SQUARE, 85),
            seconds=4,
        ),
        Beat(
            "There are two more kinds of edit. [Inserting](insert) a letter adds a step anywhere "
            "in the walk. That costs 1 as well. The walk need not close while we edit.",
            [
                (traced(s, walked(s, (240, 180), 85)), spelled(s, (240, 180)))
                for s in (before, after)
            ],
            seconds=1,
        ),
        Beat(
            "[Changing](change) a letter turns its arrow, and costs 1 for each quarter turn, the "
            "shorter way round. Keeping a letter is a change that costs nothing.",
            list(swing),
            dial="Turn the arrow",
        ),
        Beat(
            f"The [flat box](reference) can be edited into the [input](input) too, but never for "
            f"less than {flat.distance:g}. The cost of the cheapest edits is the **distance** "
            "between two strings.",
            _edited(flat, FLAT, 80),
            seconds=6,
        ),
    ]


def _prices(column: int) -> Panel:
    """What each change costs, with that of a into the letter of ``column`` lit."""
    prices = Table(np.array(QUARTER_TURNS), (), (), key="prices")
    margins = [(letter, (k, -1), REFERENCE) for k, letter in enumerate(ALPHABET)]
    margins += [(letter, (-1, k), CHANGE) for k, letter in enumerate(ALPHABET)]
    names = each("price", (label(s, prices.at(cell), colour) for s, cell, colour in margins))
    return prices.drawn() | names | {"price": prices.mark((0, column), CHANGE)}


def _verdict(square: Alignment, flat: Alignment) -> list[Beat]:
    table, moves = Table.of(square), square.operations
    back: list[Picture] = []
    for k in range(len(moves), -1, -1):
        kinds = {move.source[0]: EDITS[move.kind] for move in moves[k:] if move.a}
        marked = [s._replace(colour=kinds.get(i, REFERENCE)) for i, s in enumerate(SQUARE)]
        drawing = traced(marked, walked(marked, (150, 110), 80), letters=False)
        drawing |= traced(TALL, walked(TALL, (360, 110), 80), letters=False)
        drawing |= spelled(marked, (240, 272), 42) | spelled(TALL, (240, 325), 42)
        path = table.path(moves[k:]) | {"here": table.frame(square.end, LIT)}
        back.append((table.drawn() | path, drawing))
    scores = [
        _body(string, (240, 110), 70, name)
        | {
            f"{name}.distance": label(f"distance {result.distance:g}", (240, 268), size=28),
            f"{name}.similarity": label(f"similarity {result.similarity:.2f}", (240, 310), FAINT),
        }
        for string, name, result in ((SQUARE, "square", square), (FLAT, "flat", flat))
    ]
    return [
        Beat(
            "Which edits were they? From the last cell, step back to the neighbour whose offer "
            "won; if offers tie, take either. This **path** [keeps](change) six letters and "
            "[deletes](delete) two, as we did by eye.",
            back,
            seconds=4,
        ),
        Beat(
            f"One table for each reference, and the [square](reference) wins, {square.distance:g} "
            f"against {flat.distance:g}. **Similarity** says the same on a scale where 1 means "
            "identical.",
            (scores[0], scores[1]),
            formula=f"similarity = 1 − distance ÷ total letters = 1 − {square.distance:g} ÷ "
            f"({square.end[0]} + {square.end[1]})",
        ),
    ]


def leaning(count: int) -> tuple[list[Step], Points]:
    """A leaning box: its string of ``count`` letters, and the walk round it."""
    outline = load_shape(placed(LEANING, size=380))
    reading = Conventional(steps=count, starts="fixed").align(outline, outline).a
    return steps("leaning", "".join(reading.labels), REFERENCE), reading.path


def _limits() -> list[Beat]:
    def spelling(count: int) -> Panel:
        string, path = leaning(count)
        drawn = walked(string, (240, 180), perimeter(path) / count)
        true = shape("leaning", placed(LEANING, size=380), FAINT, width=1.5, fill_opacity=0.08)
        return true | traced(string, drawn + path[0] - drawn[0], letters=False, width=3)

    def grid(count: int) -> Panel:
        ticks = np.linspace(0, 290, count + 2)
        lines = "".join(f"M{95 + t:.1f} 15v290M95 {15 + t:.1f}h290" for t in ticks)
        return {
            f"grid{count}": svg.tag("path", d=lines, stroke=FAINT, stroke_width=0.8),
            "cells": label(
                f"{count // 2} letters: {(count // 2 + 1) ** 2} cells. {count} letters: "
                f"{(count + 1) ** 2:,} cells.",
                (240, 335),
                size=20,
            ),
        }

    walk = shape("true", placed(LEANING, size=380), REFERENCE, width=0) | traced(*leaning(12))
    return [
        Beat(
            "Now the weakness. No letter points along a slanted side, so each such step gets the "
            "nearest letter. Draw what the string spells, and this leaning box stands upright.",
            [(walk, {}), (walk, spelling(12))],
            seconds=1,
        ),
        Beat(
            "Shorter steps do not mend it, and halving the step makes the table almost four times "
            "as large. We need better symbols than four letters: the shape's own sides.",
            [(spelling(count), grid(count)) for count in (12, 24, 48)],
            dial="Halve the step",
        ),
    ]
