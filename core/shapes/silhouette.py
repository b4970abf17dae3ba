"""Separate a picture's objects from their background, with no settings needed."""

from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from core.errors import ShapeError
from core.shapes import doubts, parts
from core.shapes.brush import mended
from core.shapes.clumps import Clumps, painted, thresholded, traced
from core.shapes.corrections import UNCORRECTED, Corrections, Keywords
from core.shapes.drawing import Drawn, drawing_contrast
from core.shapes.photos import photo_contrast, read_photo
from core.shapes.picture import Picture
from core.shapes.pointing import boxed, is_in_box, pointed_first
from core.types import Bools, Points


@dataclass(frozen=True, eq=False)
class Silhouette:
    """What was ``found`` in a picture, and its ``mask`` at the picture's working resolution.

    ``threshold``, 0 to 1, is how strongly a pixel had to stand out from the background. For a
    photo that was read by regions, it is the threshold that comes nearest to the first of them.
    """

    found: Clumps
    mask: Bools
    threshold: float
    is_drawing: bool

    def outline(self, number: int = 0) -> Points:
        """The outline of one object, counting from 0."""
        check_choice(number, len(self.found.objects))
        return self.found.objects[number].outline


def separate(
    picture: Picture,
    corrections: Corrections = UNCORRECTED,
    *,
    as_scene: bool = False,
    **keywords: Unpack[Keywords],
) -> Silhouette:
    """Find the objects. The fields of ``corrections`` may also be given as keywords.

    ``as_scene`` leaves objects that touch as one clump, and those that do not as several.
    """
    corrections = corrections.updated(keywords)
    _check_aim(picture, corrections)
    drawn = drawing_contrast(picture)
    if drawn or corrections.threshold is not None or corrections.invert:
        cut = drawn or Drawn(*photo_contrast(picture))
        silhouette = _by_threshold(
            picture, cut, corrections, is_drawing=bool(drawn), as_scene=as_scene
        )
    else:
        found, level = read_photo(picture, corrections, as_scene=as_scene)
        silhouette = Silhouette(found, painted(picture, found.objects) > 0, level / 255, False)
    if not corrections.strokes:
        return silhouette
    found, chosen = silhouette.found, corrections.object or 0
    check_choice(chosen, len(found.objects + found.others) or 1)
    found = mended(picture, found, chosen, corrections.strokes)
    return replace(silhouette, found=found, mask=painted(picture, found.objects) > 0)


def check_choice(number: int, count: int) -> None:
    """Refuse to take an object that is not among the ``count`` found."""
    if not count:
        raise ShapeError(
            "No shape was found: point at the object, or photograph it on a plain background."
        )
    if not 0 <= number < count:
        choices = f"choose from 0 to {count - 1}" if count > 1 else "there is only one object, 0"
        raise ShapeError(f"There is no object {number}: {choices}.")


def _check_aim(picture: Picture, corrections: Corrections) -> None:
    for name, place in (("point", corrections.at), ("box", corrections.box)):
        if place and (min(place[-2:]) < -1 or (np.array(place[:2]) > picture.size).any()):
            width, height = picture.size
            raise ShapeError(f"The {name} lies outside the picture, which is {width}×{height}.")


def _by_threshold(
    picture: Picture, cut: Drawn, corrections: Corrections, *, is_drawing: bool, as_scene: bool
) -> Silhouette:
    level = cut.level if corrections.threshold is None else 255 * corrections.threshold
    mask = thresholded(cut.field, level, invert=corrections.invert)
    objects = traced(picture, mask, cut.field, level)
    if cut.is_ambiguous and objects and not corrections.invert:
        other = traced(picture, thresholded(cut.field, level, invert=True), cut.field, level)
        found = Clumps(objects, other[:1], doubts.OTHER_TONE)
    else:
        found = Clumps(objects) if as_scene else parts.weighed(picture, objects)
    if (box := corrections.box) and not any(is_in_box(c.outline, box) for c in objects):
        found = Clumps(traced(picture, boxed(picture, mask, box), cut.field, level))
    if corrections.points_at_object and found.objects:
        found = _pointed(picture, found, corrections, joins=not as_scene)
    return Silhouette(found, mask.view(np.bool_), level / 255, is_drawing)


def _pointed(picture: Picture, found: Clumps, corrections: Corrections, *, joins: bool) -> Clumps:
    """With the object that is pointed at first. A box round a few parts takes them as one."""
    objects, others = found.objects, found.others
    within = [o for o in objects if corrections.box and is_in_box(o.outline, corrections.box)]
    if joins and 1 < len(within) <= parts.MOST_PARTS:
        others = (parts.joined(picture, within),)
    every = objects + others
    first, *rest = pointed_first([clump.outline for clump in every], corrections)
    if first < len(objects):
        return Clumps(tuple(objects[k] for k in (first, *rest) if k < len(objects)), others)
    apart = tuple(clump for clump in objects if within and clump not in within)
    return Clumps((every[first], *apart), tuple(within) or objects)
