"""Algorithm 1 of Tsai and Yu: the Wagner-Fischer table, for any costs."""

from dataclasses import dataclass

import numpy as np

from core.compiled import kernel
from core.matching.alignment import Moves
from core.types import Floats, Ints

CHANGE_DELETE_INSERT = np.array([[1, 1], [1, 0], [0, 1]])


@kernel
def algorithm_1(table: Floats, change: Floats, delete: Floats, insert: Floats) -> None:
    """Fill ``table`` from its top row and left column, given what each operation costs."""
    for i in range(1, len(delete) + 1):
        for j in range(1, len(insert) + 1):
            table[i, j] = min(
                table[i - 1, j - 1] + change[i - 1, j - 1],
                table[i - 1, j] + delete[i - 1],
                table[i, j - 1] + insert[j - 1],
            )


@dataclass(frozen=True, eq=False)
class Edit:
    """A recurrence of one-symbol moves. The last axis of each cost array holds its terms."""

    terms: tuple[str, ...]
    change: Floats
    """Shape (n, m, terms)."""
    delete: Floats
    """Shape (n, terms)."""
    insert: Floats
    """Shape (m, terms)."""
    free_start: bool = False
    """Whether leading symbols of B are skipped at no cost."""

    def fill(self) -> Floats:
        """D(i, j) for every pair of prefixes."""
        change, delete, insert = (c.sum(axis=-1) for c in (self.change, self.delete, self.insert))
        table = np.zeros((len(delete) + 1, len(insert) + 1))
        table[1:, 0] = np.cumsum(delete)
        table[0, 1:] = 0 if self.free_start else np.cumsum(insert)
        algorithm_1(table, change, delete, insert)
        return table

    def moves(self, i: int, columns: Ints) -> Moves:
        """A change, a delete and an insert for each cell."""
        terms = np.full((len(columns), 3, len(self.terms)), np.inf)
        inner = columns > 0
        if i > 0:
            terms[inner, 0] = self.change[i - 1, columns[inner] - 1]
            terms[:, 1] = self.delete[i - 1]
        if i > 0 or not self.free_start:
            terms[inner, 2] = self.insert[columns[inner] - 1]
        return Moves(CHANGE_DELETE_INSERT, terms)
