import re

import pytest
from playwright.sync_api import expect

from core.samples.exercises import exercise


def test_example_2_flips(visit):
    me = visit("starts")
    expect(me.text("the distance is 3.333")).to_be_visible()
    expect(me.slide("Start of A", "ArrowRight").text("the distance is 0.667")).to_be_visible()


def test_practice_explains_a_mistake_and_accepts_any_optimal_path(visit):
    task = exercise("conventional", 1)
    me = visit("practice")
    field = me.page.get_by_label("the boxed cell")
    for answer, words in [(99, "No move offers that"), (task.to_x.table[task.cell], "Right.")]:
        field.fill(str(answer))
        field.press("Enter")
        expect(me.text(words)).to_be_visible()
    me.choose("Trace a path").button("D(0,0)").click()
    expect(me.text("No move leads from there")).to_be_visible()
    for op in reversed(list(task.to_x.paths())[-1]):
        me.settle().button("D({},{})".format(*op.source)).click()
    expect(me.text("a whole optimal path")).to_be_visible()
    assert "Verdict" in me.download("Answer key")
    assert "Verdict" not in me.download("Worksheet")


def test_a_click_on_a_trial_opens_its_match(visit):
    me = visit("experiment")
    me.button("7").click()
    expect(me.player).to_contain_text("A: trial 7")


@pytest.mark.parametrize("topic", ["Better costs", "Splitting", "Orientation"])
def test_each_extension_mends_a_case(visit, topic):
    me = visit("beyond").choose(topic)
    expect(me.text(re.compile("merging says .* ✗"))).to_be_visible()
    expect(me.text(re.compile("extension says .* ✓"))).to_be_visible()


def test_occlusion_and_reranking(visit):
    me = visit("beyond")
    expect(me.choose("Occlusion").text("Found, with")).to_be_visible()
    expect(me.choose("Your shape").text("It is absent")).to_be_visible()
    expect(me.choose("Re-ranking").text("Re-ranked")).to_be_visible()
