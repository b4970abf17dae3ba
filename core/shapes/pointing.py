"""Which outline a point or a box means, and what a brush covers."""

from collections.abc import Sequence

import cv2
import numpy as np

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
    """Whether most of an outline lies in a box."""
    return bool(((outline >= box[:2]) & (outline <= box[2:])).all(axis=1).mean() > 0.5)


def to_working(picture: Picture, points: Sequence[float] | Sequence[Sequence[float]]) -> Points:
    """Points of the viewer as (n, 2) points of ``picture.pixels``."""
    scale = np.divide(picture.pixels.shape[1::-1], picture.size)
    working: Points = (np.reshape(points, (-1, 2)) + 0.5) * scale - 0.5
    return working


def brushed(mask: Pixels, picture: Picture, corrections: Corrections) -> Pixels:
    """A copy of a mask of the picture, with the strokes painted in as 1 and out as 0."""
    mask, far = mask.copy(), max(mask.shape)
    for stroke in corrections.strokes:
        points = to_working(picture, [stroke.points[0], *stroke.points]).clip(-far, 2 * far)
        width = np.clip(2 * stroke.radius * mask.shape[1] / picture.size[0], 1, min(far, 32_000))
        line = [np.rint(points).astype(np.int32)]
        cv2.polylines(mask, line, False, int(stroke.inside), round(width))
    return mask
