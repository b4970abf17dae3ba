"""Where an older link stands in the films of partial matching and of learning.

Their steps are numbered otherwise now. A link to the first or last step, or to the start of a
chapter, opens on that same moment. Any other opens as near as is known, and the page says so.
"""

from bisect import bisect_right

import streamlit as st

from webapp.parts.doubts import notice
from webapp.parts.visitor import visitor
from webapp.views.film import Film

MARKS: dict[str, dict[tuple[object, ...], tuple[int, ...]]] = {
    "1": {
        ("conflicts", 16, 8.0): (195,),
        ("learning", "1", False): (3, 19, 19),
        ("learning", "2", False): (8, 224, 224),
        ("learning", "3", False): (11, 61, 63),
        ("learning", "1", True): (4, 48, 48),
        ("learning", "2", True): (7, 177, 177),
        ("learning", "3", True): (11, 52, 54),
        ("jigsaw", "1", 0.25, 1): (20, 68, 70),
        ("jigsaw", "2", 0.25, 1): (30, 532, 534),
        ("jigsaw", "3", 0.25, 1): (30, 285, 288),
    },
    "2": {
        ("learning", "1", False): (5, 18, 18),
        ("learning", "2", False): (8, 21, 21),
        ("learning", "3", False): (10, 17, 19),
        ("learning", "1", True): (5, 18, 18),
        ("learning", "2", True): (9, 22, 22),
        ("learning", "3", True): (10, 16, 18),
        ("jigsaw", "1", 0.25, 1): (20, 25, 27),
        ("jigsaw", "2", 0.25, 1): (20, 25, 27),
        ("jigsaw", "3", 0.25, 1): (20, 31, 34),
    },
}
"""By a link's version, for the films that have changed since, under some settings: the steps at
which each later chapter began, and the last."""


def is_arriving() -> bool:
    """Whether this run has just opened a link of version 1."""
    return visitor().is_linked and visitor().query.get("v") == "1"


def is_untouched(key: str, *settings: object) -> bool:
    """Whether such a link leaves a film as its page first showed it: usual settings, last step."""
    step = visitor().opened.positions.get(key)
    marks = MARKS["1"].get((key, *settings))
    return marks is not None and step == [marks[-1]]


def follow_link(key: str, film: Film, *settings: object) -> None:
    """Move an older link's step to the film as it is. Call this just before showing the film."""
    me = visitor()
    positions, noted = me.opened.positions, f"{me.page}.{key}.moved"
    changed = MARKS.get(me.query.get("v", ""), {}) if me.is_linked else {}
    if key in positions and any(name == key for name, *_ in changed):
        step, is_same = moment(positions[key][0], changed.get((key, *settings)), film)
        positions[key], st.session_state[noted] = [step], None if is_same else settings
    if st.session_state.get(noted) == settings:
        notice(
            "This search has changed since the link was made.",
            "The example is the same, but that step is gone, so the film opens on a stage near it.",
        )


def moment(step: int, marks: tuple[int, ...] | None, film: Film) -> tuple[int, bool]:
    """The step that stands for an earlier one, and whether it shows the same moment."""
    last = len(film.captions) - 1
    if not marks:
        return (last, False) if step else (0, True)
    then, now = (0, *marks), (0, *list(film.chapters.values())[1:], last)
    chapter = bisect_right(then, step) - 1
    return now[chapter], step == then[chapter]
