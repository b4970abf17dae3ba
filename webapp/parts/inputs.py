"""The card on which a visitor brings a shape: an upload, the camera, a drawing or a sample."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core import Shape, ShapeError, limits
from core.figures import svg
from core.figures.outlines import over_picture, shape_drawing
from webapp.parts import components, controls, samples
from webapp.parts.cap import capped
from webapp.parts.jobs import DECODING, job
from webapp.parts.reading import from_file, from_photo, from_stroke
from webapp.parts.visitor import Input, Photo, visitor
from webapp.parts.words import problem
from webapp.views.film import Film

_SOURCES = ("Upload", "Sample", "Draw", "Camera")


def shape_pair(*, cap: bool = True) -> tuple[Shape, Shape]:
    """The cards of both sides next to each other, over the cap's control if it is wanted."""
    left, right = st.columns(2)
    with left:
        a = shape_card("a").shape
    with right:
        b = shape_card("b").shape
    if cap:
        with controls.row():
            a, b = capped(a, b)
    return a, b


def example_or_own(examples: Mapping[str, str]) -> str:
    """The id of a worked example, or ``own`` for the visitor's shapes."""
    return controls.choice("pair", "Shapes", {**examples, "own": "Your shapes"})


def shape_card(side: str) -> Input:
    """One side's controls and preview. Input that fails leaves the side's shape as it was."""
    me, name = visitor(), f"Shape {side.upper()}"
    me.inputs.setdefault(side, samples.sample_input(samples.DEFAULTS[side]))
    with st.container(border=True, key=f"card-{side}"):
        chooser, preview = st.columns([2, 1])
    with chooser:
        source = st.segmented_control(
            name,
            _SOURCES,
            default="Upload",
            required=True,
            key=f"{side}.source",
            persist_state="session",
        )
        _SHOW[source](side, name)
        _apply(side)
        chosen = me.inputs[side]
        if chosen.photo:
            _corrections(side, chosen.photo)
    with preview:
        _preview(side, chosen)
    me.shown.shapes[side] = chosen.sample or chosen.shape.outline
    return chosen


def uploads(label: str) -> dict[str, bytes]:
    """Many files, by name. They stay with the visitor on leaving the page, until replaced."""
    me = visitor()
    key = f"{me.page}.files"

    def keep() -> None:
        me.files[me.page] = kept = {}
        for file in st.session_state[key]:
            name = file.name
            while name in kept:  # Two folders may hold files of one name.
                name = f"./{name}"
            kept[name] = file.getvalue()

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=keep, max_upload_size=_megabytes()
    )
    return me.files.get(me.page, {})


def _upload(side: str, name: str) -> None:
    key = f"{side}.file"
    st.file_uploader(
        f"Picture or polygon file for {name}",
        key=key,
        on_change=partial(_take_file, side, key),
        max_upload_size=_megabytes(),
        label_visibility="collapsed",
    )


def _camera(side: str, name: str) -> None:
    key = f"{side}.camera"
    st.camera_input(f"Photo for {name}", key=key, on_change=partial(_take_file, side, key))


def _sample(side: str, name: str) -> None:
    key = f"{side}.sample"
    if f"{side}.next" not in st.session_state:
        st.session_state[key] = visitor().inputs[side].sample

    def chosen() -> None:
        if sample := st.session_state[key]:
            _queue(side, partial(samples.sample_input, sample))

    st.selectbox(
        f"Sample for {name}",
        list(samples.SAMPLES),
        index=None,
        format_func=samples.title,
        key=key,
        on_change=chosen,
        label_visibility="collapsed",
    )


def _draw(side: str, name: str) -> None:
    hint = svg.text("Draw a closed line", (svg.PANEL / 2, svg.PANEL / 2), 20, opacity=0.7)

    def drawn(points: Any) -> None:
        _queue(side, partial(from_stroke, points))

    components.sketch(f"sketch-{side}", svg.Drawing(hint), None, drawn)


_SHOW = dict(zip(_SOURCES, (_upload, _sample, _draw, _camera), strict=True))


def _corrections(side: str, photo: Photo) -> None:
    keys = f"{side}.threshold", f"{side}.invert"
    st.session_state.update(zip(keys, (photo.threshold, photo.invert), strict=True))

    def correct() -> None:
        threshold, invert = (st.session_state[key] for key in keys)
        before = visitor().inputs[side].shape
        _queue(side, partial(from_file, photo.data, before.name, threshold, invert, before.outline))

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider("Threshold", 0.0, 1.0, step=0.01, key=keys[0], on_change=correct, width=200)
        st.toggle("Invert", key=keys[1], on_change=correct)


def _preview(side: str, chosen: Input) -> None:
    photo, words = chosen.photo, chosen.shape.name
    drawing = shape_drawing(chosen.shape.outline)
    if photo:
        drawing = over_picture(photo.preview, photo.objects, photo.chosen)
        words += f". Click another of its {len(photo.objects)} objects." * (len(photo.objects) > 1)

    def pick(number: Any) -> None:
        if photo and number in range(len(photo.objects)):
            _queue(side, partial(from_photo, replace(photo, chosen=number), chosen.shape.name))

    panel = drawing.markup(f"Outline of {chosen.shape.name}")
    components.film(f"preview-{side}", Film([panel], [words], layout="thumbnail"), pick)


def _take_file(side: str, key: str) -> None:
    if file := st.session_state[key]:
        _queue(side, partial(from_file, file.getvalue(), file.name))


def _queue(side: str, load: Callable[[], Input]) -> None:
    """Callbacks only note what to load: the card loads it, and shows any error in place."""
    st.session_state[f"{side}.next"] = load


def _apply(side: str) -> None:
    me = visitor()
    if load := st.session_state.get(f"{side}.next"):
        try:
            with job("Reading the shape", DECODING):
                me.inputs[side] = load()
        except ShapeError as error:
            problem(str(error))
        del st.session_state[f"{side}.next"]


def _megabytes() -> int:
    return math.ceil(limits.BYTES.value / 2**20)
