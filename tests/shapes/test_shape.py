"""Loading one shape, and the pipeline on arbitrary input."""

import pickle

import cv2
import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import area
from core.shapes.scene import load_scene
from core.shapes.shape import load_shape
from tests.shapes.pictures import ELL, filled, saved

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("start", range(6))
def test_either_winding_closed_or_not_keeps_the_first_vertex(start):
    expected = np.roll(ELL, -start, axis=0)
    closed = np.vstack([expected, expected[:1]])
    for points in (expected, closed, closed[::-1], closed[:0:-1], closed.tolist()):
        assert np.array_equal(load_shape(points).polygon, expected)


def test_a_shape_owns_its_points():
    points = ELL.copy()
    shape = load_shape(points)
    points[:] = 0
    assert np.array_equal(shape.outline, ELL)


def test_a_shape_pickles_without_its_pixels():
    shape = load_shape(filled(ELL * 20 + 400, 1000, 1000, fine=1), name="L")
    assert len(shape.primitives) == 6
    data = pickle.dumps(shape)
    assert len(data) < 30_000
    assert np.array_equal(pickle.loads(data).polygon, shape.polygon)


def test_a_shape_can_be_renamed_and_capped():
    shape = load_shape(ELL, name="L")
    assert load_shape(shape) is shape
    other = load_shape(shape, name="M", max_primitives=4)
    assert (other.name, len(other.primitives), len(shape.primitives)) == ("M", 4, 6)


def test_a_lowered_limit_holds_for_every_polygon(monkeypatch):
    monkeypatch.setenv("SHAPESTRINGS_MAX_PRIMITIVES", "5")
    assert len(load_shape(filled(ELL * 20 + 9, 120, 120)).polygon) == 5
    with pytest.raises(ShapeError, match="6 primitives is over the limit"):
        len(load_shape(ELL).polygon)


@pytest.mark.parametrize("load", [load_shape, load_scene])
@pytest.mark.parametrize(
    ("name", "cause"), [("gone.png", "cannot be read"), ("folder", "a folder"), ("e.png", "empty")]
)
def test_errors_start_with_the_files_name(tmp_path, load, name, cause):
    (tmp_path / "folder").mkdir()
    (tmp_path / "e.png").touch()
    with pytest.raises(ShapeError, match=f"^{name}: .*{cause}"):
        load(tmp_path / name)


def any_image(rng):
    shape = (*rng.integers(1, 70, 2), *[(), (3,), (4,)][rng.integers(3)])
    image = cv2.blur(rng.random(shape), (int(rng.integers(1, 20)),) * 2)
    return [image, image > 0.5, np.uint8(image * 255), (image - 0.5) * 1e9][rng.integers(4)]


def any_points(rng):
    shape = (rng.integers(0, rng.choice([8, 150])), 2)
    points = rng.integers(0, 3, shape) if rng.random() < 0.5 else rng.normal(size=shape).cumsum(0)
    return points * 10.0 ** rng.choice([0, 0, 0, -200, -20, 20, 200])


def any_file(rng):
    kind = rng.choice(["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"])
    data = bytearray(saved(filled(ELL * 5 + 3, 30, 30), kind))
    data[rng.integers(min(len(data), 200))] ^= 1 << rng.integers(8)
    return bytes(data)


@pytest.mark.parametrize(("make", "count"), [(any_image, 150), (any_points, 500), (any_file, 100)])
def test_any_input_gives_a_string_or_our_error(make, count):
    rng, strings = np.random.default_rng(0), 0
    for _ in range(count):
        try:
            shape = load_shape(make(rng), max_primitives=rng.choice([None, 3, 8]))
            string = shape.primitives
        except ShapeError:
            continue
        strings += 1
        assert len(string) >= 3
        assert np.isfinite(string).all()
        assert (string[:, 0] > 0).all()
        assert area(shape.outline) >= -1e-9 * string[:, 0].sum() ** 2
    assert strings > count / 10
