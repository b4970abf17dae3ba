"""Separate shapes from their background, with no settings needed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Unpack

import cv2
import numpy as np

from core.errors import ShapeError
from core.limits import POINTS
from core.shapes.boundary import Chain, borders, follow
from core.shapes.corrections import UNCORRECTED, Corrections, Keywords
from core.shapes.drawing import drawing_contrast
from core.shapes.photo import photo_contrast
from core.shapes.picture import Picture
from core.shapes.pointing import brushed, pointed_first
from core.shapes.regions import close_pen_line, framing, is_shape
from core.types import Bools, Pixels, Points

SPECK = 1 / 2000  # A clump or hole under this share of the largest clump's area is dirt.
DUST = 1 / 150  # In a photo, so is a region under this share of the best one's area,
CLUTTER = 0.02  # or of its merit.
MOST_RUNS = 400_000  # A mask with more edges along its rows is grain, and is smoothed first.


@dataclass(frozen=True, eq=False)
class Silhouette:
    """What a threshold found. With no shape in the picture, ``objects`` is empty.

    ``mask`` has the picture's working resolution. ``threshold``, 0 to 1, is how strongly a pixel
    had to stand out from the background. ``objects`` are counterclockwise (n, 2) outlines in the
    viewer's pixels, the likeliest first, and ``holes`` are the clockwise outlines inside them.
    """

    mask: Bools
    threshold: float
    objects: tuple[Points, ...]
    holes: tuple[Points, ...]
    doubts: tuple[str | None, ...]
    is_drawing: bool
    others: tuple[Points, ...] = ()
    rival: str | None = None

    def outline(self, number: int = 0) -> Points:
        """The outline of one object, counting from 0."""
        check_choice(number, len(self.objects))
        return self.objects[number]


def check_choice(number: int, count: int) -> None:
    """Refuse to take an object that is not among the ``count`` found."""
    if not count:
        raise ShapeError(
            "No shape was found: point at the object, or photograph it on a plain background."
        )
    if not 0 <= number < count:
        choices = f"choose from 0 to {count - 1}" if count > 1 else "there is only one object, 0"
        raise ShapeError(f"There is no object {number}: {choices}.")


def separate(
    picture: Picture, corrections: Corrections = UNCORRECTED, **keywords: Unpack[Keywords]
) -> Silhouette:
    """Find the objects. The fields of ``corrections`` may also be given as keywords."""
    corrections = corrections.updated(keywords)
    threshold, invert = corrections.threshold, corrections.invert
    drawing = drawing_contrast(picture)
    field, level, judge = (*drawing, None) if drawing else photo_contrast(picture)
    if threshold is not None:
        level = 255 * threshold
    mask = _without_grain(((field > level) != invert).view(np.uint8))
    mask = brushed(mask, picture, corrections)
    objects, holes = _regions(mask, judge)
    if objects and (closed := close_pen_line(mask, objects[0])) is not None:
        mask, (objects, holes) = closed, _regions(closed, judge)
    objects = _within_limit(objects)
    outer, inner = (
        tuple(picture.to_viewer(follow(chain, field, level)) for chain in chains)
        for chains in (objects, _within_limit(holes))
    )
    outer = tuple(outer[number] for number in pointed_first(outer, corrections))
    return Silhouette(
        mask.view(np.bool_), level / 255, outer, inner, (None,) * len(outer), bool(drawing)
    )


def _without_grain(mask: Pixels) -> Pixels:
    """Smooth a dithered or noisy mask, whose million borders would take long to follow."""
    width = 3
    while np.count_nonzero(mask[:, 1:] != mask[:, :-1]) > MOST_RUNS and width < 64:
        mask, width = np.asarray(cv2.medianBlur(mask, width)), 2 * width + 1
    return mask


def _regions(
    mask: Pixels, judge: Callable[[Chain], float] | None
) -> tuple[list[Chain], list[Chain]]:
    """The borders of the objects, best first, and of their holes."""
    if mask.all():
        return [], []
    outer, inner = borders(mask)
    least = SPECK * max(map(cv2.contourArea, outer), default=0)
    outer, inner = (
        [chain for chain in chains if cv2.contourArea(chain) >= least and is_shape(chain)]
        for chains in (outer, inner)
    )
    objects = (judge and _by_merit(outer, judge)) or sorted(
        outer, key=lambda c: (cv2.contourArea(c) + len(c)) * framing(c, mask.shape), reverse=True
    )
    if len(objects) < len(outer):
        kept = cv2.drawContours(np.zeros_like(mask), objects, -1, 1, cv2.FILLED)
        inner = [hole for hole in inner if kept[hole[0, 0, 1], hole[0, 0, 0]]]
    return objects, inner


def _by_merit(chains: list[Chain], judge: Callable[[Chain], float]) -> list[Chain]:
    """A photo's regions, best first, without its dust and shadows."""
    judged = sorted(((judge(c), cv2.contourArea(c), c) for c in chains), key=lambda item: -item[0])
    return [
        chain
        for merit, area, chain in judged
        if merit > CLUTTER * judged[0][0] and area >= DUST * judged[0][1]
    ]


def _within_limit(chains: list[Chain]) -> list[Chain]:
    POINTS.check(sum(map(len, chains)))
    return chains
