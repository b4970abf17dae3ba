"""Conventional matching: the story's boxes, typed strings, and the price of a shorter step."""

import streamlit as st

from core import ShapeError, limits
from core.matching.conventional import QUARTER_TURNS, Conventional
from core.recognition.distances import distances
from core.recognition.evaluation import leave_one_out
from core.samples.paper import EXAMPLE_1
from webapp.parts import components, controls, jobs, samples
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.parts.words import problem
from webapp.stories.conventional_table import NAMES
from webapp.views.charts import curves

PAIRS = {"xz": "Square and tall", "yz": "Flat and tall", "typed": "Your strings"}
STEPS = (4, 6, 8, 12, 16, 24, 32, 48)


def show() -> None:
    """Draw the page."""
    longest = min(96, limits.SYMBOLS.value)
    with controls.row():
        pair = example_or_own(PAIRS)
        gap = controls.slider("gap", "Insert or delete", 1.0, (0.0, 3.0), 0.25)
        turn = controls.slider("turn", "Change, a quarter turn", 1.0, (0.0, 3.0), 0.25)
        steps = (
            controls.slider("steps", "Steps round a shape", 16, (4, longest), 1)
            if pair == "own"
            else 4
        )
    change = [[turn * turns for turns in row] for row in QUARTER_TURNS]
    method = Conventional(delete=gap, insert=gap, change=change, steps=steps)
    if pair == "own":
        a, b = shape_pair()
        doubt_notice(a, b)
        result = visitor().remember(
            "lesson", (a, b, method), lambda: jobs.run("Matching", method.align, a, b)
        )
        components.table_player(result, (a.name, b.name))
    elif pair == "typed":
        with controls.row():
            first = controls.text("a", "String A, of a b c d", "aabccd", longest)
            second = controls.text("b", "String B", "abbcdd", longest)
        try:
            components.table_player(method.align_strings(first, second), ("A", "B"))
        except ShapeError as error:
            problem(str(error))
    else:
        result = method.align_strings(EXAMPLE_1[pair[0]], EXAMPLE_1["z"])
        components.table_player(result, (NAMES[pair[0]], NAMES["z"]))
    if (folded := st.expander("The price of a shorter step", on_change="rerun")).open:
        with folded:
            _price(longest)


def _price(longest: int) -> None:
    st.markdown(
        "Long steps miss the detail, and short ones make the table grow with the square of their "
        "number. Here each built-in shape is named after its nearest neighbour among the others."
    )
    steps_tried = [steps for steps in STEPS if steps <= longest]
    left, right = st.columns(2)
    with left:
        right_share = {"right": [_accuracy(steps) for steps in steps_tried]}
        components.chart(
            curves(steps_tried, right_share, "steps", "recognised, %"), "Accuracy by steps"
        )
    with right:
        cells = {"cells": [(steps + 1) ** 2 for steps in steps_tried]}
        components.chart(
            curves(steps_tried, cells, "steps", "cells in a table"), "Table size by steps"
        )


@shared(32)
def _accuracy(steps: int) -> float:
    found = distances(samples.collection(), method="conventional", steps=steps)
    return 100 * (leave_one_out(found.matrix, found.labels) or 0)
