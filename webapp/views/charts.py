"""Plotly charts and maps, as plain figure dictionaries."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from core.figures import svg
from core.rounding import TIE
from core.types import Floats, Ints

Chart = dict[str, Any]

_MARKERS = ("circle", "square", "diamond", "triangle-up", "x")


def curves(x: Sequence[float], lines: Mapping[str, Sequence[float]], *titles: str) -> Chart:
    """One line for each name, told apart by colour and marker."""
    traces = [
        {
            "type": "scatter",
            "x": list(x),
            "y": list(y),
            "name": name,
            "mode": "lines+markers",
            "line": {"color": svg.colour(k)},
            "marker": {"symbol": _MARKERS[k % len(_MARKERS)], "size": 9},
        }
        for k, (name, y) in enumerate(lines.items())
    ]
    return _chart(traces, *titles, legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"})


def start_map(distances: Floats, corners: tuple[Ints, Ints], chosen: tuple[int, int]) -> Chart:
    """The distance for each pair of starts, with the paper's nine pairs and the chosen one."""
    rows, columns = ([str(k + 1) for k in range(size)] for size in distances.shape)
    nine = np.array(np.meshgrid(*corners)).reshape(2, -1)
    best = np.argwhere(distances <= distances.min() + TIE).T
    marks = [
        ("sharpest corners", nine, "circle-open"),
        ("best", best, "star"),
        ("shown", np.array(chosen)[:, None], "square-open"),
    ]
    size = min(30, 260 / max(distances.shape))
    traces = [_heat(distances, columns, rows, "distance")] + [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": [columns[j] for j in cells[1]],
            "y": [rows[i] for i in cells[0]],
            "marker": {
                "symbol": symbol,
                "size": size * (0.7 if symbol == "star" else 1),
                "color": svg.LIT,
                "line": {"width": 1 if symbol == "star" else 3, "color": "white"},
            },
            "hoverinfo": "skip",
        }
        for name, cells, symbol in marks
    ]
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    return _map(traces, "start of B", "start of A", legend=legend)


def confusion(counts: Ints, names: Sequence[str]) -> Chart:
    """How often each object was answered as each."""
    labels = [svg.escape(name) for name in names]
    heat = _heat(counts.astype(float), labels, labels, "trials")
    return _map([{**heat, "texttemplate": "%{z}", "showscale": False}], "answer", "truth")


def _heat(values: Floats, x: Sequence[str], y: Sequence[str], title: str) -> Chart:
    return {
        "type": "heatmap",
        "z": values.round(3).tolist(),
        "x": x,
        "y": y,
        "colorscale": "Cividis",
        "colorbar": {"title": {"text": title}, "thickness": 12},
        "hovertemplate": "%{y} and %{x}: %{z}<extra></extra>",
    }


def _map(traces: list[Chart], x: str, y: str, **layout: Any) -> Chart:
    chart = _chart(traces, x, y, **layout)
    chart["layout"]["xaxis"] |= {"type": "category", "showgrid": False}
    chart["layout"]["yaxis"] |= {"type": "category", "showgrid": False, "autorange": "reversed"}
    return chart


def _chart(traces: list[Chart], x: str, y: str, **layout: Any) -> Chart:
    axes = {
        name: {"title": {"text": title}, "fixedrange": True}
        for name, title in (("xaxis", x), ("yaxis", y))
    }
    margin = {"l": 10, "r": 10, "t": 30, "b": 10}
    return {"data": traces, "layout": {"height": 360, "margin": margin, **axes, **layout}}
