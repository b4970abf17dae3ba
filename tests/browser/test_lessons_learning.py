"""Explore on the cyclic, partial, learning and jigsaw pages, and the Find page."""

import csv
import json
import re

import cv2
from playwright.sync_api import expect

from core.samples.clutter import hidden_in_clutter
from core.samples.scenes import triangle_and_rectangle
from tests.browser.visit import payload, png


def image(name, pixels):
    return payload(name, cv2.imencode(".png", pixels)[1].tobytes())


def test_a_cell_lights_its_turns_and_their_bars_show_the_margins(visit):
    me = visit("cyclic")
    me.player.press("ArrowLeft")
    expect(me.player.locator(".symbol.lit")).to_have_count(2)
    bars = me.player.locator(".shapes svg").first.locator(".symbol")
    heights = [float(bar.get_attribute("d").split("v")[1]) for bar in bars.all()]
    turns = [
        float(row[0].lstrip("'"))
        for row in list(csv.reader(me.download("Table CSV").splitlines()))[2:]
    ]
    assert sum(turns) == 360
    assert [round(360 * height / sum(heights)) for height in heights] == turns


def test_each_winner_drops_its_rivals_in_one_step(visit):
    me = visit("partial")
    film = me.page.locator(".player")
    expect(film).to_contain_text(re.compile("Matches left: [1-9]"))
    assert me.step() < 8
    film.press("ArrowLeft")
    expect(film).to_contain_text("inside it")


def test_the_graph_grows_is_searched_and_gives_two_models(visit):
    me = visit("learning")
    film, nodes = me.page.locator(".player"), me.page.locator("g[data-say]:visible")
    expect(film).to_contain_text("Found 2 models")
    me.button("Graph").click()
    expect(nodes).to_have_count(3)
    me.button("Search").click()
    named = re.search(r"starts at node (\d+)", film.locator(".caption").inner_text())[1]
    film.locator(f"g[data-say^='Node {named} ']").hover(force=True)
    expect(film.locator(".caption")).to_contain_text(f"Node {named} is")
    assert me.page.locator("polyline.lit").count() >= 2


def test_on_a_phone_the_caption_and_the_buttons_fit_together(visit):
    me = visit("jigsaw", viewport={"width": 390, "height": 844})
    me.button("Search").click()
    for part in (me.button("Forward one step"), me.page.locator(".player .caption")):
        expect(part).to_be_in_viewport(ratio=1)


def test_own_scenes_are_named_and_learned_and_a_bad_one_is_left_out(visit):
    images = triangle_and_rectangle(rotated=True).images
    files = [image(f"heap{k}.png", pixels) for k, pixels in enumerate(images)]
    me = visit("jigsaw")
    expect(me.text("2 of 2 pieces recovered")).to_be_visible()
    me.choose("Your scenes").page.locator("input[type=file]").set_input_files(
        [*files, payload("bad.png", b"x")]
    )
    expect(me.text("outlines of 3 scenes")).to_be_visible()
    expect(me.text("Scene 3 is heap2.png")).to_be_visible()
    expect(me.text("bad.png")).to_be_visible()
    assert json.loads(me.settle().download("Model 2 JSON"))["closed"]


def test_a_visitors_part_is_sought_in_each_of_their_scenes(visit):
    me = visit("find")
    expect(me.text("Found 1 copy")).to_be_visible()
    me.upload("a", "part.png", png("key"))
    expect(me.text("Not found")).to_be_visible()
    me.choose("Your scenes").page.locator("input[type=file]").last.set_input_files(
        [image("with.png", hidden_in_clutter("key", 1)), payload("none.png", png("heart"))]
    )
    cards = me.page.locator(".large figure")
    expect(cards.filter(has_text="with.png")).to_contain_text("Found 1 copy")
    expect(cards.filter(has_text="none.png")).to_contain_text("Not found")
    assert [row.split(",")[0] for row in me.settle().download("Copies CSV").splitlines()[1:]] == [
        "with.png"
    ]


def test_a_slider_whose_bounds_change_keeps_its_latest_value(visit):
    me, start = visit("cyclic"), "A starts at symbol"
    moves = [("Symbols", "Home"), ("Symbols", "End"), (start, "End"), (start, "ArrowLeft")]
    for label, key in [*moves, ("Symbols", "ArrowLeft"), (start, "Home"), ("Symbols", "Home")]:
        me.slide(label, key)
    expect(me.text("whose lap has 8")).to_be_visible()
    assert me.linked().controls["start"] == 1


def test_the_shape_card_follows_from_page_to_page(visit):
    me = visit("compare")
    for title in ("Find", "Search", "Compare"):
        me.go_to(title)
        expect(me.card("a").get_by_text("fish is in use")).to_be_visible()
