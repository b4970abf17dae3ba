"""Matching with merging: Algorithm 2 of Tsai and Yu (section VI).

Any run of A's primitives may merge into one, and be changed into a merged run of B's.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from core.compiled import inlined, kernel
from core.errors import ShapeError
from core.matching.alignment import Moves
from core.matching.attributed import Attributed, AttributedTable
from core.matching.equations import TERMS, change_cost, delete_cost, insert_cost, total
from core.matching.spans import COST, SHARE, cyclic_spans, merged_sides, primitive
from core.shapes.strings import primitives
from core.types import Floats, Ints, Points


@kernel
def algorithm_2(a: Floats, b: Floats, w: float, kd: float, ki: float, table: Floats) -> None:
    """Fill ``table``, shape (n + 1, m + 1), for the spans of two strings of n and m primitives."""
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            table[i, j] = cheapest(a, b, w, kd, ki, table, i, j)


@inlined
def cheapest(
    a: Floats, b: Floats, w: float, kd: float, ki: float, table: Floats, i: int, j: int
) -> float:
    """D(i, j): the least of a delete, an insert, and changing A's last k into B's last q."""
    best = np.inf if i or j else 0.0
    if i > 0:
        best = min(best, table[i - 1, j] + total(delete_cost(primitive(a, i - 1, 1), w, kd)))
    if j > 0:
        best = min(best, table[i, j - 1] + total(insert_cost(primitive(b, j - 1, 1), w, ki)))
    for k in range(1, i + 1):
        for q in range(1, j + 1):
            merging = a[i - k, k - 1, COST] + b[j - q, q - 1, COST]
            change = change_cost(primitive(a, i - k, k), primitive(b, j - q, q), w)
            best = min(best, table[i - k, j - q] + merging + total(change))
    return best


class MergeTable(AttributedTable):
    """Algorithm 2, and the candidates for its cells."""

    terms = ("merge A", "merge B", *TERMS)
    merges = True

    def fill(self) -> Floats:
        """D(i, j) for every pair of prefixes."""
        table = np.empty((len(self.a) + 1, len(self.b) + 1))
        algorithm_2(self.a, self.b, self.w, self.kd, self.ki, table)
        return table

    def moves(self, i: int, columns: Ints) -> Moves:
        """Each change of A's last k into B's last q, then a delete and an insert."""
        changes = np.indices((i, int(columns.max()))).reshape(2, -1).T + 1
        single = super().moves(i, columns)
        spans = np.concatenate([changes, single.spans[1:]])
        terms = np.full((len(columns), len(spans), len(self.terms)), np.inf)
        _price_changes(self.a, self.b, self.w, i, columns, changes.copy(), terms)
        terms[:, -2:, :2], terms[:, -2:, 2:] = 0, single.terms[:, 1:]
        return Moves(spans, terms)


@kernel
def _price_changes(
    a: Floats, b: Floats, w: float, i: int, columns: Ints, changes: Ints, terms: Floats
) -> None:
    for cell in range(len(columns)):
        for move in range(len(changes)):
            j, k, q = columns[cell], changes[move, 0], changes[move, 1]
            if q <= j:
                merging = a[i - k, k - 1, COST], b[j - q, q - 1, COST]
                parts = merging + change_cost(primitive(a, i - k, k), primitive(b, j - q, q), w)
                for t in range(len(parts)):
                    terms[cell, move, t] = parts[t]


@dataclass(frozen=True, kw_only=True)
class Merge(Attributed):
    """Attributed matching in which a side that noise has broken can be made whole again."""

    name: ClassVar[str] = "merge"
    table: ClassVar[type[AttributedTable]] = MergeTable


class Merger(NamedTuple):
    """An open run of primitives as one."""

    parts: Floats
    """Each (length, direction)."""
    length: float
    direction: float
    cost: float
    line: Points
    """The merged primitive's two ends, laid over the run."""


def merge_run(path: Points) -> Merger:
    """Equations 4 to 6 on the sides of an open path.

    >>> whole = merge_run(np.array([[0.0, 0], [1, 0], [1, -1]]))
    >>> whole.length, whole.direction, whole.cost
    (2.0, 45.0, 0.5)
    """
    parts = primitives(path)[:-1]
    if not np.all(parts[:, 0]):
        raise ShapeError("A primitive needs two different ends.")
    spans = cyclic_spans(parts, len(parts))
    length, direction, cost = spans[0, -1].tolist()
    spans[..., SHARE] /= length
    return Merger(parts, length, direction, cost, merged_sides(path, spans)[0, -1])
