"""What is found in a picture, and how a threshold finds it."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.limits import POINTS
from core.shapes import pen
from core.shapes.boundary import Chain, follow
from core.shapes.picture import Picture
from core.shapes.regions import framing, is_shape
from core.types import Pixels, Points

SPECK = 1 / 2000  # A clump or hole under this share of the largest clump's area is dirt.
MOST_RUNS = 400_000  # A mask with more edges along its rows is grain, and is smoothed first.


@dataclass(frozen=True, eq=False)
class Clump:
    """A counterclockwise outline in the viewer's pixels, with its clockwise holes."""

    outline: Points
    holes: tuple[Points, ...] = ()
    doubt: str | None = None


@dataclass(frozen=True, eq=False)
class Clumps:
    """A picture's separate ``objects``, the likeliest first.

    ``others`` are other readings of the first, and ``rival`` says why it may not be the one meant.
    """

    objects: tuple[Clump, ...] = ()
    others: tuple[Clump, ...] = ()
    rival: str | None = None


def thresholded(field: Pixels, level: float, *, invert: bool = False) -> Pixels:
    """The mask of a field above a level, with what any pen line in it encloses."""
    mask, width = ((field > level) != invert).view(np.uint8), 3
    while np.count_nonzero(mask[:, 1:] != mask[:, :-1]) > MOST_RUNS and width < 64:
        mask, width = np.asarray(cv2.medianBlur(mask, width)), 2 * width + 1
    return pen.filled(mask)


def traced(picture: Picture, mask: Pixels, field: Pixels, level: float) -> tuple[Clump, ...]:
    """The clumps of a mask, large and central ones first, with edges where a field has a level."""
    chains, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if not chains or mask.all():
        return ()
    areas = list(map(cv2.contourArea, chains))
    least = SPECK * max(areas)
    kept = [k for k, area in enumerate(areas) if area >= least and is_shape(chains[k])]
    POINTS.check(sum(len(chains[k]) for k in kept))
    inside: dict[int, list[int]] = {}
    for k in kept:
        inside.setdefault(int(links[0, k, 3]), []).append(k)

    def prominence(k: int) -> float:
        return (areas[k] + len(chains[k])) * framing(chains[k], mask.shape)

    def ring(chain: Chain) -> Points:
        return picture.to_viewer(follow(chain, field, level))

    return tuple(
        Clump(ring(chains[k]), tuple(ring(chains[hole]) for hole in inside.get(k, [])))
        for k in sorted(inside.get(-1, []), key=prominence, reverse=True)
    )


def painted(picture: Picture, clumps: tuple[Clump, ...]) -> Pixels:
    """The mask of some clumps, at the picture's working resolution."""
    mask = np.zeros(picture.pixels.shape[:2], np.uint8)
    for clump in clumps:
        rings = (to_working(picture, ring) for ring in (clump.outline, *clump.holes))
        cv2.fillPoly(mask, [np.rint(ring * 16).astype(np.int32) for ring in rings], 1, shift=4)
    return mask


def to_working(picture: Picture, points: Points) -> Points:
    """Points of the viewer in ``picture.pixels``."""
    working: Points = (points + 0.5) * np.divide(picture.pixels.shape[1::-1], picture.size) - 0.5
    return working
