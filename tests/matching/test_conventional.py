import numpy as np
import pytest
from Bio.Align import PairwiseAligner, substitution_matrices

import core
from core.matching.conventional import Conventional
from core.matching.fast.conventional import edit_distances
from core.samples.paper import EXAMPLE_1
from tests import reference
from tests.polygons import random_polygon

TABLES = {
    "x": "0123456 1012345 2112345 3211234 4321234 5432123 6543223 7654322 8765432",
    "y": "0123456 1012345 2112345 3222345 4322345 5433234 6544334 7655444 8766544",
}


def fast(method, a, b):
    x, y = (np.array([["abcd".index(letter) for letter in word]], np.int64) for word in (a, b))
    return edit_distances(x, y, np.array(method.change, float), method.delete, method.insert)[0, 0]


@pytest.mark.parametrize(("name", "distance", "paths"), [("x", 2, 4), ("y", 4, 12)])
def test_example_1(name, distance, paths):
    result = Conventional().align_strings(EXAMPLE_1[name], EXAMPLE_1["z"])
    assert result.table.tolist() == [[int(d) for d in row] for row in TABLES[name].split()]
    assert (result.distance, result.path_count) == (distance, paths)
    assert result.similarity == 1 - distance / 14
    assert [sum(op.cost for op in path) for path in result.paths()] == [distance] * paths
    assert len({tuple(op.target for op in path) for path in result.paths()}) == paths


def test_leading_inserts_are_in_the_path():
    result = Conventional().align_strings("bc", "aabc")
    assert result.distance == 2
    assert [(op.kind, op.a, op.b) for op in result.operations] == [
        ("insert", (), (0,)),
        ("insert", (), (1,)),
        ("change", (0,), (2,)),
        ("change", (1,), (3,)),
    ]


@pytest.mark.parametrize(("a", "b", "distance"), [("", "abc", 3), ("abc", "", 3), ("", "", 0)])
def test_empty_strings(a, b, distance):
    result = Conventional().align_strings(a, b)
    assert result.distance == fast(Conventional(), a, b) == distance
    assert (len(result.operations), result.path_count) == (distance, 1)


@pytest.mark.parametrize("seed", range(40))
def test_equals_the_reference_and_biopython(seed):
    rng = np.random.default_rng(seed)
    a, b = ("".join(rng.choice(list("abcd"), rng.integers(1, 30))) for _ in range(2))
    change = rng.integers(0, 9, (4, 4)) / 4 if seed % 2 else rng.uniform(0, 2, (4, 4))
    delete, insert = rng.integers(1, 6, 2) / 4
    method = Conventional(delete=delete, insert=insert, change=change)
    distance, paths = reference.conventional(
        a, b, delete, insert, lambda x, y: change["abcd".index(x), "abcd".index(y)]
    )
    aligner = PairwiseAligner(
        substitution_matrix=substitution_matrices.Array("abcd", 2, -change),
        deletion_score=-delete,
        insertion_score=-insert,
    )
    result = method.align_strings(a, b)
    found = [result.distance, fast(method, a, b), -aligner.score(a, b)]
    assert found == pytest.approx([distance] * 3, abs=1e-9)
    assert result.path_count == paths


def test_counts_more_paths_than_a_machine_word_holds():
    a, b = "a" * 40, "c" * 40
    assert Conventional().align_strings(a, b).path_count == reference.conventional(a, b)[1] > 2**64


def test_strings_as_people_type_them():
    assert Conventional().align_strings(" AA bb\tCC dd ", "abbcdd").distance == 2
    with pytest.raises(core.ShapeError, match="Symbol 3 is 'x'"):
        Conventional().align_strings("abxd", "a")
    with pytest.raises(core.ShapeError, match="over the limit"):
        Conventional().align_strings("a" * 100_000, "a")


def test_a_shape_is_walked_in_equal_steps_from_each_start():
    oblong = [[0, 1], [3, 1], [3, 0], [0, 0]]
    square = [[0, 2], [2, 2], [2, 0], [0, 0]]
    result = core.compare(square, oblong, method="conventional", starts="fixed", steps=8)
    assert ("".join(result.a.labels), "".join(result.b.labels)) == ("aabbccdd", "aaabcccd")


def test_the_best_start_is_the_least_of_the_reference_distances():
    rng = np.random.default_rng(1)
    a, b = (core.load_shape(random_polygon(rng, n)) for n in (5, 6))
    method = Conventional(starts="all", mirror=True)
    starts_a, starts_b, found = method.start_map(a, b)
    tables = [[method.align_at(a, b, s, t) for t in starts_b] for s in starts_a]
    assert found.tolist() == [
        [reference.conventional(t.a.labels, t.b.labels)[0] for t in row] for row in tables
    ]
