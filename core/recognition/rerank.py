"""Re-ranking: two shapes are close if a short walk on the collection's graph joins them.

A class often forms a chain: its ends are unlike, but each member resembles the next. So join the
shapes that are among each other's nearest, and shrink a distance by how readily a random walk
crosses it. An edge's weight falls with its rank, so the walk stays in a class of three, and still
spreads through one of sixty. A second round walks the graph of the shrunken distances, in which
fewer edges join different classes. No label and no class size is used.
"""

from collections.abc import Iterator

import numpy as np

from core.compiled import vector_kernel
from core.errors import ShapeError
from core.progress import Progress, stage, unwatched
from core.recognition.memory import empty_matrix
from core.types import Bools, Floats, Ints, Singles

NEIGHBOURS = 30
"""The most edges that a shape has. Later ones would weigh next to nothing."""
STEPS = 24
"""The length of a walk. Longer suits large classes, and shorter small ones."""
SURROUNDINGS, LEVELLING = 50, 0.4
"""A distance is divided by this power of each end's mean distance to so many of its nearest."""
SHRINKING = 0.6
"""The most that the first round takes off a distance, as a share."""
UNLINKED = 1e-4
"""The link between shapes that no walk joins, which leaves them in order of distance."""
SAME = 1e-9
"""Shapes this close are copies. They count once, so that they do not crowd out real neighbours."""
TIED = 1e-5
"""Distances this close, as a share, have one rank: single precision must not order them."""
BLOCK = 64
"""Rows worked on between reports of progress: few enough for their walks to stay in the cache."""


def rerank(matrix: Floats, *, overwrite: bool = False, progress: Progress = unwatched) -> Floats:
    """New distances, shape (n, n): symmetric, from 0 for copies to just under 1.

    With ``overwrite`` they replace the given ones, and no second matrix is needed.
    """
    if matrix.ndim != 2 or len(matrix) != matrix.shape[1] or not np.isfinite(matrix.sum()):
        raise ShapeError("Re-ranking needs a square matrix of finite distances.")
    if not overwrite:
        matrix = np.positive(matrix, out=empty_matrix(*matrix.shape))
    _symmetrise(matrix, stage(progress, 0, 0.05))
    original = _originals(matrix, stage(progress, 0.05, 0.1))
    distinct = original == np.arange(len(matrix))
    if distinct.sum() > 1:
        _scale_locally(matrix, distinct, stage(progress, 0.1, 0.15))
        for rows, link in _links(matrix, distinct, stage(progress, 0.15, 0.55)):
            matrix[rows] *= 1 - SHRINKING * np.sqrt(link)
        for rows, link in _links(matrix, distinct, stage(progress, 0.55, 0.9)):
            matrix[rows] /= matrix[rows] + link + UNLINKED
    for rows in _blocks(len(matrix), stage(progress, 0.9, 0.95)):
        matrix[rows] = matrix[original[rows]][:, original]
    _symmetrise(matrix, stage(progress, 0.95, 1))
    return matrix


def _symmetrise(matrix: Floats, progress: Progress) -> None:
    """Take the mean of each distance's two directions, and put 0 on the diagonal."""
    for rows in _blocks(len(matrix), progress):
        mean = (matrix[rows, rows.start :] + matrix[rows.start :, rows].T) / 2
        matrix[rows, rows.start :], matrix[rows.start :, rows] = mean, mean.T
    np.fill_diagonal(matrix, 0)


def _originals(matrix: Floats, progress: Progress) -> Ints:
    """For each shape the first of its copies, which may be itself."""
    first = np.arange(len(matrix))
    for rows in _blocks(len(matrix), progress):
        first[rows] = (matrix[rows] <= SAME).argmax(axis=1)
    for shape, earlier in enumerate(first):
        first[shape] = first[earlier]  # A copy of a copy.
    return first


