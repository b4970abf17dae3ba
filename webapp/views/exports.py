"""Results as files: JSON and CSV, and all that can be saved of a match."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePath
from typing import Any

from core.figures.match import match_figure
from core.learning.result import Learning, Model
from core.matching.alignment import Alignment
from webapp.player import standalone
from webapp.views.latex import table_latex
from webapp.views.naming import download_name
from webapp.views.playback import playback_json

Files = Mapping[str, tuple[str, Callable[[], str | bytes]]]
"""By label: a file's name, and what writes it when it is asked for."""

_MEDIA_TYPES = {  # The standard library's would depend on the server's registry.
    ".csv": "text/csv",
    ".html": "text/html",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".tex": "application/x-tex",
    ".zip": "application/zip",
}


def media_type(name: str) -> str:
    """What a browser is told of a file."""
    return _MEDIA_TYPES.get(PurePath(name).suffix, "application/octet-stream")


def encoded(name: str, contents: str | bytes) -> bytes:
    """A file's bytes. Without a byte-order mark, Excel reads a CSV in the local code page."""
    encoding = "utf-8-sig" if name.lower().endswith(".csv") else "utf-8"
    return contents.encode(encoding) if isinstance(contents, str) else contents


def match_files(result: Alignment, names: tuple[str, str], settings: str = "") -> Files:
    """A match's files, all on the path of ``result.operations``."""
    title = f"{names[0]} against {names[1]}: {result.method} {settings}".strip()
    path = f"path{result.path_number + 1}" if result.path_number else ""
    about = {"names": names, "settings": settings, "path": result.path_number + 1}
    writers: dict[str, tuple[str, Callable[[], str]]] = {
        "Result JSON": ("result.json", lambda: json.dumps(about | alignment_json(result))),
        "Operations CSV": (
            "operations.csv",
            lambda: to_csv(operation_rows(result, as_in_table=True)),
        ),
        "Table CSV": ("table.csv", lambda: table_csv(result)),
        "Table LaTeX": ("table.tex", lambda: table_latex(result, names)),
        "Figure SVG": ("figure.svg", lambda: match_figure(result, names).file(title)),
        "Animation HTML": (
            "player.html",
            lambda: standalone("table", title, playback_json(result, names)),
        ),
    }
    return {
        label: (download_name(*names, result.method, settings, path, suffix=f"_{name}"), write)
        for label, (name, write) in writers.items()
    }


def alignment_json(result: Alignment) -> dict[str, Any]:
    """What ``compare --json`` prints."""
    told = "kind", "a", "b", "cost", "terms", "source", "target"
    return {
        "method": result.method,
        "distance": result.distance,
        "similarity": result.similarity,
        "mirrored": result.mirrored,
        "optimal_paths": result.path_count,
        "doubt": result.doubts,
        "operations": [{name: vars(op)[name] for name in told} for op in result.operations],
    }


def learning_json(learning: Learning) -> dict[str, Any]:
    """What ``learn --json`` prints."""
    return {
        "models": [_model_json(model) for model in learning.models],
        "fragments": [_model_json(model) for model in learning.fragments],
        "explained": learning.explained,
        "exhausted": learning.exhausted,
        "explanation": learning.explanation,
        "doubts": learning.doubts,
    }


def operation_rows(result: Alignment, *, as_in_table: bool = False) -> list[list[object]]:
    """A header, then each move with its symbols and its cost.

    Symbols have the shape's own numbers, as ``outline`` lists them, or else the table's.
    """
    rows: list[list[object]] = [["operation", "A", "B", "cost"]]
    for op in result.operations:
        margins = [range(i + 1, j + 1) for i, j in zip(op.source, op.target, strict=True)]
        runs = (" ".join(map(str, run)) for run in (margins if as_in_table else [op.a, op.b]))
        rows.append([result.move_name(*op.span), *runs, op.cost])
    return rows


def table_csv(result: Alignment) -> str:
    """The table, with the symbols in its margins."""
    rows = zip(("", *result.a.labels), result.table.tolist(), strict=True)
    return to_csv([["", "", *result.b.labels], *([label, *row] for label, row in rows)])


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out).writerows([_inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell


def _model_json(model: Model) -> dict[str, Any]:
    placements = [{"scene": p.scene, **vars(p.pose), "shown": p.shown} for p in model.placements]
    outline = model.outline.round(3).tolist()
    return {"outline": outline, "closed": model.closed, "placements": placements}
