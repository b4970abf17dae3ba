"""Sides A and B: the shape that each has in use, what is on its way, and what the tab keeps."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, cast

import streamlit as st

from core import Shape, ShapeError
from webapp.parts import jobs, records, samples, tab
from webapp.parts.editing import Editing
from webapp.parts.reading import DRAWING, checked_strokes, own_shape, read_drawing
from webapp.parts.visitor import Input, visitor

Strokes = list[list[list[float]]]


@dataclass
class Side:
    """Input that fails leaves the shape in use as it was, and its ``problem`` stays on show."""

    id: str
    problem: str | None = None
    earlier: Input | None = None
    """The visitor's own shape that the one in use replaced."""
    editing: Editing | None = None
    """The file that the shape in use comes from."""
    waiting: Editing | None = None
    """A later file, in which no shape has been found yet."""
    strokes: Strokes = field(default_factory=list)
    is_closed: bool = False
    """Whether the strokes enclose a shape."""
    pad: str = field(default_factory=secrets.token_hex)
    """Changes when the drawing pad is to start afresh."""
    _next: Callable[[], None] | None = None

    @property
    def name(self) -> str:
        """As people read it."""
        return f"Shape {self.id.upper()}"

    @property
    def unchanged(self) -> str:
        """What to say after input that failed."""
        return f"{self.name} stays as it was."

    @property
    def input(self) -> Input:
        """What is in use."""
        return visitor().inputs[self.id]

    @input.setter
    def input(self, chosen: Input) -> None:
        visitor().inputs[self.id] = chosen

    def use(self, chosen: Input) -> None:
        """Put a shape in use in place of another, which stays within reach if it was no sample."""
        if not self.input.sample:
            self.earlier = self.input
        self.input, self.editing = chosen, Editing(chosen.photo) if chosen.photo else None
        self.problem = self.waiting = self._next = None

    def open(self, name: str, data: bytes) -> None:
        """Read a file at the next ``settle``."""

        def read() -> None:
            self.waiting = Editing.of(name, data)

        self._next = read

    def draw(self, strokes: Any) -> None:
        """Read the pad's strokes at the next ``settle``."""

        def read() -> None:
            self.strokes, self.is_closed = checked_strokes(strokes), False
            if self.strokes:
                drawn = Input(jobs.run("Reading the drawing", read_drawing, self.strokes))
                if self.input.shape.name == DRAWING:
                    self.input = drawn
                else:
                    self.use(drawn)
                self.is_closed = True

        self._next = read

    def confirm(self) -> None:
        """The visitor says that the outline in use is right."""
        if self.editing:
            self.editing.confirm()
        else:
            self.input = replace(self.input, shape=replace(self.input.shape, doubt=None))

    def remove(self) -> None:
        """Forget the shape in use. The side's usual sample, named as one, takes its place."""
        if self.input.shape.name == DRAWING:
            self.strokes, self.is_closed, self.pad = [], False, secrets.token_hex()
        self.input = samples.sample_input(samples.DEFAULTS[self.id])
        self.editing = self.problem = None

    def go_back(self) -> None:
        """Exchange the shape in use for the earlier one."""
        if earlier := self.earlier:
            self.earlier = None
            self.use(earlier)

    def dismiss(self) -> None:
        """Forget input that failed."""
        self.problem = self.waiting = None

    def settle(self) -> None:
        """Do the reading that callbacks asked for, and have the tab keep the outcome."""
        if read := self._next:
            self.dismiss()
            try:
                read()
            except ShapeError as error:
                self.problem = f"{error} {self.unchanged}"
            if self._next is read:  # The next run's callbacks may have come already.
                self._next = None
        for editing in filter(None, (self.editing, self.waiting)):
            editing.settle()
            self._take(editing)
        kept, slot = (self.input, self.earlier, self.strokes, self.is_closed), f"side.{self.id}"
        tab.keep(slot, visitor().remember(slot, kept, lambda: records.write(_state(*kept))))

    def _take(self, editing: Editing) -> None:
        found = editing.found
        if isinstance(found.result, Shape) and found.result is not self.input.shape:
            photo = found if found.preview else None
            chosen = Input(found.result, photo=photo, from_picture=bool(photo))
            if editing is self.waiting:
                self.use(chosen)
            self.input, self.editing = chosen, editing


def side_of(side: str) -> Side:
    """The visitor's side ``a`` or ``b``, at first as their tab kept it."""
    if (key := f"side.{side}") not in st.session_state:
        new, chosen = Side(side), samples.sample_input(samples.DEFAULTS[side])
        try:
            if kept := tab.recall(key, _from_state):
                chosen, new.earlier, new.strokes, new.is_closed = kept
        except ShapeError as error:
            new.problem = f"Your earlier {new.name} is gone: {error}."
        visitor().inputs[side], st.session_state[key] = chosen, new
    return cast(Side, st.session_state[key])


def _state(use: Input, earlier: Input | None, strokes: Strokes, closed: bool) -> dict[str, Any]:
    def state(chosen: Input) -> Any:
        return chosen.sample or records.shape_state(chosen.shape) | {"picture": chosen.from_picture}

    before = state(earlier) if earlier else None
    return {"use": state(use), "earlier": before, "strokes": strokes, "closed": closed}


def _from_state(state: Any) -> tuple[Input, Input | None, Strokes, bool]:
    def chosen(kept: Any) -> Input:
        if isinstance(kept, str):
            return samples.sample_input(kept)
        return Input(own_shape(records.shape_from(kept)), from_picture=bool(kept["picture"]))

    earlier = chosen(state["earlier"]) if state["earlier"] else None
    return chosen(state["use"]), earlier, checked_strokes(state["strokes"]), bool(state["closed"])
