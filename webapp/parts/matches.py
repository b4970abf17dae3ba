"""The dialog in which a shape of a collection shows its match, and can be left out."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import streamlit as st

from core import Shape, ShapeError
from core.figures.svg import escape, tag
from core.matching.method import Method
from core.shapes.collection import Collection
from webapp.parts import components, jobs
from webapp.parts.doubts import doubt_notice
from webapp.parts.visitor import visitor
from webapp.parts.words import problem
from webapp.views import study
from webapp.views.comparison import answered
from webapp.views.naming import settings

_OPEN, _LEFT_OUT = "search.open", "search.left-out"


class Choice(NamedTuple):
    """A pair to match, and a sentence on why these two."""

    a: Shape
    b: Shape
    why: str


def show(member: Shape, choices: Mapping[str, Choice]) -> None:
    """Have this run's ``dialog`` open on a shape of the collection, with its matches by title."""
    st.session_state[_OPEN] = member, choices


def dialog(method: Method, *, correctable: bool) -> None:
    """Open the match that was asked for, if any."""
    if asked := st.session_state.pop(_OPEN, None):
        _dialog(*asked, method, correctable)


def kept(whole: Collection) -> Collection:
    """The collection without the shapes left out: the same object while those stay the same."""
    out = _left_out()
    numbers = [k for k, file in enumerate(whole.files) if file not in out]
    if len(numbers) in (0, len(whole.files)):
        out.difference_update(whole.files)
        return whole
    return visitor().remember("kept", (whole, numbers), partial(whole.select, numbers))


def left_out(whole: Collection) -> None:
    """Show the shapes left out, each of which a click puts back."""
    out = _left_out()
    shapes = [shape for shape in whole.shapes if shape.name in out]

    def put_back(number: object) -> None:
        out.difference_update(shape.name for k, shape in enumerate(shapes) if k == number)

    if shapes:
        content = {"sections": [study.left_out(shapes)]}
        components.mount("study", "left-out", content, picked=put_back)


def _left_out() -> set[str]:
    names: set[str] = st.session_state.setdefault(_LEFT_OUT, set())
    return names


@st.dialog("Match", width="large")
def _dialog(
    member: Shape, choices: Mapping[str, Choice], method: Method, correctable: bool
) -> None:
    title = next(iter(choices), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(choices) > 1:
            title = st.segmented_control(
                "Match it with", choices, default=title, required=True, label_visibility="collapsed"
            )
        if choices and st.button("Leave out", icon=":material/block:"):
            _left_out().add(member.name)
            st.rerun()
    if title is None:
        st.markdown("There is no other shape to match it with.")
        return
    a, b, why = choices[title]
    st.html(tag("p", escape(why), style="margin:0;overflow-wrap:anywhere"))
    doubt_notice(a, b)
    try:
        work = partial(jobs.run, "Matching", answered, a, b, method)
        pair, markup = visitor().remember("match", (a, b, method), work)
    except ShapeError as error:
        problem(str(error))
    else:
        components.mount("answer", "match", {"markup": markup})
        components.table_player(pair.result, pair.names, "match-table", settings(method))
