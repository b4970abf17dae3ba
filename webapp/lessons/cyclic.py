"""Cyclic matching: one table against the doubled string, beside the best of all cuts."""

import streamlit as st

from core import Alignment, Shape, limits
from core.placement.curvature import FEWEST_SYMBOLS, curvature_string
from core.placement.cyclic import cyclic_distance, cyclic_match
from webapp.lessons import partial
from webapp.parts import components, controls, earlier, samples
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.views.steering import started, steering_drawing


def show() -> None:
    """Draw the page."""
    with controls.row():
        own = example_or_own({"example": "Two boots"}) == "own"
        most = min(48, limits.SYMBOLS.value)
        count = controls.slider("symbols", "Symbols", 10, (FEWEST_SYMBOLS, most), 1)
        start = controls.slider("start", "A starts at symbol", 4, (1, count), 1)
    boots = (samples.sample_input(name).shape for name in ("boot", "boot-bent"))
    a, b = shape_pair(cap=False) if own else boots
    doubt_notice(a, b)
    work = a, b, count, start
    result, true = visitor().remember("lesson", work, lambda: _matched(*work))
    components.table_player(result, (a.name, b.name), draw=steering_drawing)
    used = result.end[1] - result.operations[0].source[1]
    st.markdown(
        f"This table gives **{result.distance:.0f}**, along {used} symbols of B, whose lap has "
        f"{count}. The best of all cuts gives **{true:.0f}**."
    )
    if earlier.is_arriving():  # In version 1, partial matching was part of this page.
        controls.put("partial", True)
        opened = visitor().opened
        settings = [opened.controls.get(name) for name in ("shortest", "rate")]
        if not earlier.is_untouched("conflicts", *settings):
            st.session_state["arrival"] = opened, "conflicts"
    if controls.held("partial", "Partial matches", False, lambda value: type(value) is bool):
        st.subheader("Partial matches", anchor=False)
        partial.explore((a, b) if own else None)


def _matched(a: Shape, b: Shape, count: int, start: int) -> tuple[Alignment, float]:
    x, y = curvature_string(a.outline, count), curvature_string(b.outline, count)
    return cyclic_match(x, y, start=start - 1), cyclic_distance(started(x, start - 1), y).distance
