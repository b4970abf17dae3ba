from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from core.geometry import overlap
from tests.browser.visit import PHONE

SQUARE = np.array([[-80, -80], [-80, 80], [80, 80], [80, -80]], float)


def ring(turns, radii):
    return np.c_[radii * np.sin(2 * np.pi * turns), -radii * np.cos(2 * np.pi * turns)]


def line(*corners):
    return np.concatenate([np.linspace(*pair, 6) for pair in pairwise(corners)])


def pad(me):
    return me.page.locator(".freehand svg")


def draw(me, *strokes, touch=False):
    for stroke in strokes:
        box = pad(me).bounding_box()
        centre = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        me.trace((stroke + centre).tolist(), touch)
        me.settle()
    return me


def drawn(me):
    """The outline in use, in pixels from the middle of the pad."""
    expect(me.card("a").locator(".caption")).to_have_text("drawing")
    return (me.linked().shapes["a"] - 150) * pad(me).bounding_box()["height"] / 300


def start(visit, **options):
    me = visit("compare", **options)
    return me.choose("Draw", me.card("a"))


@pytest.mark.parametrize(
    ("strokes", "meant"),
    [
        ([ring(np.linspace(0, 1.2, 50), np.linspace(88, 93, 50))], ring(np.arange(60) / 60, 91)),
        (
            [line(*ring(np.arange(6) * 0.4, 100))],
            ring(np.arange(10) / 10, np.tile([100, 38.2], 5)),
        ),
        ([line(*SQUARE[:3]), line([2, 0] + SQUARE[0], SQUARE[3], SQUARE[2] - [0, 4])], SQUARE),
    ],
    ids=["overshooting circle", "crossing star", "square in two strokes"],
)
def test_strokes_give_the_region_that_was_meant(visit, strokes, meant):
    assert overlap(drawn(draw(start(visit), *strokes)), meant) > 0.94


def test_a_swipe_scrolls_past_a_drawing_which_can_be_undone_cleared_and_reloaded(visit):
    me, swipe = start(visit, **PHONE), line([0, 100], [6, 0], [20, -100])
    draw(me, swipe, touch=True)
    expect(me.alert).to_contain_text("encloses no shape")
    expect(me.card("a")).to_contain_text("a sample")

    square = drawn(draw(me.press("Clear"), line(*SQUARE, SQUARE[0]), touch=True))
    assert overlap(square, SQUARE) > 0.95
    top = pad(me).bounding_box()["y"]
    draw(me, swipe, touch=True).page.wait_for_timeout(500)
    assert pad(me).bounding_box()["y"] < top - 100
    assert np.array_equal(drawn(me), square)

    pad(me.press("Draw more")).scroll_into_view_if_needed()
    roofed = drawn(draw(me, line([-70, -70], [0, -115], [70, -70]), touch=True))
    assert roofed[:, 1].min() < -105
    assert np.array_equal(drawn(me.reload()), roofed)
    assert np.array_equal(drawn(me.press("Undo")), square)
    expect(pad(me.press("Clear")).locator("path")).to_have_attribute("d", "")
    expect(pad(me.press("Undo")).locator("path")).not_to_have_attribute("d", "")
