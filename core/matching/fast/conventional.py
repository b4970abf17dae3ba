"""Conventional matching for many strings at once, keeping only the distances."""

import numpy as np

from core.compiled import kernel
from core.types import Floats, Ints


def edit_distances(a: Ints, b: Ints, change: Floats, delete: float, insert: float) -> Floats:
    """The distance from each row of ``a`` to each row of ``b``. Symbols index ``change``."""
    # Start from deleting all of A and inserting all of B; each change then saves something.
    savings = delete + insert - change
    dearest = a.shape[1] * delete + b.shape[1] * insert
    saved = np.empty((len(a), len(b)))
    _most_saved(a, np.ascontiguousarray(savings[:, b].transpose(1, 0, 2)), saved)
    least: Floats = np.maximum(dearest - saved, 0)
    return least


@kernel
def _most_saved(a: Ints, savings: Floats, saved: Floats) -> None:
    """Algorithm 1 on savings, where a delete or insert adds nothing, three rows at a time.

    ``savings[y, symbol, j]`` is what changing ``symbol`` into symbol j of string y saves. One row
    alone would wait for its left neighbour in each cell; three keep the processor busy.
    """
    n, m = a.shape[1], savings.shape[2]
    row, nothing = np.empty(m), np.zeros(m)
    for x in range(len(a)):
        for y in range(len(savings)):
            for j in range(m):
                row[j] = 0.0
            three = 0.0
            for i in range(0, n, 3):
                first = savings[y, a[x, i]]
                second = savings[y, a[x, i + 1]] if i + 1 < n else nothing
                third = savings[y, a[x, i + 2]] if i + 2 < n else nothing
                zero = one = two = three = 0.0  # The previous column, from the row above down.
                for j in range(m):
                    above = row[j]
                    upper = max(one, max(above, zero + first[j]))
                    middle = max(two, max(upper, one + second[j]))
                    three = max(three, max(middle, two + third[j]))
                    zero, one, two, row[j] = above, upper, middle, three
            saved[x, y] = three
