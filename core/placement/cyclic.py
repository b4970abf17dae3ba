"""Matching two whole curvature strings whose starting points are unknown."""

from typing import NamedTuple

import numpy as np

from core.matching.alignment import Alignment
from core.matching.edit import Edit
from core.placement.curvature import INDEL, CurvatureString
from core.progress import Progress, unwatched
from core.types import Ints


class CyclicDistance(NamedTuple):
    """The least edit distance over all rotations of B, and the symbol at which B then starts."""

    distance: float
    rotation: int


def cyclic_match(a: CurvatureString, b: CurvatureString, *, start: int = 0) -> Alignment:
    """Match A, read from ``start``, against B written twice, whose two ends are skipped for free.

    The stretch of BB need not be one lap, so the distance can be below ``cyclic_distance``.
    """
    edit = recurrence(np.roll(a.angles, -start), np.tile(b.angles, 2), free_start=True)
    table = edit.fill()
    end = len(a), int(table[-1].argmin())
    distance = float(table[end])
    readings = a.reading(start=start), b.reading(laps=2)
    similarity = 1 - distance / (INDEL * len(a))
    return Alignment("cyclic", *readings, edit, table, end, distance, similarity)


def cyclic_distance(
    a: CurvatureString, b: CurvatureString, *, progress: Progress = unwatched
) -> CyclicDistance:
    """The true cyclic edit distance: one whole table for each rotation of B, O(nm²)."""
    distances = []
    for rotation in range(len(b)):
        progress(rotation / len(b))
        distances.append(recurrence(a.angles, np.roll(b.angles, -rotation)).fill()[-1, -1])
    return CyclicDistance(float(min(distances)), int(np.argmin(distances)))


def recurrence(x: Ints, y: Ints, *, free_start: bool = False) -> Edit:
    """The edit recurrence with the paper's costs for two strings of angles."""
    change = np.abs(x[:, None, None] - y[:, None]).astype(float)
    delete, insert = (np.full((len(string), 1), float(INDEL)) for string in (x, y))
    return Edit(("angle",), change, delete, insert, free_start=free_start)
