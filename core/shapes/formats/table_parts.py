"""Where one outline of a table ends and the next begins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from core.errors import ShapeError
from core.shapes.formats.stated import Listed, label_from
from core.types import Points

LABEL_COLUMNS = ("label", "class", "category", "species", "name")
PART_COLUMNS = (*LABEL_COLUMNS, "part", "ring", "id", "object", "shape", "polygon", "contour")
FEWEST = 3  # Points in an outline.


def parts(points: Points, lines: list[int], columns: Mapping[str, Sequence[str]]) -> list[Listed]:
    """The outlines, given each point's line and the cells of each column by its name."""
    labels = next((columns[name] for name in LABEL_COLUMNS if name in columns), ())
    others = {name: cells for name, cells in columns.items() if name not in ("x", "y")}
    found = []
    for start, end in pairwise([0, *_breaks(points, lines, others), len(points)]):
        votes = Counter(filter(None, labels[start:end])).most_common(2)
        is_agreed = len(votes) == 1 or (votes and 2 * votes[0][1] > end - start)
        found.append(Listed([points[start:end]], label_from(votes[0][0]) if is_agreed else None))
    return found


def _breaks(points: Points, lines: list[int], columns: Mapping[str, Sequence[str]]) -> list[int]:
    """The rows at which another outline starts.

    A full column that is named for parts is believed. Blank lines, other columns and returns to the
    first point may mean nothing, and count only if they leave outlines that are apart.
    """
    changes = {name: _changes(cells) for name, cells in columns.items()}
    gaps = (np.flatnonzero(np.diff(lines) > 1) + 1).tolist()
    hints = (_returns(points), gaps, *changes.values())
    breaks = {row for rows in hints if _are_apart(points, rows) for row in rows}
    slip = None
    for name in (name for name in PART_COLUMNS if all(columns.get(name, [""]))):
        starts = [0, *changes[name]]
        lengths = np.diff([*starts, len(points)])
        if lengths.min() >= FEWEST:
            breaks.update(changes[name])
        elif np.median(lengths) >= FEWEST:  # Otherwise the column is about single points.
            row = starts[lengths.argmin()]
            slip = f"Line {lines[row]}: the {name} {columns[name][row][:40]!r}"
    if slip and not breaks:
        raise ShapeError(f"{slip} has fewer than three points.")
    return sorted(breaks)


def _changes(cells: Sequence[str]) -> list[int]:
    """The rows whose cell is filled, and unlike the one above it."""
    return [k for k in range(1, len(cells)) if cells[k] and cells[k] != cells[k - 1]]


def _returns(points: Points) -> list[int]:
    """Where the next outline starts, if each ends on its own first point."""
    rows, starts = points.tolist(), [0]
    for k, row in enumerate(rows):
        if k >= starts[-1] + FEWEST and row == rows[starts[-1]]:
            starts.append(k + 1)
    return starts[1:-1] if starts[-1] == len(rows) else []


def _are_apart(points: Points, breaks: list[int]) -> bool:
    """Whether each stretch is a polygon that ends nearer its own start than the next one's."""
    starts, ends = np.array([0, *breaks]), np.array([*breaks, len(points)])
    if (ends - starts).min() < FEWEST or not np.isfinite(points).all():
        return False
    firsts, lasts = points[starts], points[ends - 1]
    own, onward = np.hypot(*(lasts - firsts).T), np.hypot(*(lasts - np.roll(firsts, -1, axis=0)).T)
    return bool((own < onward).all())
