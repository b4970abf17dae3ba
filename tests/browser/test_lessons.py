"""Explore on Home, conventional, picture and merging."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect


def test_home_shows_each_method_mend_the_one_before(visit):
    me = visit()
    expect(me.text("says factory ✗")).to_contain_text("Attributed")
    expect(me.text("right on 40 of 40")).to_contain_text("Merg")
    me.slide("Noise", "Home")
    expect(me.text("house or crown ✗")).to_contain_text("Conventional")
    expect(me.page.get_by_text("says house ✓")).to_have_count(2)


def test_the_letters_of_an_uploaded_shape_are_as_the_page_explains_them(visit):
    me = visit("conventional").choose("Your shapes")
    me.upload("a", "L.csv", b"1,0\n0,0\n0,3\n3,3\n3,2\n1,2")  # Its first side points left.
    expect(me.text("is the direction of the side on which the walk starts")).to_be_visible()
    assert me.download("Table CSV").splitlines()[2].startswith("a,")


def test_a_check_explains_a_wrong_answer_and_a_right_one(visit):
    me = visit("merging")
    for answer, feedback in [("at most three", "Any number may"), ("costs too much", "Right.")]:
        expect(me.text(feedback)).to_be_hidden()
        me.text(answer).click()
        expect(me.text(feedback)).to_be_visible()
    me.page.get_by_role("link", name="Practise this table").click()
    expect(me.page.get_by_role("radio", name="Merg")).to_be_checked()


def test_the_cosine_plot_is_linked_to_the_outline_and_splitting_steps(visit):
    me = visit("picture")
    me.page.locator("rect[data-key=p30]").hover(force=True)
    expect(me.text("Sample 30: k =")).to_be_visible()
    expect(me.page.locator("circle.lit")).to_have_count(1)
    me.page.locator(".player").press("Home")
    me.page.keyboard.press("ArrowRight")
    expect(me.text("from its side, against a tolerance")).to_be_visible()


@pytest.mark.parametrize(("lowered", "sides"), [(0, 11), (12, 8)])
def test_the_next_lesson_matches_the_string_that_the_picture_page_shows(visit, lowered, sides):
    me = visit("picture").slide("Most primitives", "ArrowLeft", lowered)
    expect(me.text(f"The polygon: {sides} sides")).to_be_visible()
    me.page.get_by_role("link", name="Next: Attributed").click()
    me.settle().choose("Your shapes")
    me.player.press("End")
    assert len(me.download("Table CSV").splitlines()) == sides + 2


def test_the_picture_page_is_true_of_a_polygon_file_and_of_a_circle(visit):
    me = visit("picture").upload("a", "L.csv", b"0,0\n0,3\n3,3\n3,2\n1,2\n1,0")
    expect(me.text("a list of 6 points")).to_be_visible()
    expect(me.page.locator("rect[data-key=p0]")).to_have_count(0)
    disc = cv2.circle(np.full((400, 400), 255, np.uint8), (200, 200), 160, 0, -1, cv2.LINE_AA)
    me.upload("a", "circle.png", cv2.imencode(".png", disc)[1].tobytes())
    expect(me.text("No corner. Point at")).to_be_visible()
    expect(me.text("The polygon: 16 sides")).to_be_visible()


def test_dragging_a_side_changes_the_merge(visit):
    me = visit("merging")
    total = me.page.locator(".sheet tr", has_text="merged")
    before = total.text_content()
    me.page.locator(".handle").nth(1).drag_to(me.page.locator(".sketch svg"))
    expect(total).not_to_have_text(before)
