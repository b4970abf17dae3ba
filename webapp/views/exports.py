"""Results as JSON, CSV and LaTeX."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from core.figures.table import decimals
from core.learning.result import Learning, Model
from core.matching.alignment import Alignment

_LATEX = str.maketrans(
    {
        **{special: f"\\{special}" for special in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "°": r"\textdegree{}",
        "\n": " ",
        "\r": " ",
    }
)


def alignment_json(result: Alignment) -> dict[str, Any]:
    """What ``compare --json`` prints."""
    return {
        "method": result.method,
        "distance": result.distance,
        "similarity": result.similarity,
        "mirrored": result.mirrored,
        "optimal_paths": result.path_count,
        "operations": [
            {"kind": op.kind, "a": op.a, "b": op.b, "cost": op.cost, "terms": op.terms}
            for op in result.operations
        ],
    }


def learning_json(learning: Learning) -> dict[str, Any]:
    """What ``learn --json`` prints."""
    return {
        "models": [_model_json(model) for model in learning.models],
        "fragments": [_model_json(model) for model in learning.fragments],
        "explained": learning.explained,
        "exhausted": learning.exhausted,
        "explanation": learning.explanation,
    }


def operation_rows(result: Alignment) -> list[list[object]]:
    """A header, then each operation's kind, the symbols of A, those of B, and the cost."""
    rows: list[list[object]] = [["operation", "A", "B", "cost"]]
    for op in result.operations:
        rows.append([op.kind, " ".join(map(str, op.a)), " ".join(map(str, op.b)), op.cost])
    return rows


def table_csv(result: Alignment) -> str:
    """The table, with the symbols in its margins."""
    rows = zip(("", *result.a.labels), result.table.tolist(), strict=True)
    return to_csv([["", "", *result.b.labels], *([label, *row] for label, row in rows)])


def table_latex(result: Alignment, names: tuple[str, str]) -> str:
    """The table as a ``tabular`` with one optimal path in bold. It needs no package."""
    path, places = {result.end, *(op.source for op in result.operations)}, decimals(result)
    corner = " / ".join(names).translate(_LATEX)
    labels_a, labels_b = ([s.translate(_LATEX) for s in r.labels] for r in (result.a, result.b))
    lines = [" & ".join([f"{{}}{corner}", "", *labels_b]) + r" \\ \hline"]
    for i, (label, row) in enumerate(zip(["", *labels_a], result.table, strict=True)):
        cells = [f"{value:.{places}f}" for value in row]
        cells = [rf"\textbf{{{c}}}" if (i, j) in path else c for j, c in enumerate(cells)]
        lines.append(" & ".join([label, *cells]) + r" \\")
    columns = "r" * result.table.shape[1]
    return "\n".join([rf"\begin{{tabular}}{{r|{columns}}}", *lines, r"\end{tabular}", ""])


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out).writerows([_inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell


def _model_json(model: Model) -> dict[str, Any]:
    placements = [{"scene": p.scene, **vars(p.pose), "shown": p.shown} for p in model.placements]
    return {"outline": model.outline.round(3).tolist(), "placements": placements}
