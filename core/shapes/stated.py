"""Objects that a file states outright, so that they need no finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.errors import ShapeError
from core.types import Points


@dataclass(frozen=True, eq=False)
class Stated:
    """A counterclockwise outline, with the file's label for it and any clockwise holes."""

    outline: Points
    label: str | None = None
    holes: tuple[Points, ...] = ()
    doubt: str | None = None


@dataclass(frozen=True, eq=False)
class Listed:
    """An object as its file lists it, unchecked: (n, 2) points for each separate piece.

    With no piece, ``kind`` says what the file has instead, such as a point.
    """

    pieces: Sequence[Points]
    label: str | None = None
    kind: str = ""


@dataclass(frozen=True, eq=False)
class Listing:
    """The objects of a file of points, and the names of the pictures that they annotate.

    ``is_saved`` marks an outline that shapestrings wrote, which is taken as it is.
    """

    objects: Sequence[Listed]
    pictures: tuple[str, ...] = ()
    is_saved: bool = False


def pairs(rows: Any) -> Points:
    """A JSON list of [x, y] as (n, 2) points."""
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or [type(value) for value in row] != [float, float]:
            raise ShapeError(f"Point {number} is not a pair of numbers [x, y].")
    return np.array(rows, np.float64).reshape(-1, 2)


def label_from(value: object) -> str | None:
    """A JSON string or number as a label."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return (
        value.strip().encode(errors="replace").decode() or None if isinstance(value, str) else None
    )
