"""Putting the browser components and charts on a page."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from core import Alignment
from core.figures.match import match_figure
from core.figures.svg import Drawing
from core.types import Points
from webapp import player
from webapp.parts.visitor import visitor
from webapp.views import exports
from webapp.views.charts import Chart
from webapp.views.film import Film
from webapp.views.playback import block, playback

Names = tuple[str, str]


def table_player(result: Alignment, names: Names, key: str = "table") -> None:
    """The player for an alignment, and its downloads."""
    content = visitor().remember(key, (result, names), lambda: to_json(playback(result, names)))
    wanted = st.session_state.pop(f"{key}.block", None)
    cells = (
        [[i, j] for i in range(1, len(result.a) + 1) for j in range(1, len(result.b) + 1)]
        if wanted
        else []
    )
    extra = {}
    if wanted in cells:
        extra["block"] = {"i": wanted[0], "j": wanted[1], "totals": block(result, *wanted)}
    mount("table", key, content, extra, block=partial(st.session_state.__setitem__, f"{key}.block"))
    title = f"{names[0]} against {names[1]}"
    downloads(
        key,
        {
            "Result JSON": ("result.json", lambda: json.dumps(exports.alignment_json(result))),
            "Operations CSV": (
                "operations.csv",
                lambda: exports.to_csv(exports.operation_rows(result)),
            ),
            "Table CSV": ("table.csv", lambda: exports.table_csv(result)),
            "Table LaTeX": ("table.tex", lambda: exports.table_latex(result, names)),
            "Figure SVG": ("figure.svg", lambda: match_figure(result, names).file(title)),
            "Animation HTML": ("player.html", lambda: player.standalone("table", title, content)),
        },
    )


def film(key: str, shown: Film, on_pick: Callable[[Any], None] | None = None) -> None:
    """Linked panels. An animated film can be downloaded to play offline."""
    content = to_json(vars(shown))
    mount("film", key, content, picked=on_pick or (lambda value: None))
    if len(shown.captions) > 1:
        page = partial(player.standalone, "film", key.capitalize(), content)
        downloads(key, {"Animation HTML": (f"{key}.html", page)})


def sketch(
    key: str, panel: Drawing, points: Points | None, on_release: Callable[[Any], None]
) -> None:
    """A panel to draw on or, given ``points``, one whose points can be dragged."""
    listed = None if points is None else points.tolist()
    label = "Draw a closed line here" if points is None else "Primitives to drag"
    mount("sketch", key, {"panel": panel.markup(label), "points": listed}, points=on_release)


def chart(figure: Chart, description: str) -> None:
    """A Plotly chart, whose camera button saves it as SVG."""
    config = {"modeBarButtons": [["toImage"]], "toImageButtonOptions": {"format": "svg"}}
    st.plotly_chart(
        figure, config={**config, "displaylogo": False}, alt=description, key=description
    )


def downloads(key: str, files: Mapping[str, tuple[str, Callable[[], str]]]) -> None:
    """A button for each label: (file name, what writes it when clicked)."""
    with st.container(horizontal=True):
        for label, (name, write) in files.items():
            st.download_button(
                label,
                write,
                name,
                key=f"{key}.{label}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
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
    data = {
        "content": content if isinstance(content, str) else to_json(content),
        "key": key,
        "position": me.opened.positions.pop(key, None),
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
