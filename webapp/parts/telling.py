"""A lesson's story, set round the page that explores it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import parse_qsl

import streamlit as st

from webapp.parts import components, link
from webapp.parts.caching import shared
from webapp.stories import story_of


class Told(NamedTuple):
    """What the browser is sent of a story."""

    beats: str
    ending: str
    practice: str


@contextmanager
def around(page: str, exercises: st.Page) -> Iterator[None]:
    """The story comes before whatever the block draws, and its prose and check after."""
    beats, ending, practice = told(page)
    if beats:
        components.mount("story", "story", beats)
        st.header("Explore", anchor="explore")
    yield
    if ending:
        components.mount("prose", "ending", {"html": ending})
    if practice:
        query = parse_qsl(link.encode(link.Link({"method": practice})))
        st.page_link(exercises, label="**Practise this table by hand →**", query_params=query)


@shared(32)
def told(page: str) -> Told:
    """A page's story, worked out once for all visitors."""
    if not (story := story_of(page)):
        return Told("", "", "")
    return Told(story.content() if story.beats else "", story.ending(), story.practice)
