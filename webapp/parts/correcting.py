"""Correcting how a file is read: the question, the other objects, the levels, the large view."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.figures import svg
from core.figures.outlines import shape_drawing
from core.shapes.scene import Scene
from webapp.parts import components
from webapp.parts.doubts import notice
from webapp.parts.editing import Editing
from webapp.parts.reading import Found
from webapp.parts.visitor import visitor
from webapp.parts.words import problem
from webapp.views.pointing import ground, overlay


def point_at(key: str | None) -> None:
    """Open the large view that is offered under ``key``, or close it. For callbacks."""
    visitor().pointing = key


def offer_pointing(key: str, editing: Editing) -> bool:
    """Show the large view if it is open. Only it is run again until it is closed."""
    if visitor().pointing != key or not editing.found.large:
        return False
    dialog = st.dialog("Correct the outline", width="large", on_dismiss=lambda: point_at(None))
    dialog(_large_view)(editing)
    return True


def question(
    key: str, doubt: str, found: Found | None, yes: Callable[[], None], no: Callable[[], None]
) -> None:
    """Ask about an outline in doubt. "No" is offered where there is a picture to point on."""
    _ask(doubt, found)
    with st.container(horizontal=True):
        st.button("Yes, use it", key=f"{key}.yes", on_click=yes)
        if found and found.large:
            st.button("No, let me point", key=f"{key}.no", on_click=no)


def other_objects(key: str, editing: Editing) -> None:
    """The objects found, to choose from, if there are several."""
    found = editing.found
    if len(found.objects) > 1:
        tiles = [
            shape_drawing(shape.outline, svg.ORANGE if k == found.chosen else svg.BLUE).markup("")
            for k, shape in enumerate(found.objects)
        ]
        content = {"tiles": tiles, "chosen": found.chosen}
        components.mount("choices", f"choices-{key}", content, picked=editing.pick)


def levels(key: str, editing: Editing) -> None:
    """The threshold, a way back to the automatic one, and the other side of it."""
    found = editing.found
    if found.threshold is None:
        return
    said, state = found.corrections, st.session_state
    level, invert = f"{key}.threshold", f"{key}.invert"
    state[level] = round(found.threshold if said.threshold is None else said.threshold, 2)
    state[invert] = said.invert

    def change(threshold: Callable[[], float | None]) -> Callable[[], None]:
        return lambda: editing.set_levels(threshold(), state[invert])

    moved, inverted = change(lambda: state[level]), change(lambda: editing.steps[-1].threshold)
    st.slider("Threshold", 0.0, 1.0, step=0.01, key=level, on_change=moved, width=140)
    st.button(
        "Automatic",
        key=f"{key}.automatic",
        on_click=change(lambda: None),
        disabled=said.threshold is None,
        type="tertiary",
    )
    st.toggle("Invert", key=invert, on_change=inverted)


def _large_view(editing: Editing) -> None:
    view, beside = st.container(key="large-view").columns([3, 1])
    with beside:
        with st.container():
            editing.settle()
            found = editing.found
            if fault := editing.fault or found.fault:
                problem(f"{fault} {found.advice or ''}")
            elif found.result and found.result.doubt:
                _ask(found.result.doubt, found, editing.as_scene)
            elif found.advice:
                st.caption(found.advice)
        if st.button("Use this outline", type="primary", disabled=not found.result):
            editing.confirm()
            point_at(None)
            st.rerun()
        if not editing.as_scene:
            other_objects("large", editing)
        with st.container(horizontal=True, vertical_alignment="center"):
            levels("large", editing)
    with view:
        _picture(editing)


def _ask(doubt: str, found: Found | None, as_scene: bool = False) -> None:
    lead = "Is this the scene?" if as_scene else "Is this the object?"
    notice(lead, f"{doubt} {(found and found.advice) or ''}", "doubt")


def _picture(editing: Editing) -> None:
    found, result = editing.found, editing.found.result
    assert found.large
    if isinstance(result, Scene):
        chosen = [*result.outlines, *result.holes]
    else:
        chosen = [result.outline] if result else []
    others = [shape.outline for shape in found.objects[: found.distinct]]
    content = {
        "ground": ground(found.large).markup(f"{found.name}, to point on"),
        "brushes": found.threshold is not None,
        "scene": editing.as_scene,
    }
    state: dict[str, Any] = {
        "overlay": overlay(chosen, others, found.corrections).markup(""),
        "done": editing.done,
        "steps": len(editing.steps) - 1,
    }
    components.mount("pointing", "pointing", content, state, marks=editing.take)
