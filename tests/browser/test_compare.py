import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import core
from core.samples import gallery
from tests.browser.visit import png


def merge_card(me):
    return me.page.locator("figure", has_text="Merge: similarity").locator("figcaption")


def test_two_uploads_give_what_the_library_gives(visit):
    a, b = png("duck"), png("duck", 2)
    me = visit("compare").upload("a", "one.png", a).upload("b", "two.png", b)
    for method in ("conventional", "attributed", "merge", "context"):
        similarity = core.compare(a, b, method=method).similarity
        expect(me.text(f"{method.capitalize()}: similarity {similarity:.3f}")).to_be_visible()
    saved = json.loads(me.download("Result JSON"))
    assert saved["distance"] == core.compare(a, b, method="merge").distance
    assert len(me.download("Operations CSV").splitlines()) == len(saved["operations"]) + 1


@pytest.mark.parametrize(
    "data",
    [b"not an image", png("star")[:200], b"[[0,0],[1,1]]", b"0,0\n1,NaN\n2,0\n", b"P1 2 2 0 0 0 0"],
    ids=["text", "cut short", "two points", "NaN", "blank"],
)
def test_bad_input_gets_a_sentence_and_the_other_side_stays(visit, data):
    me = visit("compare").upload("a", "mine.png", png("key"))
    before = merge_card(me).inner_text()
    me.upload("b", "bad.png", data)
    expect(me.alert).to_contain_text("bad.png: ")
    expect(me.card("a").locator(".caption")).to_have_text("mine.png")
    expect(merge_card(me)).to_have_text(before, use_inner_text=True)


def test_uploads_and_k_are_kept_across_pages_and_follow_into_lessons(visit):
    me = visit("compare").upload("a", "mine.png", png("key")).slide("K, the cost", "ArrowLeft", 4)
    before = merge_card(me).inner_text()
    me.go_to("Home").page.get_by_role("link", name="Merging").last.click()
    expect(me.settle().choose("Your shapes").player).to_contain_text("A: mine.png")
    me.go_to("Compare")
    expect(me.page.get_by_role("slider", name="K, the cost")).to_have_value("0.3")
    expect(merge_card(me)).to_have_text(before, use_inner_text=True)


def test_two_uploads_of_one_name_and_two_visitors_stay_apart(visit):
    me, you = visit("compare"), visit("compare")
    me.upload("a", "shape.png", png("fish", 2))
    you.upload("a", "shape.png", png("tree"))
    expect(merge_card(me)).to_contain_text("similarity 1.000")
    expect(merge_card(you)).not_to_contain_text("similarity 1.000")
    me.upload("a", "shape.png", png("tree"))
    expect(merge_card(me)).to_have_text(merge_card(you).inner_text(), use_inner_text=True)


def test_a_turned_photo_is_previewed_upright_under_its_outline(visit):
    upright = Image.fromarray(np.pad(gallery.picture("bottle"), [(256, 0), (0, 0)], "maximum"))
    exif, file = Image.Exif(), io.BytesIO()
    exif[274] = 6
    upright.rotate(90, expand=True).save(file, "JPEG", exif=exif)
    card = visit("compare").upload("a", "turned.jpg", file.getvalue()).card("a")
    picture, outline = (card.locator(part).bounding_box() for part in ("image", ".chosen"))
    assert picture["height"] == pytest.approx(2 * picture["width"], rel=0.02)
    assert outline["y"] > picture["y"] + picture["height"] / 2


def test_a_file_name_stays_text(visit):
    name = "**x** <img src=x onerror=alert(1)> :red[y].png"
    me = visit("compare").upload("a", name, png("star")).upload("b", name, b"nonsense")
    expect(me.card("a").locator(".caption")).to_have_text(name)
    expect(me.alert).to_contain_text(name)
    expect(me.page.locator("img[src=x]")).to_have_count(0)
