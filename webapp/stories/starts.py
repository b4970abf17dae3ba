"""Where to start: an outline has no first side, so a string has to be given one."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core import Shape
from core.figures import svg
from core.geometry import Pose, headings, sides, wrap
from core.matching.alignment import Cell
from core.matching.attributed import Attributed
from core.matching.merge import Merge
from core.matching.starts import Start, start_vertices
from core.samples.starts import start_pair
from core.shapes.segmentation import MAX_PRIMITIVES
from core.shapes.strings import primitives
from core.types import Floats, Ints, Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.sides import pair, shares
from webapp.stories.tables import Table
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    Point,
    box,
    each,
    faded,
    group,
    label,
    placed,
    shape,
    wedge,
)

LEFT, RIGHT, SIZE = (120, 165), (360, 165), 172


@dataclass(frozen=True)
class _Map:
    """A reference, an input, and their distance from each pair of starts."""

    shapes: tuple[Shape, Shape]
    distances: Floats
    corners: tuple[Ints, Ints]

    @classmethod
    def of(cls, name: str) -> "_Map":
        a, b = start_pair(name)
        corners = start_vertices(a.polygon, "corners"), start_vertices(b.polygon, "corners")
        return cls((a, b), Merge(starts="all").start_map(a, b)[2], corners)

    @property
    def table(self) -> Table:
        return Table(self.distances, (), (), 1, "map")

    @property
    def nine(self) -> list[Cell]:
        return [(i, j) for i in self.corners[0].tolist() for j in self.corners[1].tolist()]

    def best(self, cells: Sequence[Cell] = ()) -> Cell:
        return min(cells or self.table.cells(), key=self.distances.__getitem__)

    def drawn(self, filled: Container[Cell] | None = None) -> Panel:
        """The map, with the small distances tinted."""
        table, (n, m) = self.table, self.distances.shape
        rows = (label(str(i + 1), table.at((i, -1)), REFERENCE) for i in range(n))
        columns = (label(str(j + 1), table.at((-1, j)), INPUT) for j in range(m))
        small = {
            f"small{cell}": table.mark(cell, LIT, 0.3)
            for cell in table.cells()
            if self.distances[cell] < 1 and (filled is None or cell in filled)
        }
        return table.drawn(filled) | small | each("row", rows) | each("column", columns)

    def among(self, cells: Sequence[Cell]) -> Panel:
        """The map with some cells framed, and the rest in the background."""
        frames = {f"frame{cell}": self.table.frame(cell) for cell in cells}
        return faded(self.drawn(), 0.35) | self.drawn(cells) | frames

    def started(self, cell: Cell) -> Panel:
        """Both shapes, each turned as a start turns it, over their distance."""
        panel = {"distance": label(f"distance {self.distances[cell]:.1f}", (240, 325), size=28)}
        for key, one, colour, centre, start in zip(
            "ab", self.shapes, (REFERENCE, INPUT), (LEFT, RIGHT), cell, strict=True
        ):
            panel |= _outline(key, _turned(one.polygon, start, centre, SIZE), colour, start)
        return panel

    def apart(self) -> Picture:
        """Both shapes upright, in a panel each."""
        a, b = (placed(one.polygon, size=270) for one in self.shapes)
        return _outline("a", a, REFERENCE, None), _outline("b", b, INPUT, None)

    def sharpest(self, *, marked: bool = True) -> Panel:
        """Both shapes upright, with the turn at each of their three sharpest corners."""
        panel: Panel = {}
        for key, one, colour, centre, corners in zip(
            "ab", self.shapes, (REFERENCE, INPUT), (LEFT, RIGHT), self.corners, strict=True
        ):
            polygon = placed(one.polygon, centre, SIZE)
            heading = headings(sides(polygon))
            turns = wrap(heading - np.roll(heading, 1))
            for k in corners.tolist() if marked else ():
                arriving = heading[k - 1]
                panel[f"{key}.turn.{k}"] = wedge(polygon[k], 36, arriving, arriving + turns[k])
            panel |= _outline(key, polygon, colour, None)
        return panel


def story() -> Story:
    """The lesson."""
    shards, brackets = _Map.of("shards"), _Map.of("brackets")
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


def _example(starts: _Map, cell: Cell) -> Example:
    a, b = starts.shapes
    return Example.table(Merge().align_at(a, b, *map(Start, cell)), (a.name, b.name))


def _turned(polygon: Points, start: float, centre: Point, size: float) -> Points:
    """Turned so that the side from vertex ``start`` points right; a fraction is on the way."""
    unwound = np.unwrap(headings(sides(polygon)), period=360)
    angle = float(np.interp(start, np.arange(len(polygon)), unwound))
    return Pose(angle, 1, (centre[0], centre[1]))(placed(polygon, (0, 0), size))


def _outline(key: str, polygon: Points, colour: str, start: int | None) -> Panel:
    """A polygon with its vertices numbered, and a ring on its start."""
    panel = shape(key, polygon, colour)
    for k, vertex in enumerate(polygon):
        pin = group(svg.dot(vertex, "var(--paper)", 12), label(str(k + 1), vertex, colour, 19))
        panel[f"{key}.vertex.{k}"] = pin
    if start is not None:
        panel[f"{key}.start"] = svg.dot(polygon[start], "none", 15, stroke=LIT, stroke_width=4)
    return panel


def _stride(start: Points, end: Points, colour: str) -> str:
    """An arrow along a side, clear of the numbers at its ends."""
    clear = 15 * (end - start) / np.hypot(*(end - start))
    return svg.arrow(start + clear, end - clear, colour, 3)


def _spelled(polygon: Points, start: int, key: str, y: float, colour: str) -> Panel:
    """The string from a start. Each side keeps its tile, so that the tiles are seen to move."""
    count, parts = len(polygon), shares(polygon)
    panel = {f"{key}.title": label(f"from vertex {start + 1}", (240, y - 52), colour)}
    for place, (_, direction) in enumerate(primitives(np.roll(polygon, -start, axis=0))):
        side, x = (start + place) % count, 240 + 64 * (place - (count - 1) / 2)
        panel[f"{key}.{side}"] = group(
            box(x - 30, y - 30, 60, 60, colour, fill_opacity=0.16),
            label(f"{round(direction) % 360}°", (x, y - 12), colour, 21),
            label(f"{parts[side]:.2f}", (x, y + 15), colour, 19, font_weight=500),
        )
    return panel


def _strings(polygon: Points) -> list[Beat]:
    def picture(start: int, turn: float, second: bool = True) -> Picture:
        turned = _turned(polygon, turn, (240, 180), 250)
        colours = [LIT if side == start else REFERENCE for side in range(len(polygon))]
        walk = each("walk", map(_stride, turned, np.roll(turned, -1, axis=0), colours))
        pins = _outline("a", turned, REFERENCE, start) | shape("a", turned, REFERENCE, width=0)
        strings = _spelled(polygon, 0, "first", 110, FAINT if second else REFERENCE)
        moved = _spelled(polygon, start, "moved", 270, REFERENCE) if second else {}
        return pins | walk, strings | moved

    turns = np.arange(0, len(polygon) - 0.9, 0.25).tolist()
    return [
        Beat(
            "A string has a first symbol, but an outline has no first side. We have to choose a "
            "vertex to walk from: the [**start**](lit). From there, this shard spells these "
            "directions and shares.",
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
            "[first side](lit), so moving the start also turns the shape. Each start spells a "
            "string of its own.",
            [picture(int(turn), turn) for turn in turns],
            seconds=9,
            dial="Move the start",
        ),
    ]


def _mapping(shards: _Map) -> list[Beat]:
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
            "[reference's](reference) start on to the next corner, vertex 2. Which vertex of the "
            "[input](input) will go with it?",
            (both, shards.drawn(cells[:m])),
            answers=tuple(dict.fromkeys(str(j + 1) for j in (second[1], first[1], 0, m - 1))),
        ),
        Beat(
            f"[Vertex {second[1] + 1}](input), the same corner of the other shard. Fill in every "
            f"pair of starts: a **map** of {n * m} distances. The [good pairs](lit) step along a "
            "slant, and wrap round.",
            [visit(second, cells[: m + second[1] + 1])]
            + [visit(second, cells[: m * rows]) for rows in range(2, n + 1)],
        ),
        Beat(
            f"Would one row have been enough? Not [row {lonely[0] + 1}](reference). That vertex is "
            "a slight bend which the [input](input) lacks, so no start goes with it. Slight bends "
            "come and go with noise.",
            (shards.started(lonely), shards.among([(lonely[0], j) for j in range(m)])),
        ),
    ]


def _corners(shards: _Map, brackets: _Map) -> list[Beat]:
    def least(starts: _Map, cells: Sequence[Cell] = ()) -> str:
        return f"{starts.distances[starts.best(cells)]:.1f}"

    many = MAX_PRIMITIVES
    lines = "".join(f"M{90 + t:g} 15v300M90 {15 + t:g}h300" for t in np.linspace(0, 300, many + 1))
    return [
        Beat(
            "The more the walk [turns](lit) at a corner, the **sharper** it is, and the surer to "
            "survive noise. So start only at each shape's three sharpest corners: 3 × 3 = 9 "
            f"tables, not {shards.distances.size}.",
            (shards.sharpest(), shards.among(shards.nine)),
        ),
        Beat(
            f"The least of the nine, {least(shards, shards.nine)}, is taken as the distance. Here "
            "the shortcut loses almost nothing: both shards have the same three sharpest corners.",
            (shards.started(shards.best(shards.nine)), shards.among([shards.best(shards.nine)])),
        ),
        Beat(
            "Now two brackets, almost alike. Each has six corners, all of them nearly square. Can "
            "we count on the nine pairs to include a good one?",
            brackets.apart(),
            answers=("no", "yes"),
        ),
        Beat(
            "No. A few degrees of noise decide which corners are [sharpest](lit), and here the two "
            f"brackets share none. The nine pairs offer {least(brackets, brackets.nine)} at best, "
            f"though the map holds {least(brackets)}.",
            (brackets.sharpest(), brackets.among(brackets.nine)),
        ),
        Beat(
            f"So three corners are a gamble that saves work: with {many} sides each, 9 tables "
            f"stand in for {many * many}. The next lesson tests the methods, gamble included, on "
            "pictures.",
            (
                brackets.started(brackets.best(brackets.nine)),
                {
                    "grid": svg.tag("path", d=lines, stroke=FAINT, stroke_width=0.8),
                    "count": label(f"9 of {many * many} pairs of starts", (240, 340), INK),
                }
                | {
                    f"tried{i, j}": box(90 + 300 * j / many, 15 + 300 * i / many, 15, 15, INK, rx=2)
                    for i in (2, 9, 14)
                    for j in (4, 7, 16)
                },
            ),
        ),
    ]
