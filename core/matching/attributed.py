"""Attributed matching (Tsai and Yu, section IV): Algorithm 1 under equations 1 to 3."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from core.compiled import kernel
from core.errors import ShapeError
from core.matching.alignment import Alignment, Moves, Reading
from core.matching.edit import Edit
from core.matching.equations import TERMS, change_cost, delete_cost, insert_cost
from core.matching.fast.merge import least_distances
from core.matching.spans import cyclic_spans, opened, primitive
from core.matching.starts import PolygonMethod, Start, View, Views, facing
from core.shapes.shape import Shape
from core.shapes.strings import primitives
from core.types import Floats, Ints, Points


@dataclass(frozen=True, eq=False)
class AttributedTable:
    """The recurrence over two strings, given as their spans. Here every span is one primitive."""

    terms: ClassVar[tuple[str, ...]] = TERMS
    merges: ClassVar[bool] = False
    splits: ClassVar[bool] = False
    a: Floats
    b: Floats
    w: float
    kd: float
    ki: float

    def fill(self) -> Floats:
        """D(i, j) for every pair of prefixes."""
        return self._edit.fill()

    def moves(self, i: int, columns: Ints) -> Moves:
        """A change, a delete and an insert for each cell."""
        return self._edit.moves(i, columns)

    @cached_property
    def _edit(self) -> Edit:
        n, m = len(self.a), len(self.b)
        change, delete, insert = (np.empty((*size, len(TERMS))) for size in ((n, m), (n,), (m,)))
        _price(self.a, self.b, self.w, self.kd, self.ki, change, delete, insert)
        return Edit(TERMS, change, delete, insert)


@kernel
def _price(
    a: Floats,
    b: Floats,
    w: float,
    kd: float,
    ki: float,
    change: Floats,
    delete: Floats,
    insert: Floats,
) -> None:
    for t in range(len(TERMS)):
        for i in range(len(a)):
            delete[i, t] = delete_cost(primitive(a, i, 1), w, kd)[t]
            for j in range(len(b)):
                change[i, j, t] = change_cost(primitive(a, i, 1), primitive(b, j, 1), w)[t]
        for j in range(len(b)):
            insert[j, t] = insert_cost(primitive(b, j, 1), w, ki)[t]


@dataclass(frozen=True, kw_only=True)
class Attributed(PolygonMethod):
    """A symbol is a side, with its length and direction. Kd is ``delete``, and Ki ``insert``."""

    name: ClassVar[str] = "attributed"
    table: ClassVar[type[AttributedTable]] = AttributedTable
    delete: float = 0.5
    insert: float = 0.5

    def __post_init__(self) -> None:
        if not (0 <= self.delete <= 1 and 0 <= self.insert <= 1):
            raise ShapeError("The delete and insert constants must lie between 0 and 1.")

    @property
    def symmetric(self) -> bool:
        """Merging folds from left to right, so it matters which shape is mirrored."""
        return self.delete == self.insert and not self.mirror

    def align_at(self, a: Shape, b: Shape, start_a: Start, start_b: Start) -> Alignment:
        """The table for one pair of starts."""
        (x, spans_x), (y, spans_y) = self._read(a, start_a), self._read(b, start_b)
        w = math.sqrt(len(x) * len(y))
        table = self.table(spans_x, spans_y, w, float(self.delete), float(self.insert))
        return Alignment.of(self.name, x, y, table, w)

    def _read(self, shape: Shape, start: Start) -> tuple[Reading, Floats]:
        polygon = self.polygon(shape)
        seen, vertex = facing(polygon, start)
        directions = primitives(np.roll(seen, -vertex, axis=0))[:, 1]
        reading = Reading.around(polygon, [f"{round(d) % 360}°" for d in directions], *start)
        return reading, opened(self._spans(seen), vertex)

    def _spans(self, polygon: Points) -> Floats:
        string = primitives(polygon)
        string[:, 0] /= string[:, 0].sum()
        return cyclic_spans(string, len(string) if self.table.merges else 1)

    def _view(self, polygon: Points, starts: Ints) -> View:
        return View(self._spans(polygon), starts)

    def _distances(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        return least_distances(rows, columns, self.delete, self.insert, self.table.splits)

    def _scales(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        n, m = ([len(views[0].data) for views in side] for side in (rows, columns))
        w: Floats = np.sqrt(np.multiply.outer(n, m))
        return w


def distance_as_printed(a: Shape, b: Shape) -> float:
    """The distance with w/L replaced by 1, which is how the paper's Example 3 was worked out."""
    x, y = (cyclic_spans(primitives(shape.polygon), 1) for shape in (a, b))
    return float(AttributedTable(x, y, 1.0, 0.5, 0.5).fill()[-1, -1])
