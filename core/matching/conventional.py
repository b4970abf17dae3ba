"""Conventional matching (Tsai and Yu, section II): Algorithm 1 on steps in four directions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core import limits
from core.errors import ShapeError
from core.matching.alignment import Alignment, Reading
from core.matching.edit import Edit
from core.matching.fast.conventional import edit_distances
from core.matching.starts import PolygonMethod, Start, View, Views, facing
from core.shapes.shape import Shape
from core.shapes.strings import direction_strings, polygon_of, walk
from core.types import Floats, Ints, Points

ALPHABET = "abcd"
"""Right, up, left and down."""

QUARTER_TURNS = ((0, 1, 2, 1), (1, 0, 1, 2), (2, 1, 0, 1), (1, 2, 1, 0))


@dataclass(frozen=True, kw_only=True)
class Conventional(PolygonMethod):
    """The edit distance between walks of ``steps`` equal steps. Similarity is 1 − D/(n + m).

    >>> Conventional().align_strings("aabbccdd", "abbcdd").distance
    2.0
    """

    name: ClassVar[str] = "conventional"
    steps: int = 32
    delete: float = 1.0
    insert: float = 1.0
    change: Sequence[Sequence[float]] = QUARTER_TURNS
    """``change[x][y]`` is the cost of changing symbol x into symbol y."""

    def __post_init__(self) -> None:
        limits.SYMBOLS.check(self.steps)
        if self.steps < 3:
            raise ShapeError("A walk round a shape needs at least 3 steps.")
        if [len(row) for row in self.change] != [len(ALPHABET)] * len(ALPHABET):
            raise ShapeError("The change costs must be a table of 4 rows and 4 columns.")
        if not all(
            0 <= cost < np.inf for cost in (self.delete, self.insert, *np.ravel(self.change))
        ):
            raise ShapeError("Costs must be finite and not negative.")

    @property
    def symmetric(self) -> bool:
        """Whether the costs are the same in both directions."""
        same = np.array_equal(self.change, np.transpose(self.change))
        return same and self.delete == self.insert and not self.mirror

    def align_strings(self, a: str, b: str) -> Alignment:
        """Match two strings of a, b, c and d. Case and spaces are ignored."""
        x, y = _symbols(a), _symbols(b)
        return self._align(x, y, _drawn(x), _drawn(y))

    def align_at(self, a: Shape, b: Shape, start_a: Start, start_b: Start) -> Alignment:
        """The table for one pair of starts."""
        (x, reading_x), (y, reading_y) = self._read(a, start_a), self._read(b, start_b)
        return self._align(x, y, reading_x, reading_y)

    def _align(self, x: Ints, y: Ints, a: Reading, b: Reading) -> Alignment:
        change = np.array(self.change, float)[x][:, y, None]
        delete, insert = np.full((len(x), 1), self.delete), np.full((len(y), 1), self.insert)
        edit = Edit(("cost",), change, delete.astype(float), insert.astype(float))
        return Alignment.of(self.name, a, b, edit, len(x) + len(y))

    def _read(self, shape: Shape, start: Start) -> tuple[Ints, Reading]:
        seen, vertex = facing(self.polygon(shape), start)
        (string,) = direction_strings(seen, np.array([vertex]), self.steps)
        (path,) = walk(seen, np.array([vertex]), self.steps) * [-1 if start.mirrored else 1, 1]
        return string, _reading(string, path, start.mirrored)

    def _view(self, polygon: Points, starts: Ints) -> View:
        return View(direction_strings(polygon, np.arange(len(polygon)), self.steps), starts)

    def _distances(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        (a, first_a), (b, first_b) = _stacked(rows), _stacked(columns)
        each = edit_distances(a, b, np.array(self.change, float), self.delete, self.insert)
        return np.minimum.reduceat(np.minimum.reduceat(each, first_a), first_b, 1)

    def _scales(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        return np.array(2.0 * self.steps)


def _symbols(text: str) -> Ints:
    letters = "".join(text.lower().split())
    limits.SYMBOLS.check(len(letters))
    if strangers := set(letters) - set(ALPHABET):
        place = min(map(letters.index, strangers))
        raise ShapeError(f"Symbol {place + 1} is {letters[place]!r}; use only a, b, c and d.")
    return np.frombuffer(letters.encode(), np.uint8).astype(np.int64) - ord("a")


def _drawn(string: Ints) -> Reading:
    return _reading(string, polygon_of(np.column_stack([np.ones(len(string)), 90 * string])), False)


def _reading(string: Ints, path: Points, mirrored: bool) -> Reading:
    return Reading(tuple(ALPHABET[s] for s in string), path, np.arange(len(string)), mirrored)


def _stacked(groups: Sequence[Views]) -> tuple[Ints, Ints]:
    """The strings of all groups, and where each group begins among them."""
    strings = [view.data[view.starts] for views in groups for view in views]
    counts = [sum(len(view.starts) for view in views) for views in groups]
    return np.concatenate(strings), np.cumsum([0, *counts[:-1]])
