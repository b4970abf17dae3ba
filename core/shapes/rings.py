"""From listed points to an outline: closed, counterclockwise, and not crossing itself."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import ShapeError
from core.geometry import area, counterclockwise, side_lengths, sides, vertex_shares
from core.limits import POINTS
from core.shapes.segmentation import ALIKE, GOLDEN_RATIO
from core.types import Floats, Ints, Points

LARGEST = 1e30  # Coordinates and sizes between 1/LARGEST and this can be multiplied safely.
LOOP_AREA = 0.02  # Loops that hold up to this share of the area are slips of the hand, or noise.
LOOP_LENGTH = 0.15  # A longer stretch beyond a crossing is a part of the shape, on a thin neck.
SCAN_LINES = 100
MOST_PAIRS = 2_000_000  # Bounds the memory. Sides this crowded are noise too fine to matter.
CROSSES = "The line crosses itself: list the points in their order round the outline."


def ring(listed: NDArray[Any]) -> Points:
    """The (n, 2) points without repeats, a closing one too, counterclockwise from the first."""
    POINTS.check(len(listed))
    points = np.array(listed, dtype=np.float64, order="C")
    usable = (abs(points) <= LARGEST).all(axis=1)
    if not usable.all():
        raise ShapeError(f"Point {usable.argmin() + 1} is NaN, infinite or too large.")
    lengths = side_lengths(points)
    distinct = lengths > max(ALIKE * lengths.sum(), 1 / LARGEST)
    if np.count_nonzero(distinct) < 3:
        raise ShapeError("A shape needs at least three different points.")
    points = points[distinct]
    length, width = np.linalg.svd(points - points[0], compute_uv=False)
    if width <= ALIKE * length:
        raise ShapeError("The points lie on one straight line, and enclose no shape.")
    if abs(area(points)) <= ALIKE * np.ptp(points, axis=0).prod():
        raise ShapeError("The points enclose no area: the line doubles back or crosses itself.")
    return counterclockwise(points)


def untangled(outline: Points) -> Points:
    """A ring with its tiny loops cut off. One with a large loop is refused.

    A line may touch itself, as a chain of pixels does along a neck one pixel wide.
    """
    unit = (outline - outline.min(axis=0)) / np.ptp(outline, axis=0).max()
    if _share_in_loops(unit) > LOOP_AREA:
        raise ShapeError(CROSSES)
    crossed, along = _crossings(unit)
    if not crossed.size:
        return outline
    count, lengths, (first, second) = len(outline), side_lengths(unit), crossed
    spots = outline[first] + along[0, :, None] * sides(outline)[first]
    span = np.diff(vertex_shares(unit)[crossed] + along * lengths[crossed] / lengths.sum(), axis=0)[
        0
    ]
    # The loop is the shorter way from a crossing back to it, and may hold the first point.
    starts, ends = np.where(span < 0.5, [first, second], [second, first + count])
    span = np.minimum(span, 1 - span)
    points, kept, free = outline.copy(), np.ones(count, bool), np.ones(count, bool)
    for k in np.argsort(-span, kind="stable"):
        if span[k] > LOOP_LENGTH or not free[[(starts[k] + 1) % count, ends[k] % count]].all():
            continue
        loop = np.arange(starts[k] + 1, ends[k] + 1) % count
        kept[loop[1:]], free[loop], points[loop[0]] = False, False, spots[k]
    return ring(points[kept])


def _share_in_loops(outline: Points) -> float:
    """How much of the enclosed area the line goes round backwards, or more than once."""
    (x, y), (dx, dy) = outline.T, sides(outline).T
    ends = np.roll(y, -1)
    low, high = np.minimum(y, ends), np.maximum(y, ends)
    count = int(min(SCAN_LINES, MOST_PAIRS * y.max() / abs(dy).sum() + 1))
    levels = (np.arange(count) + GOLDEN_RATIO % 1) / count * y.max()
    side, line = _ranges(np.searchsorted(levels, low), np.searchsorted(levels, high))
    across = x[side] + (levels[line] - y[side]) / dy[side] * dx[side]
    order = np.argsort(across + 2 * line)
    winding, widths = np.cumsum(np.sign(dy[side[order]]))[:-1], np.diff(across[order])
    return 1 - float(widths[winding == 1].sum() / widths[winding != 0].sum())


def _crossings(outline: Points) -> tuple[Ints, Floats]:
    """Sides that pass through each other, (2, n) with the earlier first, and how far along each."""
    points = outline @ [1, 1j]
    steps = np.roll(points, -1) - points
    reach = (np.stack([points, points + steps]) * np.exp(1j)).real  # No grid runs at this slant.
    order = np.argsort(reach.min(axis=0))
    later = np.arange(1, len(order) + 1)
    stops = np.searchsorted(reach.min(axis=0)[order], reach.max(axis=0)[order], "right")
    if (stops - later).sum() > MOST_PAIRS:
        stops = later
    a, b = np.sort(order[np.stack(_ranges(later, stops))], axis=0)
    gap, turn = points[b] - points[a], (steps[a].conj() * steps[b]).imag
    turn[abs(turn) <= ALIKE * abs(steps[a] * steps[b])] = np.inf
    on_a, on_b = ((gap.conj() * steps[other]).imag / turn for other in (b, a))
    inside = (np.minimum(on_a, on_b) > ALIKE) & (np.maximum(on_a, on_b) < 1 - ALIKE)
    inside &= ~np.isin(b - a, (1, len(points) - 1))
    return np.stack([a, b])[:, inside], np.stack([on_a, on_b])[:, inside]


def _ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with j in range(starts[i], stops[i])."""
    counts = stops - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(counts))[owners]
