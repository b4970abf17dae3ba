"""The course as static files. Each page holds all that it needs, so it opens from any folder."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from core.figures.svg import escape, tag
from core.progress import Progress, unwatched
from webapp import player
from webapp.course import BY_ID, HOME, LESSONS, SECTIONS, Lesson
from webapp.stories import story_of
from webapp.stories.frame import Example, Story
from webapp.stories.home import DEMONSTRATION

_STYLE = Path(__file__).parent / "assets" / "site.css"
_PAGE_LINK = re.compile(rf'(?<=href=\\")({"|".join(BY_ID)})(?=\\")')
_IN_THE_APP = (
    "The app works on your own pictures, drawings and settings, which these files cannot. Install "
    "the package, run `shapestrings`, and choose **{title}**."
)


def pages(progress: Progress = unwatched) -> Iterator[tuple[str, str]]:
    """Each file's name and HTML."""
    for number, lesson in enumerate(LESSONS, 1):
        yield _file(lesson), _page(lesson)
        progress(number / len(LESSONS))


def _file(lesson: Lesson) -> str:
    return "index.html" if lesson is HOME else f"{lesson.id}.html"


def _link(lesson: Lesson, words: str = "", **attributes: str | None) -> str:
    return tag("a", words or escape(lesson.title), href=_file(lesson), **attributes)


def _page(lesson: Lesson) -> str:
    story = story_of(lesson.id) or Story([], explore=_IN_THE_APP.format(title=lesson.title))
    body = tag("header", tag("h1", escape(lesson.heading)), tag("p", escape(lesson.question)))
    if story.beats:
        body += _embedded("story", "story", story.content())
        body += tag("h2", "Explore", id="explore")
    if lesson is HOME:
        body += _contents(lesson, questions=True) + tag("h2", DEMONSTRATION)
    body += _examples(story) + _embedded("ending", "prose", json.dumps({"html": story.ending()}))
    onward = [_link(BY_ID["practice"], "Practise this table by hand →")] if story.practice else []
    for following in LESSONS[LESSONS.index(lesson) + 1 :][:1]:
        onward.append(_link(following, f"Next: {escape(following.title)} →"))
    body += tag("footer", *onward)
    menu = tag("details", tag("summary", "Lessons"), _contents(lesson, questions=False))
    body = tag("nav", _link(HOME, "shapestrings"), menu) + tag("main", body)
    css = _STYLE.read_text(encoding="utf-8")
    return player.document(f"{lesson.title} · shapestrings", body, css)


def _embedded(key: str, component: str, content: str) -> str:
    """A component whose links to other pages lead to their files."""
    return player.embedded(key, component, _PAGE_LINK.sub(lambda m: _file(BY_ID[m[1]]), content))


def _examples(story: Story) -> str:
    """The worked examples, and the choice among them. The style sheet shows the chosen one."""
    examples: dict[str, Example] = {label: make() for label, make in story.examples.items()}
    radios, shown = "", ""
    for number, (label, (component, content)) in enumerate(examples.items()):
        key, first = f"example-{number}", "" if number else " checked"
        radio = f'<input type="radio" name="example" aria-controls="{key}"{first}>'
        radios += tag("label", radio, escape(label))
        shown += tag(
            "style", f"main:has([aria-controls={key}]:checked) #{key} {{ display: block }}"
        )
        shown += _embedded(key, component, json.dumps(content, separators=(",", ":")))
    choice = tag("div", radios, class_="choice", role="radiogroup", aria_label="Example")
    return choice + tag("div", shown, class_="examples") if examples else ""


def _contents(current: Lesson, *, questions: bool) -> str:
    columns = ""
    for name, lessons in SECTIONS.items():
        links = (
            _link(
                lesson,
                tag("b", escape(lesson.title)) + questions * tag("span", escape(lesson.question)),
                aria_current="page" if lesson is current else None,
            )
            for lesson in lessons
        )
        columns += tag("section", tag("h3", escape(name)), *links) if name else ""
    return tag("div", columns, class_="contents")
