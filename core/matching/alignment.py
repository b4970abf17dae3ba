"""The result of every matcher: two strings, their table, and the paths through it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from core.display import Displayed
from core.errors import ShapeError
from core.matching.equations import similarity
from core.rounding import TIE
from core.types import Floats, Ints, Points

Cell = tuple[int, int]


class Moves(NamedTuple):
    """The ways into some cells of one row."""

    spans: Ints
    """Shape (moves, 2): how many symbols of A and of B each move consumes."""
    terms: Floats
    """Shape (cells, moves, terms): the parts of each cost, infinite where a move is impossible."""


class Recurrence(Protocol):
    """What a method charges for each move. A cell that no move reaches is where paths begin."""

    @property
    def terms(self) -> tuple[str, ...]:
        """The names of the parts of a cost."""

    def fill(self) -> Floats:
        """The whole table, shape (n + 1, m + 1), with nothing pruned."""

    def moves(self, i: int, columns: Ints) -> Moves:
        """The moves into the given cells of row ``i``. Of equal moves, the first is preferred."""


class Features(NamedTuple):
    """The numbers that make up each symbol of both strings."""

    kinds: tuple[str, ...]
    """What each feature measures, in plain words. Those of one kind stand together."""
    a: Floats
    """Shape (n, features), in the order of reading."""
    b: Floats
    """Shape (m, features)."""


@runtime_checkable
class Featured(Protocol):
    """A recurrence whose symbols hold more than their labels show."""

    def features(self) -> Features:
        """What a change compares."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A shape read as a string, from one start and in one direction."""

    labels: tuple[str, ...]
    """Each symbol, as a table's margin shows it."""
    path: Points
    """Shape (n + 1, 2): symbol i runs from ``path[i]`` to ``path[i + 1]``, in pixels."""
    indices: Ints
    """Each symbol's number in the shape's own order."""
    mirrored: bool = False
    """Whether the outline is walked backwards, which reads its mirror image."""

    def __len__(self) -> int:
        return len(self.labels)

    @classmethod
    def around(
        cls, polygon: Points, labels: list[str], start: int = 0, mirrored: bool = False
    ) -> "Reading":
        """The sides of a closed polygon, walked from vertex ``start``; ``labels`` in that order."""
        n = len(polygon)
        vertices = (start + (-1 if mirrored else 1) * np.arange(n + 1)) % n
        indices = vertices[1:] if mirrored else vertices[:-1]
        return cls(tuple(labels), polygon[vertices], indices, mirrored)


@dataclass(frozen=True)
class Operation:
    """One move of a path, or one candidate for a cell."""

    kind: str
    """``change``, ``insert`` or ``delete``. A change of several symbols is a merge."""
    a: tuple[int, ...]
    b: tuple[int, ...]
    """The symbols consumed, numbered as in ``Reading.indices``."""
    cost: float
    terms: Mapping[str, float]
    """The parts that add up to ``cost``."""
    source: Cell
    target: Cell
    total: float
    """The table's value at ``source``, plus ``cost``."""

    @property
    def span(self) -> Cell:
        """How many symbols of A and of B it consumes."""
        return len(self.a), len(self.b)


