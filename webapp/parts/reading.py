"""From what a visitor brings, a file or some strokes, to shapes. Worker processes run this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from core import Shape, ShapeError, limits
from core.figures.outlines import Preview
from core.geometry import overlap
from core.shapes import segmenter
from core.shapes.compact import compact
from core.shapes.corrections import UNCORRECTED, Corrections
from core.shapes.files import naming
from core.shapes.scene import Scene, scene_of
from core.shapes.segmentation import GIVEN_VERTICES
from core.shapes.shape import load_objects
from core.shapes.sources import read_source
from core.shapes.strokes import enclosed
from core.shapes.thumbnail import reduced
from core.types import Points
from webapp.parts.packing import if_damaged

MOST_OBJECTS = 40
"""How many of a file's objects are offered."""
LARGE = 1200
"""The longer side of the picture that is pointed on, in pixels."""
MOST_INK = 10_000
"""Points in a drawing, which the tab keeps: some three minutes of it."""
DRAWING = "drawing"


@dataclass(frozen=True, eq=False)
class Found:
    """What some corrections find in an uploaded file.

    ``result`` is the ``chosen`` one of the ``objects``, or the whole scene; where there is none,
    ``fault`` says why. The first ``distinct`` objects are separate, and the rest are other ways to
    read them. A file of points has no previews, and only a picture that is searched has a
    ``threshold``. ``advice`` names what could be installed to read this picture better.
    """

    name: str
    corrections: Corrections
    objects: tuple[Shape, ...]
    distinct: int
    chosen: int
    result: Shape | Scene | None
    fault: str | None
    preview: Preview | None
    large: Preview | None
    threshold: float | None
    advice: str | None
    data: bytes = b""
    """The file, which the page puts back: it would be slow to send both ways."""


def read_file(
    name: str,
    data: bytes,
    corrections: Corrections = UNCORRECTED,
    *,
    near: Points | None = None,
    as_scene: bool = False,
) -> Found:
    """Read one file. With ``near``, choose the object that lies where that outline does."""
    with naming(name):
        contents = read_source(data)
    read = partial(load_objects, contents, name=name, as_scene=as_scene)
    reading = read(corrections)
    if near is not None:
        shares = [overlap(near, shape.outline, 64) for shape in reading.objects[:MOST_OBJECTS]]
        if any(shares):
            reading = read(corrections := replace(corrections, object=int(np.argmax(shares))))
    result: Shape | Scene | None
    try:
        result = scene_of(reading, corrections) if as_scene else own_shape(reading.shape)
        fault = None
    except ShapeError as error:
        result, fault = None, str(error)
    picture, silhouette = reading.picture, reading.silhouette
    large = reduced(picture.pixels, LARGE) if picture else np.empty(0, np.uint8)
    return Found(
        name,
        corrections,
        reading.objects[: max(MOST_OBJECTS, reading.chosen + 1)],
        len(reading.distinct),
        reading.chosen,
        result,
        fault,
        Preview.of(large, picture.size) if picture else None,
        Preview.of(large, picture.size, side=LARGE) if picture else None,
        silhouette.threshold if silhouette else None,
        segmenter.advice() if silhouette and not silhouette.is_drawing else None,
    )


def checked_strokes(strokes: Any) -> list[list[list[float]]]:
    """Strokes as the browser sent them, if they are lists of points and not too long."""
    with if_damaged("The drawing could not be read: clear it and try again."):
        arrays = [np.array(stroke, float).reshape(-1, 2) for stroke in strokes]
        if not all(len(points) and np.isfinite(points).all() for points in arrays):
            raise ValueError("not a point")
    if sum(map(len, arrays)) > MOST_INK:
        raise ShapeError(f"The drawing has over {MOST_INK:,} points: undo a stroke, or clear it.")
    return [points.tolist() for points in arrays]


def read_drawing(strokes: Sequence[Sequence[Sequence[float]]]) -> Shape:
    """The region that strokes enclose, as an outline to be segmented."""
    outline = enclosed([np.array(stroke, float) for stroke in strokes])
    return own_shape(Shape(DRAWING, compact(outline)))


def own_shape(shape: Shape) -> Shape:
    """A visitor's shape in the form that a link holds exactly, and within the limits."""
    if len(shape.outline) > GIVEN_VERTICES:
        shape = replace(shape, outline=compact(shape.outline))
    limits.PRIMITIVES.check(len(shape.polygon))
    return shape
