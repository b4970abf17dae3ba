import tracemalloc

import numpy as np
import pytest

from core.errors import ShapeError
from core.recognition.rerank import (
    LEVELLING,
    NEIGHBOURS,
    SHRINKING,
    STEPS,
    SURROUNDINGS,
    UNLINKED,
    rerank,
)


def chains(sizes, seed=0):
    """Classes that each lie along a line, and their labels."""
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    centres, directions = rng.normal(size=(2, len(sizes), 8))
    points = centres[labels] + directions[labels] * rng.uniform(-0.8, 0.8, (len(labels), 1))
    points += rng.normal(0, 0.15, points.shape)
    return np.linalg.norm(points[:, None] - points, axis=2), labels


def precision(matrix, labels):
    """The share of a shape's class among as many nearest shapes."""
    order = matrix.argsort(axis=1)
    sizes = np.bincount(labels)[labels]
    return np.mean([np.mean(labels[order[i, : sizes[i]]] == c) for i, c in enumerate(labels)])


def plain_links(scaled):
    ranks = 1 + scaled.argsort(axis=1).argsort(axis=1)
    weights = (np.maximum(ranks, ranks.T) <= NEIGHBOURS + 1) / (ranks * ranks.T)
    weights /= np.sqrt(np.outer(weights.sum(axis=0), weights.sum(axis=0)))
    walks = np.linalg.matrix_power(weights, STEPS)
    return walks / np.sqrt(np.outer(walks.diagonal(), walks.diagonal()))


def plain_rerank(matrix):
    usual = np.sort(matrix, axis=1)[:, : SURROUNDINGS + 1].mean(axis=1)
    scaled = (
        matrix / np.median(usual) / (np.outer(usual, usual) / np.median(usual) ** 2) ** LEVELLING
    )
    shrunk = scaled * (1 - SHRINKING * np.sqrt(plain_links(scaled)))
    return shrunk / (shrunk + plain_links(shrunk) + UNLINKED)


def test_overwriting_needs_no_second_matrix():
    matrix, _ = chains([15] * 100)
    expected = rerank(matrix)
    tracemalloc.start()
    result = rerank(matrix, overwrite=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result is matrix
    assert np.array_equal(result, expected)
    assert peak < matrix.nbytes / 2


@pytest.mark.parametrize("sizes", [[2], [3, 4], [15] * 10])
def test_it_equals_dense_matrix_powers(sizes):
    matrix, _ = chains(sizes)
    assert np.allclose(rerank(matrix), plain_rerank(matrix), atol=1e-5)


@pytest.mark.parametrize(
    "sizes", [[3] * 60, [5] * 40, [11] * 20, [20] * 15, [60] * 8, [1, 2, 3, 8, 20, 50] * 4]
)
def test_it_helps_whatever_the_size_of_the_classes(sizes):
    cases = [chains(sizes, seed) for seed in range(3)]
    assert np.mean([precision(rerank(m), c) - precision(m, c) for m, c in cases]) > 0


@pytest.mark.parametrize("count", range(11))
def test_tiny_collections_give_distances_and_the_input_is_kept(count):
    matrix = chains([5, 5])[0][:count, :count]
    matrix.flags.writeable = False
    result = rerank(matrix)
    assert np.array_equal(result, result.T)
    assert np.array_equal(result > 0, ~np.eye(count, dtype=bool))
    assert (result < 1).all()


def test_copies_stay_together_and_change_nothing():
    matrix, _ = chains([6] * 8)
    files = np.r_[np.arange(48), [7] * 50, 3]
    assert np.array_equal(
        rerank(matrix[np.ix_(files, files)]), rerank(matrix)[np.ix_(files, files)]
    )
    assert not rerank(np.zeros((5, 5))).any()


def test_the_order_of_the_files_and_the_unit_do_not_matter():
    matrix, _ = chains([9] * 9)
    order = np.ix_(*[np.random.default_rng(1).permutation(81)] * 2)
    assert np.allclose(rerank(40 * matrix[order]), rerank(matrix)[order], atol=1e-5)


def test_equal_distances_stay_equal():
    result = rerank(1 - np.eye(12))
    assert np.allclose(result[~np.eye(12, dtype=bool)], result[0, 1])


def test_an_asymmetric_matrix_counts_as_its_mean():
    matrix, _ = chains([5] * 4)
    skew = np.triu(matrix) / 10
    assert np.allclose(rerank(matrix + skew - skew.T), rerank(matrix), atol=1e-5)


def test_progress_rises_to_one():
    shares = []
    rerank(chains([50] * 4)[0], progress=shares.append)
    assert (np.diff(shares) >= 0).all()
    assert shares[-1] == pytest.approx(1)


@pytest.mark.parametrize("matrix", [np.zeros(3), np.zeros((2, 3)), np.full((2, 2), np.nan)])
def test_other_arrays_are_refused(matrix):
    with pytest.raises(ShapeError):
        rerank(matrix)
