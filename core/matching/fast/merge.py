"""Attributed, merge and split matching for many strings at once, keeping only the distances.

The strings of B lie side by side in lanes, so that each step of the recurrence serves ``LANES``
tables. Pruning is exact: every move costs at least the imbalance w·|share of A − share of B|
that it causes, so a path through a cell has paid that cell's imbalance once, and must pay it
again to end level. What cannot beat the best distance so far in any lane is skipped.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.compiled import inlined, kernel
from core.matching.alignment import TIE
from core.matching.equations import (
    Primitive,
    change_cost,
    delete_cost,
    insert_cost,
    length_cost,
    split_cost,
    total,
)
from core.matching.fast.lanes import LANES, aligned, least, load, store
from core.matching.spans import COST, DIRECTION, SHARE, primitive
from core.matching.starts import Views
from core.types import Floats, Ints

OFFSET, SIZE, REACH, START, GROUP = range(5)
"""An opening is a string with one start. Its spans lie from OFFSET on, in an array of all."""
_FAR = 1e30  # The value of a cell not reached. Finite, because the kernel subtracts.
_SCOUT = 2  # A first pass that merges this few is quick, and bounds the full one.
_WORTH_SCOUTING = 12  # For shorter strings that pass costs more than it saves.


class _Rules(NamedTuple):
    kd: float
    ki: float
    split: bool


class _Lanes(NamedTuple):
    """``LANES`` opened strings of B, and the room that their tables need."""

    spans: Floats
    used: Floats  # The share of each string in its first j primitives.
    table: Floats  # Indexed (j, i).
    w_and_bound: Floats
    alive: Ints  # For each column, the range of rows that may lie on a winning path.


def least_distances(
    rows: Sequence[Views], columns: Sequence[Views], kd: float, ki: float, split: bool
) -> Floats:
    """The least distance over the views and starts, for each pair."""
    best = np.empty((len(rows), len(columns)))
    _match(*_packed(rows), *_packed(columns), float(kd), float(ki), split, best)
    return best


def _packed(groups: Sequence[Views]) -> tuple[Floats, Ints]:
    """The spans of all views in one flat array, and a row for each opening."""
    spans, openings, offset = [], [], 0
    for group, views in enumerate(groups):
        for data, starts in views:
            size, reach, _ = data.shape
            openings += [(offset, size, reach, start, group) for start in starts.tolist()]
            spans.append(data)
            offset += data.size
    return np.concatenate(spans, axis=None), np.array(openings)


@kernel
def _match(
    spans_a: Floats,
    rows: Ints,
    spans_b: Floats,
    columns: Ints,
    kd: float,
    ki: float,
    split: bool,
    best: Floats,
) -> None:
    n, m = rows[:, SIZE].max(), columns[:, SIZE].max()
    reach_a, reach_b = rows[:, REACH].max(), columns[:, REACH].max()
    a, alive = np.empty((n, reach_a, 3, 1)), np.empty((m + 1, 2), np.int64)
    b = _Lanes(
        aligned(m * reach_b * 3).reshape(m, reach_b, 3, LANES),
        aligned(m + 1).reshape(m + 1, LANES),
        aligned((m + 1) * (n + 1)).reshape(m + 1, n + 1, LANES),
        aligned(2).reshape(2, LANES),
        alive,
    )
    best.fill(_FAR / 2)
    rules, reach = _Rules(kd, ki, split), max(reach_a, reach_b)
    for first in range(0, len(columns), LANES):
        openings = columns[first : first + LANES]
        _fill_lanes(spans_b, openings, b)
        for scouting in range(reach > _WORTH_SCOUTING, -1, -1):
            for row in range(len(rows)):
                _open(spans_a, rows[row], a, 0)
                found = best[rows[row, GROUP]]
                most = _SCOUT if scouting else reach
                _improve(a.reshape(n, reach_a, 3), rows[row, SIZE], b, openings, rules, most, found)


@kernel
def _open(spans: Floats, opening: Ints, lanes: Floats, lane: int) -> None:
    """``spans.opened``, written to ``lanes[..., lane]``."""
    offset, n, reach, start = opening[OFFSET], opening[SIZE], opening[REACH], opening[START]
    zero = spans[offset + start * reach * 3 + DIRECTION]
    for i in range(n):
        first = start + i if start + i < n else start + i - n
        for k in range(min(reach, n - i)):
            at = offset + (first * reach + k) * 3
            direction = spans[at + DIRECTION] - zero
            lanes[i, k, SHARE, lane] = spans[at + SHARE]
            lanes[i, k, DIRECTION, lane] = direction + 360 if direction < 0 else direction
            lanes[i, k, COST, lane] = spans[at + COST]


@kernel
def _fill_lanes(spans: Floats, openings: Ints, b: _Lanes) -> None:
    for v in range(len(openings)):
        _open(spans, openings[v], b.spans, v)
    store(b.used, (0,), 0.0)
    for j in range(len(b.spans)):
        store(b.used, (j + 1,), load(b.used, (j,)) + load(b.spans, (j, 0, SHARE)))


@kernel
def _improve(
    a: Floats, n: int, b: _Lanes, openings: Ints, rules: _Rules, reach: int, best: Floats
) -> None:
    """Match one opened string with the lanes, and lower the ``best`` distance to each group."""
    store(b.w_and_bound, (1,), -_FAR)  # An empty lane keeps no cell alive.
    m = 0
    for v in range(len(openings)):
        m = max(m, openings[v, SIZE])
        b.w_and_bound[0, v] = np.sqrt(n * openings[v, SIZE])
        b.w_and_bound[1, v] = best[openings[v, GROUP]] + TIE
    _fill_tables(a, n, b, m, rules, reach)
    for v in range(len(openings)):
        group = openings[v, GROUP]
        best[group] = min(best[group], b.table[openings[v, SIZE], n, v])


@inlined
def _fill_tables(a: Floats, n: int, lanes: _Lanes, m: int, rules: _Rules, reach: int) -> None:
    b, used, table, w_and_bound, alive = lanes
    w, bound = load(w_and_bound, (0,)), load(w_and_bound, (1,))
    for j in range(m + 1):
        used_a, low, high = 0.0, n + 1, 0
        for i in range(n + 1):
            used_a += a[i - 1, 0, SHARE] if i else 0.0
            imbalance = length_cost(used_a, load(used, (j,)), w)
            d = imbalance + (_FAR if i or j else 0.0)
            if least(2 * imbalance - bound) <= 0:
                if i:
                    delete = delete_cost(primitive(a, i - 1, 1), w, rules.kd)
                    d = load(table, (j, i - 1)) + total(delete)
                if j:
                    insert = insert_cost(_primitives(b, j - 1, 1), w, rules.ki)
                    d = min(d, load(table, (j - 1, i)) + total(insert))
                for j0 in range(max(0, j - reach, j - b.shape[1]), j):
                    side_b = _primitives(b, j0, j - j0)
                    first = max(0, alive[j0, 0], i - reach, i - a.shape[1])
                    change = imbalance + _FAR
                    for i0 in range(first, min(i, alive[j0, 1])):
                        # Unsigned, so that no test for a negative index is compiled.
                        row, k = np.uint64(i0), np.uint64(i - i0 - 1)
                        side_a = a[row, k, SHARE], a[row, k, DIRECTION]
                        direction, length, _ = change_cost(side_a, side_b, w)
                        before = load(table, (j0, i0)) + a[row, k, COST]
                        change = min(change, before + direction + length)
                    d = min(d, change + load(b, (j0, j - j0 - 1, COST)))
                if rules.split and i > 0 and j > 1:
                    one, two = _primitives(b, j - 2, 1), _primitives(b, j - 1, 1)
                    cut = split_cost(primitive(a, i - 1, 1), one, two, w)
                    d = min(d, load(table, (j - 2, i - 1)) + total(cut))
                if rules.split and i > 1 and j > 0:
                    upper, lower = primitive(a, i - 2, 1), primitive(a, i - 1, 1)
                    cut = split_cost(_primitives(b, j - 1, 1), upper, lower, w)
                    d = min(d, load(table, (j - 1, i - 2)) + total(cut))
                if least(d + imbalance - bound) <= 0:
                    low, high = min(low, i), i + 1
            store(table, (j, i), d)
        alive[j, 0], alive[j, 1] = low, high


@kernel
def _primitives(lanes: Floats, first: int, count: int) -> Primitive:
    """``spans.primitive`` in every lane."""
    return load(lanes, (first, count - 1, SHARE)), load(lanes, (first, count - 1, DIRECTION))
