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
from core.rounding import TIE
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
    used_a: Floats  # The same for the one string of A.
    table: Floats  # Indexed (j, i).
    w_and_bound: Floats
    band: Ints  # For each column, the range of rows that may lie on a winning path.


def least_distances(
    rows: Sequence[Views], columns: Sequence[Views], kd: float, ki: float, split: bool
) -> Floats:
    """The least distance over the views and starts, for each pair."""
    best = np.empty((len(rows), len(columns)))
    spans, openings = _packed(columns)
    lanes = _in_lane_order(spans, openings) if len(openings) > LANES else openings
    _match(*_packed(rows), spans, lanes, float(kd), float(ki), split, best)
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


def _in_lane_order(spans: Floats, openings: Ints) -> Ints:
    """Every string's first start before any second, which it then bounds.

    Strings that use up their length alike go side by side, since lanes share one band.
    """
    offset, size, reach, start, group = openings.T
    turn = np.arange(len(group)) - np.searchsorted(group, group)
    half = spans[offset + (start * reach + (reach - 1) // 2) * 3 + SHARE]
    return openings[np.lexsort((half, size, turn))]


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
    a = np.empty((n, reach_a, 3, 1))
    b = _Lanes(
        aligned(m * reach_b * 3).reshape(m, reach_b, 3, LANES),
        aligned(m + 1).reshape(m + 1, LANES),
        np.zeros(n + 1),
        aligned((m + 1) * (n + 1)).reshape(m + 1, n + 1, LANES),
        aligned(2).reshape(2, LANES),
        np.empty((m + 1, 2), np.int64),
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
    """Each cell that can still win offers its value onwards, so that the others cost nothing."""
    b, used, used_a, table, w_and_bound, band = lanes
    w, bound = load(w_and_bound, (0,)), load(w_and_bound, (1,))
    _clear(a, n, lanes, m)
    for j in range(m + 1):
        for i in range(band[j, 0], band[j, 1]):
            d = load(table, (j, i))
            spare = bound - length_cost(used_a[i], load(used, (j,)), w)
            if least(d - spare) > 0:
                continue
            if i < n:
                _offer(table, j, i + 1, d + total(delete_cost(primitive(a, i, 1), w, rules.kd)))
            if j < m:
                _offer(table, j + 1, i, d + total(insert_cost(_primitives(b, j, 1), w, rules.ki)))
            last = i + min(reach, a.shape[1]) + 1
            for q in range(1, min(reach, b.shape[1], m - j) + 1):
                merged = d + load(b, (j, q - 1, COST))
                if least(merged - spare) > 0:
                    continue
                side_b = _primitives(b, j, q)
                for row in range(max(i + 1, band[j + q, 0]), min(last, band[j + q, 1])):
                    k = np.uint64(row - i - 1)  # Unsigned: no test for a negative index.
                    side_a = a[i, k, SHARE], a[i, k, DIRECTION]
                    direction, length, _ = change_cost(side_a, side_b, w)
                    _offer(table, j + q, row, merged + a[i, k, COST] + direction + length)
            if rules.split and i < n and j + 1 < m:
                one, two = _primitives(b, j, 1), _primitives(b, j + 1, 1)
                _offer(table, j + 2, i + 1, d + total(split_cost(primitive(a, i, 1), one, two, w)))
            if rules.split and i + 1 < n and j < m:
                upper, lower = primitive(a, i, 1), primitive(a, i + 1, 1)
                cut = split_cost(_primitives(b, j, 1), upper, lower, w)
                _offer(table, j + 1, i + 2, d + total(cut))


@inlined
def _clear(a: Floats, n: int, lanes: _Lanes, m: int) -> None:
    """Empty the table, and find each column's band of rows whose imbalance is affordable."""
    _, used, used_a, table, w_and_bound, band = lanes
    for i in range(n):
        used_a[i + 1] = used_a[i] + a[i, 0, SHARE]
    leeway = load(w_and_bound, (1,)) / (2 * load(w_and_bound, (0,)))
    for j in range(m + 1):
        low, high = least(load(used, (j,)) - leeway), -least(0 - load(used, (j,)) - leeway)
        first = last = 0
        for i in range(n + 1):
            store(table, (j, i), _FAR)
            first += used_a[i] < low
            last += used_a[i] <= high
        band[j, 0], band[j, 1] = first, last
    store(table, (0, 0), 0.0)


@inlined
def _offer(table: Floats, j: int, i: int, value: float) -> None:
    store(table, (j, i), min(load(table, (j, i)), value))


@kernel
def _primitives(lanes: Floats, first: int, count: int) -> Primitive:
    """``spans.primitive`` in every lane."""
    return load(lanes, (first, count - 1, SHARE)), load(lanes, (first, count - 1, DIRECTION))
