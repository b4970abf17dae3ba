"""Objects that a file states outright, so that they need no finding."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.errors import ShapeError
from core.shapes.files import readable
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
    """A JSON list of [x, y] as (n, 2) points. A number may be in quotes."""
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != 2 or not all(map(_is_number, row)):
            raise ShapeError(f"Point {number} is not a pair of numbers [x, y].")
    return np.array(rows, np.float64).reshape(-1, 2)


def label_from(value: object) -> str | None:
    """A cell, or a JSON string or number, as a label."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return readable(value).strip() or None if isinstance(value, str) else None


def _is_number(value: object) -> bool:
    is_quoted = isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?", value) is not None
    return is_quoted or isinstance(value, float)
