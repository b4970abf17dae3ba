"""The dialog in which a shape of a collection shows its match, to be corrected or left out."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import streamlit as st

from core import Shape, ShapeError
from core.figures.svg import escape, tag
from core.matching.method import Method
from core.shapes.picture import is_picture
from webapp.parts import components, jobs
from webapp.parts.correcting import point_at
from webapp.parts.doubts import doubt_notice
from webapp.parts.left_out import LeftOut
from webapp.parts.uploads import correct_file, file_source
from webapp.parts.visitor import visitor
from webapp.parts.words import problem
from webapp.views.comparison import answered
from webapp.views.naming import settings

_OPEN = "search.open"


class Choice(NamedTuple):
    """A pair to match, and a sentence on why these two."""

    a: Shape
    b: Shape
    why: str


def show(member: Shape, choices: Mapping[str, Choice]) -> None:
    """Have this run's ``dialog`` open on a shape of the collection, with its matches by title."""
    point_at(None)  # Only one dialog can be open.
    st.session_state[_OPEN] = member, choices


def dialog(method: Method, left_out: LeftOut) -> None:
    """Open the match that was asked for, if any."""
    if asked := st.session_state.pop(_OPEN, None):
        member, choices = asked
        _dialog(member, choices, method, left_out)


@st.dialog("Match", width="large")
def _dialog(
    member: Shape, choices: Mapping[str, Choice], method: Method, left_out: LeftOut
) -> None:
    title = next(iter(choices), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(choices) > 1:
            title = st.segmented_control(
                "Match it with", choices, default=title, required=True, label_visibility="collapsed"
            )
        correctable = left_out.is_own and is_picture(file_source(member.name) or b"")
        if correctable and st.button("Correct the outline", icon=":material/edit:"):
            correct_file(member.name)
            st.rerun()
        if len(left_out.kept().files) > 1 and st.button("Leave out", icon=":material/block:"):
            left_out.switch(member.name)
            st.rerun()
    if title is None:
        st.markdown("There is no other shape to match it with.")
        return
    a, b, why = choices[title]
    # Streamlit gives a dialog no colour scheme, without which light-dark() is always light.
    scheme = tag("style", f"[role=dialog] {{ color-scheme: {st.context.theme.type or 'light'} }}")
    st.html(tag("p", escape(why), style="margin:0;overflow-wrap:anywhere") + scheme)
    doubt_notice(a, b)
    try:
        work = partial(jobs.run, "Matching", answered, a, b, method)
        pair, markup = visitor().remember("match", (a, b, method), work)
    except ShapeError as error:
        problem(str(error))
    else:
        components.mount("answer", "match", {"markup": markup})
        components.table_player(pair.result, pair.names, "match-table", settings(method))
