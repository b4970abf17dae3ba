"""All that the table player shows, worked out beforehand so that stepping needs no server."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from core.figures import match, svg, table
from core.limits import CELLS, OverLimit
from core.matching.alignment import Alignment, Cell, Featured, Reading
from core.matching.attributed import AttributedTable
from core.matching.correspondence import laid_over, paired
from core.matching.spans import DIRECTION, SHARE, merged_sides
from core.rounding import exact_places, telling_places
from core.types import Floats, Ints

Draw = Callable[[Reading, str], svg.Drawing]

SHOWN = 5
"""A cell lists this many candidates, or more to include all its ties."""
WHOLE_BLOCKS = 12
"""Up to this many primitives, each cell's whole block of merges is sent at once."""
PLACES = 3
"""Costs have this many decimals, and more in a cell whose candidates would look tied."""


def playback(
    result: Alignment,
    names: tuple[str, str],
    *,
    cell: Cell | None = None,
    input_first: bool = False,
    draw: Draw = match.string_drawing,
) -> dict[str, Any]:
    """The player's data. It opens on the path of ``result.operations``, at ``cell`` if given.

    A has the colour of a reference and B that of an input, unless ``input_first``. ``draw``
    gives a string's panel, with a ``name`` and one ``symbol`` for each, by class.

    A candidate is [k, q, is it optimal, total, value at its source, term, term, ...], with costs
    in whole units of its cell's last decimal place. Counts of paths are text, being unbounded.
    """
    try:
        CELLS.check(result.table.size)
    except OverLimit as error:
        raise OverLimit(f"{error} Take fewer steps, or draw it as a still .svg.") from error
    n, m = len(result.a), len(result.b)
    recurrence = result.recurrence
    spans = (
        (recurrence.a, recurrence.b) if isinstance(recurrence, AttributedTable) else (None, None)
    )
    merges = spans[0] is not None and spans[0].shape[1] > 1
    rows = (_row(result, i, blocks=merges and max(n, m) <= WHOLE_BLOCKS) for i in range(n + 1))
    candidates, places, exact, blocks = zip(*rows, strict=True)
    return {
        "table": table.table_drawing(result).markup(f"Table of {names[0]} against {names[1]}"),
        "cell": [table.cell_width(result), table.HEIGHT],
        "typeSize": table.TYPE_SIZE,
        "decimals": table.decimals(result),
        "stroke": table.stroke(result),
        "candidates": candidates,
        "places": places,
        "exact": all(exact),
        "merges": merges,
        "blocks": {key: each for row in blocks for key, each in row.items()},
        "moves": {_key((k, q)): result.move_name(k, q) for k in range(3) for q in range(3)},
        "terms": recurrence.terms,
        "formulas": _formulas(result),
        "features": _features(result),
        "strings": [
            _string(result.a, names[0] if names[0] == "A" else f"A: {names[0]}", spans[0], draw),
            _string(result.b, names[1] if names[1] == "B" else f"B: {names[1]}", spans[1], draw),
        ],
        "colours": match.COLOURS,
        "band": match.band(result),
        "end": result.end,
        "ways": {_key(at): str(ways.paths) for at, ways in result.ways.items()},
        "path": str(result.path_number),
        "pinned": cell,
        "inputFirst": input_first,
        "morph": _morph(result, fit=spans[0] is None and result.method != "conventional"),
        "similarity": f"{result.similarity:.3f}",
    }


def playback_json(result: Alignment, names: tuple[str, str], **options: Any) -> str:
    """``playback`` as the browser is sent it."""
    data = playback(result, names, **options)
    return json.dumps(data, separators=(",", ":"), check_circular=False)


def block(result: Alignment, i: int, j: int) -> dict[str, Any]:
    """What merging A's last k with B's last q offers cell (i, j): ``totals[k - 1][q - 1]``."""
    columns = np.array([j])
    return _blocks(result, i, columns, result.offers(i, columns)[1])[_key((i, j))]


def _blocks(result: Alignment, i: int, columns: Ints, excess: Floats) -> dict[str, dict[str, Any]]:
    """The blocks of some cells of a row, from what their moves offer."""
    values, widest = result.table[i, columns], int(columns.max())
    offered = excess[:, : i * widest].reshape(len(columns), i, widest)
    second = np.where(offered > 0, offered, np.inf).min(axis=(1, 2))
    places = telling_places(np.column_stack([values, values + second]), 2).tolist()
    return {
        _key((i, j)): {"places": digits, "totals": _units(value + cell[:, :j], digits).tolist()}
        for j, value, cell, digits in zip(columns.tolist(), values, offered, places, strict=True)
    }


