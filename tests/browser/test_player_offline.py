"""The table player as a file of its own, as the static site and the Animation download hold it."""

import json

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import core
from core.matching.conventional import QUARTER_TURNS, Conventional
from core.matching.correspondence import correspondence
from core.samples import paper
from tests.polygons import random_polygon
from webapp.player import standalone
from webapp.views.playback import playback

FLAT_AND_TALL = "aaabcccd", "abbcdd"


@pytest.fixture
def play(browser):
    page, errors = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", errors.append)

    def open_player(result, cell=None, size=(1280, 720)):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.set_content(
            standalone("table", "", json.dumps(playback(result, ("A", "B"), cell=cell)))
        )
        expect(page.locator(".sentence")).not_to_be_empty()
        return page

    yield open_player
    page.close()
    assert not errors


def figure_7(method="merge"):
    return core.compare(*paper.figure_7().values(), method=method, starts="fixed")


def polygons(count, method):
    rng = np.random.default_rng(1)
    return core.compare(*(random_polygon(rng, count) for _ in "ab"), method=method)


def step(page):
    return int(page.locator(".player").get_attribute("data-step"))


def sentence(page):
    return page.locator(".sentence").inner_text()


def type_size(page, selector):
    script = "e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)"
    return page.locator(selector).first.evaluate(script)


def test_every_step_has_a_sentence_of_its_own(play):
    page, said = play(Conventional().align_strings("aab", "ad")), []
    page.locator(".player").press("Home")
    for _ in range(12 + 3 + 3):
        said.append(sentence(page))
        page.keyboard.press("PageDown")
    assert len(set(said)) == len(said)
    assert said[1] == "D(0,1) is 1. The only way there is to insert B1 (a), which adds 1 to D(0,0)."
    assert "keep A1 (a) as B1, which adds nothing to D(0,0)" in said[4]
    assert said[11].endswith("The table is full, and D(3,2) holds the distance.")
    assert said[12].startswith("D(3,2) took its value from D(2,2).")
    assert said[-1].endswith("A has become B, for 2 in all.")


@pytest.mark.parametrize(
    "result", [Conventional().align_strings(*FLAT_AND_TALL).along(7), figure_7("split")]
)
def test_each_edit_draws_the_outline_that_core_gives(play, result):
    def corners(points):
        moves = np.diff(points, axis=0)
        return points[[True, *(np.hypot(*moves.T) > 1e-3 * np.ptp(points))]] - points[0]

    page, pairs = play(result), correspondence(result, fit=False)
    for done in range(1, len(result.operations) + 1):
        page.locator(".player").press("ArrowRight")
        lines = (page.locator(f".morph .{part}") for part in ("made", "piece", "rest"))
        text = " ".join(line.get_attribute("points") for line in lines)
        drawn = corners(np.array([pair.split(",") for pair in text.split()], float))
        expected = corners(pairs.edited(done))
        np.testing.assert_allclose(
            drawn[-1] / np.ptp(drawn), expected[-1] / np.ptp(expected), atol=0.01
        )
        apart = np.hypot(*(drawn[:, None] / np.ptp(drawn) - expected / np.ptp(expected)).T)
        assert apart.min(axis=0).max() < 0.01
        expect(page.locator(".aligned .done")).to_have_count(done)
    expect(page.locator(".morph")).to_be_visible()


def test_a_cost_with_decimals_is_not_rounded_into_a_tie(play):
    method = Conventional(change=2.25 * np.array(QUARTER_TURNS))
    page = play(method.align_strings("aabbccdd", "abbcdd"), (2, 2))
    page.get_by_role("button", name="change").hover()
    expect(page.locator(".formula")).to_contain_text("0 + 2.25 = 2.25")
    expect(page.locator(".candidates .optimal")).to_have_count(2)


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
@pytest.mark.parametrize("method", ["merge", "conventional", "context"])
def test_the_values_of_a_large_table_can_be_read(play, method, size):
    page = play(polygons(20, method), size=size)
    if method == "context":
        page.get_by_role("button", name="Zoom in to the values").click()
    expect(page.locator(".values")).to_be_visible()
    assert type_size(page, ".values text") >= 10.5
    for key in ("Home", "End"):
        page.locator(".player").press(key)
        page.locator(".table").scroll_into_view_if_needed()
        expect(page.locator(".current")).to_be_in_viewport(ratio=0.8)


