"""Putting the browser components and charts on a page."""

import base64
import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from core import Alignment
from core.figures.svg import Drawing
from core.types import Points
from webapp import player
from webapp.parts import jobs
from webapp.parts.visitor import visitor
from webapp.views import exports
from webapp.views.charts import Chart
from webapp.views.exports import Files
from webapp.views.film import Film
from webapp.views.playback import block, playback_json

Names = tuple[str, str]

_EXACT = 2**53  # JavaScript would round a larger number, such as that of a tied path.
_QUICK_CELLS = 33 * 33  # A larger table takes a tenth of a second or more, and goes to a worker.
_PLAYED = WeakKeyDictionary[Alignment, dict[Any, str]]()
"""The player's data lives as long as its result, so visitors who share one share the other."""


def table_player(
    result: Alignment, names: Names, key: str = "table", settings: str = "", **options: Any
) -> None:
    """The player for an alignment, with ``playback``'s options. ``settings`` name its files."""
    played, how = _PLAYED.setdefault(result, {}), (names, *options.items())
    if how not in played:
        work = partial(playback_json, result, names, **options)
        large = result.table.size > _QUICK_CELLS
        played[how] = jobs.run("Laying out the table", work) if large else work()
    content = played[how]

    def files(path: str) -> Files:
        return exports.match_files(result.along(int(path or 0)), names, settings)

    extra = _menu(key, files)
    match st.session_state.pop(f"{key}.block", None):
        case [int(i), int(j)] if 0 < i <= len(result.a) and 0 < j <= len(result.b):
            extra["block"] = {"cell": (i, j), **block(result, i, j)}
    mount("table", key, content, extra, block=_keep(key, "block"), download=_keep(key, "download"))


def film(key: str, shown: Film, on_pick: Callable[[Any], None] | None = None) -> None:
    """Linked panels. An animated film can be downloaded to play offline."""
    content = to_json(vars(shown))
    page = partial(player.standalone, "film", key.capitalize(), content)
    extra = _menu(key, lambda _: {"Animation HTML": (f"{key}.html", page)})
    picked = on_pick or (lambda value: None)
    mount("film", key, content, extra, picked=picked, download=_keep(key, "download"))


def sketch(key: str, panel: Drawing, points: Points, on_release: Callable[[Any], None]) -> None:
    """A panel whose ``points`` can be dragged."""
    content = {"panel": panel.markup("Sides to drag"), "points": points.tolist()}
    mount("sketch", key, content, points=on_release)


def chart(figure: Chart, description: str) -> None:
    """A Plotly chart, whose camera button saves it as SVG."""
    config = {"modeBarButtons": [["toImage"]], "toImageButtonOptions": {"format": "svg"}}
    st.plotly_chart(
        figure, config={**config, "displaylogo": False}, alt=description, key=description
    )


def downloads(key: str, files: Files) -> None:
    """A menu of files that do not depend on where a player stands."""
    with st.popover("Download", icon=":material/download:", key=f"{key}.downloads"):
        for label, (name, write) in files.items():
            st.download_button(
                label,
                partial(_written, name, write),
                name,
                exports.media_type(name),
                key=f"{key}.{label}",
                on_click="ignore",
                type="tertiary",
            )


def mount(
    name: str,
    key: str,
    content: str | Mapping[str, Any],
    extra: Mapping[str, Any] | None = None,
    **triggers: Callable[[Any], None],
) -> None:
    """Show a component. Each of ``triggers`` gets what the browser sends under its name."""
    me = visitor()
    state = f"{me.page}-{key}"
    position = me.opened.positions.pop(key, [])
    data = {
        "content": content if isinstance(content, str) else to_json(content),
        "key": key,
        "position": [n if n <= _EXACT else str(n) for n in position] or None,
        **(extra or {}),
    }

    def receive(trigger: str) -> None:
        if (value := st.session_state[state].get(trigger)) is not None:
            triggers[trigger](value)

    callbacks: dict[str, Any] = {f"on_{t}_change": partial(receive, t) for t in triggers}
    component = st.components.v2.component(name, js=player.script(name), css=player.style(name))
    component(key=state, data=data, **callbacks)


def to_json(content: Mapping[str, Any]) -> str:
    """Compact JSON."""
    return json.dumps(content, separators=(",", ":"), check_circular=False)


def _menu(key: str, files: Callable[[str], Files]) -> dict[str, Any]:
    """The labels of a player's Download menu, and the file that it has just asked for, if any.

    Only the browser knows which path is showing, so ``files`` is told with the request.
    """
    labels = list(files(""))
    match st.session_state.pop(f"{key}.download", None):
        case {"label": label, "showing": str(showing), "ticket": ticket} if label in labels:
            name, write = files(showing)[label]
            data = base64.b64encode(_written(name, write)).decode()
            file = {"name": name, "type": exports.media_type(name), "data": data, "ticket": ticket}
            return {"files": labels, "file": file}
    return {"files": labels}


def _keep(key: str, trigger: str) -> Callable[[Any], None]:
    """A callback that keeps a request until the run reaches its component."""
    return partial(st.session_state.__setitem__, f"{key}.{trigger}")


def _written(name: str, write: Callable[[], str | bytes]) -> bytes:
    return exports.encoded(name, write())
