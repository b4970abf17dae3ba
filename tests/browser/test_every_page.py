import pytest
from axe_playwright_python.sync_playwright import Axe

from webapp.course import LESSONS

PAGES = ["", *(lesson.id for lesson in LESSONS[1:])]
OURS = {"fromShadowDom": ["[data-testid=stMain] div", ".part"]}


@pytest.mark.parametrize("page", PAGES)
def test_the_example_shows_on_a_laptop_and_axe_finds_nothing_serious(visit, page):
    me = visit(page, color_scheme="dark" if len(page) % 2 else "light")
    box = me.page.locator(
        ".story, .stage, .answer, .hits, .panels:not(.thumbnail)"
    ).first.bounding_box()
    assert box["y"] + box["height"] <= 720
    found = Axe().run(me.page, context=OURS).response
    assert found["passes"]
    serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []


@pytest.mark.parametrize("page", PAGES)
def test_nothing_is_wider_than_a_phone(visit, page):
    me = visit(page, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    overflows = "parts => parts.filter(p => p.scrollWidth > p.clientWidth + 1).length"
    assert me.page.locator("[data-testid=stMain], .part").evaluate_all(overflows) == 0


def test_a_tap_explains_a_cell_and_reduced_motion_is_respected(visit):
    me = visit(
        "conventional",
        viewport={"width": 390, "height": 844},
        has_touch=True,
        reduced_motion="reduce",
    )
    me.page.touchscreen.tap(*me.point_at(2, 3, 9, 7))
    me.page.mouse.move(0, 0)
    assert "D(2,3) = 2" in me.explanation.inner_text()
    duration = "symbol => getComputedStyle(symbol).transitionDuration"
    assert me.player.locator(".symbol").first.evaluate(duration) == "0s"
