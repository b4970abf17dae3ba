"""What the app keeps for one visitor. Whatever derives from an upload lives here, and only here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st

from core import Shape
from webapp.parts.link import Link
from webapp.parts.reading import Found

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Input:
    """A shape that the visitor chose: a sample, or their own, perhaps from a photo."""

    shape: Shape
    sample: str | None = None
    photo: Found | None = None
    from_picture: bool = False
    """True even when the photo itself is gone."""


@dataclass
class Visitor:
    """State that outlives a run of the page."""

    inputs: dict[str, Input] = field(default_factory=dict)
    """The shapes of sides ``a`` and ``b``, which follow the visitor from page to page."""
    page: str = ""
    shown: Link = field(default_factory=Link)
    """The controls and shapes that this run has used, for the Share button."""
    has_files: bool = False
    """Whether this run has used files uploaded together, which a link leaves out."""
    opened: Link = field(default_factory=Link)
    """What a link asked for and no control has taken yet."""
    query: dict[str, str] = field(default_factory=dict)
    """The link that was opened last."""
    is_linked: bool = False
    """True from the opening of a link until its page has been drawn."""
    settings: dict[str, Any] = field(default_factory=dict)
    """The controls of all pages that are not at their defaults."""
    recalled: dict[str, Any] = field(default_factory=dict)
    """The settings that the tab had kept and no control has taken yet."""
    answer: dict[str, Any] | None = None
    """What the tab sent back: None before it has, and empty once that is taken."""
    kept: dict[str, str] = field(default_factory=dict)
    """The records that the tab holds, by slot."""
    lost: str | None = None
    """What to say, until the next page, of settings that could not be restored."""
    pointing: str | None = None
    """The side, or the page's files, for which the large view of a photo is open."""
    _results: dict[str, tuple[object, Any]] = field(default_factory=dict)

    def begin(self, page: str) -> None:
        """Start a run."""
        if page != self.page:
            self.opened, self.pointing, self.lost = Link(), None, None
        self.page, self.shown, self.has_files = page, Link(), False

    def remember(self, name: str, inputs: object, compute: Callable[[], Value]) -> Value:
        """The result of ``compute``, reused while ``inputs`` stay equal. One is kept a name."""
        if name not in self._results or self._results[name][0] != inputs:
            self._results.pop(name, None)
            self._results[name] = inputs, compute()
        return cast(Value, self._results[name][1])


def visitor() -> Visitor:
    """The visitor whose page is running."""
    return cast(Visitor, st.session_state.setdefault("visitor", Visitor()))
