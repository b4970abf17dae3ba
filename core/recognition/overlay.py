"""Two outlines laid over each other as an alignment matches them, in their full detail.

A method reads a coarse polygon. Here its matched points are carried back to the true outlines.
"""

from dataclasses import dataclass

import numpy as np

from core.geometry import along, resample
from core.matching.alignment import Alignment
from core.matching.correspondence import fitted, matched_places, point_at
from core.types import Floats, Points

POINTS = 512
_SLIDE = np.arange(-POINTS // 32, POINTS // 32 + 1)
"""A symbol is matched as a whole, so a point's true partner may lie this far along."""
_REFITS = 4


@dataclass(frozen=True, eq=False)
class Overlay:
    """Point k of ``a`` is matched to point k of ``b``; both have shape (``POINTS``, 2).

    They are turned as A is, and scaled so that A's longest span is about 1.
    """

    a: Points
    b: Points

    @property
    def gaps(self) -> tuple[Floats, Floats]:
        """How far each point of A, and each of B, lies from the other outline's matching part."""
        a, b = self.a, self.b
        return np.hypot(*(a - _partners(a, b)).T), np.hypot(*(b - _partners(b, a)).T)


def overlay(result: Alignment, a: Points, b: Points) -> Overlay:
    """Lay outline ``b`` over outline ``a``, along the path of their alignment."""
    places, _ = matched_places(result)
    flip = [-1 if result.mirrored else 1, 1]
    b = b[::-1] if result.mirrored else b
    on_a = _shares(point_at(result.a.path, places[:, 0]), a)
    on_b = _shares(point_at(result.b.path, places[:, 1]), b)
    walked = (on_a - on_a[0] + on_b - on_b[0]) / 2
    even = np.arange(POINTS) / POINTS
    a, b = along(a, np.interp(even, walked, on_a)), along(b, np.interp(even, walked, on_b)) * flip
    a = (a - a.mean(axis=0)) / np.hypot(*(a[::4, None] - a[::4]).T).max()
    b = fitted(b, b, a)
    for _ in range(_REFITS):
        b = fitted(b, b, _partners(b, a))
    return Overlay(a, b)


def _shares(path: Points, outline: Points) -> Floats:
    """How far round the outline each point of a closed path lies, rising by 1 in all.

    The nearest points that keep the path's order, since on a thin limb the nearest of all may be
    on its other side.
    """
    ring = np.tile(resample(outline, POINTS), (2, 1))
    totals = np.hypot(*(ring[:, None] - path[:-1]).T)
    totals[0, POINTS:] = np.inf
    for k in range(1, len(totals)):
        totals[k] += np.minimum.accumulate(totals[k - 1])
    chosen = [len(ring)]
    for row in totals[::-1]:
        chosen.append(int(row[: chosen[-1] + 1].argmin()))
    shares = np.array(chosen[:0:-1]) / POINTS
    closed: Floats = np.minimum(np.append(shares, np.inf), shares[0] + 1)
    return closed


def _partners(points: Points, others: Points) -> Points:
    """For each point, the nearest of those around the one that it is matched to."""
    rows = np.arange(POINTS)
    around = others[(rows[:, None] + _SLIDE) % POINTS]
    nearest: Points = around[rows, ((around - points[:, None]) ** 2).sum(axis=2).argmin(axis=1)]
    return nearest
