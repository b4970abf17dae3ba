import json
import re

import cv2
from playwright.sync_api import expect

from core.samples.scenes import triangle_and_rectangle
from tests.browser.visit import payload


def test_conflicts_are_dropped_one_by_one(visit):
    me = visit("cyclic")
    film = me.page.locator(".player").last
    expect(film).to_contain_text(re.compile("Matches left: [1-9]"))
    film.press("ArrowLeft")
    expect(film).to_contain_text("and is dropped")


def test_the_graph_grows_is_searched_and_gives_two_models(visit):
    me = visit("learning")
    film, nodes = me.page.locator(".player"), me.page.locator("circle[data-say]:visible")
    expect(film).to_contain_text("Found 2 models")
    me.button("Graph").click()
    expect(nodes).to_have_count(3)
    me.button("Search").click()
    expect(film).to_contain_text("A new walk starts")
    assert nodes.count() > 6
    nodes.first.hover(force=True)
    assert me.page.locator("polyline.lit").count() >= 2


def test_own_scenes_are_learned_and_a_bad_one_is_left_out(visit):
    images = triangle_and_rectangle(rotated=True).images
    files = [payload("scene.png", cv2.imencode(".png", image)[1].tobytes()) for image in images]
    me = visit("jigsaw")
    expect(me.text("2 of 2 pieces recovered")).to_be_visible()
    me.choose("Your scenes").page.locator("input[type=file]").set_input_files(
        [*files, payload("bad.png", b"x")]
    )
    expect(me.text("outlines of 3 scenes")).to_be_visible()
    expect(me.settle().alert).to_contain_text("bad.png")
    assert json.loads(me.download("Model 2 JSON"))["closed"]
