"""All that the table player shows, worked out beforehand so that stepping needs no server."""

from itertools import islice
from typing import Any

import numpy as np

from core.figures import svg, table
from core.figures.match import placed, stretches, string_drawing
from core.matching.alignment import Alignment, Reading
from core.matching.merge_table import MergeTable
from core.matching.spans import DIRECTION, SHARE, merged_sides
from core.types import Floats

SHOWN = 5
"""A cell lists this many candidates, or more to include all its ties."""
WHOLE_BLOCKS = 12
"""Up to this many primitives, each cell's whole block of merges is sent at once."""
PATH_MOVES = 1500
"""Tied paths are sent until they hold about this many moves in all."""
UNIT = 1000
"""Costs travel as whole thousandths."""


def playback(result: Alignment, names: tuple[str, str]) -> dict[str, Any]:
    """The player's data. A candidate is [k, q, is it optimal, total, term, term, ...]."""
    n, m = len(result.a), len(result.b)
    recurrence = result.recurrence
    spans = (recurrence.a, recurrence.b) if isinstance(recurrence, MergeTable) else (None, None)
    merges = spans[0] is not None and spans[0].shape[1] > 1
    whole = merges and max(n, m) <= WHOLE_BLOCKS
    places = 3 if table.decimals(result) else 0
    rows = [_row(result, i, whole) for i in range(n + 1)]
    paths = list(islice(result.paths(), PATH_MOVES // (n + m + 1) + 1))
    return {
        "table": table.table_drawing(result).markup(f"Table of {names[0]} against {names[1]}"),
        "cell": [table.cell_width(result), table.HEIGHT],
        "stroke": table.stroke(result),
        "unit": UNIT,
        "decimals": places,
        "values": _units(result.table),
        "candidates": [candidates for candidates, _ in rows],
        "merges": merges,
        "blocks": [blocks for _, blocks in rows] if whole else None,
        "terms": recurrence.terms,
        "formulas": _formulas(result),
        "strings": [
            _string(result.a, names[0] if names[0] == "A" else f"A: {names[0]}", spans[0]),
            _string(result.b, names[1] if names[1] == "B" else f"B: {names[1]}", spans[1]),
        ],
        "end": result.end,
        "paths": [
            [
                [*op.source, *op.target, None if stretch is None else svg.colour(stretch)]
                for op, stretch in zip(path, stretches(path), strict=True)
            ]
            for path in paths
        ],
        "pathCount": _spoken(result.path_count),
        "outcome": f"Distance {result.distance:.{places}f}, similarity {result.similarity:.3f}",
    }


def block(result: Alignment, i: int, j: int) -> list[Any]:
    """What merging A's last k with B's last q offers cell (i, j), at [k - 1][q - 1]."""
    _, excess = result.offers(i, np.array([j]))
    return _units(excess[0, : i * j].reshape(i, j) + result.table[i, j])


def _row(result: Alignment, i: int, whole: bool) -> tuple[list[Any], list[Any]]:
    columns = np.arange(result.table.shape[1])
    moves, excess = result.offers(i, columns)
    totals = excess + result.table[i, :, None]
    counts = np.maximum(np.minimum(np.isfinite(excess).sum(1), SHOWN), (excess == 0).sum(1))
    ranked = np.argsort(excess, axis=1, kind="stable")[:, : counts.max()]
    chosen = columns[:, None], ranked
    costs = np.dstack([totals[chosen], moves.terms[chosen]])
    costs = np.rint(UNIT * np.where(costs < np.inf, costs, 0))
    listed = np.dstack([moves.spans[ranked], excess[chosen] == 0, costs]).astype(int).tolist()
    candidates = [cell[:count] for cell, count in zip(listed, counts.tolist(), strict=True)]
    changes = totals[:, :-2].reshape(len(columns), i, -1) if whole and i else None
    return candidates, [] if changes is None else [_units(changes[j, :, :j]) for j in columns]


def _string(reading: Reading, name: str, spans: Floats | None) -> dict[str, Any]:
    """``runs[i][k - 1]`` describes the k symbols after the first i."""
    runs: list[list[dict[str, Any]]] = [[{"label": label}] for label in reading.labels]
    if spans is not None:
        path = placed(reading)(reading.path)
        lines = merged_sides(path, spans, mirrored=reading.mirrored).round(1).tolist()
        runs = [
            [
                {"label": f"{span[DIRECTION]:.0f}°", "share": f"{span[SHARE]:.3f}", "line": line}
                for span, line in zip(row[: len(reading) - i], lines[i], strict=False)
            ]
            for i, row in enumerate(spans.tolist())
        ]
    return {"drawing": string_drawing(reading, name).markup(name), "runs": runs}


def _formulas(result: Alignment) -> dict[str, str]:
    """How each term is worked out; the player puts in a run's ``label`` or ``share``."""
    if not isinstance(result.recurrence, MergeTable):
        return {"cost": "R({a.label}→{b.label})", "angle": "R({a.label}→{b.label})"}
    length = {"length": f"{result.recurrence.w:.2f}·|{{a.share}} − {{b.share}}|", "gap": "K"}
    cuts = result.recurrence.rules.split
    return length if cuts else {"direction": "H({a.label}, {b.label})/180", **length}


def _units(values: Floats) -> list[Any]:
    whole: list[Any] = np.rint(UNIT * values).astype(int).tolist()
    return whole


def _spoken(count: int) -> str:
    digits = len(str(count))
    return f"{count:,}" if digits <= 9 else f"about 10^{digits - 1}"
