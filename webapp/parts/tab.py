"""Keeping a visitor's work in their own browser tab, which outlives a session on the server."""

import secrets
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from core import ShapeError
from webapp import player
from webapp.parts import link, records
from webapp.parts.visitor import visitor
from webapp.parts.words import problem

Value = TypeVar("Value")

_STYLE = Path(__file__).with_name("visitor.css").read_text(encoding="utf-8")


def restore() -> bool:
    """Take back what the tab has kept. False until it has answered: draw no page meanwhile."""
    me = visitor()
    st.html(f"<style>{_STYLE}</style>")
    if st.context.timezone is None:  # Only a browser states one, and other clients have no tab.
        return True
    question = None if me.answer is not None else secrets.token_hex(4)
    _mount("tab", {"question": question}, on_kept_change=_hear)
    _hear()  # Streamlit calls nothing back in the first run after a reconnection.
    if answer := me.answer:
        _accept(answer)
        me.answer = {}
    if me.lost:
        problem(me.lost)
    return me.answer is not None


def recall(slot: str, build: Callable[[Any], Value]) -> Value | None:
    """What ``build`` makes of a slot's record, if there is one. May raise ShapeError."""
    record = visitor().kept.get(slot)
    return None if record is None else records.read(record, build)


def keep(slot: str, record: str) -> None:
    """Have the tab hold a record. Call it once in each run that might have changed the slot."""
    visitor().kept[slot] = record
    _mount(f"tab-{slot}", {"slot": slot, "record": record})


def room(slot: str) -> int:
    """How many characters the other slots leave for this one."""
    return records.ROOM - sum(len(kept) for name, kept in visitor().kept.items() if name != slot)


def keep_settings() -> None:
    """Keep the controls of all pages."""
    me = visitor()
    state = {"controls": me.recalled | me.settings, "link": _checksum(me.query)}
    keep("settings", records.write(state))


def address() -> dict[str, str]:
    """The parts of a link that the page's address holds."""
    return {name: st.query_params[name] for name in ("v", "s", "at") if name in st.query_params}


def _hear() -> None:
    me = visitor()
    if me.answer is None and isinstance(answer := st.session_state["tab"].get("kept"), dict):
        me.answer = answer


def _accept(answer: Mapping[str, Any]) -> None:
    me, kept = visitor(), answer.get("records")
    if not isinstance(kept, dict):
        me.lost = "This browser lets the page keep nothing, so a reload will lose your work."
        return
    me.kept = {slot: str(record) for slot, record in kept.items()}
    try:
        me.recalled, opened = recall("settings", _settings) or ({}, None)
    except ShapeError as error:
        me.lost = f"Your settings are gone, and the usual ones are back: {error}."
        return
    if answer.get("returning"):
        if opened == _checksum(address()):  # The work since then stands over the link.
            me.query = address()
        with suppress(ValueError):
            me.opened.positions = link.positions(str(answer.get("steps", "")))


def _settings(state: Any) -> tuple[dict[str, Any], object]:
    return {**state["controls"]}, state["link"]


def _checksum(query: Mapping[str, str]) -> int:
    return zlib.crc32(ascii(query).encode())


def _mount(key: str, data: Mapping[str, Any], **callbacks: Any) -> None:
    st.components.v2.component("tab", js=player.script("tab"))(key=key, data=data, **callbacks)
