"""The object is found with no settings, and can be corrected with them."""

import cv2
import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import Pose, area, overlap, perimeter, rasterise, side_lengths
from core.shapes.picture import read_picture
from core.shapes.scene import load_scene
from core.shapes.shape import load_objects, load_shape
from core.shapes.silhouette import separate
from tests.shapes.pictures import ELL, PHOTOS, SQUARE, blob, filled, photo, saved

TURNS = np.linspace(0, 2 * np.pi, 200, endpoint=False)
CIRCLE = np.column_stack([np.cos(TURNS), -np.sin(TURNS)])
TIGHT = {
    "disc": CIRCLE,
    "diamond": Pose(45)(SQUARE),
    "nearly square": Pose(4)(SQUARE),
    "triangle": [[0, 2], [2, 2], [1, 0]],
    "tee": [[0, 0], [0, 1], [1, 1], [1, 3], [2, 3], [2, 1], [3, 1], [3, 0]],
    "aitch": [
        *([0, 0], [0, 3], [1, 3], [1, 2], [2, 2], [2, 3]),
        *([3, 3], [3, 0], [2, 0], [2, 1], [1, 1], [1, 0]),
    ],
    "blob": blob(np.random.default_rng(0)),
}


def canvas(*boxes, size=100):
    image = np.zeros((size, size), np.uint8)
    for left, top, right, bottom in boxes:
        image[top:bottom, left:right] = 255
    return image


def bounds(outline):
    return [*(outline.min(axis=0) + 0.5), *(outline.max(axis=0) + 0.5)]


def noisy(image, sigma=4):
    noise = np.random.default_rng(0).normal(0, sigma, image.shape)
    return (image + noise).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("kind", PHOTOS)
def test_photos(kind):
    data, outline = photo(kind, 1)
    assert overlap(load_shape(data).outline, outline) > (0.85 if "pen" in kind else 0.93)


@pytest.mark.parametrize("ground", [0, 255])
@pytest.mark.parametrize("name", TIGHT)
def test_a_tight_crop_gives_the_shape(name, ground):
    figure = np.array(TIGHT[name], float)
    outline = (figure - figure.min(axis=0)) / np.ptp(figure, axis=0) * 149
    assert overlap(load_shape(rasterise([outline], 150, 150) ^ ground).outline, outline) > 0.94


@pytest.mark.parametrize("ground", [0, 255])
@pytest.mark.parametrize("box", [(0, 0, 30, 30), (10, 0, 90, 100), (1, 1, 99, 99)])
def test_a_square_may_touch_the_edges(box, ground):
    shape = load_shape(canvas(box) ^ ground)
    assert bounds(shape.outline) == pytest.approx(box)
    assert len(shape.primitives) == 4


