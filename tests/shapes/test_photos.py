"""Generated photos: sheets, shadows, many objects, pointing, doubt and the pretrained model."""

import pickle

import cv2
import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import Pose, area, overlap, perimeter
from core.shapes import doubts, segmenter
from core.shapes.corrections import Corrections, Stroke
from core.shapes.photos.barrier import geodesic, minimum_barrier
from core.shapes.pointing import bounds
from core.shapes.scene import load_scene
from core.shapes.shape import load_objects, load_shape
from tests.shapes.pictures import ELL, SQUARE, blob, filled, photo

SIZE = 480, 360
PAPER, WOOD, BLUE, STEEL = (215, 208, 200), (110, 80, 55), (45, 70, 110), (70, 70, 72)
BLOB = blob(np.random.default_rng(3))
LEFT, RIGHT = BLOB * 85 + [130, 180], (ELL - [2, 2.5]) * 30 + [350, 180]


def shot(*layers, ground=PAPER, shadow=0.0):
    """Outlines in colours, each over the last, under uneven light and with noise."""
    image = np.full((*SIZE[::-1], 3), ground, np.float32)
    for outline, colour in layers:
        if shadow:
            shade = cv2.GaussianBlur(filled(outline + 7, *SIZE) / np.float32(255), (0, 0), 1.8)
            image *= 1 - shadow * shade[..., None]
        image += (colour - image) * filled(outline, *SIZE)[..., None] / 255
    image = cv2.GaussianBlur(image, (0, 0), 0.7) * np.linspace(0.85, 1, SIZE[0])[:, None]
    return np.uint8((image + np.random.default_rng(0).normal(0, 2, image.shape)).clip(0, 255))


def screw(x, y, length):
    half = np.array([[9, 0], [9, 7], [4, 7], [4, length]], float)
    return np.concatenate([half * [-1, 1], half[::-1]]) + np.array([x, y])


def best_overlaps(shapes, outlines):
    return [max(overlap(shape.outline, outline, 128) for shape in shapes) for outline in outlines]


def test_things_on_a_sheet_are_the_objects():
    sheet = Pose(4, 1, (240, 180))(SQUARE * [170, 140])
    screws = [screw(120 + 60 * k, y, 35 + 6 * k) for k in range(5) for y in (80, 200)]
    image = shot((sheet, (240, 120, 150)), *((each, STEEL) for each in screws), ground=WOOD)
    found = load_objects(image).objects
    assert len(found) == 10
    assert min(best_overlaps(found, screws)) > 0.8
    assert found[0].doubt == doubts.RIVAL


def test_a_bare_sheet_is_the_object():
    sheet = Pose(4, 1, (240, 180))(SQUARE * [170, 140])
    assert overlap(load_shape(shot((sheet, PAPER), ground=WOOD)).outline, sheet) > 0.98


def test_a_mark_on_a_dark_slab_is_doubted_and_the_slab_offered():
    slab = SQUARE * [150, 110] + [240, 180]
    found = load_objects(shot((slab, STEEL), (BLOB * 40 + [240, 180], PAPER))).objects
    assert found[0].doubt == doubts.SHEET
    assert overlap(found[-1].outline, slab) > 0.98


def test_close_objects_are_all_listed_apart():
    turns = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    coin = np.column_stack([np.cos(turns), np.sin(turns)]) * 30
    coins = [coin + np.array([65 + 70 * i, 70 + 72 * j]) for i in range(6) for j in range(4)]
    found = load_objects(shot(*((each, PAPER) for each in coins), ground=STEEL)).objects
    assert len(found) == 24
    assert min(best_overlaps(found, coins)) > 0.95


def test_the_dark_half_of_an_object_is_no_shadow():
    whole, half = SQUARE * [100, 50] + [240, 180], SQUARE * [45, 50] + [185, 180]
    assert (
        overlap(load_shape(shot((whole, (235, 200, 40)), (half, (90, 88, 84)))).outline, whole)
        > 0.95
    )


def test_a_highlight_does_not_slit_an_object():
    bar = Pose(30, 1, (240, 180))(SQUARE * [120, 12])
    gleam = Pose(30, 1, (240, 180))(SQUARE * [120, 3])
    image = shot((bar, STEEL), (gleam, (235, 235, 240)), ground=(235, 125, 120))
    assert overlap(load_shape(image).outline, bar) > 0.9


