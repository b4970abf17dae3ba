"""A map of a collection: each shape gets a cell of a grid, near the shapes most like it.

The shapes are first laid out by t-SNE (van der Maaten and Hinton, 2008), and then moved into
cells by halving the grid and the points together (Hilasaca and others, "DGrid", 2019).
"""

import numpy as np

from core.recognition.evaluation import nearest_others
from core.types import Floats, Ints, Points

NEIGHBOURS = 12
"""How many of its nearest shapes pull on each shape."""
ROUNDS = 240
CELLS_A_SHAPE = 1.6
"""The cells left empty show as gaps between clusters."""
_ROWS_AT_ONCE = 128


def shape_map(distances: Floats) -> Ints:
    """A (column, row) for each shape of an (n, n) matrix. No two shapes share a cell."""
    count = len(distances)
    if count < 3:
        return np.column_stack([np.arange(count), np.zeros(count, int)])
    side = int(np.ceil(np.sqrt(CELLS_A_SHAPE * count)))
    points = _embedding(distances)
    points = (side - 1) * (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    cells = np.indices((side, side)).reshape(2, -1).T
    padded = np.vstack([points, _emptiest(cells, points)])
    placed = np.empty_like(cells)
    _assign(padded, np.arange(len(padded)), cells, placed)
    found: Ints = placed[:count] - placed[:count].min(axis=0)
    return found


def _embedding(distances: Floats) -> Points:
    """Gradient descent on t-SNE's cost.

    A neighbour's pull falls with its rank, not its distance, so that every method's scale serves.
    """
    count = len(distances)
    near = nearest_others(distances, min(NEIGHBOURS, count - 1))
    ends = np.array([np.repeat(np.arange(count), near.shape[1]), near.ravel()])
    first, second = np.hstack([ends, ends[::-1]])
    weights = np.tile(1 / np.arange(1, near.shape[1] + 1), 2 * count)
    weights /= weights.sum()
    points, velocity = _start(distances), np.zeros((count, 2))
    for round_ in range(ROUNDS):
        exaggeration = 6 if round_ < ROUNDS // 3 else 1
        apart = points[first] - points[second]
        pulls = apart * (weights / (1 + (apart**2).sum(axis=1)))[:, None]
        pull = np.column_stack([np.bincount(first, axis, count) for axis in pulls.T])
        velocity = 0.8 * velocity + count * (_push(points) / exaggeration - pull)
        points = points + velocity
    return points


def _start(distances: Floats) -> Points:
    """The two principal components of each shape's distances to a sample of the others."""
    sample = distances[:, :: -(-len(distances) // 100)]
    leading = np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False)[0][:, :2]
    start: Points = leading + np.random.default_rng(0).normal(0, 1e-4, leading.shape)
    return start


def _push(points: Points) -> Points:
    """The repulsion between all pairs: Σ q² (own − other) / Σ q, with q = 1 / (1 + distance²)."""
    ones, squares = np.ones(len(points)), (points**2).sum(axis=1)
    left = np.column_stack([-2 * points, 1 + squares, ones]).astype(np.float32)
    right = np.column_stack([points, ones, squares]).astype(np.float32)
    sums, total = [], -float(len(points))
    for first in range(0, len(points), _ROWS_AT_ONCE):
        q = 1 / (left[first : first + _ROWS_AT_ONCE] @ right.T)
        total += float(q.sum())
        sums.append((q * q) @ right[:, :3])
    weighted = np.vstack(sums)
    push: Points = (points * weighted[:, 2:] - weighted[:, :2]) / total
    return push


def _emptiest(cells: Ints, points: Points) -> Ints:
    """The cells that can be spared: those with the fewest points around them."""
    crowding = np.zeros(len(cells))
    for point in points:
        crowding += 1 / (1 + ((cells - point) ** 2).sum(axis=1)) ** 2
    return cells[np.argsort(crowding, kind="stable")[: len(cells) - len(points)]]


def _assign(points: Points, members: Ints, cells: Ints, placed: Ints) -> None:
    """Give a rectangle's cells to as many points, by cutting both across its longer side."""
    if len(members) == 1:
        placed[members] = cells
        return
    axis = np.ptp(cells, axis=0).argmax()
    lower = cells[:, axis] < cells[:, axis].mean()
    ordered = members[np.argsort(points[members, axis], kind="stable")]
    _assign(points, ordered[: lower.sum()], cells[lower], placed)
    _assign(points, ordered[lower.sum() :], cells[~lower], placed)
