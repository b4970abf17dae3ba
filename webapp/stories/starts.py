"""Where to start: an outline has no first side, so a string has to be given one."""

from collections.abc import Container, Sequence
from functools import partial

import numpy as np

from core.matching.alignment import Cell
from core.matching.attributed import Attributed
from core.matching.merge import Merge
from core.matching.starts import Start
from core.shapes.segmentation import MAX_PRIMITIVES
from core.types import Points
from webapp.stories.frame import Beat, Check, Example, Picture, Story
from webapp.stories.sides import pair
from webapp.stories.starts_pictures import (
    StartMap,
    pinned,
    spelled_from,
    stride,
    tried_pairs,
    turned_to,
)
from webapp.stories.things import (
    FAINT,
    LIT,
    REFERENCE,
    each,
    shape,
)


def story() -> Story:
    """The lesson."""
    shards, brackets = StartMap.of("shards"), StartMap.of("brackets")
    (square, tall), (flat, _) = pair("2x"), pair("2y")
    fixed, free = (
        [Attributed(starts=starts).align(known, tall).distance for known in (square, flat)]
        for starts in ("fixed", "all")
    )
    examples = {
        "Shards, from their best starts": (shards, shards.best()),
        "Brackets, from the best of the nine": (brackets, brackets.best(brackets.nine)),
        "Brackets, from their best starts": (brackets, brackets.best()),
    }
    return Story(
        [*_strings(shards.shapes[0].polygon), *_mapping(shards), *_corners(shards, brackets)],
        explore="A ring marks each shape's start, and its sides are numbered from there. From "
        "good starts the path runs close to the table's diagonal, and each edit is small. From bad "
        "ones, the edits have to rebuild the shape.",
        examples={name: partial(_example, *what) for name, what in examples.items()},
        check=Check(
            "A reference has 5 vertices and an input 8. How many tables does it take to be sure of "
            "their least distance over all starts?",
            ("40", "One for each pair of starts: 5 × 8."),
            [
                ("9", "That tries only the three sharpest corners of each, which can miss."),
                ("13", "Each start of one has to be tried with every start of the other."),
            ],
        ),
        paper="Tsai and Yu (1985) start each string at its three sharpest corners, and keep the "
        "best of the nine tables. Where corners are equally sharp, we let the sides that follow "
        "decide, so that turning a shape never changes the choice.\n\n"
        "Their Example 2 depends on its starts. From those given, the tall box z is nearer the "
        f"square x ({fixed[0]:.3f}) than the flat box y ({fixed[1]:.3f}). Over all starts the flat "
        f"box wins, {free[1]:.3f} against {free[0]:.3f}. Rightly so: z is a flat box on its side.",
    )


def _example(starts: StartMap, cell: Cell) -> Example:
    a, b = starts.shapes
    return Example.table(Merge().align_at(a, b, *map(Start, cell)), (a.name, b.name))


def _strings(polygon: Points) -> list[Beat]:
    def picture(start: int, turn: float, second: bool = True) -> Picture:
        turned = turned_to(polygon, turn, (240, 180), 250)
        colours = [LIT if side == start else REFERENCE for side in range(len(polygon))]
        walk = each("walk", map(stride, turned, np.roll(turned, -1, axis=0), colours))
        pins = pinned("a", turned, REFERENCE, start) | shape("a", turned, REFERENCE, width=0)
        strings = spelled_from(polygon, 0, "first", 110, FAINT if second else REFERENCE)
        moved = spelled_from(polygon, start, "moved", 270, REFERENCE) if second else {}
        return pins | walk, strings | moved

    turns = np.arange(0, len(polygon) - 0.9, 0.25).tolist()
    return [
        Beat(
            "A string has a first symbol, but an outline has no first side. We have to choose a "
            "vertex to walk from: the [**start**](lit). From there, this shape, a shard, "
            "spells this string.",
            picture(0, 0, second=False),
        ),
        Beat(
            "Move the [start](lit) on to vertex 2. The shard has not changed. Does it still spell "
            "the same string?",
            picture(1, 0, second=False),
            answers=("no", "yes"),
        ),
        Beat(
            "No. The sides come in another order. And directions are measured from the "
            "[first side](lit), so they all change too. We draw that side pointing right. Each "
            "start spells its own string.",
            [picture(int(turn), turn) for turn in turns],
            seconds=1.5,
            rest=turns.index(1),
            dial="Move the start",
        ),
    ]


