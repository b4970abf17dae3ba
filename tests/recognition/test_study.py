import itertools

import numpy as np
import pytest

import core
from core.matching.methods import METHODS, matcher
from core.recognition.clusters import cluster_tree
from core.recognition.evaluation import leave_one_out, nearest_others
from core.recognition.matched import matched
from core.recognition.shape_map import shape_map
from core.recognition.study import evaluate
from core.samples import gallery
from core.shapes.collection import load_collection
from tests.polygons import random_polygon

KINDS = ("fish", "key", "star")


@pytest.fixture(scope="module")
def specimens():
    """Four of each kind, a fish filed as a key, and a house on its own."""
    named = {f"{kind}-{k}": gallery.picture(kind, k) for kind in KINDS for k in range(1, 5)}
    extra = {"key-9": gallery.picture("fish", 5), "house-1": gallery.picture("house")}
    return load_collection(named | extra | {"broken.png": b"\x89PNG"})


def apart(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def test_a_misfiled_shape_is_a_mistake_and_a_lone_label_is_not_scored(specimens):
    study = evaluate(specimens)
    assert study.scored == 13
    assert study.confusion["key"] == {"key": 4, "fish": 1}
    assert "house" not in study.confusion
    assert study.accuracy == pytest.approx(1 - len(study.mistakes) / 13)
    assert "Not scored, as alone under their labels: 1" in study.summary
    taken_for, own = study.partners(specimens.files.index("key-9"))
    assert (specimens.labels[taken_for], specimens.labels[own]) == ("fish", "key")
    assert specimens.files[own] != "key-9"


@pytest.mark.parametrize("method", METHODS)
def test_each_answer_is_what_classify_says_without_that_shape(specimens, method):
    study = evaluate(specimens, method=method)
    for number in (0, 5, 12):
        rest = specimens.select([k for k in range(len(specimens.files)) if k != number])
        (said,) = core.classify(specimens.shapes[number], rest, method=method).results
        answer = study.answers[number]
        closest = next(entry for entry in said.ranking if entry.label == said.label)
        assert (answer.predicted, answer.nearest) == (said.label, closest.file)
        assert answer.similarity == pytest.approx(closest.similarity, abs=1e-6)


@pytest.mark.parametrize(
    ("files", "why"),
    [
        (["a-1", "a-2", "a-3"], "all have the same label: 0 of 3 scored"),
        (["a-1", "b-1", "c-1"], "no two shapes share a label: 0 of 3 scored"),
        (["a-1"], "0 of 1 scored"),
    ],
)
@pytest.mark.parametrize("rerank", [False, True])
def test_labels_that_can_show_nothing_give_no_accuracy_but_a_map_and_a_tree(files, why, rerank):
    study = evaluate(dict(zip(files, map(gallery.drawing, KINDS), strict=False)), rerank=rerank)
    assert (study.accuracy, study.scored, study.mistakes, study.confusion) == (None, 0, (), {})
    assert why in study.summary
    assert len(study.map) == len(study.tree.members) == len(files)


def test_shapes_can_be_left_out_by_name(specimens):
    study = evaluate(specimens, without=["key-9", "broken.png"], rerank=True)
    assert (study.accuracy, study.scored) == (1, 12)
    with pytest.raises(core.ShapeError, match="no file key-7"):
        evaluate(specimens, without="key-7")


def test_nearest_neighbour_accuracy_counts_only_labels_that_can_be_missed():
    matrix = apart(np.array([[0, 10, 1, 11, 4, 30.0]]).T)
    assert leave_one_out(matrix, ["a", "b", "a", "b", "b", "alone"]) == 4 / 5
    assert leave_one_out(matrix, list("uvwxyz")) is None
    assert leave_one_out(matrix, list("aaaaaa")) is None


@pytest.mark.parametrize("name", METHODS)
def test_an_updated_matrix_equals_a_fresh_one(name):
    rng, method = np.random.default_rng(0), matcher(name)
    shapes = [core.load_shape(random_polygon(rng, 7)) for _ in range(10)]
    earlier = matched(shapes[:8], method)
    changed = [shapes[9], *shapes[7:1:-1], shapes[8], shapes[3]]
    updated = matched(changed, method, earlier=earlier)
    assert updated.matrix == pytest.approx(core.distances(changed, method=name).matrix, abs=1e-6)
    assert updated.index.descriptions[1] is earlier.index.descriptions[7]
    other = matcher(name, mirror=not method.mirror)
    assert np.array_equal(
        matched(changed, other, earlier=earlier).matrix, matched(changed, other).matrix
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_map_gives_each_shape_a_cell_beside_its_like(seed):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.repeat(np.arange(12), 8))
    distances = apart(rng.normal(0, 1, (12, 20))[labels] + rng.normal(0, 0.2, (96, 20)))
    cells = shape_map(distances)
    assert len({*map(tuple, cells.tolist())}) == 96
    nearest = nearest_others(distances, 1)[:, 0]
    assert (np.abs(cells - cells[nearest]).max(axis=1) <= 3).mean() > 0.95
    same = labels[:, None] == labels
    assert apart(cells)[same].mean() < apart(cells)[~same].mean() / 3


@pytest.mark.parametrize("count", [1, 2, 3, 20])
def test_equal_shapes_still_get_cells_of_their_own(count):
    assert len({*map(tuple, shape_map(np.zeros((count, count))).tolist())}) == count


def test_the_tree_is_that_of_plain_average_linkage():
    distances = apart(np.random.default_rng(0).normal(0, 1, (12, 3)))
    groups, expected = [frozenset([k]) for k in range(12)], {}

    def mean(pair):
        return np.mean([distances[i, j] for i in pair[0] for j in pair[1]])

    while len(groups) > 1:
        a, b = min(itertools.combinations(groups, 2), key=mean)
        groups = [group for group in groups if group not in (a, b)] + [a | b]
        expected[a | b] = mean((a, b))

    def forks(cluster):
        own = {frozenset(cluster.members): cluster.distance} if cluster.parts else {}
        return own | {k: v for part in cluster.parts for k, v in forks(part).items()}

    assert forks(cluster_tree(distances)) == pytest.approx(expected)
    assert list(forks(cluster_tree(distances, 2))) == [frozenset(range(12))]
