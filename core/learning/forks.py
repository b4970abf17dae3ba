"""The forks of the cycle search: where a walk may leave one scene's outline for another's.

Where a scene agrees with the walk and then turns further inwards, the walk has probably strayed
onto a neighbouring object, and should take that inner branch. But a chance match turns inwards too,
so a branch is ranked by how well its scene matches the walk, against those that go straight on.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.placement.contour import RAGGED
from core.placement.evidence import PLACEMENT_PRICE, Placement
from core.types import Bools

DRIFT = 0.7
"""Steps by which a walk may stick out of a scene, beyond the tolerance, as its errors add up."""


class Exit(NamedTuple):
    """A scene that agrees with a walk up to the sample ``place``, and then turns further in."""

    place: int
    overlay: Placement
    regret: float
    """The logarithm of the best evidence for any way on from here over the evidence for this."""


def sticks_out(overlay: Placement) -> Bools:
    """Which samples of a walk lie outside a scene."""
    return overlay.outside > DRIFT


def inside_until(overlay: Placement) -> int:
    """The first sample of a walk that lies outside a scene, or else the walk's length."""
    return int(np.append(sticks_out(overlay), True).argmax())


def exits(overlays: Sequence[Placement], length: int, after: int) -> Iterator[Exit]:
    """The exits from a walk of ``length`` samples, beyond the sample ``after``. Weakest first."""
    onward, found = np.full(length, PLACEMENT_PRICE), []
    for overlay in overlays[::-1]:
        stop = inside_until(overlay)
        seen = np.flatnonzero(overlay.seen[:stop])
        is_inner = seen[2 * RAGGED :] - seen[: -2 * RAGGED] == 2 * RAGGED
        onward[seen[RAGGED:-RAGGED][is_inner]] = overlay.agreement
        if stop < length and len(seen) and seen[-1] > after:
            depth = overlay.outside[min(seen[-1] + RAGGED, stop)]
            found += [(int(seen[-1]), overlay)] * int(depth > overlay.outside.min())
    places = np.array([place for place, _ in found])
    evidence = np.array([overlay.agreement for _, overlay in found])
    for place, overlay in found:
        near = np.abs(places - place) <= RAGGED
        best = max(onward[max(0, place - 1) : place + 2].min(), evidence[near].max())
        yield Exit(place, overlay, float(np.log(best / overlay.agreement)))
