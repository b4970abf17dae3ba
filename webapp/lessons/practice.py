"""Seeded exercises, and a worksheet to print."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core.figures.match import string_drawing
from core.matching.alignment import Cell
from core.matching.methods import TITLES
from core.samples.exercises import METHODS, Exercise, Feedback, exercise
from webapp.parts import components, controls
from webapp.parts.caching import shared
from webapp.parts.visitor import visitor
from webapp.parts.words import judged
from webapp.views.film import Film
from webapp.views.worksheet import (
    VERDICT,
    hint,
    question_table,
    statement,
    unfilled,
    worked_cell,
    worksheet,
)

TASKS = {
    "cell": "Fill a cell",
    "source": "Pick its source",
    "path": "Trace a path",
    "verdict": "Predict",
}

_exercise = shared(256)(exercise)


@dataclass
class _Trail:
    """The cells clicked so far, from where the trace began, and what the last click was told."""

    task: Exercise
    cells: list[Cell]
    feedback: Feedback | None = None

    def click(self, number: Any) -> None:
        """Try a move to a cell. A click on the cell just reached is no move."""
        if (cell := divmod(int(number), self.task.to_x.table.shape[1])) != self.cells[-1]:
            self.feedback = self.task.judge_step(self.cells[-1], cell)
            self.cells += [cell] * self.feedback.right

    def back_to(self, length: int) -> None:
        """Keep the first ``length`` cells, and always the first."""
        self.cells, self.feedback = self.cells[: max(length, 1)], None


def show() -> None:
    """Draw the page."""
    with controls.row():
        method = controls.choice("method", "Method", {name: TITLES[name] for name in METHODS})
        kind = controls.choice("task", "Task", TASKS)
        seed = controls.seed(label="Exercise")
    task, key = _exercise(method, seed), f"{method}-{kind}-{seed}"
    left, right = st.columns(2)
    with right:
        st.markdown(statement(method, task))
    with left:
        if kind == "cell":
            solved = _fill(task, key)
        elif kind == "verdict":
            solved = _predict(task, key)
        else:
            solved = _trace(task, key, whole=kind == "path")
    if solved:
        cell = task.cell if kind in ("cell", "source") else None
        components.table_player(task.to_x, ("x", "z"), cell=cell)
    st.header("On paper", anchor=False)
    st.markdown(
        f"Worksheet {seed} has all four tasks for each method, and its key shows the working. "
        "Open either in a browser to print it."
    )
    components.downloads(
        "worksheet",
        {
            "Worksheet": (f"worksheet-{seed}.html", partial(worksheet, seed, answers=False)),
            "Answer key": (f"answers-{seed}.html", partial(worksheet, seed, answers=True)),
        },
    )


def _fill(task: Exercise, key: str) -> bool:
    components.film(
        "question", Film([question_table(task.to_x, [task.cell], blank=unfilled(task))])
    )
    label = "What is D({},{}), the boxed cell?".format(*task.cell) + hint(task)
    answer = st.number_input(label, value=None, step=0.01, key=key)
    solved = answer is not None and _tell(task.judge_value(answer))
    if answer is not None:
        st.expander("Show the working").html(worked_cell(task))
    return solved


def _predict(task: Exercise, key: str) -> bool:
    readings = {"x": task.to_x.a, "y": task.to_y.a, "z": task.to_x.b}
    panels = [string_drawing(reading, name).markup(name) for name, reading in readings.items()]
    components.film("question", Film(panels, layout="row"))
    answer = st.radio(VERDICT, ("x", "y", "tie"), None, key=key, horizontal=True)
    return answer is not None and _tell(task.judge_verdict(answer))


def _trace(task: Exercise, key: str, *, whole: bool) -> bool:
    """Follow clicks back from a cell: one step, or a ``whole`` path."""
    result = task.to_x
    trail = visitor().remember(
        "trail", key, lambda: _Trail(task, [result.end if whole else task.cell])
    )

    def finished() -> bool:
        return trail.cells[-1] == (0, 0) if whole else len(trail.cells) > 1

    def click(number: Any) -> None:
        if not finished():
            trail.click(number)

    st.markdown(
        "**Click back from the last cell to D(0,0), along an optimal path.**"
        if whole
        else "**Click the cell from which D({},{}) takes its value.**".format(*task.cell)
    )
    shown = question_table(result, trail.cells, picks=not finished())
    components.film("question", Film([shown]), click)
    with controls.row():
        unmoved = len(trail.cells) == 1
        st.button("Undo", on_click=lambda: trail.back_to(len(trail.cells) - 1), disabled=unmoved)
        st.button("Start again", on_click=trail.back_to, args=(1,), disabled=unmoved)
    if trail.feedback:
        _tell(trail.feedback)
    if finished() and whole:
        st.markdown(f"That is a whole optimal path, of {result.path_count} in all.")
    return finished()


def _tell(feedback: Feedback) -> bool:
    judged(*feedback)
    return feedback.right
