"""What the app keeps for one visitor. Whatever derives from an upload lives here, and only here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st

from core import Shape
from core.figures.outlines import Preview
from core.types import Points
from webapp.parts.link import Link

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture, and the objects that its settings find."""

    data: bytes
    preview: Preview
    objects: tuple[Points, ...]
    chosen: int
    threshold: float
    invert: bool


@dataclass(frozen=True, eq=False)
class Input:
    """A shape that the visitor chose: a sample, or their own, perhaps from a photo."""

    shape: Shape
    sample: str | None = None
    photo: Photo | None = None


@dataclass
class Visitor:
    """State that outlives a run of the page."""

    inputs: dict[str, Input] = field(default_factory=dict)
    """The shapes of sides ``a`` and ``b``, which follow the visitor from page to page."""
    files: dict[str, dict[str, bytes]] = field(default_factory=dict)
    """The files uploaded together on each page."""
    page: str = ""
    shown: Link = field(default_factory=Link)
    """The controls and shapes that this run has used, for the Share button."""
    opened: Link = field(default_factory=Link)
    """What a link asked for and no control has taken yet."""
    query: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    """The controls of all pages that are not at their defaults."""
    recalled: dict[str, Any] = field(default_factory=dict)
    """The settings that the tab had kept and no control has taken yet."""
    _results: dict[str, tuple[object, Any]] = field(default_factory=dict)

    def begin(self, page: str) -> None:
        """Start a run."""
        if page != self.page:
            self.opened = Link()
        self.page, self.shown = page, Link()

    def remember(self, name: str, inputs: object, compute: Callable[[], Value]) -> Value:
        """The result of ``compute``, reused while ``inputs`` stay equal. One is kept a name."""
        if name not in self._results or self._results[name][0] != inputs:
            self._results.pop(name, None)
            self._results[name] = inputs, compute()
        return cast(Value, self._results[name][1])


def visitor() -> Visitor:
    """The visitor whose page is running."""
    return cast(Visitor, st.session_state.setdefault("visitor", Visitor()))
