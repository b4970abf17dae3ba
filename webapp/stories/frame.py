"""What a story is. All its words are Markdown, as ``views/prose.py`` reads it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, cast

from core import Alignment
from webapp.views import prose
from webapp.views.film import Film
from webapp.views.playback import playback

WIDTH, HEIGHT = 480, 360
"""The size of a panel."""

Panel = dict[str, str]
"""SVG elements by key, from the back to the front. One that keeps its key in the next picture
glides to its new place, form and colour, even into the other panel. The rest fade."""
Picture = Panel | tuple[Panel, Panel]
"""One panel, or two: side by side on a wide screen, and one above the other on a phone."""


@dataclass(frozen=True)
class Beat:
    """A caption of about 35 words at most, over a picture."""

    caption: str
    picture: Picture | Sequence[Picture]
    """A list plays once and rests on its last picture, which is all that reduced motion shows."""
    _: KW_ONLY
    seconds: float = 3
    """How long a list takes."""
    dial: str = ""
    """The label of a slider that moves through the list by hand."""
    rest: int = -1
    """The picture at which the list stops playing, where the slider can go on beyond it."""
    formula: str = ""
    """A line under the picture. On a phone it breaks only between one ``$…$`` and the next."""
    answers: Sequence[str] = ()
    """A prediction's answers, the right one first. They are shown sorted, and the next beat gives
    the answer. An element of the picture with ``data-answer`` set to one can be tapped as well."""


class Check(NamedTuple):
    """The question that ends a lesson. Each answer is (text, feedback)."""

    question: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]


class Example(NamedTuple):
    """A browser component and what it is to show."""

    component: str
    content: Mapping[str, Any]

    @classmethod
    def table(cls, result: Alignment, names: tuple[str, str]) -> "Example":
        """The table player on an alignment."""
        return cls("table", playback(result, names))

    @classmethod
    def film(cls, film: Film) -> "Example":
        """Linked or animated panels."""
        return cls("film", vars(film))

    @classmethod
    def page(cls, html: str) -> "Example":
        """HTML of our own."""
        return cls("prose", {"html": html})


@dataclass(frozen=True)
class Story:
    """A lesson: beats, then Explore, the check, the paper and a link to practice."""

    beats: Sequence[Beat]
    _: KW_ONLY
    explore: str = ""
    """Prose under Explore's player. It must hold whatever the player shows, in app and site."""
    examples: Mapping[str, Callable[[], Example]] = field(default_factory=dict)
    """By label, what Explore offers on the static site. The app has the lesson's page instead."""
    check: Check | None = None
    paper: str = ""
    """The folded "Reading with the paper"."""
    practice: str = ""
    """The method whose exercises follow this lesson."""

    def content(self) -> str:
        """The JSON that ``player/story.js`` plays. Each distinct element is sent once."""
        things: dict[tuple[str, str], int] = {}

        def numbered(picture: Picture) -> list[list[int]]:
            panels = [picture] if isinstance(picture, dict) else picture
            return [[things.setdefault(thing, len(things)) for thing in p.items()] for p in panels]

        beats = [
            {
                "caption": prose.inline(beat.caption),
                "pictures": [numbered(picture) for picture in pictures(beat)],
                "seconds": beat.seconds,
                "dial": beat.dial,
                "rest": beat.rest % len(pictures(beat)),
                "formula": prose.inline(beat.formula),
                "answers": sorted(beat.answers, key=lambda a: a.zfill(9 * a.isdigit())),
                "right": next(iter(beat.answers), None),
            }
            for beat in self.beats
        ]
        content = {"beats": beats, "things": list(things), "panel": [WIDTH, HEIGHT]}
        return json.dumps(content, separators=(",", ":"), ensure_ascii=False)

    def ending(self) -> str:
        """The HTML that follows Explore's player."""
        html = prose.blocks(self.explore)
        if self.check:
            html += prose.check(*self.check)
        return html + (prose.folded("Reading with the paper", self.paper) if self.paper else "")


def pictures(beat: Beat) -> Sequence[Picture]:
    """A beat's pictures in turn."""
    return beat.picture if isinstance(beat.picture, list) else [cast(Picture, beat.picture)]
