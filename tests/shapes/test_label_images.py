"""An image of numbers gives every object under its number; an image of tones is no such thing."""

import cv2
import numpy as np
import pytest
from PIL import Image

from core.geometry import area, overlap, rasterise
from core.shapes.shape import load_shape
from core.shapes.sources import read_source
from tests.shapes.pictures import ELL, blob, filled, saved

BLOB = blob(np.random.default_rng(3)) * 70 + 90
SMALL = ELL * 6 + (180, 20)
BODY, CORNER = (rasterise([outline], 240, 180) > 0 for outline in (BLOB, SMALL))


def cells():
    image = np.zeros((200, 250), np.uint16)
    for k in range(30):
        cv2.circle(image, (25 + 40 * (k % 6) - 16 * (k == 1), 20 + 40 * (k // 6)), 13, k + 1, -1)
    return image


def voc(classes):
    image = Image.fromarray(classes.astype(np.uint8))
    image.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0])
    return saved(image)


WAYS = {
    "array": lambda image: image.astype(np.int64),
    "PNG": lambda image: saved(image.astype(np.uint8)),
    "GIF": lambda image: saved(image.astype(np.uint8), "GIF"),
    "RGB": lambda image: saved(np.dstack([image.astype(np.uint8)] * 3)),
    "16-bit PNG": lambda image: saved(image.astype(np.uint16)),
    "32-bit TIFF": lambda image: saved(image.astype(np.int32), "TIFF"),
    "float TIFF": lambda image: saved(image.astype(np.float32), "TIFF"),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_cell_is_an_object_though_two_touch(way):
    image = cells()
    stated = read_source(WAYS[way](image)).stated
    assert sorted(int(each.label) for each in stated) == list(range(1, 31))
    for each in stated:
        rows, columns = np.nonzero(image == int(each.label))
        assert area(each.outline) == pytest.approx(len(rows), rel=0.03)
        assert each.outline.mean(axis=0) == pytest.approx([columns.mean(), rows.mean()], abs=1.5)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("ground", "body", "corner"), [(0, 1, 2), (0, 1, 255), (0, 15, 7), (2, 1, 0)]
)
def test_a_class_mask_gives_both_the_larger_first(way, ground, body, corner):
    first, second = read_source(WAYS[way](np.select([BODY, CORNER], [body, corner], ground))).stated
    assert (first.label, second.label) == (str(body), str(corner))
    assert overlap(first.outline, BLOB) > 0.96 and overlap(second.outline, SMALL) > 0.8


def test_a_voc_palette_holds_classes_even_where_they_touch():
    halves = BODY * (1 + (np.arange(240) > 70))
    assert [each.label for each in read_source(voc(halves)).stated] == ["2", "1"]


def test_packed_cells_need_no_ground():
    seeds = np.random.default_rng(0).uniform(0, 200, (25, 2))
    nearest = np.linalg.norm(np.indices((200, 200)).T[:, :, None] - seeds, axis=3).argmin(axis=2)
    assert len(read_source(nearest + 1).stated) == 25


def test_a_hole_runs_clockwise_and_a_speck_is_named():
    image = BODY.astype(np.uint8)
    image[80:100, 80:100], image[2, 2] = 2, 3
    found = read_source(image)
    assert [area(hole) for hole in found.stated[0].holes] == pytest.approx([-400], rel=0.02)
    assert found.faults == ("Label 3 is too small or too thin to have a shape.",)


def test_a_large_turned_label_image_is_in_the_viewers_pixels():
    exif = Image.Exif()
    exif[274] = 6
    image = np.kron(BODY + 2 * CORNER, np.ones((11, 11))).astype(np.uint8)
    first, _ = read_source(saved(np.rot90(image), exif=exif.tobytes())).stated
    assert overlap(first.outline, BLOB * 11 + 5) > 0.96


@pytest.mark.parametrize("gap", [-9999, np.nan, -3.4e38, 1e20])
@pytest.mark.parametrize("mask", [BODY, ~BODY], ids=["light", "dark"])
def test_missing_data_is_ground(mask, gap):
    image = mask.astype(np.float32)
    image[:, 200:] = gap
    assert overlap(load_shape(saved(image, "TIFF")).outline, BLOB) > 0.96


SMOOTH = filled(BLOB, 240, 180)
TONES = {
    "smoothed": SMOOTH,
    "dim": SMOOTH // 16,
    "deep": SMOOTH.astype(np.uint16) * 257,
    "blurred": cv2.GaussianBlur(SMOOTH, (0, 0), 6),
    "enlarged": np.kron(filled(BLOB / 8, 30, 23, fine=16), np.ones((10, 10), np.uint8)),
    "distance map": cv2.distanceTransform(BODY.view(np.uint8), cv2.DIST_L2, 5).astype(np.uint8)
    // 3,
    "once a JPEG": cv2.imdecode(np.frombuffer(saved(SMOOTH, "JPEG"), np.uint8), 0),
    "stray pixels": np.where(np.eye(180, 240, 236), 16, BODY * 255).astype(np.uint8),
    "two-tone object": BODY * np.where(np.arange(240) > 90, 255, 128).astype(np.uint8),
    "noisy": BODY * np.uint8(200) + np.random.default_rng(0).integers(0, 3, BODY.shape, np.uint8),
}


@pytest.mark.parametrize("name", TONES)
def test_tones_are_no_labels(name):
    assert not read_source(TONES[name]).stated and not read_source(saved(TONES[name])).stated
