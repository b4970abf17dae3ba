import re

import pytest
from playwright.sync_api import expect

from webapp.parts.link import Link, encode


def test_example_2_flips(visit):
    me = visit("starts?" + encode(Link({"pair": "2y", "method": "attributed"})))
    expect(me.text("the distance is 3.333")).to_be_visible()
    expect(me.slide("Start of A", "ArrowRight").text("the distance is 0.667")).to_be_visible()


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_a_click_on_a_trial_brings_its_picture_and_match_into_view(visit, size):
    me = visit("experiment", viewport={"width": size[0], "height": size[1]})
    me.button("21").click()
    expect(me.player).to_contain_text("A: trial 21")
    for part in (".chosen", "figure:has(image)", "figure:has-text('Against')"):
        expect(me.page.locator(f".trials {part}")).to_be_in_viewport(ratio=0.9)
    for name in ("long-nose", "cutting"):
        expect(me.choose(name).player).to_contain_text(f"B: {name}")


def test_the_headline_and_the_chart_give_one_accuracy(visit):
    me = visit("experiment").choose("Conventional")
    for rule in ("stopping early", "trying every reference"):
        headline = me.text(re.compile(rf"Conventional is right in .*%\), {rule}"))
        percent = int(re.search(r"(\d+)%", headline.inner_text())[1])
        expect(me.settle().text(f"Accuracy, {rule}")).to_be_visible()
        line = "plot => plot.data.find(line => line.name === 'Conventional').y"
        assert me.page.locator(".js-plotly-plot").last.evaluate(line)[1] == percent
        me.text("Stop early, above").click()


def test_splitting_opens_on_a_cut(visit):
    me = visit("beyond").choose("Splitting")
    expect(me.player.locator(".sentence")).to_contain_text("in two, to match")
    expect(me.page.locator(".results .cut")).not_to_have_count(0)


@pytest.mark.parametrize("topic", ["Better costs", "Splitting", "Orientation"])
def test_each_extension_mends_a_case(visit, topic):
    me = visit("beyond").choose(topic)
    expect(me.text(re.compile("merging says .* ✗"))).to_be_visible()
    expect(me.text(re.compile("extension says .* ✓"))).to_be_visible()


def test_occlusion_and_reranking(visit):
    me = visit("beyond")
    expect(me.choose("Occlusion").text("Found, with")).to_be_visible()
    expect(me.choose("Your shape").text("Not found")).to_be_visible()
    expect(me.choose("Re-ranking").text("Re-ranked")).to_be_visible()
