import csv
import io
import zipfile

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import core
from core.matching.methods import TITLES, matcher
from core.recognition.calibration import standing
from core.samples import gallery
from tests.browser.visit import PHONE, payload, png
from webapp.cli import main

FILES = {
    **{f"{kind}-{k}.png": png(kind, k) for kind in ("fish", "key", "star") for k in range(1, 5)},
    "key-9.png": png("fish", 5),
}


def searching(visit, files=FILES, **options):
    me = visit("search", **options).choose("Yours")
    me.add(files)
    expect(me.page.locator(".map [data-pick]")).to_have_count(len(files))
    return me.settle()


def morphed(within, key):
    within.get_by_role("slider", name="Morph").first.press(key)
    return np.array(within.locator(".morph polygon").first.get_attribute("points").split(), float)


def test_compare_opens_with_the_calibrated_answer_and_offers_every_method(visit):
    a, b = png("key"), png("heart")
    me = visit("compare").upload("a", "key.png", a).upload("b", "heart.png", b)
    stands = standing(matcher(), core.compare(a, b).similarity)
    expect(me.page.locator(".answer h2")).to_have_text("Not alike")
    expect(me.page.locator(".answer .sentence")).to_have_text(stands.sentence)
    expect(me.page.locator(".answer .band2")).to_have_count(2)
    expect(me.page.locator(".scale").last.locator(".track")).to_have_count(len(TITLES))
    me.slide("K, the cost", "ArrowLeft").choose("Split")
    expect(me.page.locator(".scale .off")).to_have_count(3)
    expect(me.page.locator(".answer .sentence")).to_have_text(stands.sentence)


def test_the_morph_moves_from_one_outline_to_the_other_without_the_server(visit):
    me = visit("compare")
    me.sent.clear()
    start, step, end = (morphed(me.page, key) for key in ("Home", "ArrowRight", "End"))
    target = np.array(me.page.locator(".morph polygon").get_attribute("data-to").split(), float)
    assert end == pytest.approx(target)
    assert step == pytest.approx(start + (end - start) / 100)
    assert np.abs(end - start).max() > 3
    assert not me.sent


def test_a_hit_opens_its_match(visit):
    me = visit("search")
    hit = me.page.locator(".hits button").nth(1)
    file = hit.locator("span span").last.inner_text()
    hit.click()
    dialog = me.page.get_by_role("dialog")
    expect(dialog.locator(".side-b")).to_have_text(file)
    assert np.abs(morphed(dialog, "End") - morphed(dialog, "Home")).max() > 3
    expect(dialog.locator(".player")).to_contain_text(f"B: {file}")


def test_a_mistake_opens_both_its_matches_and_can_be_left_out_and_put_back(visit):
    me = searching(visit)
    accuracy = f"accuracy: {core.evaluate(FILES).accuracy:.1%}. Of 13 shapes scored"
    expect(me.text(accuracy)).to_be_visible()
    expect(me.page.locator(".confusions")).to_contain_text("4 of 5")
    me.page.locator(".mistakes button", has_text="key-9.png").click()
    dialog = me.page.get_by_role("dialog")
    expect(dialog).to_contain_text("key-9.png was taken for fish")
    expect(dialog.locator(".side-b")).to_contain_text("fish-")
    me.choose("Its own label", dialog)
    expect(dialog.locator(".side-b")).to_contain_text("key-")
    expect(dialog.locator(".answer h2")).to_have_text("Not alike")
    dialog.get_by_role("button", name="Leave out").click()
    expect(me.text("accuracy: 100.0%. Of 12 shapes scored")).to_be_visible()
    rows = list(csv.DictReader(me.settle().download("Shapes CSV").lstrip("\ufeff").splitlines()))
    assert [row["file"] for row in rows] == sorted(FILES.keys() - {"key-9.png"})
    me.reload().page.locator(".left-out button").click()
    expect(me.text(accuracy)).to_be_visible()


def test_a_phone_reads_an_unlabelled_study_and_opens_a_shape_on_the_map(visit):
    names = gallery.NAMES[:9]
    me = searching(visit, {f"IMG_{k}.png": png(name) for k, name in enumerate(names)}, **PHONE)
    expect(me.text("all have the same label: 0 of 9 scored")).to_be_visible()
    for part in (".outlines", ".map svg", ".tree svg"):
        box = me.page.locator(part).bounding_box()
        assert box["width"] > 250 and box["x"] + box["width"] <= 390
    me.page.locator(".map").get_by_role("button", name="IMG_3.png").tap()
    expect(me.page.get_by_role("dialog").locator(".side-a")).to_have_text("IMG_3.png")