def test_a_scene_leaves_out_shadows_and_keeps_holes():
    bars = [Pose(angle, 1, (240, 180))(SQUARE * [130, 16] + [0, 62]) for angle in (0, 120, 240)]
    scene = load_scene(shot(*((bar, BLUE) for bar in bars), shadow=0.4))
    (outline,), (hole,) = scene.outlines, scene.holes
    for ring in (outline, hole):
        edges = [np.float32(bar) for bar in bars]
        off = [min(abs(cv2.pointPolygonTest(e, point, True)) for e in edges) for point in ring]
        assert np.percentile(off, 95) < 1.5
    assert area(hole) < 0 < area(outline)


def test_the_narrow_gaps_of_a_plain_object_stay_open():
    gap = np.array([[0, 0], [0, 90], [5, 90], [5, 0]], float)
    teeth = [gap + np.array([x, 110]) for x in range(170, 310, 20)]
    comb = np.concatenate(
        [[[150, 110], [150, 250], [330, 250], [330, 110]], *(t[::-1] for t in teeth[::-1])]
    )
    assert perimeter(load_shape(shot((comb, BLUE))).outline) == pytest.approx(
        perimeter(comb), rel=0.05
    )


@pytest.fixture(scope="module", params=["photo", "drawing"])
def pair(request):
    if request.param == "photo":
        return shot((LEFT, BLUE), (RIGHT, STEEL))
    return 255 - np.maximum(filled(LEFT - [40, 0], *SIZE), filled(RIGHT, *SIZE))


@pytest.mark.parametrize("aim", [{"at": (310, 180)}, {"box": (420, 265, 280, 95)}])
def test_a_point_or_a_box_takes_that_object_without_doubt(pair, aim):
    shape = load_shape(pair, **aim)
    assert overlap(shape.outline, RIGHT) > 0.96
    assert shape.doubt is None
    (outline,) = load_scene(pair, **aim).outlines
    assert overlap(outline, RIGHT) > 0.96


def test_a_rival_is_a_doubt_until_an_object_is_chosen(pair):
    assert load_shape(pair).doubt == doubts.RIVAL
    assert load_shape(pair, object=0).doubt is None
    assert len(load_scene(pair).outlines) == 2
    assert load_scene(pair).doubt is None


def test_a_brush_mends_the_chosen_object_and_later_strokes_win(pair):
    number = int(load_objects(pair).objects[1].outline[:, 0].mean() > 240)
    arm, cut = Stroke([(400, 225), (460, 225)], 10), Stroke([(445, 200), (445, 250)], 5, False)
    grown, trimmed = (load_shape(pair, object=number, strokes=s) for s in ([arm], [arm, cut]))
    assert bounds(grown.outline) == pytest.approx([290, 105, 470, 255], abs=2)
    assert bounds(trimmed.outline) == pytest.approx([290, 105, 440, 255], abs=2)
    assert len(load_scene(pair, strokes=[Stroke([(100, 180), (300, 180)], 8)]).outlines) == 1


def test_a_brush_alone_makes_an_object():
    assert load_objects(shot()).objects == ()
    shape = load_shape(shot(), strokes=[Stroke([(100, 100), (200, 100)], 20)])
    assert bounds(shape.outline) == pytest.approx([80, 80, 220, 120], abs=2)


def test_places_are_in_the_viewers_pixels_however_large_the_picture():
    large = cv2.resize(shot((LEFT, BLUE), (RIGHT, STEEL)), None, fx=6, fy=6)
    shape = load_shape(large, box=np.multiply((280, 95, 420, 265), 6))
    assert overlap(shape.outline, RIGHT * 6 + 2.5) > 0.96


@pytest.mark.parametrize(
    ("outline", "doubt"),
    [
        (BLOB * 90 + [240, 180], None),
        (BLOB * 130 + [50, 180], doubts.FRAME),
        (Pose(20, 1, (240, 180))(SQUARE * [200, 4]), doubts.SLIVER),
    ],
)
def test_doubt_names_its_cause(outline, doubt):
    assert load_shape(shot((outline, BLUE))).doubt == doubt


