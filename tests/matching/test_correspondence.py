import numpy as np
import pytest

import core
from core.geometry import Pose
from core.matching.conventional import Conventional
from core.matching.correspondence import correspondence, paired
from core.matching.methods import METHODS
from core.samples import paper
from tests.polygons import random_polygon


def letters(points):
    steps = [tuple(step) for step in np.diff(points, axis=0).round(6).tolist() if any(step)]
    return "".join({(1, 0): "a", (0, -1): "b", (-1, 0): "c", (0, 1): "d"}[s] for s in steps)


@pytest.mark.parametrize("seed", range(20))
def test_the_outline_after_each_edit_spells_the_edited_string(seed):
    rng = np.random.default_rng(seed)
    a, b = ("".join(rng.choice(list("abcd"), rng.integers(0, 8))) for _ in "ab")
    result = Conventional().align_strings(a, b)
    result = result.along(int(rng.integers(result.path_count)))
    pairs = correspondence(result, fit=False)
    assert letters(pairs.edited(0)) == a
    for done, op in enumerate(result.operations, 1):
        assert letters(pairs.edited(done)) == b[: op.target[1]] + a[op.target[0] :]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("flip", [1, -1])
def test_a_moved_copy_is_laid_exactly_over_its_original(method, flip):
    a = 100 * random_polygon(np.random.default_rng(3), 7)
    b = Pose(70, 2.5, (40, -9))(a * [flip, 1])
    pairs = correspondence(core.compare(a, b, method=method, starts="all", mirror=True))
    assert abs(pairs.a - pairs.b).max() < 0.02 * np.ptp(a)


def test_a_merge_pairs_equal_shares_of_length():
    shapes = paper.example(3)
    result = core.compare(shapes["x"], shapes["z"], method="merge", starts="fixed")
    expected = [[1, 1], [4 / 3, 2], [5 / 3, 3], [2, 4]]
    np.testing.assert_allclose(paired(result, (1, 1), (2, 4)), expected, atol=1e-6)
    pairs = correspondence(result, fit=False)
    np.testing.assert_allclose(pairs.between(0.5), pairs.a, atol=1e-6)


def test_any_of_the_tied_paths_can_be_had_by_its_number():
    result = Conventional().align_strings("aaabcccd", "abbcdd")

    def walks(cell):
        best = result.candidates(*cell, within=1e-9)
        return [(*walk, op) for op in best for walk in walks(op.source)] or [()]

    assert [result.along(n).operations for n in range(12)] == walks(result.end)
    with pytest.raises(core.ShapeError, match="12 are optimal"):
        result.along(12)
    huge = Conventional(delete=0, insert=0).align_strings("a" * 60, "b" * 60)
    assert huge.path_count > 2**64
    assert huge.along(huge.path_count - 1).operations[-1].kind == "insert"
