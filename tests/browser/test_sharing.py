import json

import pytest
from playwright.sync_api import expect

from tests.browser.visit import png
from webapp.parts.link import Link, encode


def test_a_link_restores_the_controls_and_the_step(visit):
    me = visit("merging").choose("Rough and rougher").slide("K, the", "ArrowLeft", 2)
    me.player.press("Home")
    for key in ["ArrowDown"] * 3 + ["ArrowRight"] * 4:
        me.player.press(key)
    you = visit(me.share())
    assert you.step() == me.step() == 40
    expect(you.explanation).to_have_text(me.explanation.inner_text(), use_inner_text=True)
    expect(you.page.get_by_role("slider", name="K, the")).to_have_value("0.4")


def test_only_the_button_puts_an_outline_in_a_link_and_the_result_is_the_same(visit):
    me = (
        visit("compare")
        .upload("a", "secret.png", png("hand", 1))
        .upload("b", "b.png", png("hand", 2))
    )
    assert "?" not in me.page.url
    you = visit(me.share())
    expect(me.page.locator(".card")).to_contain_text("outline of your shape, never the picture")
    mine, yours = (json.loads(one.download("Result JSON")) for one in (me, you))
    assert (yours["distance"], yours["operations"]) == (mine["distance"], mine["operations"])
    assert (
        you.page.locator("figcaption", has_text="similarity").all_inner_texts()
        == me.page.locator("figcaption", has_text="similarity").all_inner_texts()
    )
    expect(you.page.get_by_text("secret")).to_have_count(0)


@pytest.mark.parametrize("ending", [".", ")"])
def test_a_link_opens_with_punctuation_after_it(visit, ending):
    me = visit(f"attributed?{encode(Link({'k': 0.2}))}&at=table.3.0{ending}")
    expect(me.page.get_by_role("slider", name="K, the")).to_have_value("0.2")
    expect(me.player).to_have_attribute("data-step", "3")
    expect(me.alert).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (encode(Link({"k": 0.2}))[:-5], "link is damaged"),
        ("v=9&s=x", "later release"),
        (encode(Link({"k": 7.0})), "value for “K"),
        (encode(Link(shapes={"a": "unicorn"})), "no sample"),
    ],
)
def test_a_damaged_link_says_so_and_the_page_works(visit, query, words):
    me = visit(f"attributed?{query}")
    expect(me.alert).to_contain_text(words)
    expect(me.player).to_contain_text("Distance 1.333")
