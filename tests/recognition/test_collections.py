from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import core
from core.matching.methods import METHODS
from core.recognition.evaluation import leave_one_out
from core.samples import gallery
from tests.polygons import moved, random_polygon


def polygons(count):
    rng = np.random.default_rng(0)
    return [random_polygon(rng, rng.integers(4, 10)) for _ in range(count)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("mirror", [False, True])
def test_the_matrix_holds_what_compare_gives(method, mirror):
    shapes = polygons(50)
    matrix = core.distances(shapes, method=method, mirror=mirror).matrix
    for i, j in [(0, 1), (1, 0), (3, 49), (49, 3), (45, 44), (7, 7)]:
        result = core.compare(shapes[i], shapes[j], method=method, mirror=mirror)
        assert matrix[i, j] == pytest.approx(1 - result.similarity, abs=1e-6)


def test_any_executor_gives_the_same_matrix():
    shapes = polygons(50)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        elsewhere = core.distances(shapes, method="merge", executor=pool)
    assert np.array_equal(elsewhere.matrix, core.distances(shapes, method="merge").matrix)


def test_progress_rises_to_one_and_can_cancel():
    seen = []
    core.distances(polygons(50), progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == pytest.approx(1)

    def cancel(share):
        if share > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        core.distances(polygons(50), progress=cancel)


@pytest.mark.parametrize("method", METHODS)
def test_classify_ranks_every_reference(method):
    shapes = polygons(5)
    references = {f"kind{'abcde'[i]}-1": shape for i, shape in enumerate(shapes)}
    references["broken.png"] = b"\x89PNG"
    found = core.classify(moved(shapes[3], 70, 2).tolist(), references, method=method)
    (result,) = found.results
    values = [entry.similarity for entry in result.ranking]
    assert (result.label, len(values), values[0]) == ("kindd", 5, pytest.approx(1))
    assert values == sorted(values, reverse=True)
    assert [skipped.file for skipped in found.skipped] == ["broken.png"]


def test_simultaneous_callers_get_the_answers_of_one_alone():
    shapes = polygons(20)

    def run(method):
        return core.distances(shapes, method=method).matrix

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(run, [*METHODS] * 2))
    assert all(map(np.array_equal, together, map(run, [*METHODS] * 2)))


def test_the_built_in_collection_is_recognised():
    found = core.distances(gallery.collection(3))
    assert len(set(found.labels)) >= 12
    assert leave_one_out(found.matrix, found.labels) > 0.95
