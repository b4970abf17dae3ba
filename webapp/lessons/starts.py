"""Where to start: the map of all pairs of starts."""

import numpy as np
import streamlit as st

from core import Alignment, Shape
from core.figures.match import match_figure
from core.matching.attributed import Attributed
from core.matching.merge import Merge
from core.matching.methods import TITLES
from core.matching.starts import Start, start_vertices
from core.rounding import telling_places
from core.samples.starts import start_pair
from core.types import Floats
from webapp.parts import components, controls, jobs, samples
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.stories import sides
from webapp.views.charts import start_map
from webapp.views.film import Film

PAIRS = {"shards": "Shards", "brackets": "Brackets", "2y": sides.title("2y"), "ducks": "Ducks"}
METHODS = {"attributed": Attributed(starts="all"), "merge": Merge(starts="all")}


def show() -> None:
    """Draw the page."""
    with (bar := controls.row()):
        pair = example_or_own(PAIRS)
        name = controls.choice("method", "Method", {m: TITLES[m] for m in METHODS}, "merge")
    method = METHODS[name]
    if pair == "own":
        a, b = shape_pair()
        doubt_notice(a, b)
        distances = visitor().remember(
            "starts", (a, b, name), lambda: jobs.run("Trying every start", method.start_map, a, b)
        )[2]
    else:
        a, b, distances = _example(pair, name)
    with bar:
        i = controls.slider("a", "Start of A", 1, (1, len(a.polygon)), 1) - 1
        j = controls.slider("b", "Start of B", 1, (1, len(b.polygon)), 1) - 1
    corners = start_vertices(a.polygon, "corners"), start_vertices(b.polygon, "corners")
    if pair == "own":
        result = visitor().remember(
            "started", (a, b, name, i, j), lambda: method.align_at(a, b, Start(i), Start(j))
        )
    else:
        result = _started(pair, name, i, j)
    left, right = st.columns(2)
    with left:
        components.chart(
            start_map(distances, corners, (i, j)), "The distance for each pair of starts"
        )
    with right:
        found = [distances[i, j], distances[np.ix_(*corners)].min(), distances.min()]
        here, nine, best = (f"{d:.{telling_places(found, 3)}f}" for d in found)
        words = (
            f"From these starts the distance is {here}. The best of the nine pairs of sharpest "
            f"corners gives {nine}, and the best of all {distances.size} gives {best}. Matched "
            "stretches share a colour and a number."
        )
        figure = match_figure(result, (a.name, b.name), table=False)
        components.film("match", Film([figure.markup("The match from these starts")], [words]))
    components.table_player(result, (a.name, b.name), settings=f"from {i + 1} and {j + 1}")


@shared(16)
def _example(pair: str, method: str) -> tuple[Shape, Shape, Floats]:
    if pair == "ducks":
        a, b = (samples.sample_input(name).shape for name in ("duck", "duck-bent"))
    else:
        a, b = sides.pair(pair) if pair == "2y" else start_pair(pair)
    return a, b, METHODS[method].start_map(a, b)[2]


@shared(128)
def _started(pair: str, method: str, i: int, j: int) -> Alignment:
    a, b, _ = _example(pair, method)
    return METHODS[method].align_at(a, b, Start(i), Start(j))