class Ways(NamedTuple):
    """The optimal ways into one cell."""

    paths: int
    """How many optimal paths lead to it."""
    sources: tuple[Cell, ...]
    """The cells from which they arrive, the preferred one first."""


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Displayed):
    """A filled table: A runs down its rows and B across its columns."""

    method: str
    a: Reading = field(repr=False)
    b: Reading = field(repr=False)
    recurrence: Recurrence = field(repr=False)
    table: Floats = field(repr=False)
    end: Cell = field(repr=False)
    """Where paths end: the last cell, unless trailing symbols are free."""
    distance: float
    similarity: float
    doubts: tuple[str | None, str | None] = field(default=(None, None), repr=False)
    """``Shape.doubt`` of A and of B."""
    path_number: int = field(default=0, repr=False)
    """Which of the optimal paths ``operations`` is."""

    @classmethod
    def of(
        cls, method: str, a: Reading, b: Reading, recurrence: Recurrence, scale: float
    ) -> "Alignment":
        """Fill the table. The similarity is 1 − distance / ``scale``."""
        table = recurrence.fill()
        distance = float(table[-1, -1])
        alike = similarity(distance, scale) if scale else 1.0
        return cls(method, a, b, recurrence, table, (len(a), len(b)), distance, alike)

    @property
    def mirrored(self) -> bool:
        """Whether the mirror image of B won."""
        return self.b.mirrored

    @cached_property
    def operations(self) -> tuple[Operation, ...]:
        """One optimal path, from the first symbols to the last."""
        return self._path(self.path_number)

    @property
    def path_count(self) -> int:
        """How many paths are optimal."""
        return self.ways[self.end].paths

    @cached_property
    def ways(self) -> dict[Cell, Ways]:
        """Every cell that lies on an optimal path, in the order of the fill."""
        sources: dict[Cell, tuple[Cell, ...]] = {}
        reached: list[set[int]] = [set() for _ in self.table]
        reached[self.end[0]].add(self.end[1])
        for i in range(self.end[0], -1, -1):
            if not reached[i]:
                continue
            last = max(reached[i])
            moves, excess = self.offers(i, np.arange(last + 1))
            for j in range(last, -1, -1):
                if j in reached[i]:
                    spans = moves.spans[excess[j] == 0].tolist()
                    sources[i, j] = tuple((i - k, j - q) for k, q in spans)
                    for row, column in sources[i, j]:
                        reached[row].add(column)
        ways: dict[Cell, Ways] = {}
        for cell, before in reversed(sources.items()):
            ways[cell] = Ways(sum(ways[source].paths for source in before) or 1, before)
        return ways

    def paths(self) -> Iterator[tuple[Operation, ...]]:
        """Every optimal path, lazily: there can be astronomically many."""
        return map(self._path, range(self.path_count))

    def along(self, number: int) -> "Alignment":
        """The same table with another of ``paths()``, counted from 0, as its ``operations``."""
        if number == self.path_number:
            return self
        if not 0 <= number < self.path_count:
            raise ShapeError(f"There is no path {number}; {self.path_count} are optimal.")
        return replace(self, path_number=number)

    def move_name(self, k: int, q: int) -> str:
        """What a move that consumes k symbols of A and q of B is called.

        That is its ``Operation.kind``, except that a change of several is a ``merge``, or a
        ``split`` where the method cuts one primitive to match two.
        """
        if k + q <= 2:
            return _kind(k, q)
        return "split" if self.method == "split" and k + q == 3 else "merge"

    def candidates(self, i: int, j: int, *, within: float = np.inf) -> list[Operation]:
        """The ways to reach cell (i, j), cheapest first; those ``within`` its value, if given."""
        if not (0 <= i <= len(self.a) and 0 <= j <= len(self.b)):
            raise ShapeError(f"The table has no cell ({i}, {j}).")
        moves, (excess,) = self.offers(i, np.array([j]))
        kept = np.flatnonzero(excess < within)
        ranked = kept[np.argsort(excess[kept], kind="stable")]
        return [self._operation((i, j), moves.spans[c], moves.terms[0, c]) for c in ranked]

    def offers(self, i: int, columns: Ints) -> tuple[Moves, Floats]:
        """The moves into cells of row ``i``, and by how much each exceeds its cell's value.

        The excess has shape (cells, moves), and is exactly 0 for an optimal move.
        """
        moves = self.recurrence.moves(i, columns)
        k, q = moves.spans.T
        before = self.table[np.maximum(i - k, 0), np.maximum(columns[:, None] - q, 0)]
        excess = before + np.einsum("cmt->cm", moves.terms) - self.table[i, columns, None]
        excess[excess < TIE] = 0
        return moves, excess

    def _path(self, number: int) -> tuple[Operation, ...]:
        cell, backwards = self.end, []
        while best := self.candidates(*cell, within=TIE):
            # Paths are numbered by their last move first: skip those of the moves preferred.
            while number and number >= (skipped := self.ways[best[0].source].paths):
                number, best = number - skipped, best[1:]
            backwards.append(best[0])
            cell = best[0].source
        return tuple(reversed(backwards))

    def _operation(self, cell: Cell, span: Ints, terms: Floats) -> Operation:
        (i, j), (k, q) = cell, span.tolist()
        cost = float(terms.sum())
        return Operation(
            kind=_kind(k, q),
            a=tuple(self.a.indices[i - k : i].tolist()),
            b=tuple(self.b.indices[j - q : j].tolist()),
            cost=cost,
            terms=dict(zip(self.recurrence.terms, terms.tolist(), strict=True)),
            source=(i - k, j - q),
            target=cell,
            total=float(self.table[i - k, j - q]) + cost,
        )


def _kind(k: int, q: int) -> str:
    return "change" if k and q else "delete" if k else "insert"
