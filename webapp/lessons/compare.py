"""Two shapes of the visitor's choice, by every method."""

from typing import Any

import streamlit as st

import core
from core import Alignment, Shape, limits
from core.figures.match import match_figure
from core.matching.context import TYPICAL_RELATED, TYPICAL_UNRELATED
from core.shapes.segmentation import MAX_PRIMITIVES
from webapp.parts import components, controls
from webapp.parts.inputs import shape_pair
from webapp.parts.visitor import visitor
from webapp.views.cards import card
from webapp.views.film import Film

METHODS = {name: name.capitalize() for name in ("conventional", "attributed", "merge", "context")}
STARTS = {"default": "Usual", "fixed": "Fixed", "corners": "Corners", "all": "All"}
MIRROR = {"default": "Usual", "off": "Never", "on": "Try"}


def show() -> None:
    """Draw the page."""
    a, b = shape_pair()
    verdicts = st.container()
    with controls.row():
        method = controls.choice("method", "Table of", METHODS, "merge")
        starts = controls.choice("starts", "Starts", STARTS)
        mirror = controls.choice("mirror", "Mirror image", MIRROR)
    with controls.row():
        k = controls.slider("k", "K, the cost of a gap", 0.5, (0.0, 1.0), 0.05)
        most = min(32, limits.PRIMITIVES.value)
        cap = controls.slider("cap", "Most primitives", MAX_PRIMITIVES, (3, most), 1)
    common = {
        "starts": None if starts == "default" else starts,
        "mirror": {"on": True, "off": False}.get(mirror),
    }
    results = visitor().remember(
        "compare", (a, b, common, k, cap), lambda: _match(a, b, common, k, cap)
    )
    with verdicts:
        cards = [_card(result) for result in results.values()]
        components.film("verdicts", Film(cards, layout="results"))
    components.table_player(results[method], (a.name, b.name))
    st.markdown(
        "Matched stretches share a colour and a number; dotted ones were deleted or inserted, and "
        "a ring marks the start. A similarity of 1 means the same shape. By the context method, "
        f"two shapes of one kind typically score {TYPICAL_RELATED:.2f}, and unrelated ones "
        f"{TYPICAL_UNRELATED:.2f}. Each of the paper's three methods has a scale of its own, and "
        "can fall below 0. Usually they start at the three sharpest corners and try no mirror "
        "image, while context tries every start and both ways round. It may also close thin cuts "
        "before it matches."
    )


def _match(a: Shape, b: Shape, common: dict[str, Any], k: float, cap: int) -> dict[str, Alignment]:
    paper = {**common, "max_primitives": None if cap == MAX_PRIMITIVES else cap}
    gaps = {**paper, "delete": k, "insert": k}
    options = {"conventional": paper, "attributed": gaps, "merge": gaps, "context": common}
    return {name: core.compare(a, b, method=name, **options[name]) for name in METHODS}


def _card(result: Alignment) -> str:
    title = f"{METHODS[result.method]}: similarity {result.similarity:.3f}"
    figure = match_figure(result, ("A", "B"), table=False)
    return card(figure, title, f"distance {result.distance:.3f}")
