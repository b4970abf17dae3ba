"""Separate clumps of a drawing that may be one thing, as a head and shoulders are in an icon."""

from collections.abc import Sequence

import cv2
import numpy as np

from core.geometry import area
from core.shapes import doubts
from core.shapes.clumps import Clump, Clumps, painted, to_working, traced
from core.shapes.picture import Picture
from core.shapes.pointing import depth
from core.types import Points

PART = 0.05  # A clump under this share of the first's area is no part of it, but a speck.
RIVAL = 1 / 3  # One over this share may be the one that is meant.
NEAR = 0.15  # The widest gap between parts, as a share of the extent of them all.
MOST_PARTS = 5  # More clumps than this are a collection of things.


def weighed(picture: Picture, objects: tuple[Clump, ...]) -> Clumps:
    """A drawing's objects, with the doubt of taking only the first."""
    if len(objects) < 2:
        return Clumps(objects)
    first, size = objects[0], area(objects[0].outline)
    large = (clump for clump in objects[1:] if area(clump.outline) >= PART * size)
    parts = [first, *(clump for clump in large if depth(first.outline, clump.outline[0]) < 0)]
    if 1 < len(parts) <= MOST_PARTS:
        extent = np.ptp(np.concatenate([part.outline for part in parts]), axis=0).max()
        if all(np.hypot(*(end - start)) <= NEAR * extent for start, end in _bridges(parts)):
            return Clumps(objects, (joined(picture, parts),), doubts.PART)
    has_rival = any(area(part.outline) >= RIVAL * size for part in parts[1:])
    return Clumps(objects, rival=doubts.RIVAL if has_rival else None)


def joined(picture: Picture, parts: Sequence[Clump]) -> Clump:
    """Parts as one clump, each gap crossed by a bridge as wide as it is long."""
    mask = painted(picture, tuple(parts))
    widest = min(np.sqrt(area(to_working(picture, part.outline))) for part in parts) / 2
    for bridge in _bridges(parts):
        start, end = np.rint(to_working(picture, bridge)).astype(int)
        width = max(min(np.hypot(*(end - start)), widest), 3)
        cv2.line(mask, start.tolist(), end.tolist(), 1, round(width))
    return next(iter(traced(picture, mask, mask, 0.5)), parts[0])


def _bridges(parts: Sequence[Clump]) -> list[Points]:
    """The two ends of each of the shortest lines that link all the parts."""
    linked, *rest = (part.outline[:: 1 + len(part.outline) // 300] for part in parts)
    bridges = []
    while rest:
        gaps = [np.linalg.norm(linked[:, None] - points, axis=2) for points in rest]
        nearest = int(np.argmin([gap.min() for gap in gaps]))
        i, j = np.unravel_index(gaps[nearest].argmin(), gaps[nearest].shape)
        bridges.append(np.array([linked[i], rest[nearest][j]]))
        linked = np.concatenate([linked, rest.pop(nearest)])
    return bridges
