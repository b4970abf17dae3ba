"""Two-tone pictures that can be read in more than one way."""

import cv2
import numpy as np
import pytest

from core.geometry import area, overlap, rasterise
from core.shapes import doubts
from core.shapes.pointing import bounds
from core.shapes.shape import load_objects, load_shape
from tests.shapes.pictures import saved
from tests.shapes.test_strokes import DRAWN

LETTERS = {
    "L": ["#..", "#..", "#..", "###"],
    "U": ["#.#", "#.#", "#.#", "###"],
    "E": ["####", "#...", "####", "#...", "####"],
}


def letter(name):
    cells = np.array([[cell == "." for cell in row] for row in LETTERS[name]], np.uint8)
    return np.kron(cells * 255, np.ones((40, 40), np.uint8))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("name", LETTERS)
def test_a_tight_letter_is_read_dark_first_and_the_notch_offered(name, kind):
    image = letter(name)
    dark, light = load_objects(saved(image, kind)).objects
    assert area(dark.outline) == pytest.approx(np.sum(image == 0), rel=0.01)
    assert dark.doubt == doubts.OTHER_TONE
    assert area(light.outline) == pytest.approx(np.sum(image > 0) / (1 + (name == "E")), rel=0.01)
    for choice in ({"at": light.outline.mean(axis=0)}, {"object": 1}):
        chosen = load_shape(saved(image, kind), **choice)
        assert (chosen.doubt, area(chosen.outline)) == (None, area(light.outline))


def test_a_letter_with_a_margin_is_in_no_doubt():
    (shape,) = load_objects(np.pad(letter("U"), 5, constant_values=255)).objects
    assert shape.doubt is None


def test_an_icon_in_two_parts_says_so_and_can_be_taken_whole():
    icon = cv2.circle(np.full((240, 240), 255, np.uint8), (120, 80), 40, 0, -1)
    cv2.ellipse(icon, (120, 200), (80, 60), 0, 180, 360, 0, -1)
    *parts, whole = load_objects(icon).objects
    assert [part.doubt for part in parts] == [doubts.PART, None]
    assert bounds(whole.outline) == pytest.approx([40, 40, 200, 200], abs=1.5)
    assert 1 < area(whole.outline) / sum(area(part.outline) for part in parts) < 1.06
    boxed = load_shape(icon, box=(30, 30, 210, 210))
    assert (boxed.doubt, overlap(boxed.outline, whole.outline)) == (None, 1)
    assert area(load_shape(icon, box=(70, 30, 170, 130)).outline) == area(parts[1].outline)


def test_an_island_in_a_hole_is_no_part_left_out():
    target = np.zeros((200, 200), np.uint8)
    for radius, tone in ((90, 255), (70, 0), (60, 255)):
        cv2.circle(target, (100, 100), radius, tone, -1)
    assert [shape.doubt for shape in load_objects(target).objects] == [None, None]


def test_a_smoothed_silhouette_that_fills_half_its_picture_is_a_drawing():
    disc = cv2.circle(np.zeros((200, 200), np.uint8), (100, 100), 80, 255, -1)
    assert load_objects(cv2.blur(disc, (4, 4))).silhouette.is_drawing


def test_a_box_cuts_one_of_two_touching_things_out():
    image = np.zeros((100, 220), np.uint8)
    image[20:80, 20:80], image[45:55, 80:130], image[20:80, 130:200] = 255, 255, 255
    assert bounds(load_shape(image, box=(10, 10, 85, 90)).outline)[2] == pytest.approx(85, abs=1)


@pytest.mark.parametrize("noise", [0, 4], ids=["drawing", "photo"])
@pytest.mark.parametrize("name", DRAWN)
def test_pen_lines_give_the_region_that_was_meant(name, noise):
    strokes, meant = DRAWN[name]
    lines = [np.int32((stroke * 150 + 220) * 16) for stroke in strokes]
    page = cv2.polylines(np.full((440, 440), 230, np.uint8), lines, False, 20, 3, cv2.LINE_AA, 4)
    page = np.uint8((page + np.random.default_rng(0).normal(0, noise, page.shape)).clip(0, 255))
    outline = load_shape(page).outline
    assert overlap(outline, meant * 150 + 220) > 0.87
    assert abs(outline - 220).max() < 163


def test_a_thin_solid_with_a_narrow_mouth_is_no_pen_line():
    half = np.array([[0, 400], [22, 400], [60, 150], [10, 0], [52, 150], [0, 330]], float)
    tongs = rasterise([half + 100, half * [-1, 1] + 100], 200, 600)
    assert area(load_shape(tongs).outline) == pytest.approx(np.sum(tongs > 0), rel=0.05)
