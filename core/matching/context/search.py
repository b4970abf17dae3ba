"""The search for the best view, direction and start of two ``context`` strings, in small integers.

The kernels count what a path *saves* against deleting all of A and inserting all of B. A change
saves a delete and an insert, less its own cost, and the other moves save nothing. So the cheapest
path is the one that saves most, and a cell takes one addition and two comparisons.

Every start is first tried in a narrow band round the diagonal. The winner's table is then filled
whole, and gives the similarity.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.compiled import kernel
from core.matching.context.symbols import String
from core.matching.context.vectors import FEATURES, SYMBOLS, save_row
from core.matching.context.views import VIEWS
from core.types import Floats, Ints

Shorts = NDArray[np.int16]

DRIFT = 4
"""While starts are compared, a path strays at most this many symbols from the diagonal."""
LINES = 2 * DRIFT + 1
"""The width of that band."""
TOTALS = DRIFT * SYMBOLS
"""Where its middle line begins."""
OUTSIDE = -10_000
"""The saving of a cell left of the table: no path uses it, and no sum with it overflows."""
ROW = 2 * SYMBOLS
"""Each row of savings is stored twice over, so that no loop has to wrap round."""
MARGIN = SYMBOLS
"""Room before and after a table for the band's corners, which no path to the end passes through."""
STRING = FEATURES * SYMBOLS
"""The size of a flattened string."""
FEES = np.array([view.fee for view in VIEWS])

# numba widens every sum to 64 bits. Casting it back keeps 32 cells in a vector, and an unsigned
# index spares the test for counting from the end, which would stop a loop from vectorising.
short, index = np.int16, np.uint64


class Strings(NamedTuple):
    """The first three fields of several shapes' descriptions, stacked."""

    strings: String
    tolerances: Ints
    starts: Ints


class Matches(NamedTuple):
    """The best match of each row with each column."""

    saved: Floats
    """Shape (rows, columns): what the best path saves, as a share of the most that one can."""
    choices: Ints
    """Shape (rows, columns, 4): the view, 1 if mirrored, and the vertices where A and B start."""


def best_matches(shapes: Strings, rows: int, n: int, *, mirror: bool, every: bool) -> Matches:
    """Match each of the first ``rows`` shapes with each of the others, on ``n`` symbols.

    With ``every``, one string of a pair tries all starts, not only those listed.
    """
    size = (rows, len(shapes.strings) - rows)
    found = Matches(np.empty(size), np.empty((*size, 4), np.int64))
    strings = shapes.strings.reshape(-1, len(VIEWS), STRING)
    _search(strings, shapes.tolerances, shapes.starts, FEES, n, 1 + mirror, every, *found)
    return found


@kernel
def _search(
    strings: String,
    tolerances: Ints,
    starts: Ints,
    fees: Ints,
    n: int,
    ways: int,
    every: bool,
    shares: Floats,
    choices: Ints,
) -> None:
    rows, columns = shares.shape
    tables = np.zeros((2, SYMBOLS * ROW + 2 * MARGIN), short)
    band, mirrored = np.zeros((LINES + 1) * SYMBOLS, short), np.zeros(STRING, np.int8)
    for pair in range(rows * columns):
        row, column = pair // columns, pair % columns
        # The band is not symmetric, so the strings' own order settles which of them runs down.
        swap = int(_precedes(strings[rows + column], strings[row]))
        a, b = (rows + column, row) if swap else (row, rows + column)
        choice = choices[row, column]
        best, kept, top, left, unit = -1.0, 0, 0, 0, 0
        for view in range(len(fees)):
            tolerance = tolerances[a, view] + tolerances[b, view]
            for way in range(ways):
                spare = 1 - kept
                down = _mirror(strings[a, view], n, mirrored) if way else strings[a, view]
                _savings(down, strings[b, view], n, tolerance - fees[view], tables[spare])
                for start_a in starts[a, view]:
                    first = (n - start_a) % n if way else start_a
                    _sweep(tables[spare], n, first, band)
                    start_b = _best_start(band, n, every, starts[b, view])
                    saved = band[TOTALS + start_b] / tolerance
                    if saved > best:
                        best, kept, top, left, unit = saved, spare, first, start_b, tolerance
                        choice[0], choice[1] = view, way
                        choice[2 + swap], choice[3 - swap] = start_a, start_b
        shares[row, column] = _most_saved(tables[kept], n, top, left, band) / (n * unit)


@kernel
def _precedes(a: String, b: String) -> bool:
    """Whether the strings ``a`` come before ``b`` in dictionary order."""
    for view in range(len(a)):
        for k in range(STRING):
            if a[view, k] != b[view, k]:
                return bool(a[view, k] < b[view, k])
    return False


@kernel
def _mirror(string: String, n: int, mirrored: String) -> String:
    """Reverse both the symbols and the features of a flat string."""
    used = STRING - SYMBOLS + n
    for k in range(used):
        mirrored[k] = string[index(used - 1 - k)]
    return mirrored


@kernel
def _savings(a: String, b: String, n: int, most: int, table: Shorts) -> None:
    """What each change saves: ``most``, less the differences between the symbols' features."""
    for i in range(n):
        save_row(a, i, b, most, table, MARGIN + i * ROW, MARGIN + i * ROW + n)


@kernel
def _sweep(table: Shorts, n: int, top: int, band: Shorts) -> None:
    """The band from row ``top``, for all starts of B at once.

    ``band`` has a line for each drift from the diagonal, and a line has a cell for each start. So
    the middle line ends up with each start's total.
    """
    for cell in range((LINES + 1) * SYMBOLS):
        band[cell] = OUTSIDE if cell < DRIFT * SYMBOLS else 0
    for i in range(n):
        first = MARGIN + (top + i - n * (top + i >= n)) * ROW + i - DRIFT
        for s in range(SYMBOLS):
            saved = short(OUTSIDE)
            for line in range(LINES):
                cell = line * SYMBOLS + s
                change = short(band[cell] + table[index(first + line + s)])
                saved = max(change, band[cell + SYMBOLS], saved)
                band[cell] = saved


@kernel
def _best_start(band: Shorts, n: int, every: bool, listed: Ints) -> int:
    """The start of B with the greatest total; of equal ones, the first."""
    best, most = 0, -1
    for s in range(n if every else len(listed)):
        start = s if every else listed[s]
        if band[index(TOTALS + start)] > most:
            best, most = start, band[index(TOTALS + start)]
    return best


@kernel
def _most_saved(table: Shorts, n: int, top: int, left: int, above: Shorts) -> int:
    """The most that any path saves, from row ``top`` and column ``left``."""
    for j in range(n):
        above[j] = 0
    for i in range(n):
        row = MARGIN + (top + i - n * (top + i >= n)) * ROW + left
        corner = saved = short(0)
        for j in range(n):
            saved = max(short(corner + table[index(row + j)]), above[j], saved)
            corner, above[j] = above[j], saved
    return int(above[n - 1])