def test_noisy_pictures_may_touch_the_edges_too():
    assert bounds(load_shape(noisy(200 - canvas((0, 0, 50, 40)) // 2)).outline) == pytest.approx(
        [0, 0, 50, 40], abs=1
    )
    disc = CIRCLE * 75 + 74.5
    assert overlap(load_shape(noisy(60 + filled(disc, 150, 150) // 2)).outline, disc) > 0.97


def line(end, thickness=1, style=cv2.LINE_8):
    return cv2.line(canvas(), (10, 10), end, 255, thickness, style)


NOTHING = {
    "black": canvas(),
    "white": ~canvas(),
    "clear": np.zeros((50, 50, 4), np.uint8),
    "one pixel": np.zeros((1, 1), np.uint8),
    "dot": canvas((50, 50, 51, 51)),
    "fat dot": cv2.circle(canvas(), (50, 50), 2, 255, -1),
    "dot in a JPEG": saved(~canvas((50, 50, 52, 52)), "JPEG"),
    "level line": line((90, 10)),
    "line right across": canvas((0, 50, 100, 51)),
    "slanting line": ~line((90, 47)),
    "smooth line": line((90, 47), style=cv2.LINE_AA),
    "line in a JPEG": saved(~line((90, 47)), "JPEG"),
    "bare paper": noisy(np.full((300, 400), 200)),
    "uneven light": noisy(np.linspace(120, 220, 400) * np.ones((300, 1))),
    "gradient": np.linspace(0, 1, 400) * np.ones((300, 1)),
}


@pytest.mark.parametrize("name", NOTHING)
def test_no_shape_is_said_plainly(name):
    for load in (load_shape, load_scene):
        with pytest.raises(ShapeError, match=r"^a\.png: No shape was found"):
            load(NOTHING[name], name="a.png")


@pytest.mark.parametrize("gap", [0, 2])
@pytest.mark.parametrize(
    ("thickness", "style"), [(1, cv2.LINE_8), (1, cv2.LINE_AA), (4, cv2.LINE_AA)]
)
def test_a_pen_line_gives_its_inside_even_with_a_small_gap(gap, thickness, style):
    outline = blob(np.random.default_rng(1)) * 250 + 300
    stroke = [np.int32(outline[gap:])]
    page = cv2.polylines(~canvas(size=600), stroke, not gap, 0, thickness, style)
    assert overlap(load_shape(page).outline, outline) > 0.94


def test_flat_colours_are_all_objects():
    page = np.full((200, 300, 3), 255, np.uint8)
    page[50:150, 100:200], page[20:60, 20:80], page[130:180, 220:280] = (
        (250, 220, 0),
        0,
        (0, 0, 255),
    )
    objects = [shape.outline for shape in load_objects(page).distinct]
    assert len(objects) == 3
    assert bounds(objects[0]) == pytest.approx([100, 50, 200, 150], abs=1)


def test_a_thin_frame_round_a_drawing_is_not_the_object():
    page = cv2.rectangle(~canvas((60, 70, 140, 120), size=200), (0, 0), (199, 199), 0, 3)
    assert bounds(load_shape(page).outline) == pytest.approx([60, 70, 140, 120])


def test_outlines_are_accurate_to_a_fraction_of_a_pixel():
    outline = load_shape(filled(CIRCLE * 40 + [50.3, 49.6], 100, 100, fine=16)).outline
    assert abs(np.hypot(*(outline - [50.3, 49.6]).T) - 40).max() < 0.2
    assert area(outline) > 0
    hard = load_shape(rasterise([CIRCLE * 40 + 50], 100, 100)).outline
    assert perimeter(hard) == pytest.approx(2 * np.pi * 40.4, rel=0.02)


def test_other_objects_can_be_picked():
    image = canvas((5, 5, 20, 20), (35, 35, 75, 75))
    assert bounds(load_shape(image).outline) == pytest.approx([35, 35, 75, 75])
    assert bounds(load_shape(image, object=1).outline) == pytest.approx([5, 5, 20, 20])
    for number in (2, -1):
        with pytest.raises(ShapeError, match="choose from 0 to 1"):
            load_shape(image, object=number)


def test_invert_takes_the_other_side():
    outline = load_shape(~canvas((40, 0, 100, 60)), invert=True).outline
    assert area(outline) == pytest.approx(100**2 - 60**2, rel=0.01)


def test_the_threshold_can_be_read_and_moved():
    picture = read_picture(photo("out of focus", 1)[0])
    found = separate(picture)
    again, low, high = (separate(picture, threshold=found.threshold * k) for k in (1, 0.8, 1.2))
    assert overlap(again.outline(), found.outline()) > 0.9
    assert low.mask.sum() > again.mask.sum() > high.mask.sum()
    assert separate(picture, threshold=1).found.objects == ()
    with pytest.raises(ShapeError, match="between 0 and 1"):
        separate(picture, threshold=float("nan"))


def test_a_scene_keeps_every_clump_and_hole_but_no_specks():
    image = canvas((10, 10, 110, 110), (150, 20, 165, 35), (130, 150, 131, 151), size=200)
    image[30:90, 30:90], image[50:70, 50:70], image[15, 15] = 0, 255, 0
    scene = load_scene(~image)
    assert scene.size == (200, 200)
    assert sorted(map(area, scene.outlines)) == pytest.approx([15**2, 20**2, 100**2], abs=3)
    assert [area(hole) for hole in scene.holes] == pytest.approx([-(60**2)], abs=3)
    assert all(side_lengths(outline).max() <= 1 + 1e-9 for outline in scene.outlines + scene.holes)


def test_a_scene_may_be_points_a_shape_or_a_scene():
    scene = load_scene(ELL, name="L")
    assert (scene.name, scene.size, scene.holes) == ("L", (5, 6), ())
    assert load_scene(scene) is scene
    assert np.array_equal(load_scene(load_shape(ELL)).outlines[0], ELL)


def test_grain_does_not_hide_a_shape():
    outline = ELL * 200 + 100
    flips = np.random.default_rng(0).random((1200, 1200)) < 0.2
    assert (
        overlap(load_shape((rasterise([outline], 1200, 1200) > 0) ^ flips).outline, outline) > 0.97
    )
