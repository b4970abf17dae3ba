"""Pointing on a photo, doubt, the levels and the camera."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from core.geometry import overlap
from tests import server
from tests.browser.visit import PHONE, Visit, png

SIZE = 900, 600
BLOCK = np.array([[80, 130], [80, 470], [360, 470], [360, 130]], float)
WEDGE = np.array([[560, 80], [480, 280], [760, 260]], float)
KITE = np.array([[700, 350], [600, 440], [700, 550], [830, 440]], float)
BY_HAND = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


def photo(*objects, size=SIZE):
    """Dark things on an unevenly lit, grainy desk, as a JPEG."""
    light = np.linspace(0.85, 1, size[0])[:, None] * np.ones((size[1], 1, 1))
    pixels = np.array([170, 205, 225]) * light
    for outline in objects:
        cv2.fillPoly(pixels, [outline.astype(np.int32)], (110, 50, 30))
    pixels = cv2.GaussianBlur(pixels, (0, 0), 1) + np.random.default_rng(0).normal(
        0, 3, pixels.shape
    )
    return cv2.imencode(".jpg", pixels.clip(0, 255).astype(np.uint8))[1].tobytes()


def view(me):
    return me.page.locator(".pointing > svg")


def mark(me, *points, touch=False, wait=True):
    """Trace through points of the picture, on the large view."""
    view(me).hover(trial=True)  # Waits for the dialog to come to rest.
    box = view(me).locator("image").bounding_box()
    path = np.array(points, float)
    if len(path) > 1:
        path = np.concatenate([np.linspace(*path[k : k + 2], 5) for k in range(len(path) - 1)])
    me.trace((path * box["width"] / SIZE[0] + [box["x"], box["y"]]).tolist(), touch)
    if wait:
        expect(view(me.settle())).to_have_attribute("aria-busy", "false")
    return me


def shown(me):
    expect(view(me)).to_have_attribute("aria-busy", "false")
    ring = view(me).locator(".chosen").get_attribute("d").split("z")[0]
    return np.array(ring[1:].split(), float).reshape(-1, 2)


def in_use(me, side="a"):
    return me.linked().shapes[side]


def covers(outline, point):
    return cv2.pointPolygonTest(outline.astype(np.float32), point, False) > 0


def desk(visit, touch=False):
    me = visit("compare", **(PHONE if touch else {}))
    return me.upload("a", "desk.jpg", photo(BLOCK, WEDGE, KITE))


@BY_HAND
def test_tap_box_brush_and_undo(visit, touch):
    me = desk(visit, touch).press("Correct the outline")
    assert view(me).locator("image").bounding_box()["width"] > (300 if touch else 600)
    assert overlap(shown(mark(me, [600, 210], touch=touch)), WEDGE) > 0.9
    assert overlap(shown(mark(me, [585, 335], [845, 565], touch=touch)), KITE) > 0.9
    mark(me.press("Brush in"), [640, 440], [500, 440], touch=touch)
    assert covers(shown(me), (520, 440)) and covers(shown(me), (700, 530))
    mark(me.press("Brush out"), [640, 535], [760, 535], touch=touch)
    assert covers(shown(me), (520, 440)) and not covers(shown(me), (700, 535))
    mended = shown(me.press("Undo"))
    assert covers(mended, (520, 440)) and covers(mended, (700, 530))
    me.press("Use this outline")
    expect(view(me)).to_have_count(0)
    assert overlap(in_use(me), mended) > 0.99
    assert overlap(in_use(me.reload()), mended) > 0.99


def test_quick_marks_are_all_taken(visit):
    me = desk(visit).press("Correct the outline")
    mark(me, [200, 300]).press("Brush in")
    for y in (180, 300, 420):
        mark(me, [340, y], [430, y], wait=False)
    assert all(covers(shown(me), (420, y)) for y in (180, 300, 420))
    assert overlap(shown(me.press("Start again")), BLOCK) > 0.9


def test_pointing_is_there_when_no_shape_was_found(visit):
    blank = cv2.imencode(".png", np.full(SIZE[::-1], 200, np.uint8))[1].tobytes()
    me = visit("compare").upload("a", "blank.png", blank)
    expect(me.alert).to_contain_text("No shape was found")
    expect(me.card("a")).to_contain_text("a sample")
    mark(me.press("Point at the object").press("Brush in"), [200, 200], [200, 400], [500, 400])
    me.press("Use this outline")
    expect(me.card("a").locator(".caption")).to_have_text("blank.png")
    expect(me.alert).to_have_count(0)
    assert covers(in_use(me), (350, 400))


def test_doubt_is_asked_about_and_follows_the_shape(visit):
    twin = np.add(BLOCK, [440, 0])
    me = visit("compare").upload("a", "two.jpg", photo(BLOCK, twin))
    expect(me.card("a")).to_contain_text("Is this the object?")
    expect(visit(me.share()).card("a")).to_contain_text("in doubt when the link was made")
    first = in_use(me)
    me.press("Use object 1", me.card("a").locator(".choices"))
    expect(me.card("a")).not_to_contain_text("Is this the object?")
    me.settle()
    assert overlap(in_use(me), first) == 0

    me.upload("a", "again.jpg", photo(BLOCK, twin)).reload()
    expect(me.text("may be wrong")).to_be_visible()
    me.press("Yes, use it")
    for _ in range(2):
        expect(me.page.locator(".doubt")).to_have_count(0)
        me.reload()


def test_the_page_says_how_to_get_the_model_where_it_would_help(visit, tmp_path):
    with server.running(SHAPESTRINGS_MODEL=str(tmp_path)) as (address, _):
        me = visit("compare", site=address).upload("a", "clean.png", png("key"))
        expect(view(me.press("Correct the outline"))).to_be_visible()
        expect(me.text("pretrained model")).to_have_count(0)
        me.press("Use this outline").upload("a", "desk.jpg", photo(BLOCK))
        expect(me.press("Correct the outline").text("pretrained model")).to_be_visible()


def test_the_levels_lead_back_to_the_earlier_choice(visit):
    me = desk(visit)
    me.card("a").get_by_role("button", name="Use object 2").first.click()
    chosen, slider = in_use(me.settle()), me.page.get_by_role("slider", name="Threshold")
    automatic = slider.input_value()
    assert overlap(chosen, BLOCK) == 0
    for _ in range(2):
        me.text("Invert").click()
        me.settle()
    assert np.array_equal(in_use(me), chosen)
    me.slide("Threshold", "ArrowRight", 3)
    expect(slider).not_to_have_value(automatic)
    assert overlap(in_use(me), chosen) > 0.9
    me.press("Automatic")
    expect(slider).to_have_value(automatic)
    assert np.array_equal(in_use(me), chosen)


def test_the_camera_gives_the_object_before_it_at_1080p(browser, address, tmp_path):
    wedge, feed = WEDGE * 2.5 - [600, 0], tmp_path / "camera.mjpeg"
    feed.write_bytes(photo(wedge, size=(1920, 1080)))
    playwright = SimpleNamespace(chromium=browser.browser_type)
    with server.launch(playwright, f"--use-file-for-fake-video-capture={feed}") as fed:
        me = Visit(fed, address, permissions=["camera"]).open("compare")
        take = me.choose("Camera", me.card("b")).page.get_by_role("button", name="Take Photo")
        expect(take).to_be_enabled()
        me.page.wait_for_function("document.querySelector('video')?.currentTime > 0.2")
        take.click()
        expect(me.card("b").locator(".caption")).to_have_text("photo.jpg")
        assert overlap(in_use(me.settle(), "b"), wedge) > 0.95
        expect(view(me.press("Correct the outline"))).to_have_attribute(
            "viewBox", "-0.5 -0.5 1920 1080"
        )
        assert not me.close()


def test_axe_finds_nothing_serious_in_the_question_or_the_large_view(visit):
    def serious(part):
        found = Axe().run(me.page, context=part).response["violations"]
        return [rule["id"] for rule in found if rule["impact"] in ("serious", "critical")]

    me = visit("compare").upload("a", "two.jpg", photo(BLOCK, np.add(BLOCK, [440, 0])))
    expect(me.card("a")).to_contain_text("Is this the object?")
    assert not serious(".st-key-card-a")
    view(me.press("No, let me point")).hover(trial=True)
    assert not serious(".st-key-large-view")
