"""An outline as a cyclic string of quantised curvature angles."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core import limits
from core.errors import ShapeError
from core.geometry import along, headings, perimeter, resample, wrap
from core.matching.alignment import Reading
from core.types import Floats, Ints, Points

INDEL = 120
"""The paper's cost of an insert or a delete. A change costs the difference of the two angles."""

FEWEST_SYMBOLS = 8


class Span(NamedTuple):
    """A run of ``length`` consecutive symbols of a cyclic string, which may pass its end."""

    start: int
    length: int

    def indices(self, size: int) -> Ints:
        """The symbols' numbers in a string of ``size`` symbols."""
        return (self.start + np.arange(self.length)) % size


@dataclass(frozen=True, eq=False)
class CurvatureString:
    """Equally spaced points of an outline, and how sharply it turns at each."""

    points: Points
    angles: Ints
    """The turn at each point, in (−180°, 180°]: positive at a bump, negative in a dent."""

    def __len__(self) -> int:
        return len(self.angles)

    def path(self, span: Span) -> Points:
        """The stretch of outline that some symbols cover: shape (length + 1, 2)."""
        return self.points[Span(span.start, span.length + 1).indices(len(self))]

    def reading(self, *, start: int = 0, laps: int = 1) -> Reading:
        """The string from symbol ``start``, written out ``laps`` times."""
        span = Span(start, laps * len(self))
        indices = span.indices(len(self))
        return Reading(tuple(map(str, self.angles[indices])), self.path(span), indices)


def curvature_string(
    outline: Points,
    count: int | None = None,
    *,
    step: float = 3.0,
    quantum: int = 1,
    blur: float = 0.0,
) -> CurvatureString:
    """Read an outline at ``count`` points, or else at one every ``step`` pixels.

    Smoothing by a ``blur`` of about one step keeps a corner's angles alike wherever the points
    happen to fall. It is the directions that are rounded to multiples of ``quantum`` degrees, so
    the errors do not add up, and once round an object the angles total 360°.

    >>> curvature_string(np.array([[0.0, 0], [0, 2], [2, 2], [2, 0]]), 8).angles.tolist()
    [90, 0, 90, 0, 90, 0, 90, 0]
    """
    if step <= 0 or quantum < 1 or blur < 0:
        raise ShapeError("The step and the quantum must be positive, and the blur not negative.")
    count = round(perimeter(outline) / step) if count is None else count
    if count < FEWEST_SYMBOLS:
        raise ShapeError(f"A curvature string needs at least {FEWEST_SYMBOLS} symbols.")
    limits.SYMBOLS.check(count)
    smooth = smoothed(outline, blur * perimeter(outline) / count) if blur else outline
    points = resample(smooth, count)
    directions = np.rint(np.cumsum(turns(points)) / quantum) * quantum
    return CurvatureString(points, wrap(np.diff(directions, prepend=0)).astype(np.int64))


def turns(points: Points, *, reach: int = 1) -> Floats:
    """The angle at each point between the chords to the points ``reach`` behind and ahead."""
    ahead = headings(np.roll(points, -reach, axis=0) - points)
    return wrap(ahead - np.roll(ahead, reach))


def smoothed(outline: Points, sigma: float) -> Points:
    """A closed outline blurred along its length by a Gaussian of ``sigma`` pixels."""
    length = perimeter(outline)
    count = max(FEWEST_SYMBOLS, round(3 * length / sigma))
    spectrum = np.fft.rfft(along(outline, np.arange(count) / count), axis=0)
    gain = np.exp(-2 * (np.pi * sigma * np.arange(len(spectrum)) / length) ** 2)
    return np.fft.irfft(spectrum * gain[:, None], count, axis=0)
