"""Points as arrays, lines that cross themselves, and contours traced along pixels."""

import io
from itertools import combinations

import cv2
import numpy as np
import pytest

import core
from core.errors import ShapeError
from core.geometry import overlap, rasterise
from core.matching.methods import METHODS
from core.shapes.formats.polygon_files import model_json
from core.shapes.shape import load_shape
from tests.shapes.pictures import ELL, blob, filled

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
BLOB = blob(np.random.default_rng(3), 120)
TURNS = np.linspace(0, 2 * np.pi, 100, endpoint=False)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def contour(mask, method):
    return max(cv2.findContours(mask, cv2.RETR_EXTERNAL, method)[0], key=len)


def crosses(points):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    sides = list(zip(points.tolist(), np.roll(points, -1, axis=0).tolist(), strict=True))
    return any(
        side(a, b, c) * side(a, b, d) < -1e-20 and side(c, d, a) * side(c, d, b) < -1e-20
        for (a, b), (c, d) in combinations(sides, 2)
    )


@pytest.mark.parametrize("save", [np.asarray, npy])
@pytest.mark.parametrize("array", [BLOB, BLOB.T, BLOB[:, None], BLOB[None]], ids=np.shape)
def test_every_layout_gives_the_same_points(array, save):
    assert np.array_equal(load_shape(save(array)).outline, BLOB)


def test_a_npy_file_may_be_an_image_but_never_a_pickle():
    assert overlap(load_shape(npy(filled(ELL * 20 + 9, 120, 120))).outline, ELL * 20 + 9) > 0.97
    for data in (npy(np.array([BLOB, ELL], object)), npy(BLOB)[:-9]):
        with pytest.raises(ShapeError, match="damaged, or holds Python objects"):
            load_shape(data)


@pytest.mark.parametrize(
    "points",
    [
        BLOB[BLOB[:, 0].argsort()],
        BLOB[BLOB[:, 1].argsort()],
        np.random.default_rng(0).permutation(BLOB),
        [[0, 0], [100, 60], [100, 0], [0, 20]],
        [[0, 0], [1, 1], [3, 3], [3, -1], [1, 1], [0, 2]],
        np.column_stack([np.cos(2 * TURNS[::20]), np.sin(2 * TURNS[::20])]),
    ],
    ids=["by x", "by y", "shuffled", "bow tie", "at a vertex", "pentagram"],
)
def test_a_line_that_crosses_itself_is_refused(points):
    with pytest.raises(ShapeError, match="crosses itself"):
        load_shape(points)


@pytest.mark.parametrize("start", [0, 28, 30, 31, 32, 33])
def test_a_tiny_loop_is_cut_off_wherever_the_list_starts(start):
    circle = np.column_stack([np.cos(TURNS), -np.sin(TURNS)])
    points = np.roll(circle[[*range(30), 32, 31, 30, *range(33, 100)]], -start, axis=0)
    outline = load_shape(points).outline
    assert crosses(points) and not crosses(outline)
    assert overlap(outline, circle) > 0.995


@pytest.mark.parametrize("seed", range(5))
def test_noise_is_untangled_and_a_clean_line_left_alone(seed):
    rng = np.random.default_rng(seed)
    clean = blob(rng, 300)
    assert np.array_equal(load_shape(clean).outline, clean)
    noisy = clean + rng.normal(0, 0.012, clean.shape)
    outline = load_shape(noisy).outline
    assert crosses(noisy) and not crosses(outline)
    assert overlap(outline, clean) > 0.95


def test_a_contour_may_touch_itself_along_a_thin_neck():
    mask = np.zeros((40, 90), np.uint8)
    mask[5:35, 5:35] = mask[10:30, 60:80] = mask[20, 2:88] = 1
    points = contour(mask, cv2.CHAIN_APPROX_NONE)
    assert np.array_equal(load_shape(points).outline, points[:, 0])


def test_a_saved_model_opens_whole_even_if_it_crosses_itself():
    tie = np.array([[0.0, 0], [100, 60], [100, 0], [0, 20]])
    assert np.array_equal(load_shape(model_json(tie, True).encode()).outline, tie)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("figure", [BLOB * 17 + 30, BLOB * 11 + 30, ELL * 9 + 5], ids=range(3))
def test_a_pixel_contour_is_one_shape_however_it_is_listed(figure, method):
    mask = rasterise([figure], 60, 60)
    short, full = (contour(mask, m) for m in (cv2.CHAIN_APPROX_SIMPLE, cv2.CHAIN_APPROX_NONE))
    assert len(short) < min(len(full), 65)
    assert core.compare(short, full, method=method).similarity > 0.99


@pytest.mark.parametrize(
    "polygon",
    [
        [[1, 0], [0, 1], [0, 2], [1, 3], [2, 3], [3, 2], [3, 1], [2, 0]],
        [[0, 0], [0, 90], [30, 90], [60, 90], [60, 30], [30, 0]],
    ],
)
def test_a_polygon_on_a_grid_stays_as_given(polygon):
    assert load_shape(polygon).polygon.tolist() == polygon