def test_an_icon_on_a_ramp_keeps_its_limbs():
    letter = ELL * 3 + 9
    ramp = np.add.outer(np.arange(32), np.arange(32)) * 3 + 60
    icon = np.uint8(ramp * (1 - filled(letter, 32, 32) / 255))
    assert overlap(load_shape(icon).outline, letter) > 0.85


def test_a_bare_ramp_has_no_shape():
    with pytest.raises(ShapeError, match="No shape"):
        load_shape(np.uint8(np.add.outer(np.arange(32), np.arange(32)) * 4))


def test_a_patch_of_a_patchwork_is_doubted():
    patches = np.random.default_rng(1).integers(0, 255, (18, 24, 3), np.uint8)
    assert load_shape(cv2.resize(patches, SIZE, interpolation=cv2.INTER_NEAREST)).doubt


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"at": (1, 2, 3)}, "A point is X,Y"),
        ({"at": (np.nan, 2)}, "A point is X,Y"),
        ({"box": (5, 5, 5, 9)}, "The box is empty"),
        ({"at": (900, 5)}, "point lies outside the picture, which is 480×360"),
        ({"box": (-90, 5, -9, 50)}, "box lies outside the picture"),
    ],
)
def test_bad_pointing_is_named(given, words):
    with pytest.raises(ShapeError, match=words):
        load_shape(shot(), **given)


def test_any_pointing_gives_a_shape_or_our_error(pair):
    rng, small = np.random.default_rng(0), cv2.resize(pair, (96, 72))
    for _ in range(25):
        place = rng.uniform(-10, 100, 2) + rng.uniform(-1, 1, (3, 2)) * rng.choice([1, 40, 1e9])
        stroke = Stroke(place, rng.choice([0.01, 5, 1e9]), rng.random() < 0.5)
        given = {"at": place[0], "box": place[1:].ravel(), "strokes": [stroke], "object": 1}
        try:
            shape = load_shape(small, **{k: v for k, v in given.items() if rng.random() < 0.5})
        except ShapeError:
            continue
        assert area(shape.outline) > 0


def test_corrections_are_a_value():
    made = Corrections(at=np.array([1, 2]), strokes=[Stroke(np.ones((2, 2)), 3)])
    assert {made} == {pickle.loads(pickle.dumps(made))}


def test_distances_to_the_frame_agree_with_a_plain_search():
    costs = cv2.blur(np.random.default_rng(0).random((9, 11), np.float32), (3, 3))
    least = np.pad(np.full((7, 9), np.inf), 1)
    for _ in range(costs.size):
        for y, x in np.ndindex(7, 9):
            beside = least[y, x + 1], least[y + 2, x + 1], least[y + 1, x], least[y + 1, x + 2]
            least[y + 1, x + 1] = min(beside) + costs[y + 1, x + 1]
    assert geodesic(costs) == pytest.approx(least, rel=1e-5)
    walled = np.full((9, 9, 3), 100, np.uint8)
    walled[2:7, 2:7], walled[3:6, 3:6] = (140, 100, 90), 100
    assert np.array_equal(minimum_barrier(walled), np.pad(np.full((5, 5), 50), 2))


def test_the_model_outlines_what_is_pointed_at(model):
    touching = (ELL - [2, 2.5]) * 30 + [235, 180]
    image = shot((LEFT, BLUE), (touching, (170, 60, 40)))
    assert overlap(load_shape(image, box=(168, 98, 302, 262)).outline, touching) > 0.9
    assert len(load_scene(image, at=(130, 180)).outlines) == 1
    assert np.ptp(load_scene(image, at=(130, 180)).outlines[0][:, 0]) > 200


def test_the_model_is_not_asked_about_a_clear_photo(monkeypatch):
    monkeypatch.setattr(segmenter, "weights", lambda: pytest.fail("The model was asked."))
    data, outline = photo("dark on paper", 1)
    assert overlap(load_shape(data).outline, outline) > 0.95


def test_a_folder_without_weights_or_with_damaged_ones(monkeypatch, tmp_path):
    monkeypatch.setenv(segmenter.VARIABLE, str(tmp_path))
    assert segmenter.weights() is None
    assert "shapestrings prepare" in segmenter.advice()
    pytest.importorskip("safetensors")
    pytest.importorskip("huggingface_hub")
    (tmp_path / segmenter.FILE).write_bytes(b"not weights")
    with pytest.raises(ShapeError, match="damaged"):
        segmenter.weights()