@pytest.mark.parametrize("cell", [(7, 8), (9, 11)])
def test_a_block_of_merges_is_whole_and_legible(play, cell):
    page = play(figure_7(), cell)
    expect(page.locator(".block")).to_be_in_viewport(ratio=1)
    block, words = (page.locator(part).bounding_box() for part in (".block", ".explanation"))
    assert block["x"] + block["width"] <= words["x"] + words["width"]
    assert block["y"] + block["height"] <= words["y"] + words["height"]
    assert type_size(page, ".block td") >= 10.5


def test_previous_from_the_first_path_is_the_last_of_all(play):
    result = Conventional().align_strings("a" * 16, "a" * 8)
    page = play(result)
    page.get_by_label("Previous optimal path").click()
    expect(page.locator(".ties")).to_have_text("Path 12,870 of 12,870")
    kinds = page.locator(".trace .link").evaluate_all("links => links.map(l => l.classList[1])")
    assert kinds == [op.kind for op in result.along(12_869).operations]
    page = play(Conventional(delete=0, insert=0).align_strings("a" * 60, "b" * 60))
    page.get_by_label("Previous optimal path").click()
    expect(page.locator(".ties")).to_have_text("Path 1 from the end, of over 10^34")


@pytest.mark.parametrize("clicked", [".candidates button", ".table svg", "select", "text=Fill"])
def test_the_keys_work_after_any_click(play, clicked):
    page = play(Conventional().align_strings(*FLAT_AND_TALL))
    page.get_by_label("Back one row").click()
    page.get_by_label("Back one row").click()
    if clicked == "select":
        page.get_by_label("Speed").hover()
        page.get_by_label("Speed").select_option("2")
    else:
        page.locator(clicked).first.click()
    before = step(page)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert step(page) == before + 3


@pytest.mark.parametrize("press", ["click", "Enter"])
def test_space_plays_on_after_first_step(play, press):
    page = play(Conventional().align_strings(*FLAT_AND_TALL))
    first = page.get_by_label("First step")
    first.click() if press == "click" else first.press(press)
    for key in ("ArrowDown", "ArrowRight", " "):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert step(page) >= 8


def test_a_split_is_named_and_its_cut_is_drawn(play):
    shapes = np.array([[0.0, 4], [8, 4], [8, 0], [0, 0]])
    bent = np.insert(shapes, 2, [8.4, 1], axis=0)
    page = play(core.compare(shapes, bent, method="split", starts="fixed"), (2, 3))
    assert "split A2 in two, to match B2–3" in sentence(page)
    expect(page.locator(".candidates .optimal")).to_contain_text("split")
    expect(page.locator(".cut:not([points=''])")).to_have_count(1)
    expect(page.locator(".merged:not([points=''])")).to_have_count(0)


def test_a_lit_side_has_a_colour_that_no_match_has(play):
    page = play(polygons(20, "attributed"), (5, 5))
    strokes = "symbols => symbols.map(symbol => getComputedStyle(symbol).stroke)"
    lit, others = (
        page.locator(f".symbol{s}").evaluate_all(strokes) for s in (".lit", ":not(.lit)")
    )
    assert len(set(lit)) == 1
    assert lit[0] not in others


@pytest.mark.parametrize("strings", [("", ""), ("", "ab"), ("ab", "")])
def test_empty_strings_play(play, strings):
    page = play(Conventional().align_strings(*strings))
    for key in ("Home", "ArrowRight", "End"):
        page.locator(".player").press(key)
    expect(page.locator(".status")).to_contain_text(f"Distance {len(''.join(strings))},")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_a_cell_s_explanation_or_in_the_edits(play, scheme):
    page = play(figure_7(), (7, 8))
    page.emulate_media(color_scheme=scheme)
    for key in ("Shift", "End"):
        page.locator(".player").press(key)
        found = Axe().run(page, context={"fromShadowDom": ["main div", ".part"]}).response
        assert found["passes"]
        assert [violation["id"] for violation in found["violations"]] == []


def test_pointing_at_a_cell_of_context_shows_both_symbols_bars(play):
    page = play(polygons(9, "context"), (20, 22))
    expect(page.locator(".features")).to_contain_text("A20 and B22")
    for side in "ab":
        expect(page.locator(f".features path.of-{side}").last).to_be_visible()
