"""Seeded exercises, and a worksheet to print."""

from functools import partial
from typing import Any

import streamlit as st

from core.figures.match import string_drawing
from core.matching.alignment import Cell
from core.samples.exercises import METHODS, Exercise, Feedback, exercise
from webapp.parts import components, controls
from webapp.parts.visitor import visitor
from webapp.parts.words import judged
from webapp.views.film import Film
from webapp.views.worksheet import COSTS, question_table, unfilled, worksheet

TASKS = {
    "cell": "Fill a cell",
    "source": "Pick its source",
    "path": "Trace a path",
    "verdict": "Predict",
}


def show() -> None:
    """Draw the page."""
    with controls.row():
        method = controls.choice("method", "Method", {name: name.capitalize() for name in METHODS})
        kind = controls.choice("task", "Task", TASKS)
        seed = controls.seed(label="Exercise")
    task, key = exercise(method, seed), f"{method}-{kind}-{seed}"
    left, right = st.columns(2)
    with right:
        st.markdown("  \n".join(f"**{name}** = {words}" for name, words in task.strings.items()))
        st.markdown(f"{COSTS[method]} In the table x runs down and z across.")
        if kind == "cell":
            panels, solved = _fill(task, key)
        elif kind == "verdict":
            panels, solved = _predict(task, key)
        else:
            panels, solved = _trace(task, key, whole=kind == "path")
    with left:
        components.film(
            "question", Film(panels), partial(st.session_state.__setitem__, "practice.click")
        )
    if solved:
        components.table_player(task.to_x, ("x", "z"))
    st.header("On paper", anchor=False)
    st.markdown(
        f"Worksheet {seed} has all four tasks for each method. Open it in a browser to print it."
    )
    components.downloads(
        "worksheet",
        {
            "Worksheet": (f"worksheet-{seed}.html", partial(worksheet, seed, answers=False)),
            "Answer key": (f"answers-{seed}.html", partial(worksheet, seed, answers=True)),
        },
    )


def _fill(task: Exercise, key: str) -> tuple[list[str], bool]:
    label = "What is D({},{}), the boxed cell?".format(*task.cell)
    answer = st.number_input(label, value=None, step=0.01, key=key, width=280)
    solved = answer is not None and _tell(task.judge_value(answer))
    return [question_table(task.to_x, [task.cell], blank=unfilled(task))], solved


def _predict(task: Exercise, key: str) -> tuple[list[str], bool]:
    answer = st.radio(
        "Which reference will z be taken for?", ("x", "y", "tie"), None, key=key, horizontal=True
    )
    solved = answer is not None and _tell(task.judge_verdict(answer))
    readings = {"x": task.to_x.a, "y": task.to_y.a, "z": task.to_x.b}
    return [
        string_drawing(reading, name).markup(name) for name, reading in readings.items()
    ], solved


def _trace(task: Exercise, key: str, *, whole: bool) -> tuple[list[str], bool]:
    """Follow clicks back from a cell: one step, or a ``whole`` path."""
    result = task.to_x
    trail: list[Cell] = visitor().remember(
        "trail", key, lambda: [result.end if whole else task.cell]
    )

    def finished() -> bool:
        return trail[-1] == (0, 0) if whole else len(trail) > 1

    st.markdown(
        "**Click back from the last cell to D(0,0), along an optimal path.**"
        if whole
        else "**Click the cell from which D({},{}) takes its value.**".format(*task.cell)
    )
    click: Any = st.session_state.pop("practice.click", None)
    if isinstance(click, int) and not finished():
        source = divmod(click, result.table.shape[1])
        if _tell(task.judge_step(trail[-1], source)):
            trail.append(source)
    if finished() and whole:
        st.markdown(f"That is a whole optimal path, of {result.path_count} in all.")
    return [question_table(result, trail, picks=not finished())], finished()


def _tell(feedback: Feedback) -> bool:
    judged(*feedback)
    return feedback.right
