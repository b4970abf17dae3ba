"""A scene: every clump of objects in a picture, with its holes."""

import math
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from core.display import Displayed
from core.shapes.corrections import UNCORRECTED, Corrections, Keywords
from core.shapes.files import naming
from core.shapes.pointing import is_in_box
from core.shapes.shape import Reading, Source, load_objects
from core.shapes.silhouette import check_choice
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
    return scene_of(load_objects(source, corrections, name=name, as_scene=True), corrections)


def scene_of(reading: Reading, corrections: Corrections = UNCORRECTED) -> Scene:
    """The scene in what was read as one, with these corrections."""
    with naming(reading.name):
        check_choice(reading.chosen, len(reading.clumps))
    clumps, box = reading.clumps[: len(reading.distinct)], corrections.box
    if corrections.object is not None or corrections.at is not None:
        clumps = (reading.clumps[reading.chosen],)
    elif box is not None:
        clumps = (clumps[0], *(clump for clump in clumps[1:] if is_in_box(clump.outline, box)))
    outlines = tuple(clump.outline for clump in clumps)
    holes = tuple(hole for clump in clumps for hole in clump.holes)
    size = reading.picture.size if reading.picture else _size_around(outlines)
    return Scene(reading.name, size, outlines, holes, clumps[0].doubt)


def _size_around(outlines: tuple[Points, ...]) -> tuple[int, int]:
    width, height = (max(math.ceil(edge), 0) + 1 for edge in np.concatenate(outlines).max(axis=0))
    return width, height
