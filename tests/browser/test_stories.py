"""Every story of the course, in the app and in the static site with no network."""

import re
from importlib.util import find_spec

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from webapp import static
from webapp.course import LESSONS
from webapp.stories import story_of

TOLD = [lesson.id for lesson in LESSONS if find_spec(f"webapp.stories.{lesson.id}")]
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
KEYS = ["PageDown", "ArrowRight", "Space"]
OUT_OF_PLACE = """story => {
  const within = (box, {left, top, right, bottom}) =>
    Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) <= 2;
  const outside = (selector, bounds) => [...story.querySelectorAll(selector)]
    .filter(part => part.textContent && !within(part.getBoundingClientRect(), bounds))
    .map(part => part.textContent);
  const scene = story.querySelector(".scene").getBoundingClientRect();
  return [
    ...outside(".telling, .under > *, .next", new DOMRect(0, 0, innerWidth, innerHeight)),
    ...outside(".scene text", new DOMRect(scene.x, scene.y - 4, scene.width, scene.height + 8)),
    ...(scene.height > 250 && story.querySelector(".scene g") ? [] : ["no picture"]),
  ];
}"""


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, html in static.pages():
        (folder / name).write_text(html, encoding="utf-8")
    return folder


@pytest.fixture
def offline(visit, folder):
    def open_file(page, **options):
        me = visit(None, site=folder.as_uri(), offline=True, **options)
        me.page.goto((folder / f"{'index' if page == 'home' else page}.html").as_uri())
        return me

    return open_file


def step_through(me):
    """By keys alone, with a sentence, a picture and Next on the screen at every beat."""
    story = me.page.locator(".story")
    expect(story).to_have_attribute("data-beat", "0")
    count, sent = story.locator(".progress span").count(), len(me.sent)
    for beat in range(count):
        assert story.get_attribute("data-beat") == str(beat)
        assert story.evaluate(OUT_OF_PLACE) == [], f"beat {beat + 1}"
        me.page.keyboard.press(KEYS[beat % 3] if beat + 1 < count else "PageUp")
    assert story.get_attribute("data-beat") == str(count - 2)
    assert not [frame for frame in me.sent[sent:] if len(frame) > 20]  # Only heartbeats.


def serious_faults(me):
    found = Axe().run(me.page).response
    assert found["passes"]
    serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in serious]


@pytest.mark.parametrize("page", TOLD)
def test_a_story_steps_by_keyboard_in_the_app(visit, page):
    if not story_of(page).beats:
        pytest.skip("This page has examples but no beats.")
    me = visit("" if page == "home" else page, reduced_motion="reduce")
    step_through(me)
    me.page.keyboard.press("Home")
    me.page.set_viewport_size(PHONE["viewport"])
    me.page.wait_for_timeout(400)
    step_through(me)


