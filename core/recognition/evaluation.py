"""What a distance matrix says about a labelled collection."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.types import Floats, Ints


def nearest_others(matrix: Floats, count: int) -> Ints:
    """For each shape, the ``count`` closest shapes but itself, closest first."""
    orders = (np.argsort(row, kind="stable")[: count + 1] for row in matrix)
    return np.array([order[order != own][:count] for own, order in enumerate(orders)])


def scorable(labels: Sequence[str]) -> list[int]:
    """The shapes whose label can be both found and missed once they are left out.

    Another shape must share the label, and some shape must have another.

    >>> scorable(["a", "b", "a"]), scorable(["a", "a"])
    ([0, 2], [])
    """
    sizes = Counter(labels)
    return [number for number, label in enumerate(labels) if 1 < sizes[label] < len(labels)]


def leave_one_out(matrix: Floats, labels: Sequence[str]) -> float | None:
    """The share of ``scorable`` shapes whose nearest other has their label; None without any."""
    if not (scored := scorable(labels)):
        return None
    nearest = nearest_others(matrix, 1)[:, 0]
    return sum(labels[nearest[number]] == labels[number] for number in scored) / len(scored)
