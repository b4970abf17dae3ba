"""Pairs of polygons on which the choice of start can be seen to matter."""

import numpy as np

from core.shapes.shape import Shape, load_shape

_PAIRS = {
    # Three corners stand out, and one vertex of each has no partner in the other.
    "shards": (
        [(0, 80), (100, 80), (72, 50), (84, 4), (40, 22), (14, 16), (12, 50)],
        [(42, 21), (13, 14), (0, 80), (48, 83), (102, 79), (71, 48), (86, 6)],
    ),
    # All six corners are nearly square, and the three sharpest of one are not those of the other.
    "brackets": (
        [(-2, 101), (82, 98), (83, 66), (29, 69), (35, 2), (2, 2)],
        [(-1, 97), (81, 97), (81, 68), (31, 66), (32, 2), (-1, -1)],
    ),
}


def start_pair(name: str) -> tuple[Shape, Shape]:
    """Two ``shards``, whose sharpest corners give the best start, or ``brackets``, whose do not."""
    a, b = (
        load_shape(np.array(points, float), name=f"{name[:-1]} {number}")
        for number, points in enumerate(_PAIRS[name], 1)
    )
    return a, b
