"""Where to start: the map of all start pairs."""

import numpy as np
import streamlit as st

from core.figures.match import match_figure
from core.matching.attributed import Attributed
from core.matching.merge import Merge
from core.matching.starts import Start, start_vertices
from webapp.parts import components, controls, samples
from webapp.parts.examples import example_distance, example_pair
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.parts.words import check
from webapp.views.charts import start_map
from webapp.views.film import Film

PAIRS = {"2y": "Example 2: y, z", "ducks": "Two ducks"}
METHODS = {"attributed": Attributed(starts="all"), "merge": Merge(starts="all")}


def show() -> None:
    """Draw the page."""
    with (bar := controls.row()):
        pair = example_or_own(PAIRS)
        method = METHODS[controls.choice("method", "Method", {m: m.capitalize() for m in METHODS})]
    if pair == "ducks":
        a, b = (samples.sample_input(name).shape for name in ("duck", "duck-bent"))
    else:
        a, b = shape_pair() if pair == "own" else example_pair(pair)
    with bar:
        i = controls.slider("a", "Start of A", 1, (1, len(a.polygon)), 1) - 1
        j = controls.slider("b", "Start of B", 1, (1, len(b.polygon)), 1) - 1
    distances = visitor().remember("starts", (a, b, method), lambda: method.start_map(a, b)[2])
    corners = start_vertices(a.polygon, "corners"), start_vertices(b.polygon, "corners")
    result, names = method.align_at(a, b, Start(i), Start(j)), (a.name, b.name)
    left, right = st.columns(2)
    with left:
        components.chart(
            start_map(distances, corners, (i, j)), "The distance for each pair of starts"
        )
    with right:
        words = (
            f"From these starts the distance is {result.distance:.3f}. The nine corner pairs give "
            f"{distances[np.ix_(*corners)].min():.3f}; all {distances.size} give "
            f"{distances.min():.3f}."
        )
        figure = match_figure(result, names, table=False).markup("The match from these starts")
        components.film("match", Film([figure], [words]))
    fixed, best = (
        [example_distance(pair, "attributed", starts=starts) for pair in ("2x", "2y")]
        for starts in ("fixed", "all")
    )
    st.markdown(
        "A string has a first symbol, and an outline has none. Directions are measured from the "
        "first side, so choosing the start also chooses how the shape is turned. Each cell of the "
        "map is a whole table. The paper tries only the **three sharpest corners** of each shape, "
        "nine pairs. Where corners are equally sharp, we let the sides that follow decide, so that "
        "turning a shape never changes the choice.\n\n"
        f"**Example 2 flips.** From the paper's starts, d(x, z) = {fixed[0]:.3f} beats "
        f"d(y, z) = {fixed[1]:.3f}. Move the start of A on by one and d(y, z) = {best[1]:.3f}, "
        f"while the square can do no better than {best[0]:.3f}. Rightly so: z is a rectangle on "
        "its side."
    )
    components.table_player(result, names)
    check(
        "Why do good start pairs lie along diagonals of the map?",
        ("Both starts move on together", "If two corners correspond, so do the next two."),
        (
            "The table's path is diagonal",
            "That is inside one table. Here each cell is a whole table.",
        ),
        ("Sharp corners come in rows", "The diagonals show at blunt corners too."),
    )