def _row(
    result: Alignment, i: int, *, blocks: bool
) -> tuple[list[Any], list[int], bool, dict[str, Any]]:
    """Each cell's candidates and decimals; whether ``PLACES`` write all exactly; its blocks."""
    columns = np.arange(result.table.shape[1])
    moves, excess = result.offers(i, columns)
    counts = np.maximum(np.minimum(np.isfinite(excess).sum(1), SHOWN), (excess == 0).sum(1))
    ranked = np.argsort(excess, axis=1, kind="stable")[:, : counts.max()]
    chosen, spans = (columns[:, None], ranked), moves.spans[ranked]
    totals = excess[chosen] + result.table[i, :, None]
    sources = np.maximum(i - spans[..., 0], 0), np.maximum(columns[:, None] - spans[..., 1], 0)
    costs = np.dstack([totals, result.table[sources], moves.terms[chosen]])
    costs[costs == np.inf] = 0
    places = telling_places(totals, PLACES)
    listed = np.dstack([spans, excess[chosen] == 0, _units(costs, places[:, None, None])]).tolist()
    candidates = [cell[:count] for cell, count in zip(listed, counts.tolist(), strict=True)]
    sent = _blocks(result, i, columns[1:], excess[1:]) if blocks and i else {}
    return candidates, places.tolist(), exact_places(costs, PLACES) is not None, sent


def _string(reading: Reading, name: str, spans: Floats | None, draw: Draw) -> dict[str, Any]:
    """``runs[i][k - 1]`` describes the k symbols after the first i."""
    path = match.placed(reading)(reading.path)
    runs: list[list[dict[str, Any]]] = [[{"label": label}] for label in reading.labels]
    if spans is not None:
        lines = merged_sides(path, spans, mirrored=reading.mirrored).round(1).tolist()
        runs = [
            [
                {
                    "label": f"{round(span[DIRECTION]) % 360}°",
                    "share": f"{span[SHARE]:.3f}",
                    "line": line,
                }
                for span, line in zip(row[: len(reading) - i], lines[i], strict=False)
            ]
            for i, row in enumerate(spans.tolist())
        ]
    drawing = draw(reading, name).markup(name)
    return {"drawing": drawing, "points": path.round(1).tolist(), "runs": runs}


def _morph(result: Alignment, *, fit: bool) -> dict[str, Any]:
    """Both paths in one frame, and the places that each merge on an optimal path pairs."""
    paths = result.a.path, laid_over(result, fit=fit)
    frame = svg.fit(np.concatenate(paths))
    return {
        "paths": [frame(path).round(2).tolist() for path in paths],
        "pairs": {
            _key((*source, *target)): paired(result, source, target).round(3).tolist()
            for target, ways in result.ways.items()
            for source in ways.sources
            if sum(target) - sum(source) > 2
        },
    }


def _features(result: Alignment) -> list[dict[str, Any]]:
    """For each kind of feature, every symbol's bars in hundredths of the longest."""
    if not isinstance(result.recurrence, Featured):
        return []
    kinds, *strings = result.recurrence.features()
    groups = []
    for kind in dict.fromkeys(kinds):
        values = [np.asarray(string, float)[:, np.equal(kinds, kind)] for string in strings]
        both = np.concatenate(values)
        longest = abs(both).max() or 1
        bars = [_units(string / longest, 2).tolist() for string in values]
        groups.append({"kind": kind, "bars": bars, "signed": bool(both.min() < 0)})
    return groups


def _formulas(result: Alignment) -> dict[str, str]:
    """How each term is worked out; the player puts in a run's ``label`` or ``share``."""
    if not isinstance(result.recurrence, AttributedTable):
        return {"cost": "R({a.label}→{b.label})", "angle": "R({a.label}→{b.label})"}
    return {
        "direction": "H({a.label}, {b.label})/180",
        "split direction": "each piece’s H/180, by its length",
        "length": f"{result.recurrence.w:.2f}·|{{a.share}} − {{b.share}}|",
        "gap": "K",
    }


def _units(values: Floats, places: Any) -> Any:
    return np.rint(values * 10.0**places).astype(int)


def _key(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))
