"""Curvature strings, the doubled string, partial matches and their conflicts."""

import streamlit as st

from core import Shape, limits, load_shape
from core.geometry import perimeter
from core.placement.curvature import FEWEST_SYMBOLS, curvature_string
from core.placement.cyclic import cyclic_distance, cyclic_match
from core.placement.partial import partial_match
from core.samples.scenes import jigsaw_scenes
from webapp.parts import components, controls, samples
from webapp.parts.caching import shared
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.jobs import job
from webapp.parts.visitor import visitor
from webapp.parts.words import check
from webapp.views.film import Film
from webapp.views.partial import conflicts_film, curvature_figure

PARTIAL_SYMBOLS = 240


def show() -> None:
    """Draw the page."""
    with controls.row():
        own = example_or_own({"example": "Examples"}) == "own"
        most = min(48, limits.SYMBOLS.value)
        count = controls.slider("symbols", "Symbols", 10, (FEWEST_SYMBOLS, most), 1)
        start = controls.slider("start", "A starts at symbol", 4, (1, count), 1)
    a, b = shape_pair() if own else (samples.sample_input(n).shape for n in ("boot", "boot-bent"))
    x, y = curvature_string(a.outline, count), curvature_string(b.outline, count)
    result = cyclic_match(x, y, start=start - 1)
    components.table_player(result, (a.name, b.name))
    st.markdown(
        "Here a symbol is the angle by which the outline turns at one point, so turning the shape "
        "changes nothing but where the string begins. A change costs $|a-b|$; an insert or a "
        "delete costs 120. Every rotation of B is a substring of BB. So write B twice, make the "
        "first row free, and take the best cell of the last row: one table in place of $m$."
    )
    st.latex(r"D(0,j)=0,\qquad d=\min_j D(n,j)")
    st.markdown(
        f"That gives **{result.distance:.0f}**. The true cyclic distance, the least over all "
        f"rotations of B, is **{cyclic_distance(x, y).distance:.0f}**. The doubled string can give "
        "less, because its path need not use exactly one lap."
    )
    st.header("The curvature string", anchor=False)
    components.film(
        "curvature", curvature_figure(curvature_string(a.outline, min(120, limits.SYMBOLS.value)))
    )
    st.header("Partial matches", anchor=False)
    st.markdown(
        "Overlapping objects share only stretches of outline. Fill that table for each rotation of "
        "A, and scan from the last row up for the first cell whose match is long and cheap enough. "
        "The candidates conflict: drop one that lies inside another, and of two that overlap keep "
        "the longer. Both outlines are read with the same step, so they must be at one scale."
    )
    with controls.row():
        shortest = controls.slider("shortest", "Fewest symbols in a match", 16, (6, 60), 1)
        rate = controls.slider("rate", "Most cost a symbol, degrees", 4.0, (1.0, 20.0), 0.5)
    pair = (a, b) if own else _scenes()
    film = visitor().remember(
        "partial", (pair, shortest, rate), lambda: _film(*pair, shortest, rate)
    )
    components.film("conflicts", film)
    check(
        "How does the doubled string's distance compare with the true cyclic distance?",
        (
            "It is never greater",
            "Every rotation is a substring of BB, and so are many other strings.",
        ),
        ("It is always equal", "The path may use less or more than one lap of BB."),
        ("It is never smaller", "It takes the least over more choices, not fewer."),
    )


@shared(32)
def _scenes() -> tuple[Shape, Shape]:
    first, second = jigsaw_scenes(2, 2, seed=1).images
    return load_shape(first), load_shape(second)


def _film(a: Shape, b: Shape, shortest: int, rate: float) -> Film:
    lengths = [perimeter(shape.outline) for shape in (a, b)]
    step = max(lengths) / min(PARTIAL_SYMBOLS, limits.SYMBOLS.value)
    x, y = (
        curvature_string(shape.outline, max(FEWEST_SYMBOLS, round(length / step)), blur=1)
        for shape, length in zip((a, b), lengths, strict=True)
    )
    with job("Matching stretches") as progress:
        return conflicts_film(partial_match(x, y, shortest=shortest, rate=rate, progress=progress))
