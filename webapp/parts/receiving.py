"""Taking files from the browser, and our own list of what is loaded.

Streamlit's uploader forgets its files when the page is left, and lists those that failed as if
they were in use. So it only hands files over, and a new, empty one takes its place.
"""

import math
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from core import limits
from core.figures.svg import escape, tag
from core.shapes.sources import FORMATS
from webapp.parts import components

Receiver = Callable[[str, bytes], None]
MEGABYTE = 1_000_000
DISMISS = ("dismiss", "×", "Dismiss")


@dataclass(frozen=True)
class Row:
    """A line of the list. An action is (its name, the button's face, what a reader hears)."""

    id: str
    name: str
    note: str = ""
    actions: Sequence[tuple[str, str, str]] = ()
    is_problem: bool = False


def uploader(key: str, label: str, receive: Receiver) -> None:
    """Call ``receive`` with the name and the bytes of a file that is uploaded."""
    st.file_uploader(
        label,
        max_upload_size=_megabytes(),
        label_visibility="collapsed",
        **_handing_over(key, receive),
    )


def uploader_of_many(key: str, label: str, receive: Receiver, lose: Callable[[str], None]) -> None:
    """The same for many files. ``lose`` is told the name of each that was left behind."""
    many = f"many-{key}"
    handing = _handing_over(many, receive)

    def report(names: Any) -> None:
        for name in names[: limits.FILES.value] if isinstance(names, list) else ():
            lose(str(name))

    with st.container(key=f"receiving-{key}"):
        st.file_uploader(label, accept_multiple_files=True, max_upload_size=_megabytes(), **handing)
        state = {"uploader": handing["key"], "arrived": st.session_state.get(f"{many}.arrived", [])}
        components.mount("chosen", "files-chosen", {}, state, lost=report)


def camera(key: str, label: str, receive: Receiver) -> None:
    """Call ``receive`` with each photo that is taken."""
    st.camera_input(
        label, resolution="1080p", label_visibility="collapsed", **_handing_over(key, receive)
    )


def formats(more: str = "") -> None:
    """Say what may be uploaded, and how large."""
    words = f"Up to {_largest() / MEGABYTE:g} MB a file: {FORMATS}{more}."
    st.html(tag("p", escape(words), class_="formats"))


def listing(key: str, rows: Sequence[Row], actions: Mapping[str, Callable[[str], None]]) -> None:
    """Show rows. A button calls its action with its row's id."""

    def act(sent: Any) -> None:
        for row in rows:
            for action, _, _ in row.actions:
                if sent == [action, row.id]:
                    actions[action](row.id)

    components.mount("loaded", f"loaded-{key}", {"rows": [*map(vars, rows)]}, acted=act)


def _largest() -> int:
    return min(limits.BYTES.value, int(st.get_option("server.maxUploadSize")) * MEGABYTE)


def _megabytes() -> int:
    return math.ceil(_largest() / MEGABYTE)


def _handing_over(key: str, receive: Receiver) -> dict[str, Any]:
    state = st.session_state
    widget = state.setdefault(f"{key}.widget", f"{key}-{secrets.token_hex(4)}")

    def hand_over() -> None:
        value, context = state[widget], get_script_run_ctx()
        listed = value if isinstance(value, list) else [value]
        if not context or not (files := [f for f in listed if isinstance(f, UploadedFile)]):
            return
        store: Any = context.uploaded_file_mgr  # It would hold each file until the visitor left.
        for file in files:
            receive(file.name, file.getvalue())
            store.remove_file(context.session_id, file.file_id)
        state[f"{key}.arrived"] = [file.name for file in files]
        state.pop(f"{key}.widget", None)

    return {"key": widget, "on_change": hand_over}
