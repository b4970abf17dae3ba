"""Shortest paths that stay inside a shape. Bending it at a hinge hardly changes them.

The idea is from Ling and Jacobs (2007), "Shape classification using the inner-distance".
"""

import numpy as np
from numpy.typing import NDArray

from core.compiled import kernel
from core.matching.context.rings import Ring
from core.types import Bools, Singles

Whole = NDArray[np.int32]

GRID = 2000.3
"""Points are rounded to this many steps a radius, so that tests of side are exact and fit in 32
bits. It is not whole, so that no round coordinate falls halfway between two steps."""
FINE = 16
"""Lengths are rounded up to this many parts of a step, so that no detour can seem shorter."""
BITS = 7
"""A path is one integer: its length, and in this many low bits the point that it visits first."""
FIRST = (1 << BITS) - 1
LONGEST = (1 << 23) - 1
"""Two paths of this length can still be added."""

whole, index = np.int32, np.uint64  # See ``search`` for why kernels cast to these.


def inner_path(ring: Ring, start: int, end: int) -> list[int]:
    """The points at which the shortest path inside the ring bends, with its two ends."""
    paths, visited = _paths(*_on_grid(ring)), [start]
    while visited[-1] != end:
        visited.append(int(paths[visited[-1], end] & FIRST))
    return visited


def inner_heights(ring: Ring, tangents: Ring) -> Singles:
    """Shape (n − 1, n), for up to 128 points: how far left of each point's tangent each later one
    would lie, if the shortest path to it inside the ring were pulled straight along its first step.
    """
    x, y = _on_grid(ring)
    return _pulled_straight(x, y, _paths(x, y), tangents)


def _paths(x: Whole, y: Whole) -> Whole:
    side = _sides(x, y)
    return _shortest_paths(_direct_paths(x, y, _lines_of_sight(x, y, side)), side)


@kernel
def _on_grid(ring: Ring) -> tuple[Whole, Whole]:
    """The coordinates, with the first point repeated at the end."""
    n = len(ring)
    x, y = np.empty(n + 1, whole), np.empty(n + 1, whole)
    for k in range(n + 1):
        x[k], y[k] = np.rint(ring[k % n].real * GRID), np.rint(ring[k % n].imag * GRID)
    return x, y


@kernel
def _pulled_straight(x: Whole, y: Whole, paths: Whole, tangents: Ring) -> Singles:
    n = len(paths)
    heights, sines = np.empty((n - 1, n), np.float32), np.empty(n, np.float32)
    for i in range(n):
        along, up = np.float32(tangents[i].real), np.float32(tangents[i].imag)
        for j in range(n):
            dx, dy = np.float32(whole(x[j] - x[i])), np.float32(whole(y[j] - y[i]))
            length = np.sqrt(dx * dx + dy * dy + np.float32(1e-6))
            sines[j] = (along * dy - up * dx) / (length * np.float32(GRID * FINE))
        for k in range(n - 1):
            path = paths[i, index(i + 1 + k - n * (i + 1 + k >= n))]
            heights[k, i] = np.float32(whole(path >> BITS)) * sines[index(path & FIRST)]
    return heights


@kernel
def _cross(ax: int, ay: int, bx: int, by: int) -> np.int32:
    """Positive when b points to the left of a."""
    return whole(ax * by - ay * bx)


@kernel
def _sides(x: Whole, y: Whole) -> Whole:
    """Shape (sides, points): positive where the point lies on the inner side of the side's line."""
    n = len(x) - 1
    side = np.empty((n, n), whole)
    for k in range(n):
        x0, y0, dx, dy = x[k], y[k], x[k + 1] - x[k], y[k + 1] - y[k]
        for j in range(n):
            side[k, j] = _cross(dx, dy, x[j] - x0, y[j] - y0)
    return side


@kernel
def _lines_of_sight(x: Whole, y: Whole, side: Whole) -> Bools:
    """Whether the line from i to j sets off inwards, and never comes back in through a side.

    If that holds both ways, the line stays inside. One way is enough for the second test.
    """
    n = len(side)
    clear, open_ = np.empty((n, n), np.bool_), np.empty(n, whole)
    dx, dy = np.empty_like(x), np.empty_like(y)
    for i in range(n):
        before, x0, y0 = (i + n - 1) % n, x[i], y[i]
        needed = 1 + (side[before, (i + 1) % n] > 0)
        for j in range(n):
            open_[j] = -1 if (side[i, j] > 0) + (side[before, j] > 0) >= needed else 0
        for j in range(n + 1):
            dx[j], dy[j] = x[j] - x0, y[j] - y0
        for k in range(n):
            if side[k, i] < 0:
                ax, ay, bx, by = dx[k], dy[k], dx[k + 1], dy[k + 1]
                for j in range(index(i & -32), index(n)):  # Earlier points have tried it.
                    past_tail = _cross(dx[j], dy[j], ax, ay)
                    short_of_head = _cross(bx, by, dx[j], dy[j])
                    # The sign bit of this is set if any of the three is negative.
                    misses = whole(past_tail | short_of_head | whole(side[k, j] - 1))
                    open_[j] &= misses
        for j in range(n):
            clear[i, j] = open_[j] < 0
    return clear


@kernel
def _direct_paths(x: Whole, y: Whole, clear: Bools) -> Whole:
    """The straight line where it stays inside, and elsewhere the shorter way along the ring."""
    n = len(clear)
    paths, walked, back = np.empty((n, n), whole), np.zeros(n + 1, whole), np.empty(n, np.bool_)
    for k in range(n):
        walked[k + 1] = walked[k] + _length(x[k + 1] - x[k], y[k + 1] - y[k])
    for i in range(n):
        x0, y0, here, around = x[i], y[i], walked[i], walked[n]
        after, before = whole((i + 1) % n), whole((i + n - 1) % n)
        for j in range(n):
            back[j] = clear[j, i]
        for j in range(n):
            ahead = whole(walked[j] - here + (around if j < i else 0))
            forwards = whole(min(ahead, whole(LONGEST)) << BITS | after)
            backwards = whole(min(whole(around - ahead), whole(LONGEST)) << BITS | before)
            straight = whole(_length(x[j] - x0, y[j] - y0) << BITS | j)
            paths[i, j] = straight if clear[i, j] & back[j] else min(forwards, backwards)
    return paths


@kernel
def _length(dx: int, dy: int) -> np.int32:
    return whole(np.sqrt(np.float32(whole(dx * dx + dy * dy))) * np.float32(FINE) + np.float32(1))


@kernel
def _shortest_paths(paths: Whole, side: Whole) -> Whole:
    """Floyd and Warshall's algorithm. A shortest path bends only where the ring is not convex."""
    n = len(paths)
    onward = np.empty(n, whole)
    for k in range(n):
        if side[(k + n - 1) % n, (k + 1) % n] <= 0:
            for j in range(n):
                onward[j] = paths[k, j] & ~FIRST
            for i in range(n):
                so_far = paths[i, k]
                if i != k:
                    for j in range(n):
                        paths[i, j] = min(paths[i, j], whole(so_far + onward[j]))
    return paths
