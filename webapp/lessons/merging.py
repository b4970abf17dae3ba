"""Matching with merging: the story's pairs or the visitor's own, and a run of sides to drag."""

from typing import Any

import numpy as np
import streamlit as st

from core.geometry import side_lengths
from core.matching.merge import merge_run
from core.shapes.strings import polygon_of
from webapp.parts import components, controls
from webapp.parts.caching import shared
from webapp.parts.examples import lesson_player
from webapp.stories.merging import PAIRS
from webapp.views.charts import Chart, curves
from webapp.views.film import Film
from webapp.views.merging import HEIGHT, WIDTH, merge_bill, merge_drawing

RUN = [[50, 190], [180, 150], [290, 175], [430, 110]]


def show() -> None:
    """Draw the page."""
    lesson_player("merge", PAIRS)
    st.subheader("What a merge costs", anchor=False)
    _playground()
    with st.expander("Merging across a true corner"):
        st.markdown(
            "Nothing forbids merging round a corner; it is merely dear. The same corner costs more "
            "in more pieces, because the cost is multiplied by their number."
        )
        components.chart(_corner_costs(), "The cost of merging across a corner")


def _playground() -> None:
    points = np.array(controls.held("run", "Sides", RUN, _is_run), float)
    whole = merge_run(points)
    left, right = st.columns(2)
    with left:
        st.markdown("Drag the round handles. The dashed line is the merged side.")
        components.sketch("run", merge_drawing(points, whole.line), points, _move)
    with right:
        components.film("bill", Film([merge_bill(whole)]))


def _move(points: Any) -> None:
    inside = np.clip(np.rint(points), 10, [WIDTH - 10, HEIGHT - 10]).astype(int).tolist()
    if _is_run(inside):
        controls.put("run", inside)


def _is_run(value: Any) -> bool:
    if not (isinstance(value, list) and len(value) == len(RUN)):
        return False
    whole = all(isinstance(p, list) and [type(x) for x in p] == [int, int] for p in value)
    inside = whole and all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in value)
    return inside and bool(side_lengths(np.array(value, float))[:-1].all())


@shared(32)
def _corner_costs() -> Chart:
    turns = range(0, 181, 15)
    lines = {
        f"{2 * each} pieces": [
            merge_run(polygon_of(np.repeat([[1.0, 0], [1, turn]], each, axis=0))).cost
            for turn in turns
        ]
        for each in (1, 2, 3)
    }
    return curves(turns, lines, "turn at the corner, degrees", "merge cost")
