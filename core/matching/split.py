"""Matching with splitting, an extension that Tsai and Yu name and do not build.

It is Algorithm 2 with two more moves: one primitive of either string is cut to match two.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.compiled import kernel
from core.matching.alignment import Moves
from core.matching.attributed import AttributedTable
from core.matching.equations import Terms, split_cost, total
from core.matching.merge import Merge, MergeTable, cheapest
from core.matching.spans import primitive
from core.types import Floats, Ints


@kernel
def cut(wholes: Floats, i: int, pieces: Floats, j: int, w: float) -> Terms:
    """The cost of cutting one string's primitive i to match the other's j and j + 1."""
    one, two = primitive(pieces, j, 1), primitive(pieces, j + 1, 1)
    return split_cost(primitive(wholes, i, 1), one, two, w)


@kernel
def _fill(a: Floats, b: Floats, w: float, kd: float, ki: float, table: Floats) -> None:
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            best = cheapest(a, b, w, kd, ki, table, i, j)
            if i >= 1 and j >= 2:
                best = min(best, table[i - 1, j - 2] + total(cut(a, i - 1, b, j - 2, w)))
            if i >= 2 and j >= 1:
                best = min(best, table[i - 2, j - 1] + total(cut(b, j - 1, a, i - 2, w)))
            table[i, j] = best


class SplitTable(MergeTable):
    """A cut never costs more than the merge of two into one, so it takes that move's place."""

    splits = True

    def fill(self) -> Floats:
        """D(i, j) for every pair of prefixes."""
        table = np.empty((len(self.a) + 1, len(self.b) + 1))
        _fill(self.a, self.b, self.w, self.kd, self.ki, table)
        return table

    def moves(self, i: int, columns: Ints) -> Moves:
        """The moves of merging, with a cut wherever one primitive meets two."""
        spans, terms = super().moves(i, columns)
        a, b, w = self.a, self.b, self.w
        for move in np.flatnonzero(spans.prod(axis=1) == 2):
            k, q = spans[move].tolist()
            for cell in np.flatnonzero(columns >= q):
                j = int(columns[cell])
                cost = cut(a, i - 1, b, j - 2, w) if k == 1 else cut(b, j - 1, a, i - 2, w)
                terms[cell, move] = (0, 0, *cost)
        return Moves(spans, terms)


@dataclass(frozen=True, kw_only=True)
class Split(Merge):
    """Merging, and a primitive may be cut to match two: see ``equations.split_cost``."""

    name: ClassVar[str] = "split"
    table: ClassVar[type[AttributedTable]] = SplitTable
