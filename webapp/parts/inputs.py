"""The card on which a visitor brings a shape: an upload, the camera, a drawing or a sample."""

from collections.abc import Iterator, Mapping
from functools import partial

import streamlit as st

from core import Shape
from core.figures.outlines import over_picture, shape_drawing
from webapp.parts import components, controls, correcting, receiving, samples
from webapp.parts.cap import capped
from webapp.parts.receiving import DISMISS, Row
from webapp.parts.sides import Side, side_of
from webapp.parts.visitor import Input, visitor
from webapp.views.film import Film

_SOURCES = {"upload": "Upload", "sample": "Sample", "draw": "Draw", "camera": "Camera"}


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


def shape_card(name: str) -> Input:
    """The controls and the preview of side ``a`` or ``b``, and the shape that it has in use."""
    me, side = visitor(), side_of(name)
    with st.container(border=True, key=f"card-{name}"):
        chooser, preview = st.columns([2, 1])
        below = st.container()
    with chooser:
        source = controls.choice(f"{name}.source", side.name, _SOURCES, scope="private")
        place = st.container()
        side.settle()
        with place:
            {"upload": _upload, "sample": _sample, "draw": _draw, "camera": _camera}[source](side)
        _list(side)
        if side.editing:
            with st.container(horizontal=True, vertical_alignment="center"):
                correcting.levels(name, side.editing)
    chosen = side.input
    with preview:
        _preview(side)
    with below:
        _question(side)
    if editing := side.waiting or side.editing:
        correcting.offer_pointing(name, editing)
    me.shown.shapes[name] = chosen.sample or chosen.shape.outline
    me.shown.doubted += [name] * bool(chosen.shape.doubt)
    return chosen


def _upload(side: Side) -> None:
    receiving.uploader(f"{side.id}.file", f"Picture or polygon file for {side.name}", side.open)
    if side.problem or not side.editing:
        receiving.formats()


def _camera(side: Side) -> None:
    def taken(_: str, data: bytes) -> None:
        side.open("photo.jpg", data)
        st.session_state[f"{side.id}.source"] = "upload"  # Which turns the camera off.

    receiving.camera(f"{side.id}.camera", f"Photo for {side.name}", taken)


def _sample(side: Side) -> None:
    key = f"{side.id}.sample"
    st.session_state[key] = side.input.sample

    def chosen() -> None:
        if sample := st.session_state[key]:
            side.use(samples.sample_input(sample))

    st.selectbox(
        f"Sample for {side.name}",
        list(samples.SAMPLES),
        index=None,
        format_func=samples.title,
        key=key,
        on_change=chosen,
        label_visibility="collapsed",
    )


def _draw(side: Side) -> None:
    state = {"strokes": side.strokes, "closed": side.is_closed}
    components.mount("pad", f"pad-{side.id}", {"pad": side.pad}, state, strokes=side.draw)


def _list(side: Side) -> None:
    """What failed, what is in use, and the shape that it replaced."""
    chosen, name, rows = side.input, side.input.shape.name, list(_failures(side))
    if chosen.sample:
        rows.append(Row("use", name, "is in use: a sample."))
    else:
        note = "is in use."
        if chosen.from_picture and not chosen.photo:
            note += " Only its outline was kept: the picture is gone."
        actions = [("correct", "Correct", "Correct the outline")] if chosen.photo else []
        rows.append(Row("use", name, note, [*actions, ("remove", "×", f"Remove {name}")]))
    if side.earlier:
        name = side.earlier.shape.name
        actions = [("back", "Use", f"Go back to {name}"), ("forget", "×", f"Forget {name}")]
        rows.append(Row("earlier", "", f"Before it: {name}", actions))
    receiving.listing(
        side.id,
        rows,
        {
            "dismiss": lambda _: side.dismiss(),
            "point": lambda _: correcting.point_at(side.id),
            "correct": lambda _: _correct(side),
            "remove": lambda _: side.remove(),
            "back": lambda _: side.go_back(),
            "forget": lambda _: setattr(side, "earlier", None),
        },
    )


def _failures(side: Side) -> Iterator[Row]:
    if side.problem:
        yield Row("problem", "", side.problem, [DISMISS], is_problem=True)
    editing = side.waiting or side.editing
    if editing and (fault := editing.fault or editing.found.fault):
        actions = [("point", "Point", "Point at the object")] if editing.found.large else []
        words = f"{fault} {side.unchanged} {editing.found.advice or ''}"
        yield Row("fault", "", words, actions + [DISMISS] * bool(side.waiting), is_problem=True)


def _correct(side: Side) -> None:
    side.dismiss()
    correcting.point_at(side.id)


def _preview(side: Side) -> None:
    film = visitor().remember(f"preview.{side.id}", side.input, partial(_thumbnail, side.input))
    components.film(f"preview-{side.id}", film, side.editing.pick if side.editing else None)


def _thumbnail(chosen: Input) -> Film:
    shape, photo = chosen.shape, chosen.photo
    drawing = shape_drawing(shape.outline)
    if photo and photo.preview:
        outlines = [each.outline for each in photo.objects[: photo.distinct]]
        outlines[photo.chosen : photo.chosen + 1] = [shape.outline]
        drawing = over_picture(photo.preview, outlines, min(photo.chosen, len(outlines) - 1))
    return Film([drawing.markup(f"Outline of {shape.name}")], layout="thumbnail")


def _question(side: Side) -> None:
    editing = side.editing
    if doubt := side.input.shape.doubt:
        correcting.question(side.id, doubt, side.input.photo, side.confirm, partial(_correct, side))
    if editing and (doubt or not editing.found.preview):
        correcting.other_objects(side.id, editing)
