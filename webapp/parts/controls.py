"""Widgets that keep their value from page to page, and that a link or a reload restores.

A control's ``name``, and the ids of a choice's options, are part of both stored formats.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

import streamlit as st

from webapp.parts.visitor import visitor
from webapp.parts.words import problem

Number = TypeVar("Number", int, float)
Value = TypeVar("Value")
Scope = Literal["page", "site", "private"]
"""A control is its page's, or one setting for the whole site. So is a private one, but no link
holds or sets it."""

MOST_SEEDS = 999_999


def row() -> Any:
    """A container that sets controls side by side, and wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="medium")


def slider(
    name: str,
    label: str,
    default: Number,
    bounds: tuple[Number, Number],
    step: Number,
    *,
    scope: Scope = "page",
) -> Number:
    """A number within bounds. A host's limit may have put the usual default beyond them."""
    low, high = bounds
    return _control(
        name,
        label,
        min(default, high),
        lambda value: type(value) is type(default) and low <= value <= high,
        lambda **kept: st.slider(label, low, high, step=step, width=220, **kept),
        scope,
        bounds,
    )


def seed(name: str = "seed", label: str = "Seed") -> int:
    """A whole number that picks among random draws."""
    return _control(
        name,
        label,
        1,
        lambda value: type(value) is int and 0 <= value <= MOST_SEEDS,
        lambda **kept: st.number_input(label, 0, MOST_SEEDS, width=150, **kept),
    )


def choice(
    name: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    scope: Scope = "page",
) -> str:
    """The id of one option, the first unless a ``default`` is given."""
    return _control(
        name,
        label,
        default or next(iter(options)),
        lambda value: isinstance(value, str) and value in options,
        lambda **kept: st.segmented_control(
            label, options, format_func=options.__getitem__, required=True, wrap=True, **kept
        ),
        scope,
    )


def toggle(name: str, label: str, default: bool = False, *, scope: Scope = "page") -> bool:
    """On or off."""
    return _control(
        name,
        label,
        default,
        lambda value: type(value) is bool,
        lambda **kept: st.toggle(label, **kept),
        scope,
    )


def text(name: str, label: str, default: str, longest: int) -> str:
    """A line of text."""
    return _control(
        name,
        label,
        default,
        lambda value: isinstance(value, str) and len(value) <= longest and value.isprintable(),
        lambda **kept: st.text_input(label, max_chars=longest, width=200, **kept),
    )


def held(
    name: str, label: str, default: Value, valid: Callable[[Any], bool], *, scope: Scope = "page"
) -> Value:
    """A value with no widget, such as a click's. Change it with ``put``."""
    return _control(name, label, default, valid, lambda key, **_: st.session_state[key], scope)


def put(name: str, value: object, *, scope: Scope = "page") -> None:
    """Set a control. A widget's must be set from a callback, or before it is drawn."""
    st.session_state[_key(name, scope)] = value


def _control(
    name: str,
    label: str,
    default: Value,
    valid: Callable[[Any], bool],
    widget: Callable[..., Any],
    scope: Scope = "page",
    bounds: object = None,
) -> Value:
    me = visitor()
    key = _key(name, scope)
    if key in me.recalled:
        _take(key, me.recalled.pop(key), valid, f"Your earlier value for “{label}”")
    if scope != "private" and name in me.opened.controls:
        _take(key, me.opened.controls.pop(name), valid, f"The link's value for “{label}”")
    if key not in st.session_state or not valid(st.session_state[key]):
        st.session_state[key] = default
    # On another page or with other bounds it is another widget, which must be told the value.
    if st.session_state.get(f"{key}.widget") != (me.page, bounds):
        st.session_state.update({key: st.session_state[key], f"{key}.widget": (me.page, bounds)})
    chosen: Value = widget(key=key, persist_state="session")
    if scope != "private":
        me.shown.controls[name] = chosen
    if chosen == default:
        me.settings.pop(key, None)
    else:
        me.settings[key] = chosen
    return chosen


def _key(name: str, scope: Scope) -> str:
    return f"{visitor().page}.{name}" if scope == "page" else name


def _take(key: str, value: object, valid: Callable[[Any], bool], subject: str) -> None:
    if valid(value):
        st.session_state[key] = value
    else:
        problem(f"{subject} is not one that this control allows.")
