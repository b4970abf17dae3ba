"""A scene: every clump of objects in a picture, with its holes."""

import math
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from core.display import Displayed
from core.shapes.corrections import UNCORRECTED, Corrections, Keywords
from core.shapes.pointing import depth, is_in_box
from core.shapes.shape import Reading, Source, load_objects
from core.types import Points


@dataclass(frozen=True, eq=False, repr=False)
class Scene(Displayed):
    """Closed (n, 2) outlines in a picture of ``size`` (width, height), the object on their left.

    ``outlines`` run counterclockwise round each separate clump, and ``holes`` clockwise round the
    background that clumps enclose. Those from a picture have about a point a pixel.
    ``doubt`` is None, or a sentence on why they may be wrong.
    """

    name: str
    size: tuple[int, int]
    outlines: tuple[Points, ...]
    holes: tuple[Points, ...] = ()
    doubt: str | None = None


def load_scene(
    source: Source | Scene,
    corrections: Corrections = UNCORRECTED,
    *,
    name: str | None = None,
    **keywords: Unpack[Keywords],
) -> Scene:
    """Load every clump in a picture, or only those that ``object``, ``at`` or ``box`` picks.

    A shape or a list of points is a scene of one clump.
    """
    if isinstance(source, Scene):
        return source if name is None else replace(source, name=name)
    corrections = corrections.updated(keywords)
    return scene_of(load_objects(source, corrections, name=name), corrections)


def scene_of(reading: Reading, corrections: Corrections = UNCORRECTED) -> Scene:
    """The scene in what was read with these corrections."""
    first, found = reading.shape, reading.silhouette
    outlines = found.objects if found else tuple(shape.outline for shape in reading.distinct)
    holes = found.holes if found else ()
    if corrections.object is not None or corrections.at is not None:
        outlines = ((outlines + (found.others if found else ()))[reading.chosen],)
    elif corrections.box is not None:
        outlines = (outlines[0], *(o for o in outlines[1:] if is_in_box(o, corrections.box)))
    holes = tuple(hole for hole in holes if any(depth(o, hole[0]) > 0 for o in outlines))
    doubt = first.doubt if reading.chosen else reading.distinct[0].doubt
    size = reading.picture.size if reading.picture else _size_around(outlines)
    return Scene(reading.name, size, outlines, holes, doubt)


def _size_around(outlines: tuple[Points, ...]) -> tuple[int, int]:
    width, height = (max(math.ceil(edge), 0) + 1 for edge in np.concatenate(outlines).max(axis=0))
    return width, height
