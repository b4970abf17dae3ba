"""The inner loop of partial matching: the edit tables of many rotations of one string, at once.

The paper fills a table and scans it from the last row up. Here the best cell so far is noted on the
way down, so only the newest row is kept. The tables lie side by side in memory, so that the
processor fills several together. All partial matching comes here.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.compiled import kernel
from core.placement.curvature import INDEL
from core.types import Floats, Ints

Packed: TypeAlias = NDArray[np.int32]
"""Cells as cost × unit + the column at which the path began, which saves tracing it back."""


class Cells(NamedTuple):
    """Where partial matches end, one to an entry."""

    table: Ints
    row: Ints
    column: Ints
    begin: Ints
    """The column at which the match left the top row."""
    cost: Ints


def scan(down: Ints, across: Ints, allowed: Ints | Floats, *, width: int) -> Cells:
    """In each table, the cheapest cell of the last row that has one within its allowance.

    Each column of ``down``, shape (rows, tables), is one table's string, and ``allowed`` gives the
    most that a match may cost at each of its symbols. The string ``across`` is common to all.
    Every band of ``width`` columns is scanned by itself, so that A may be found more than once.
    """
    unit, bands, tables = len(across) + 1, -(-len(across) // width), down.shape[1]
    too_dear = min(int(allowed.max(initial=0)) + 1, np.iinfo(np.int32).max // unit - 4 * INDEL)
    limits = (np.minimum(np.floor(allowed) + 1, too_dear) * unit).astype(np.int32)
    found = np.zeros((3, bands, tables), np.int32)
    _fill(
        np.ascontiguousarray(down * unit, np.int32),
        (across * unit).astype(np.int32),
        np.broadcast_to(limits, down.shape).copy(),
        np.int32(INDEL * unit),
        np.int32(too_dear * unit),
        width,
        found,
    )
    band, table = np.nonzero(found[0])
    row, column, cell = found[:, band, table].astype(np.int64)
    return Cells(table, row, column, cell % unit, cell // unit)


@kernel
def _fill(
    down: Packed,
    across: Packed,
    limits: Packed,
    indel: np.int32,
    too_dear: np.int32,
    width: int,
    found: Packed,
) -> None:
    """Row by row. The casts stop numba from widening to 64 bits, at half the speed."""
    rows, tables = down.shape
    row = np.empty((len(across) + 1, tables), np.int32)
    for j in range(len(row)):
        row[j] = j
    diagonal, left = np.empty(tables, np.int32), np.empty(tables, np.int32)
    least, column = np.empty(tables, np.int32), np.empty(tables, np.int32)
    for i in range(rows):
        symbols, alive = down[i], False
        for k in range(tables):
            diagonal[k] = row[0, k]
            left[k] = row[0, k] = min(row[0, k] + indel, too_dear)
        for band in range(found.shape[1]):
            least.fill(too_dear)
            for j in range(band * width + 1, min((band + 1) * width + 1, len(row))):
                symbol, cells = across[j - 1], row[j]
                for k in range(tables):
                    change = max(np.int32(symbols[k] - symbol), np.int32(symbol - symbols[k]))
                    gap = np.int32(min(cells[k], left[k]) + indel)
                    cell = min(np.int32(diagonal[k] + change), gap, too_dear)
                    diagonal[k] = cells[k]
                    left[k] = cells[k] = cell
                    column[k] = np.int32(j) if cell < least[k] else column[k]
                    least[k] = min(least[k], cell)
            for k in range(tables):
                alive |= least[k] < too_dear
                if least[k] < limits[i, k]:
                    found[0, band, k], found[1, band, k] = i + 1, column[k]
                    found[2, band, k] = least[k]
        if not alive:  # A row's least cost never falls, so no later row can qualify.
            return
