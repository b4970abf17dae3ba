"""Mending what was found, with strokes of a brush."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from core.geometry import area
from core.shapes.clumps import Clump, Clumps, painted, to_working, traced
from core.shapes.corrections import Stroke
from core.shapes.picture import Picture
from core.shapes.pointing import depth

THICKEST = 32_000  # OpenCV draws no thicker line.


def mended(picture: Picture, found: Clumps, chosen: int, strokes: Sequence[Stroke]) -> Clumps:
    """The chosen object as the strokes leave it, under its number and no longer in doubt.

    Objects that a stroke bridges become one, and what it paints apart from them all is a new one.
    """
    count = len(found.objects)
    if chosen >= count and found.others:
        others = list(found.others)
        others[chosen - count : chosen - count + 1] = _brushed(
            picture, (others[chosen - count],), strokes
        )[:1]
        return Clumps(found.objects, tuple(others))
    before = (*found.objects[chosen : chosen + 1], *found.objects[:chosen])
    after = _brushed(picture, (*before, *found.objects[chosen + 1 :]), strokes)
    if not after:
        return Clumps()
    first, *rest = after
    return Clumps((*rest[:chosen], replace(first, doubt=None), *rest[chosen:]), found.others)


def _brushed(picture: Picture, before: tuple[Clump, ...], strokes: Sequence[Stroke]) -> list[Clump]:
    """The clumps afterwards: the largest remnant of each earlier one in turn, then the rest."""
    mask = painted(picture, before)
    far = max(mask.shape)
    for stroke in strokes:
        points = to_working(picture, np.array([stroke.points[0], *stroke.points]))
        line = np.rint(points.clip(-far, 2 * far)).astype(np.int32)
        width = 2 * stroke.radius * mask.shape[1] / picture.size[0]
        cv2.polylines(mask, [line], False, int(stroke.inside), round(np.clip(width, 1, THICKEST)))
    after = sorted(traced(picture, mask, mask, 0.5), key=lambda clump: -area(clump.outline))
    remnants = []
    for clump in before:
        if remnant := next((later for later in after if _meet(clump, later)), None):
            after.remove(remnant)
            remnants.append(replace(remnant, doubt=clump.doubt))
    return remnants + after


def _meet(a: Clump, b: Clump) -> bool:
    """Whether either outline runs along or inside the other for a fair part of its length."""
    if (a.outline.min(0) > b.outline.max(0)).any() or (b.outline.min(0) > a.outline.max(0)).any():
        return False
    return any(
        np.mean([depth(y, point) > -2 for point in x[:: 1 + len(x) // 24]]) > 0.25
        for x, y in ((a.outline, b.outline), (b.outline, a.outline))
    )
