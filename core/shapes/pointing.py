"""Which outline a point or a box means."""

from collections.abc import Sequence

import cv2
import numpy as np

from core.shapes.clumps import to_working
from core.shapes.corrections import Corrections
from core.shapes.picture import Picture
from core.types import Pixels, Points


def pointed_first(outlines: Sequence[Points], corrections: Corrections) -> list[int]:
    """The outlines' numbers, with the one that is pointed at moved to the front."""
    numbers, at, box = list(range(len(outlines))), corrections.at, corrections.box
    if len(numbers) < 2 or not corrections.points_at_object:
        return numbers

    def miss(number: int) -> tuple[float, float]:
        outline = outlines[number]
        away = max(-depth(outline, at), 0) if at else 0
        return away, -box_overlap(bounds(outline), box) if box else np.ptp(outline, axis=0).prod()

    best = min(numbers, key=miss)
    return [best, *numbers[:best], *numbers[best + 1 :]]


def depth(outline: Points, point: Sequence[float] | Points) -> float:
    """How far a point lies inside an outline; negative outside."""
    return cv2.pointPolygonTest((outline - point).astype(np.float32), (0, 0), True)


def bounds(outline: Points) -> tuple[float, ...]:
    """The box (x0, y0, x1, y1) round some points."""
    return (*outline.min(axis=0).tolist(), *outline.max(axis=0).tolist())


def box_overlap(a: Sequence[float], b: Sequence[float]) -> float:
    """Intersection over union of two boxes."""
    width, height = (max(min(a[k + 2], b[k + 2]) - max(a[k], b[k]), 0) for k in (0, 1))
    both = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1])
    return width * height / (both - width * height)


def is_in_box(outline: Points, box: Sequence[float]) -> bool:
    """Whether three quarters of an outline lie in a box."""
    return bool(((outline >= box[:2]) & (outline <= box[2:])).all(axis=1).mean() > 0.75)


def boxed(picture: Picture, mask: Pixels, box: Sequence[float]) -> Pixels:
    """What a mask of the picture has within a box."""
    corners = to_working(picture, np.reshape(box, (2, 2))).clip(0, max(mask.shape))
    start, end = np.rint(corners).astype(int).tolist()
    return np.asarray(cv2.rectangle(np.zeros_like(mask), start, end, 1, cv2.FILLED) * mask)
