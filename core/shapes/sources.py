"""What a file or an array holds: a picture, or objects that it states outright."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import ShapeError
from core.geometry import area, counterclockwise, side_lengths
from core.limits import POINTS
from core.shapes.files import File, read_bytes
from core.shapes.picture import Picture, is_picture, read_picture
from core.shapes.polygon_files import read_polygon
from core.shapes.segmentation import ALIKE
from core.types import Points

LARGEST = 1e30  # Coordinates and sizes between 1/LARGEST and this can be multiplied safely.


@dataclass(frozen=True, eq=False)
class Stated:
    """An object that needs no finding: a counterclockwise outline, and its label if it has one."""

    outline: Points
    label: str | None = None


@dataclass(frozen=True, eq=False)
class Contents:
    """A source's objects if it states any, the likeliest first; otherwise a picture to be read."""

    picture: Picture | None = None
    stated: tuple[Stated, ...] = ()


def read_source(source: File | NDArray[Any]) -> Contents:
    """What a source holds: a picture, or a checked counterclockwise outline."""
    if isinstance(source, str | os.PathLike | bytes):
        data = read_bytes(source)
        return Contents(read_picture(data)) if is_picture(data) else _one(read_polygon(data))
    try:
        array = np.asarray(source)
    except ValueError as error:
        raise ShapeError("Every point must be a pair of numbers x, y.") from error
    is_points = array.shape[1:] == (2,) and array.dtype.kind in "uif"
    return _one(array) if is_points else Contents(read_picture(array))


def is_distances(array: NDArray[Any]) -> bool:
    """Whether an array is a matrix of distances: symmetric, and zero on its diagonal alone."""
    if array.dtype.kind != "f" or array.shape != array.shape[:1] * 2 or array.diagonal().any():
        return False
    return bool(np.allclose(array, array.T) and (len(array) < 2 or array[0].any()))


def _one(points: NDArray[Any]) -> Contents:
    return Contents(stated=(Stated(_outline(points)),))


def _outline(listed: NDArray[Any]) -> Points:
    """The points without repeats, a closing one included, counterclockwise from the first."""
    POINTS.check(len(listed))
    points = np.array(listed, dtype=np.float64, order="C")
    usable = (abs(points) <= LARGEST).all(axis=1)
    if not usable.all():
        raise ShapeError(f"Point {usable.argmin() + 1} is NaN, infinite or too large.")
    lengths = side_lengths(points)
    distinct = lengths > max(ALIKE * lengths.sum(), 1 / LARGEST)
    if np.count_nonzero(distinct) < 3:
        raise ShapeError("A shape needs at least three different points.")
    points = points[distinct]
    length, width = np.linalg.svd(points - points[0], compute_uv=False)
    if width <= ALIKE * length:
        raise ShapeError("The points lie on one straight line, and enclose no shape.")
    if abs(area(points)) <= ALIKE * np.ptp(points, axis=0).prod():
        raise ShapeError("The points enclose no area: the line doubles back or crosses itself.")
    return counterclockwise(points)
