"""From what a visitor brings, a file or a stroke, to the input of one side."""

from typing import Any

import numpy as np

from core import Shape, limits, load_shape
from core.figures.outlines import Preview
from core.geometry import overlap
from core.shapes.compact import compact
from core.shapes.files import naming
from core.shapes.segmentation import GIVEN_VERTICES
from core.shapes.silhouette import separate
from core.shapes.sources import read_source
from core.types import Points
from webapp.parts.visitor import Input, Photo

MOST_OBJECTS = 40
"""How many of a picture's objects are offered."""


def from_file(
    data: bytes,
    name: str,
    threshold: float | None = None,
    invert: bool = False,
    before: Points | None = None,
) -> Input:
    """Of a picture's objects take the likeliest, or the one that lies where ``before`` did."""
    with naming(name):
        content = read_source(data)
        if content.picture:
            found = separate(content.picture, threshold=threshold, invert=invert)
            found.outline()  # Refuses a picture that shows nothing.
    if not content.picture:
        return Input(own_shape(load_shape(content.stated[0].outline, name=name)))
    preview = Preview.of(content.picture.pixels, content.picture.size)
    objects = tuple(map(compact, found.objects[:MOST_OBJECTS]))
    chosen = 0 if before is None else int(np.argmax([overlap(before, o, 64) for o in objects]))
    return from_photo(Photo(data, preview, objects, chosen, found.threshold, invert), name)


def from_photo(photo: Photo, name: str) -> Input:
    """The photo's chosen object."""
    return Input(own_shape(load_shape(photo.objects[photo.chosen], name=name)), photo=photo)


def from_stroke(points: Any) -> Input:
    """However few points a quick stroke has, they are an outline, not a polygon's vertices."""
    stroke = load_shape(np.array(points, float).reshape(-1, 2), name="drawing")
    return Input(own_shape(load_shape(compact(stroke.outline), name=stroke.name)))


def own_shape(shape: Shape) -> Shape:
    """A visitor's shape in the form that a link holds exactly, and within the limits."""
    if len(shape.outline) > GIVEN_VERTICES:
        shape = load_shape(compact(shape.outline), name=shape.name)
    limits.PRIMITIVES.check(len(shape.polygon))
    return shape
