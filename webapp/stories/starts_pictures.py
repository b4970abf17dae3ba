"""The pictures of the lesson on starts: shapes turned by their start, and the map of starts."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from core import Shape
from core.figures import svg
from core.geometry import Pose, headings, sides, wrap
from core.matching.alignment import Cell
from core.matching.merge import Merge
from core.matching.starts import start_vertices
from core.samples.starts import start_pair
from core.shapes.strings import primitives
from core.types import Floats, Ints, Points
from webapp.stories.frame import Panel, Picture
from webapp.stories.sides import shares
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
    towards,
    wedge,
)

LEFT, RIGHT, SIZE = (120, 165), (348, 165), 168
SMALL = 1
"""A distance below this is tinted."""


class _Grid(Table):
    """A table that leaves room for the titles of its axes."""

    @property
    def pitch(self) -> Points:
        return 0.86 * super().pitch


@dataclass(frozen=True)
class StartMap:
    """A reference, an input, and their distance from each pair of starts."""

    shapes: tuple[Shape, Shape]
    distances: Floats
    corners: tuple[Ints, Ints]

    @classmethod
    def of(cls, name: str) -> "StartMap":
        """The map of a ``start_pair``, by merging."""
        a, b = start_pair(name)
        corners = start_vertices(a.polygon, "corners"), start_vertices(b.polygon, "corners")
        return cls((a, b), Merge(starts="all").start_map(a, b)[2], corners)

    @property
    def table(self) -> Table:
        """Where each pair of starts lies in the panel."""
        return _Grid(self.distances, (), (), 1, "map")

    @property
    def nine(self) -> list[Cell]:
        """The pairs of sharpest corners."""
        return [(i, j) for i in self.corners[0].tolist() for j in self.corners[1].tolist()]

    def best(self, cells: Sequence[Cell] = ()) -> Cell:
        """The pair with the least distance, among ``cells`` or all."""
        return min(cells or self.table.cells(), key=self.distances.__getitem__)

    def drawn(self, filled: Container[Cell] | None = None) -> Panel:
        """The map, with the small distances tinted."""
        table, (n, m) = self.table, self.distances.shape
        rows = (label(str(i + 1), table.at((i, -1)), REFERENCE) for i in range(n))
        columns = (label(str(j + 1), table.at((-1, j)), INPUT) for j in range(m))
        small = {
            f"small{cell}": table.mark(cell, LIT, 0.3)
            for cell in table.cells()
            if self.distances[cell] < SMALL and (filled is None or cell in filled)
        }
        upright = "rotate(-90 16 200)"
        titles = {
            "down": label("reference's start", (16, 200), REFERENCE, 20, transform=upright),
            "across": label("input's start", (265, 12), INPUT, 20),
        }
        return table.drawn(filled) | small | titles | each("row", rows) | each("column", columns)

    def among(self, cells: Sequence[Cell]) -> Panel:
        """The map with some cells framed. Other large distances are in the background."""
        small = [cell for cell in self.table.cells() if self.distances[cell] < SMALL]
        frames = {f"frame{cell}": self.table.frame(cell) for cell in cells}
        return faded(self.drawn(), 0.35) | self.drawn([*cells, *small]) | frames

    def started(self, cell: Cell) -> Panel:
        """Both shapes, each turned as a start turns it, over their distance."""
        panel = {"distance": label(f"distance {self.distances[cell]:.1f}", (240, 325), size=28)}
        for key, one, colour, centre, start in zip(
            "ab", self.shapes, (REFERENCE, INPUT), (LEFT, RIGHT), cell, strict=True
        ):
            panel |= pinned(key, turned_to(one.polygon, start, centre, SIZE), colour, start)
        return panel

    def apart(self) -> Picture:
        """Both shapes upright, in a panel each."""
        a, b = (placed(one.polygon, size=270) for one in self.shapes)
        return pinned("a", a, REFERENCE, None), pinned("b", b, INPUT, None)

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
                ahead = polygon[k] + np.array([[0, 0], towards(arriving, 42)])
                panel[f"{key}.ahead.{k}"] = svg.line(ahead, LIT, 2.5, stroke_dasharray="3 6")
            panel |= pinned(key, polygon, colour, None)
        return panel


def turned_to(polygon: Points, start: float, centre: Point, size: float) -> Points:
    """Turned so that the side from vertex ``start`` points right; a fraction is on the way."""
    unwound = np.unwrap(headings(sides(polygon)), period=360)
    angle = float(np.interp(start, np.arange(len(polygon)), unwound))
    return Pose(angle, 1, (centre[0], centre[1]))(placed(polygon, (0, 0), size))


def pinned(key: str, polygon: Points, colour: str, start: int | None) -> Panel:
    """A polygon with its vertices numbered, and a ring on its start."""
    panel = shape(key, polygon, colour)
    for k, vertex in enumerate(polygon):
        pin = group(svg.dot(vertex, "var(--paper)", 12), label(str(k + 1), vertex, colour, 19))
        panel[f"{key}.vertex.{k}"] = pin
    if start is not None:
        panel[f"{key}.start"] = svg.dot(polygon[start], "none", 15, stroke=LIT, stroke_width=4)
    return panel


def stride(start: Points, end: Points, colour: str) -> str:
    """An arrow along a side, clear of the numbers at its ends."""
    clear = 15 * (end - start) / np.hypot(*(end - start))
    return svg.arrow(start + clear, end - clear, colour, 3)


def spelled_from(polygon: Points, start: int, key: str, y: float, colour: str) -> Panel:
    """The string from a start. Each side keeps its tile, so that the tiles are seen to move."""
    count, parts = len(polygon), shares(polygon)
    panel = {
        f"{key}.title": label(
            f"from vertex {start + 1}: directions, shares below", (240, y - 52), colour, 20
        )
    }
    for place, (_, direction) in enumerate(primitives(np.roll(polygon, -start, axis=0))):
        side, x = (start + place) % count, 240 + 64 * (place - (count - 1) / 2)
        panel[f"{key}.{side}"] = group(
            box(x - 30, y - 30, 60, 60, colour, fill_opacity=0.16),
            label(f"{round(direction) % 360}°", (x, y - 12), colour, 21),
            label(f"{parts[side]:.2f}", (x, y + 15), colour, 19, font_weight=500),
        )
    return panel


def tried_pairs(key: str, count: int, rows: Sequence[int], columns: Sequence[int]) -> Panel:
    """The map of two shapes of ``count`` sides, with the pairs of starts that are tried."""
    pitch = 300 / count
    ticks = pitch * np.arange(count + 1)
    lines = "".join(f"M{90 + t:g} 15v300M90 {15 + t:g}h300" for t in ticks)
    cells = [box(90 + pitch * j, 15 + pitch * i, pitch, pitch, INK) for i in rows for j in columns]
    grid = svg.tag("path", d=lines, stroke=FAINT, stroke_width=0.8)
    words = label(f"{len(cells)} of {count * count} pairs of starts", (240, 340))
    return each(f"tried.{key}", [grid, group(*cells), words])
