"""What a user says about how a picture is to be read. Places are in the viewer's pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

import numpy as np

from core.errors import ShapeError
from core.limits import POINTS


@dataclass(frozen=True)
class Stroke:
    """A brush drawn through ``points``. What it covers is object if ``inside``, else background."""

    points: Sequence[Sequence[float]]
    radius: float
    inside: bool = True

    def __post_init__(self) -> None:
        POINTS.check(len(self.points))
        points = tuple(_numbers(point, 2, "A stroke's point is X,Y") for point in self.points)
        if not points or not 0 < self.radius < math.inf:
            raise ShapeError("A stroke needs at least one point, and a radius above 0.")
        object.__setattr__(self, "points", points)


@dataclass(frozen=True)
class Corrections:
    """A value that can be compared, hashed and pickled. The default corrects nothing.

    ``at`` is a point on the object and ``box`` is (x0, y0, x1, y1) round it. ``strokes`` then mend
    its outline, later ones over earlier. ``object`` picks among those found, counting from 0.
    ``threshold``, 0 to 1, is how far a pixel must stand out, and ``invert`` takes the other side.

    >>> Corrections(box=[9, 8, 1, 2]).box
    (1.0, 2.0, 9.0, 8.0)
    """

    object: int | None = None
    threshold: float | None = None
    invert: bool = False
    at: Sequence[float] | None = None
    box: Sequence[float] | None = None
    strokes: Sequence[Stroke] = ()

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise ShapeError(f"The threshold must lie between 0 and 1, not {self.threshold}.")
        at = None if self.at is None else _numbers(self.at, 2, "A point is X,Y")
        box = None
        if self.box is not None:
            x0, y0, x1, y1 = _numbers(self.box, 4, "A box is X0,Y0,X1,Y1")
            if x0 == x1 or y0 == y1:
                raise ShapeError("The box is empty: give two opposite corners, X0,Y0,X1,Y1.")
            box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        POINTS.check(sum(len(stroke.points) for stroke in self.strokes))
        vars(self).update(at=at, box=box, strokes=tuple(self.strokes))

    @property
    def points_at_object(self) -> bool:
        """Whether a point or a box says which object is meant."""
        return self.at is not None or self.box is not None

    def updated(self, keywords: "Keywords") -> "Corrections":
        """These corrections with some of them given anew."""
        return replace(self, **keywords) if keywords else self


class Keywords(TypedDict, total=False):
    """The fields of ``Corrections``, as a function's keywords."""

    object: int | None
    threshold: float | None
    invert: bool
    at: Sequence[float] | None
    box: Sequence[float] | None
    strokes: Sequence[Stroke]


def _numbers(values: Any, count: int, form: str) -> tuple[float, ...]:
    try:
        numbers = np.asarray(values, dtype=np.float64).reshape(count)
    except (TypeError, ValueError):
        numbers = np.full(count, np.nan)
    if not np.isfinite(numbers).all():
        raise ShapeError(f"{form}: {count} numbers, in the picture's pixels.")
    return tuple(numbers.tolist())


UNCORRECTED = Corrections()
