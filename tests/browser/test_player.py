import csv
import json
import re

import pytest
from playwright.sync_api import expect

from core.matching.conventional import Conventional
from webapp.parts.link import Link, encode


@pytest.mark.parametrize(
    ("page", "size", "cell", "words"),
    [
        ("conventional", (9, 7), (3, 2), ["D(3,2) = 1", "D(2,1) + R(b→b) = 1 + 0 = 1"]),
        ("attributed", (5, 5), (1, 1), ["D(1,1) = 0.333", "H(0°, 0°)/180 + 4.00·|0.250 − 0.167|"]),
        ("merging", (5, 7), (2, 4), ["D(2,4) = 0.000", "merge A2→B2–4"]),
        ("starts", (8, 8), (0, 2), ["D(0,2) = ", "insert B2"]),
        ("cyclic", (11, 21), (0, 5), ["D(0,5) = 0", "A path starts here"]),
    ],
)
def test_play_step_and_point_without_the_server(visit, page, size, cell, words):
    me = visit(page)
    sent = len(me.sent)
    me.button("Play").click()
    expect(me.player.locator(".status")).to_have_text("Filling the table")
    expect(me.player).not_to_have_attribute("data-step", "0")
    me.button("Pause").click()
    me.button("First step").click()
    me.button("Forward one row").click()
    me.page.keyboard.press("ArrowRight")
    expect(me.explanation).to_contain_text("D(1,1) =")
    me.page.keyboard.press("ArrowLeft")
    assert me.step() == size[1]
    me.page.keyboard.press("End")
    expect(me.player.locator(".sentence")).to_contain_text("A has become")
    me.point_at(*cell, *size)
    for phrase in words:
        expect(me.explanation).to_contain_text(phrase)
    assert len(me.sent) == sent


def test_a_merge_lights_its_sides_and_shows_its_block(visit):
    me = visit("merging")
    me.point_at(2, 4, 5, 7)
    expect(me.player.locator(".symbol.lit")).to_have_count(4)
    expect(me.player.locator(".merged").last).to_have_attribute("points", re.compile(r"\d"))
    expect(me.player.locator(".block td")).to_have_count(8)


def test_a_large_block_comes_on_a_click(visit):
    me = visit("compare?" + encode(Link(shapes={"a": "tree"})))
    expect(me.player).to_contain_text("A: tree")
    button = me.settle().page.get_by_role("button", name=re.compile("Show all"))
    count = int(button.inner_text().split()[2])
    button.click()
    expect(me.player.locator(".block td")).to_have_count(count)
    expect(me.player.locator(".block .optimal")).to_be_in_viewport()


def test_tied_paths_can_be_walked(visit):
    me = visit("conventional?" + encode(Link({"pair": "yz"})))
    paths = set()
    for number in range(1, 13):
        expect(me.player.locator(".ties")).to_have_text(f"Path {number} of 12")
        paths.add(me.player.locator(".trace").inner_html())
        me.button("Next optimal path").click()
    assert len(paths) == 12


def test_a_heat_map_can_be_pointed_at(visit):
    me = visit("compare").choose("Context")
    expect(me.player.locator(".values")).to_have_count(0)
    me.point_at(20, 22, 65, 65)
    expect(me.explanation).to_contain_text("D(20,22) =")
    expect(me.player.locator(".symbol.lit")).not_to_have_count(0)


def test_full_screen_by_keyboard(visit):
    me = visit("conventional")
    me.player.press("f")
    expect(me.page.locator(".player:fullscreen")).to_have_count(1)


def test_a_mistyped_string_is_named_and_the_page_goes_on(visit):
    me = visit("conventional").choose("Your strings")
    field = me.page.get_by_label("String A")
    field.fill("abxd")
    field.press("Enter")
    expect(me.alert).to_contain_text("Symbol 3 is 'x'")
    field.fill("ABB cdd")
    field.press("Enter")
    expect(me.player).to_contain_text("Distance 0,")
    field.fill("")
    field.press("Enter")
    expect(me.player).to_contain_text("Distance 6,")


def test_exports_and_the_animation_offline(visit, tmp_path):
    me = visit("conventional")
    assert me.download("Table CSV").splitlines()[-1] == "d,8.0,7.0,6.0,5.0,4.0,3.0,2.0"
    assert r"3 & \textbf{2} \\" in me.download("Table LaTeX")
    assert me.download("Figure SVG").startswith("<svg")
    (tmp_path / "player.html").write_text(me.download("Animation HTML"), encoding="utf-8")
    me.context.set_offline(True)
    me.page.goto((tmp_path / "player.html").as_uri())
    me.player.press("Home")
    me.player.press("ArrowDown")
    expect(me.explanation).to_contain_text("D(1,0) = 1")


def test_downloads_follow_the_path_shown_and_have_their_own_media_types(visit):
    result = Conventional().align_strings("aaabcccd", "abbcdd").along(11)
    me = visit("conventional?" + encode(Link({"pair": "yz"})))
    me.page.evaluate("""() => {
        const address = URL.createObjectURL;
        window.types = [];
        URL.createObjectURL = (blob) => types.push(blob.type) && address(blob);
    }""")
    me.button("Previous optimal path").click()
    rows = list(csv.reader(me.download("Operations CSV").splitlines()))[1:]
    assert [row[:3] for row in rows] == [
        [op.kind, str(op.target[0]) * len(op.a), str(op.target[1]) * len(op.b)]
        for op in result.operations
    ]
    assert me.download("Figure SVG").count('class="number"') == 8 + 6
    assert json.loads(me.download("Result JSON"))["path"] == 12
    page = me.download("Animation HTML")
    types = ["text/csv", "image/svg+xml", "application/json", "text/html"]
    assert me.page.evaluate("types") == types
    me.page.goto("about:blank")
    me.page.set_content(page)
    expect(me.player.locator(".ties")).to_have_text("Path 12 of 12")


def test_a_link_opens_on_the_cell_that_was_clicked_and_in_view(visit):
    me = visit("merging")
    me.page.mouse.click(*me.point_at(2, 4, 5, 7))
    you = visit(me.share())
    expect(you.explanation).to_contain_text("D(2,4) = ")
    expect(you.player.locator(".current")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("at", "words"),
    [("23.0", "D(3,2) is 2."), ("64.11", "D(7,5) took its value"), ("70.0", "leads back to")],
)
def test_the_steps_of_first_links_keep_their_meaning(visit, at, words):
    me = visit(f"conventional?{encode(Link({'pair': 'yz'}))}&at=table.{at}")
    expect(me.player.locator(".sentence")).to_contain_text(words)
    expect(me.player.locator(".ties")).to_have_text(f"Path {int(at[3:]) + 1} of 12")
