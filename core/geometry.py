"""Plane geometry on (n, 2) point arrays, x to the right and y down."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from core.types import Complexes, Floats, Pixels, Points


def sides(polygon: Points) -> Points:
    """The vector from each vertex of a closed polygon to the next."""
    return np.concatenate([polygon[1:], polygon[:1]]) - polygon


def side_lengths(polygon: Points) -> Floats:
    """The length of each side of a closed polygon."""
    lengths: Floats = np.hypot(*sides(polygon).T)
    return lengths


def perimeter(polygon: Points) -> float:
    """The length of a closed polygon."""
    return float(side_lengths(polygon).sum())


def headings(vectors: Points) -> Floats:
    """Degrees counterclockwise on screen from the x axis."""
    degrees: Floats = np.degrees(np.arctan2(-vectors[:, 1], vectors[:, 0]))
    return degrees


def wrap(degrees: Floats) -> Floats:
    """The same angles in (−180, 180]."""
    return 180 - (180 - degrees) % 360


def area(polygon: Points) -> float:
    """The enclosed area: positive when the polygon runs counterclockwise on screen.

    >>> area(np.array([[0.0, 0], [0, 2], [3, 2], [3, 0]]))
    6.0
    """
    (x, y), (dx, dy) = (polygon - polygon[0]).T, sides(polygon).T
    return float((y * dx - x * dy).sum() / 2)


def counterclockwise(polygon: Points) -> Points:
    """A copy that runs counterclockwise on screen from the same first vertex."""
    return polygon.copy() if area(polygon) >= 0 else np.roll(polygon[::-1], 1, axis=0)


def vertex_shares(polygon: Points) -> Floats:
    """How far round a closed polygon each of its vertices lies, as a share."""
    lengths = side_lengths(polygon)
    shares: Floats = (np.cumsum(lengths) - lengths) / lengths.sum()
    return shares


def along(polygon: Points, shares: Floats) -> Points:
    """The points at the given shares of the way round a closed polygon, from its first vertex."""
    walked = np.concatenate([[0], np.cumsum(side_lengths(polygon))])
    ring = np.concatenate([polygon, polygon[:1]])
    return np.column_stack([np.interp(shares % 1 * walked[-1], walked, axis) for axis in ring.T])


def resample(polygon: Points, count: int) -> Points:
    """``count`` points at equal steps round a closed polygon, from its first vertex."""
    return along(polygon, np.arange(count) / count)


def as_complex(points: Points) -> Complexes:
    """(n, 2) points as n complex numbers x + iy."""
    return np.asarray(points[:, 0] + 1j * points[:, 1], np.complex128)


def as_points(points: Complexes) -> Points:
    """n complex numbers as (n, 2) points."""
    return np.column_stack([points.real, points.imag])


@dataclass(frozen=True)
class Pose:
    """The map (x, y) → scale·(x cos t − y sin t, x sin t + y cos t) + shift, t = ``angle``°.

    A ``mirrored`` pose maps (x, y) to (−x, y) first.
    """

    angle: float = 0.0
    scale: float = 1.0
    shift: tuple[float, float] = (0.0, 0.0)
    mirrored: bool = False

    @classmethod
    def of(cls, turn: complex, shift: complex, mirrored: bool = False) -> "Pose":
        """The pose that takes x + iy, after any mirroring, to turn·(x + iy) + shift."""
        return cls(math.degrees(cmath.phase(turn)), abs(turn), (shift.real, shift.imag), mirrored)

    @property
    def turn(self) -> complex:
        """The angle and the scale as one factor."""
        return cmath.rect(self.scale, math.radians(self.angle))

    def __call__(self, points: Points) -> Points:
        return as_points(self.move(as_complex(points)))

    def move(self, points: Complexes) -> Complexes:
        """The same map on points x + iy."""
        return self.turn * (-points.conj() if self.mirrored else points) + complex(*self.shift)

    def after(self, first: "Pose") -> "Pose":
        """The pose that does ``first`` and then this one."""
        turn = self.turn * (first.turn.conjugate() if self.mirrored else first.turn)
        shift = self.move(np.array([complex(*first.shift)])).item()
        return Pose.of(turn, shift, self.mirrored != first.mirrored)

    def inverse(self) -> "Pose":
        """The pose that undoes this one."""
        turn, shift = 1 / self.turn, -complex(*self.shift) / self.turn
        if self.mirrored:
            return Pose.of(turn.conjugate(), -shift.conjugate(), mirrored=True)
        return Pose.of(turn, shift)


def rasterise(polygons: list[Points], width: int, height: int) -> Pixels:
    """The union of filled polygons, 255 on 0, as a (height, width) image."""
    image = np.zeros((height, width), np.uint8)
    for polygon in polygons:
        cv2.fillPoly(image, [np.rint(polygon * 16).astype(np.int32)], 255, shift=4)
    return image


def overlap(a: Points, b: Points, size: int = 512) -> float:
    """Intersection over union of two filled polygons, measured on a raster of ``size`` pixels."""
    both = np.concatenate([a, b])
    low, scale = both.min(axis=0), (size - 1) / np.ptp(both, axis=0).max()
    first, second = (rasterise([(p - low) * scale], size, size) for p in (a, b))
    return float(np.count_nonzero(first & second) / np.count_nonzero(first | second))
