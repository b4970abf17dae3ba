"""Two shapes of the visitor's choice: one answer, then every method and its table."""

from functools import partial

import streamlit as st

from core import Shape
from core.matching.attributed import Attributed
from core.matching.method import Method
from core.matching.methods import DEFAULT, METHODS, TITLES, matcher
from webapp.parts import components, controls, jobs, samples
from webapp.parts.caching import shared
from webapp.parts.cap import capped
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import shape_pair
from webapp.parts.visitor import visitor
from webapp.views.answer import answer_files
from webapp.views.comparison import Compared, compared
from webapp.views.film import Film
from webapp.views.naming import settings

STARTS = {"default": "Usual", "fixed": "Fixed", "corners": "Corners", "all": "All"}
MIRROR = {"default": "Usual", "off": "Never", "on": "Try"}
USUAL = {name: matcher(name) for name in METHODS}


def show() -> None:
    """Draw the page."""
    a, b = shape_pair(cap=False)
    doubt_notice(a, b)
    top = st.container()
    st.header("Every method on one scale", anchor=False)
    st.markdown(
        "Each method has its own idea of a high similarity. **Likeness** puts them on one scale: "
        "the percentage of reference pairs that match worse. Half of those pairs are of one kind, "
        "such as two birds, and half are unrelated; all are MPEG-7 silhouettes."
    )
    middle = st.container()
    with controls.row():
        starts = controls.choice("starts", "Starts", STARTS)
        mirror = controls.choice("mirror", "Mirror image", MIRROR)
        k = controls.slider("k", "K, the cost of a gap", Attributed.delete, (0.0, 1.0), 0.05)
        a, b = capped(a, b)
    found = _compared(a, b, _methods(starts, mirror, k))
    with top:
        components.mount("answer", "answer", {"markup": found.answer})
        components.downloads("answer", answer_files(found.pairs[DEFAULT]))
    with middle:
        components.mount("answer", "scale", {"markup": found.scale})
        components.film("verdicts", Film(found.cards, layout="results"))
        st.markdown(
            "Matched stretches share a colour and a number; dotted ones were deleted or inserted, "
            "and a ring marks the start. Usually context tries every start and the mirror image, "
            "and the others try only the three sharpest corners."
        )
    pair = found.pairs[controls.choice("method", "Table of", TITLES, "merge")]
    components.table_player(pair.result, pair.names, settings=settings(pair.method, a, b))


def _methods(starts: str, mirror: str, k: float) -> dict[str, Method]:
    chosen = partial(
        matcher,
        starts=None if starts == "default" else starts,
        mirror={"on": True, "off": False}.get(mirror),
    )
    return {
        name: chosen(name, delete=k, insert=k) if issubclass(kind, Attributed) else chosen(name)
        for name, kind in METHODS.items()
    }


def _compared(a: Shape, b: Shape, methods: dict[str, Method]) -> Compared:
    me = visitor()
    first, second = me.inputs["a"], me.inputs["b"]
    if first.sample and second.sample and (a, b, methods) == (first.shape, second.shape, USUAL):
        return _of_samples(first.sample, second.sample)
    work = partial(jobs.run, "Matching", compared, a, b, methods)
    return me.remember("compare", (a, b, methods), work)


@shared(32)
def _of_samples(a: str, b: str) -> Compared:
    return compared(samples.sample_input(a).shape, samples.sample_input(b).shape, USUAL)
