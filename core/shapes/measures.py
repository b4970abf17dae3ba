"""The size of an outline, in its own pixels."""

from typing import NamedTuple

import cv2
import numpy as np

from core.geometry import area, perimeter, side_lengths, sides
from core.types import Points


class Measures(NamedTuple):
    """The width is the narrowest slot that the shape passes; the length lies along that slot."""

    area: float
    perimeter: float
    length: float
    width: float


def measures(outline: Points) -> Measures:
    """Measure an (n, 2) outline. Holes are not taken from the area.

    >>> measures(np.array([[0.0, 0], [0, 2], [5, 2], [5, 0]]))
    Measures(area=10.0, perimeter=14.0, length=5.0, width=2.0)
    """
    points = outline - outline[0]
    single = (points / np.abs(points).max()).astype(np.float32)
    hull = points[cv2.convexHull(single, returnPoints=False).ravel()]
    along = sides(hull) / side_lengths(hull)[:, None]
    across = along[:, ::-1] * [1, -1]
    # Rotating callipers: the narrowest slot lies along a side of the hull, and its other jaw
    # touches the vertex at which the hull has turned by half a circle.
    turned = np.abs(np.unwrap(np.angle((along @ [1, 1j]) / (along[0] @ [1, 1j]))))
    opposite = np.searchsorted(turned, (turned + np.pi) % (2 * np.pi)) % len(hull)
    widths = np.abs(((hull[opposite] - hull) * across).sum(axis=1))
    best = widths.argmin()
    length = np.ptp(hull @ along[best])
    return Measures(abs(area(outline)), perimeter(outline), float(length), float(widths[best]))