def _mapping(shards: StartMap) -> list[Beat]:
    table, (n, m) = shards.table, shards.distances.shape
    cells = table.cells()
    first, second = (shards.best([(i, j) for j in range(m)]) for i in (0, 1))
    lonely = shards.best([(int(shards.distances.min(axis=1).argmax()), j) for j in range(m)])

    def visit(cell: Cell, filled: Container[Cell] | None) -> Picture:
        return shards.started(cell), shards.drawn(filled) | {"here": table.frame(cell)}

    row = [visit(cell, cells[: k + 1]) for k, cell in enumerate(cells[:m])]
    both = shards.sharpest(marked=False)
    return [
        Beat(
            "Here is the shard as a [reference](reference), and a second shard as the "
            "[input](input). Their vertices are numbered in no agreed way, so starting both at "
            "vertex 1 is only a guess.",
            shards.apart(),
        ),
        Beat(
            "Keep the [reference's](reference) start, and try each of the [input's](input). Each "
            "try is a whole table, with merging; we keep only its distance. It is "
            "[small](lit) when both start at the same corner.",
            [*row, visit(first, cells[:m])],
            seconds=8,
        ),
        Beat(
            f"[Vertex 1](reference) goes with [vertex {first[1] + 1}](input). Now move the "
            "[reference's](reference) start on to vertex 2. Which vertex of the "
            "[input](input) will go with it?",
            (both, shards.drawn(cells[:m])),
            answers=[str(second[1] + 1 + step) for step in (0, -2, -1, 1)],
        ),
        Beat(
            f"[Vertex {second[1] + 1}](input), the same corner; {second[1]} is only a slight bend. "
            "Fill in every pair of starts: a **map**. The [good pairs](lit) lie on a diagonal, "
            "which leaves at the right and returns at the left.",
            [visit(second, cells[: m + second[1] + 1])]
            + [visit(second, cells[: m * rows]) for rows in range(2, n + 1)],
        ),
        Beat(
            f"Would one row have been enough? Not [row {lonely[0] + 1}](reference). No vertex of "
            "the [input](input) lies where that slight bend does, so even its best pair is poor. "
            "Such bends come with **noise**, a picture's small errors.",
            (shards.started(lonely), shards.among([(lonely[0], j) for j in range(m)])),
        ),
    ]


def _corners(shards: StartMap, brackets: StartMap) -> list[Beat]:
    def least(starts: StartMap, cells: Sequence[Cell] = ()) -> str:
        return f"{starts.distances[starts.best(cells)]:.1f}"

    many = MAX_PRIMITIVES
    row = [cell for cell in brackets.table.cells() if cell[0] == brackets.corners[0][0]]
    return [
        Beat(
            "The more the walk [turns](lit) at a corner, the **sharper** it is, and the surer to "
            "survive noise. So start only at each shape's three sharpest corners: 3 × 3 = 9 "
            f"tables, not {shards.distances.size}.",
            (shards.sharpest(), shards.among(shards.nine)),
        ),
        Beat(
            f"The least of the nine, {least(shards, shards.nine)}, is taken as the distance. The "
            f"whole map's least is {least(shards)} too, because both shards have the same three "
            "sharpest corners.",
            (shards.started(shards.best(shards.nine)), shards.among(shards.nine)),
        ),
        Beat(
            "Now two brackets, almost alike. Each has six corners, all of them nearly square. Can "
            "we count on the nine pairs to include a good one?",
            brackets.apart(),
            answers=("no", "yes"),
        ),
        Beat(
            "No. A few degrees of noise decide which corners are [sharpest](lit), and these two "
            "brackets have none in common. The best of the nine is "
            f"{least(brackets, brackets.nine)}, though the map holds {least(brackets)}.",
            (brackets.sharpest(), brackets.among(brackets.nine)),
        ),
        Beat(
            "The whole row of one sharp corner would find it. But that bets everything on the "
            "[input](input) having that corner, and takes a table for each of its vertices.",
            (brackets.started(brackets.best(row)), brackets.among(row)),
        ),
        Beat(
            f"With {many} sides each, the sharpest corners take 9 tables, and one row takes "
            f"{many}. Only all {many * many} are sure to hold the best. The next lesson tests the "
            "nine on pictures.",
            (
                tried_pairs("corners", many, (2, 9, 14), (4, 7, 16)),
                tried_pairs("row", many, [9], range(many)),
            ),
        ),
    ]
