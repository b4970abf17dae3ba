"""The map of the course, and three verdicts on a house as noisy as the visitor likes."""

import streamlit as st

from webapp.course import SECTIONS
from webapp.parts import components, controls, earlier
from webapp.parts.caching import shared
from webapp.parts.site import page_of
from webapp.stories.home import DEMONSTRATION, NOISE, verdicts
from webapp.views.film import Film

_verdicts = shared(32)(verdicts)


def show() -> None:
    """Draw the page."""
    _contents()
    st.header(DEMONSTRATION, anchor="example")
    with controls.row():
        noise = controls.slider("noise", "Noise, in % of the size", NOISE, (0.0, 8.0), 0.5)
        if earlier.is_arriving():  # In version 1 this was the only example.
            controls.put("steep", True)
        steep = controls.toggle("steep", "A steep roof, and no crown")
    shapes, cards = _verdicts(noise, steep)
    components.film("shapes", Film(shapes, layout="row short"))
    components.film("verdicts", Film(cards, layout="results"))


def _contents() -> None:
    """Every page, with the question that it answers."""
    for name, lessons in SECTIONS.items():
        if name:
            st.subheader(name, anchor=False)
            with st.container(horizontal=True):
                for lesson in lessons:
                    with st.container(border=True, gap=None, width=288, height="stretch"):
                        st.page_link(page_of(lesson), label=f"**{lesson.title} →**")
                        st.text(lesson.question)
