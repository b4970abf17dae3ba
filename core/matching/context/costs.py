"""What ``context`` charges for each edit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.compiled import kernel
from core.matching.alignment import Features, Moves
from core.matching.context.inner import Whole
from core.matching.context.symbols import String
from core.matching.context.vectors import SATURATION
from core.matching.context.views import View
from core.matching.edit import Edit
from core.types import Floats, Ints

GAP = 0.5
"""The cost of a delete or an insert."""


@dataclass(frozen=True, eq=False)
class Costs:
    """The recurrence between two strings of one view, each in the order that it is read.

    A change costs ``detail``, and of the rest of 1 the share that its features' capped differences
    and the view's fee make of ``tolerance``. So at the tolerance it costs a delete and an insert.
    """

    view: View
    a: String
    b: String
    tolerance: int
    detail: float

    @property
    def terms(self) -> tuple[str, ...]:
        """One for each kind of feature, then the fees and the gaps."""
        return (*dict.fromkeys(self.view.kinds), *self._fees, "gap")

    def fill(self) -> Floats:
        """D(i, j) for every pair of prefixes."""
        change = self._step * _apart(self.a, self.b) + sum(self._fees.values())
        return _edit(("cost",), change[..., None]).fill()

    def moves(self, i: int, columns: Ints) -> Moves:
        """A change, a delete and an insert for each cell."""
        return self._itemised.moves(i, columns)

    def features(self) -> Features:
        """The symbols, as their bars are drawn."""
        return Features(self.view.kinds, self.a.T.astype(float), self.b.T.astype(float))

    @property
    def _step(self) -> float:
        return (1 - self.detail) / self.tolerance

    @property
    def _fees(self) -> dict[str, float]:
        closing = {"closing": self.view.fee * self._step} if self.view.fee else {}
        return closing | {"detail": self.detail}

    @cached_property
    def _itemised(self) -> Edit:
        kinds, size = np.array(self.view.kinds), (self.a.shape[1], self.b.shape[1])
        parts = [
            self._step * _apart(self.a[kinds == kind], self.b[kinds == kind])
            for kind in dict.fromkeys(self.view.kinds)
        ]
        fees = [np.full(size, fee) for fee in (*self._fees.values(), 0.0)]
        return _edit(self.terms, np.dstack([*parts, *fees]))


def _edit(terms: tuple[str, ...], change: Floats) -> Edit:
    gaps = np.zeros((len(change), len(terms)))
    gaps[:, -1] = GAP
    return Edit(terms, change, gaps, gaps)


@kernel
def _apart(a: String, b: String) -> Whole:
    """Shape (n, m): the sum of each two symbols' differences, none of them above the cap."""
    total = np.zeros((a.shape[1], b.shape[1]), np.int32)
    for i in range(a.shape[1]):
        for feature in range(len(a)):
            mine = a[feature, i]
            for j in range(b.shape[1]):
                difference = np.int32(mine - b[feature, j])
                total[i, j] += min(max(difference, np.int32(-difference)), np.int32(SATURATION))
    return total