@pytest.mark.parametrize("page", [lesson.id for lesson in LESSONS])
@pytest.mark.parametrize(
    ("screen", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["pc", "phone"]
)
def test_a_static_page_works_offline(offline, folder, page, screen, scheme):
    me = offline(page, reduced_motion="reduce", color_scheme=scheme, **screen)
    expect(me.page.locator("#ending .prose")).to_be_attached()
    if me.page.locator("#story").count():
        step_through(me)
    for number, choice in enumerate(me.page.locator(".choice input").all()):
        choice.check()
        expect(me.page.locator(f"#example-{number} .part > *").last).to_be_visible()
    for link in me.page.locator("a").evaluate_all(
        "links => links.map(a => a.getAttribute('href'))"
    ):
        assert (folder / link).is_file()
    assert me.page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
    assert serious_faults(me) == []


def test_a_prediction_is_judged_only_if_it_was_made(offline):
    me = offline("conventional")
    caption = me.page.locator(".telling")
    for act, opening in [
        (me.button("flat").click, "Not quite. The square"),
        (me.page.locator("[data-answer=square]").click, "Right. The square"),
        (me.button("Next").click, "The square"),
    ]:
        act()
        expect(caption).to_have_text(re.compile(f"^{opening}"))
        me.button("Back").click()
    me.page.keyboard.press("Space")  # Next, though Back was clicked last.
    expect(caption).to_contain_text("The square")


def test_taps_and_swipes_step_on_a_phone(offline):
    me = offline("merging", **PHONE)
    story, touch = me.page.locator(".story"), me.context.new_cdp_session(me.page)

    def swipe(*xs):
        for kind, x in zip(("touchStart", "touchMove", "touchMove"), xs, strict=True):
            points = [{"x": x, "y": 450}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for act, beat in [
        (lambda: me.page.touchscreen.tap(300, 450), 1),
        (lambda: me.page.touchscreen.tap(30, 450), 0),
        (lambda: swipe(300, 200, 100), 1),
        (lambda: swipe(300, 200, 100), 2),
        (lambda: swipe(100, 200, 300), 1),
    ]:
        act()
        expect(story).to_have_attribute("data-beat", str(beat))


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_things_glide_unless_motion_is_reduced(offline, motion, glides):
    me = offline("conventional", reduced_motion=motion)
    square = me.page.locator(".scene polygon").first.element_handle()
    square.evaluate(
        """square => {
          window.forms = new Set();
          new MutationObserver(() => forms.add(square.getAttribute("points")))
            .observe(square, { attributes: true });
        }"""
    )
    me.page.keyboard.press("PageDown")
    expect(me.page.locator(".scene text", has_text="flat")).to_have_count(0)
    expect(me.page.locator(".scene g > g > rect")).to_have_count(8)
    assert (me.page.evaluate("forms.size") > 1) == glides


def test_a_slider_moves_through_a_beat_and_the_clicker_still_steps(offline):
    me = offline("attributed", reduced_motion="reduce")
    me.page.locator(".progress span").nth(2).click()
    me.page.get_by_role("slider", name="Swing the side").fill("9")
    expect(me.page.locator(".scene")).to_contain_text("90° ÷ 180° = 0.50")
    me.page.keyboard.press("PageDown")
    expect(me.page.locator(".story")).to_have_attribute("data-beat", "3")


def test_full_screen_steps_and_the_end_leads_to_explore_and_its_keys(visit):
    me = visit("merging", reduced_motion="reduce")
    story = me.page.locator(".story")
    me.page.keyboard.press("f")
    expect(me.page.locator(".story:fullscreen")).to_be_visible()
    me.page.keyboard.press("End")
    last = story.get_attribute("data-beat")
    assert int(last) > 5
    me.page.keyboard.press("PageDown")
    expect(me.player).to_be_in_viewport(ratio=0.7)
    me.player.press("Home")
    me.page.keyboard.press("ArrowRight")
    assert (me.step(), story.get_attribute("data-beat")) == (1, last)


def test_a_link_opens_on_the_beat(visit):
    me = visit("attributed")
    for _ in range(4):
        me.page.keyboard.press("PageDown")
    story = visit(me.share()).page.locator(".story")
    expect(story).to_have_attribute("data-beat", "4")
    expect(story).to_be_in_viewport(ratio=0.95)


# Made with the Share button before lessons had stories, with what the player then said.
EARLIER = {
    "conventional?v=1&s=eJyrVkrOzyspys8pVrKqVipIzCxSslKqrFLSUUpPLFCyMtQz1VEqKS3KAzENanWUijMSC1JBam"
    "trAT1kEuI&at=table.17.0": r"D\(2, ?3\) = 2\.5",
    "attributed?v=1&s=eJyrVkrOzyspys8pVrKqVipIzCxSslIyrlTSUcpWsjLQM63VUSrOSCxIBUnX1gIAYEAOyw"
    "&at=table.24.0": r"D\(3, ?3\) = 1\.5",
    "merging?v=1&s=eJwVzEsKgCAUBdC93PErtBLTrYiDiD5SqFiOxL1nszM6BWvwbwr3A10QF5egsbsjp62TIFzQrJ8IKXto"
    "YwQjrpglw-cm8WtQTVI0TWMTZ9ZWwnMucfvPWj-yEBxe&at=table.40.0": r"D\(3, ?4\) = 0\.74",
    "merging?v=1&s=eJwtzEEOgyAQBdC7_PXUQJVYuQphgY0NRAMGNC4Id-_YdPdWr-Kd4pHTVqArdhcyNNIVQVihRacI-YzQ"
    "xihBchKWjHyx1K3nxBoVa-hZUljbCMW7ffl1jq9PKJ6z-c_HvMQDrX0BI3giag"
    "&at=table.30.0": r"D\(2, ?8\) = 7\.3",
    "picture?v=1&s=eJxVzDsKwCAQRdG9vFpEyYcwuxlkgoFBRSWNuPeEdLnVqe5AyKnXrA00UIVDBC12c79Wg55VKqcgIG-d"
    "QeDy6jBQuUVBzvp9GrTIRb4Xg3BeLWLOB92QHYU&at=splitting.3": r"lies 2\.4 from its side",
}


@pytest.mark.parametrize("link", EARLIER, ids=lambda link: link.split("?")[0])
@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["pc", "phone"])
def test_an_earlier_link_opens_on_its_example_and_step_in_view(visit, link, screen):
    me = visit(link, **screen)
    player = me.page.locator(".player").first
    expect(player).to_contain_text(re.compile(EARLIER[link]))
    expect(player).to_be_in_viewport(ratio=0.95 if screen is LAPTOP else 0.6)
    assert me.step() == int(link.split("&at=")[1].split(".")[1])


def test_an_earlier_link_with_no_step_opens_on_its_example(visit):
    me = visit("?v=1&s=eJyrVkrOzyspys8pVrKqVsrLzyxOVbIy0TOo1VEqzkgsSAUJ19YCAAPzDTc")
    expect(me.page.get_by_role("slider", name="Noise")).to_have_value("4")
    expect(me.text("Input: a house")).to_be_in_viewport()
    expect(me.page.get_by_text("Known: ")).to_have_text(["Known: house", "Known: factory"])


CYCLIC = (
    "cyclic?v=1&s=eJwdjFEKgCAQBe_yviUUImJvs8VCgaas-1GId8_6m2FgGvZ8meZYQQ2FTwVBbk4lChzqk7a_BT_EWA00D"
    "zqymtQhYXFQNgGtk-9f4SLfq_cXfVAd_A&at=table.240.0_conflicts."
)
LEARNING = (
    "learning?v=1&s=eJyrVkrOzyspys8pVrKqVipOTs1LBbKUjJV0lIrySxJLUlOUrNISc4pTa3WUijMSC0Cy1bW1ABPuEyc"
    "&at=learning."
)
JIGSAW = "jigsaw?v=1&s=eJyrVkrOzyspys8pVrKqVipOLVGyUjJU0lHKL0stykksULIy0D"


@pytest.mark.parametrize(
    ("link", "words", "changed"),
    [
        (f"{CYCLIC}195", "Distance", False),
        (f"{CYCLIC}0", "gave a candidate", False),
        (f"{LEARNING}63", "Found 2 models", False),
        (f"{LEARNING}11", "A walk starts at", False),
        (f"{LEARNING}30", "A walk starts at", True),
        (f"{JIGSAW}My1QFKpKYoWRnWAlkZiQWpIMW1tQBLXxMs&at=jigsaw.68", "Model 1 settles", False),
        (f"{JIGSAW}PWAYqnpihZGdYCWRmJBakgtbW1ADskEvg&at=jigsaw.108", "Found 2 models", True),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_an_earlier_link_opens_on_the_same_moment_of_a_film_or_says_why_not(
    visit, link, words, changed
):
    me = visit(link)
    expect(me.page.locator(".player", has_text=words)).to_be_in_viewport(ratio=0.9)
    notice = me.page.get_by_text("has changed since the link was made")
    expect(notice).to_be_in_viewport() if changed else expect(notice).to_have_count(0)
    if link.startswith("cyclic"):
        expect(me.page.get_by_role("slider", name="Long enough")).to_have_value("16")
