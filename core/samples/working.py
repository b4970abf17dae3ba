"""The arithmetic behind a move's cost, as an answer key writes it out."""

import numpy as np

from core.matching.alignment import Alignment, Operation
from core.matching.attributed import AttributedTable
from core.matching.equations import angle_cost
from core.matching.spans import COST, DIRECTION, SHARE
from core.rounding import written
from core.types import Floats

PERIMETER = 20
"""Of every shape in an exercise."""


def working(result: Alignment, op: Operation) -> list[str]:
    """The steps from the symbols of x and z that a move consumes to its cost."""
    (i, j), (k, q), table, cost = op.source, op.span, result.recurrence, _number(op.cost)
    if not isinstance(table, AttributedTable):
        a, b = result.a.labels[i : i + k], result.b.labels[j : j + q]
        return [f"{op.kind} {' into '.join(a + b)}: {cost}"]
    runs = [
        (name, s[first:], n) for name, s, first, n in (("x", table.a, i, k), ("z", table.b, j, q))
    ]
    wholes = [spans[0, count - 1] for _, spans, count in runs if count]
    lengths, w = [_length(whole) for whole in wholes], _number(table.w)
    if op.kind != "change":
        fee = _number(op.terms["gap"])
        return [f"{op.kind} {_side(wholes[0])}: {fee} + {w}·{lengths[0]}/{PERIMETER} = {cost}"]
    change = op.terms["direction"] + op.terms["length"]
    lines = [_merging(name, spans, count) for name, spans, count in runs if count > 1]
    lines.append(
        f"change {_side(wholes[0])} into {_side(wholes[1])}: {_apart(*wholes)}/180 + "
        f"{w}·|{lengths[0]} − {lengths[1]}|/{PERIMETER} = {_number(change)}"
    )
    return lines


def _merging(name: str, spans: Floats, count: int) -> str:
    parts, whole = spans[:count, 0], spans[0, count - 1]
    terms = (f"{_apart(whole, part)}/180·{_length(part)}/{_length(whole)}" for part in parts)
    return (
        f"merge {' '.join(map(_side, parts))} of {name} into {_side(whole)}: "
        f"{count}·({' + '.join(terms)}) = {_number(whole[COST])}"
    )


def _side(span: Floats) -> str:
    return f"({_length(span)}, {written(np.round(span[DIRECTION], 6) % 360, 1)}°)"


def _length(span: Floats) -> str:
    return _number(PERIMETER * span[SHARE])


def _apart(one: Floats, other: Floats) -> str:
    return written(180 * angle_cost(one[DIRECTION], other[DIRECTION]), 1)


def _number(value: float) -> str:
    return written(value, 2)
