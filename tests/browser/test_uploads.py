"""A visitor's own collection and scenes: adding, removing, correcting, and what a reload leaves."""

import io
import json
import zipfile

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from core import limits
from tests.browser.test_pointing import BLOCK, KITE, WEDGE, mark, photo, view
from tests.browser.visit import payload, png
from tests.server import ROOT
from webapp.parts.link import Link, encode

SCENES = {file.name: file.read_bytes() for file in sorted((ROOT / "examples/scenes").glob("*.png"))}
BIRDS = {f"{name}-{k}.png": png(name, k) for name in ("duck", "key") for k in (1, 2)}


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def names(me):
    return me.files.locator(".caption")


def search(visit):
    return visit("search").choose("Yours")


def ranking(me):
    return me.download("Ranking CSV")


@pytest.mark.parametrize(
    ("page", "own", "files"), [("search", "Yours", BIRDS), ("jigsaw", "Your scenes", SCENES)]
)
def test_files_are_added_to_and_removed_one_by_one(visit, page, own, files):
    *first, last = files
    me = visit(page).choose(own).add({name: files[name] for name in first})
    me.go_to("Compare").page.go_back()
    expect(names(me.settle().add({last: files[last]}))).to_have_text([*files])
    expect(names(me.press(f"Remove {first[0]}"))).to_have_text([*files][1:])
    expect(names(me.reload())).to_have_text([*files][1:])
    expect(me.files.first).to_contain_text("Only outlines were kept")
    expect(names(me.add({first[0]: files[first[0]]}))).to_have_count(len(files))
    expect(names(me.press("Remove all").reload())).to_have_count(0)


def test_a_collection_gives_the_same_after_a_reload_and_can_be_added_to(visit):
    me = search(visit).add({"duck.zip": zipped({"1.png": png("duck"), "notes.png": b"oops"})})
    me.add({"key.zip": zipped({"1.png": png("key"), "2.png": png("key", 2)})})
    expect(me.files.first).to_contain_text("duck.zip/notes.png is skipped")
    before = ranking(me)
    assert "duck.zip/1.png,duck," in before and "key.zip/1.png,key," in before
    assert ranking(me.reload()) == before
    assert "fish.zip/1.png,fish," in ranking(me.add({"fish.zip": zipped({"1.png": png("fish")})}))


def test_a_collection_too_large_to_keep_is_said_to_be_gone(visit):
    turns = np.linspace(0, 2 * np.pi, 60_000, endpoint=False)
    rings = {
        f"oval-{k}.json": json.dumps(np.c_[k * np.cos(turns), np.sin(turns + 0.1)].tolist())
        for k in (2, 3, 4)
    }
    me = search(visit).add({"ovals.zip": zipped(rings), "key-1.png": png("key")})
    expect(me.files.first).to_contain_text("a reload will lose it")
    expect(me.reload().text("1 file could not be restored")).to_be_visible()
    expect(me.files.first).to_contain_text("ovals.zip is gone")
    assert "key-1.png" in (after := ranking(me)) and "oval" not in after


def test_a_file_that_the_browser_refuses_among_others_is_listed(visit, tmp_path):
    (tmp_path / "key-1.png").write_bytes(png("key"))
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(105_000_000)
    me = search(visit)
    me.page.locator("[class*=st-key-many-] input").set_input_files([*tmp_path.iterdir()])
    expect(names(me)).to_have_text(["huge.png", "key-1.png"])
    expect(me.alert).to_contain_text("over the size limit")


def test_one_file_of_a_collection_is_corrected_by_a_tap(visit):
    me = search(visit).upload("a", "wedge.jpg", photo(WEDGE))
    me.add({**BIRDS, "desk.jpg": photo(BLOCK, WEDGE, KITE)})

    def similarity():
        row = next(row for row in ranking(me).splitlines() if "desk.jpg" in row)
        return float(row.split(",")[2])

    before = similarity()
    mark(me.press("Correct desk.jpg"), [600, 210]).press("Use this outline")
    after = similarity()
    assert before < after > 0.9
    me.reload()
    assert similarity() == after


def test_a_scene_in_which_nothing_was_found_is_brushed_in(visit):
    blank = cv2.imencode(".png", np.full((600, 900), 200, np.uint8))[1].tobytes()
    me = visit("jigsaw").choose("Your scenes").add({"blank.png": blank})
    expect(me.files).to_contain_text("is skipped")
    mark(me.press("Correct blank.png").press("Brush in"), [200, 200], [200, 400], [500, 400])
    expect(view(me).locator(".chosen")).to_have_count(1)
    expect(me.press("Use this outline").text("1 file loaded: 1 scene.")).to_be_visible()


def test_a_scene_on_the_find_page_is_cut_down_by_a_box_and_stays_so(visit):
    me = visit("find").upload("a", "wedge.jpg", photo(WEDGE)).choose("Your scenes")
    me.add({"desk.jpg": photo(BLOCK, WEDGE, KITE)})
    assert len(me.download("Copies CSV").splitlines()) == 2
    mark(me.press("Correct desk.jpg"), [50, 100], [400, 500]).press("Use this outline")
    for _ in range(2):
        expect(me.text("Not found")).to_be_visible()
        me.reload()


def test_files_past_a_limit_are_refused_and_the_earlier_ones_stay(visit):
    me = visit("find").choose("Your scenes").add({"key.png": png("key")})
    many = [payload(f"{k}.png", png("duck")) for k in range(limits.SCENES.value)]
    me.page.locator("[class*=st-key-many-] input").set_input_files(many)
    expect(me.alert).to_contain_text("over the limit")
    expect(names(me)).to_have_text(["key.png"])


@pytest.mark.parametrize(
    ("page", "controls"), [("search", {"collection": "own"}), ("jigsaw", {"set": "own"})]
)
def test_a_link_to_ones_own_files_says_that_they_were_left_out(visit, page, controls):
    me = visit(f"{page}?{encode(Link(controls, version=1))}")
    expect(me.text("The sender's files were left out")).to_be_visible()
    expect(me.add({"key-1.png": png("key")}).text("were left out")).to_have_count(0)
    me.share()
    expect(me.page.locator(".card")).to_contain_text("uploaded together are not in it")