def _scale_locally(matrix: Floats, distinct: Bools, progress: Progress) -> None:
    """Measure each distance against its two shapes' usual ones, so that no shape is near to all."""
    usual = _nearest(matrix, distinct, SURROUNDINGS, stage(progress, 0, 0.7))[1].mean(axis=1)
    scales = usual**LEVELLING * np.median(usual[distinct]) ** (0.5 - LEVELLING)
    for rows in _blocks(len(matrix), stage(progress, 0.7, 1)):
        matrix[rows] /= np.outer(scales[rows], scales)


def _graph(matrix: Floats, distinct: Bools, progress: Progress) -> tuple[Ints, Singles]:
    """Each shape's nearest, itself among them, and the weights of the edges to them.

    An edge weighs 1 / (the product of the ranks that its ends give each other), or nothing unless
    each lists the other. It is then divided by the geometric mean of its ends' total weights.
    """
    neighbours, lengths = _nearest(matrix, distinct, NEIGHBOURS, progress)
    neighbours[~distinct, 0] = np.flatnonzero(~distinct)  # A copy's walks stay where they are.
    ranks, weights = (
        1 + (lengths[:, None] < lengths[..., None] * (1 - TIED)).sum(axis=2),
        np.empty(lengths.shape),
    )
    for rows in _blocks(len(matrix), unwatched):
        ends = neighbours[rows]
        returning = neighbours[ends] == np.arange(len(matrix))[rows, None, None]
        weights[rows] = returning.any(axis=2) / (
            ranks[rows] * ranks[ends, returning.argmax(axis=2)]
        )
    totals = weights.sum(axis=1)
    return neighbours, (weights / np.sqrt(totals[:, None] * totals[neighbours])).astype(np.float32)


def _links(matrix: Floats, distinct: Bools, progress: Progress) -> Iterator[tuple[slice, Floats]]:
    """Block by block, the weight of all walks of ``STEPS`` edges between two shapes, from 0 to 1.

    The matrix is read before the first block, and may be changed from then on.
    """
    n, graph = len(matrix), _graph(matrix, distinct, stage(progress, 0, 0.2))
    own = np.empty(n)
    for rows in _blocks(n, stage(progress, 0.2, 0.45)):
        # A walk that returns is two halves that meet.
        own[rows] = np.linalg.norm(_walks(*graph, rows, STEPS // 2), axis=0)
    for rows in _blocks(n, stage(progress, 0.45, 1)):
        yield rows, _walks(*graph, rows, STEPS).T / np.outer(own[rows], own)


def _walks(neighbours: Ints, weights: Singles, starts: slice, steps: int) -> Singles:
    """Shape (n, starts): the weight of all walks of so many edges."""
    here = np.eye(len(neighbours), starts.stop - starts.start, -starts.start, np.float32)
    there = np.empty_like(here)
    for _ in range(steps):
        _step(neighbours, weights, here, there)
        here, there = there, here
    return here


@vector_kernel
def _step(neighbours: Ints, weights: Singles, here: Singles, there: Singles) -> None:
    """Move several walks, one a column, along one edge."""
    for shape in range(len(neighbours)):
        for walk in range(here.shape[1]):
            there[shape, walk] = 0
        for edge in range(neighbours.shape[1]):
            neighbour, weight = neighbours[shape, edge], weights[shape, edge]
            if weight:
                for walk in range(here.shape[1]):
                    there[shape, walk] += weight * here[neighbour, walk]


def _nearest(
    matrix: Floats, distinct: Bools, count: int, progress: Progress
) -> tuple[Ints, Floats]:
    """Each shape's ``count`` + 1 nearest distinct shapes, in no order, and their distances."""
    kept = np.flatnonzero(distinct)
    count = min(count + 1, len(kept))
    columns = np.empty((len(matrix), count), np.int64)
    for rows in _blocks(len(matrix), progress):
        columns[rows] = kept[np.argpartition(matrix[rows].take(kept, axis=1), count - 1)[:, :count]]
    return columns, np.take_along_axis(matrix, columns, axis=1)


def _blocks(count: int, progress: Progress) -> Iterator[slice]:
    for start in range(0, count, BLOCK):
        stop = min(start + BLOCK, count)
        yield slice(start, stop)
        progress(stop / count)