def test_the_study_file_opens_matches_offline_and_keeps_names_as_text(visit, tmp_path):
    (folder := tmp_path / "shapes").mkdir()
    odd = "&lt;b&gt;'x-1.png"
    for name, data in {**FILES, odd: png("tree"), "notes.png": b"?"}.items():
        (folder / name).write_bytes(data)
    main(["evaluate", str(folder), "--plot", str(tmp_path / "study.html")])
    page = visit(None).page
    page.goto((tmp_path / "study.html").as_uri())
    expect(page.locator(".skipped")).to_contain_text("notes.png")
    page.locator(".mistakes button", has_text="key-9.png").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".answer")).to_have_count(2)
    assert np.abs(morphed(dialog, "End") - morphed(dialog, "Home")).max() > 3
    dialog.get_by_role("button", name="Close").click()
    page.locator(".tree").get_by_role("button", name=odd).press("Enter")
    expect(dialog.locator(".side-a")).to_have_text(odd)


def test_the_pages_downloads_are_named_and_work_offline(visit, tmp_path):
    for page, label, name in [
        ("compare", "Answer and morph HTML", "fish_fish-bent_context_answer.html"),
        ("search", "Whole study HTML", "96-shapes_context_study.html"),
    ]:
        me = visit(page)
        me.page.get_by_test_id("stPopoverButton").last.click()
        with me.page.expect_download() as event:
            me.page.get_by_role("button", name=label).click()
        assert event.value.suggested_filename == name
        event.value.save_as(tmp_path / name)
        me.page.goto((tmp_path / name).as_uri())
        if page == "search":
            me.page.locator(".map [data-pick]").first.click()
        assert np.abs(morphed(me.page, "End") - morphed(me.page, "Home")).max() > 1


def test_links_of_the_first_release_open_with_their_settings(visit):
    me = visit(
        "compare?v=1&s=eJwdjEEKwzAMBP-y57QEein-jewIEuJYQd4cSvDfq_a2swxzo1ijW-1INw7lagsShPQtX9QFEzrF2X9"
        "vrYHH5m4eaC1oR5qfrwlFTqT3CHuVU_81CWfXT0g5VhE-sjZijC_rByU4"
    )
    a, b = gallery.picture("key"), gallery.picture("cat", 2)
    options = {"starts": "all", "mirror": True, "delete": 0.3, "insert": 0.3, "max_primitives": 8}
    expected = core.compare(a, b, method="attributed", **options)
    expect(me.player).to_contain_text(f"similarity {expected.similarity:.3f}")
    you = visit(
        "search?v=1&s=eJwdjMsNwCAMxXZ5Z1iAbfhEBQGhCuGE2L2oN8uyvBEHq4w24fbl1ihqGQyHsEpTWxgGnTSPdF0neeg"
        "KIfFc4VQWHYOZ_Uv_wd8orVhtIFac8wFefyEn"
    )
    expect(you.page.get_by_role("radio", name="Merge")).to_be_checked()
    expect(you.page.get_by_label("Re-rank by neighbourhoods")).to_be_checked()
    expect(you.page.locator(".summary").first).to_contain_text("duck, bent")
    for visitor in (me, you):
        expect(visitor.alert).to_have_count(0)


def test_a_zip_skips_its_bad_file_and_its_labels_stay_text(visit):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, label in [("fish", "=<b>fisch"), ("key", "schlüssel")]:
            for variant in (1, 2, 3):
                archive.writestr(f"all/{label}/{variant}.png", png(name, variant))
        archive.writestr("all/schlüssel/bad.png", b"x")
    me = visit("search")
    expect(me.text("1. fish")).to_be_visible()
    me.choose("Yours").page.locator("input[type=file]").last.set_input_files(
        payload("c.zip", file.getvalue())
    )
    expect(me.text("1. =<b>fisch")).to_be_visible()
    expect(me.text("Leave-one-out accuracy: 100.0%")).to_be_visible()
    expect(me.text("bad.png")).to_be_visible()
    expect(me.page.locator(".tree text", has_text="=<b>fisch")).to_have_count(3)
    assert me.download("Ranking CSV").splitlines()[1].split(",")[1] == "'=<b>fisch"


def test_correcting_an_outline_mends_its_mistake(visit):
    both = cv2.imencode(".png", np.hstack([gallery.picture("star"), gallery.picture("fish")]))[1]
    me = searching(visit, {**FILES, "key-9.png": png("key", 5), "star-9.png": both.tobytes()})
    me.page.locator(".mistakes button", has_text="star-9.png").click()
    me.page.get_by_role("button", name="Correct the outline").click()
    dialog = me.page.get_by_role("dialog", name="Correct the outline")
    dialog.get_by_role("button", name="Use object 1").first.click()
    me.settle().press("Use this outline", dialog)
    expect(me.text("accuracy: 100.0%. Of 14 shapes scored")).to_be_visible()
