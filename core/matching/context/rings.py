"""Closed curves as ``context`` handles them: sampled evenly, centred, and of one size.

Points here are complex numbers with y up, so that a turn is a product and left is positive.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.compiled import kernel
from core.types import Floats, Points

Ring: TypeAlias = NDArray[np.complex128]
"""A closed counterclockwise curve. A *place* on it is a point's number, with a fraction."""

TIED = 1e-6
"""Distances that differ by less than this share of the largest are equal."""
PROBES = 61
"""Places compared to break a tie. A prime, so that a symmetry does not make them all alike."""
MOST_TIED = 512
"""With more vertices than this equally far from its centre, an outline is a circle."""


@dataclass(frozen=True, eq=False)
class Outline:
    """A ring centred on 0 with a root-mean-square radius of 1 and its first point on the x axis.

    A point z of it lies at ``centre + axis * z`` in the picture.
    """

    ring: Ring
    centre: complex
    axis: complex

    @classmethod
    def of(cls, ring: Ring, count: int, start: float = 0.0) -> "Outline":
        """``count`` points at equal steps, from the share ``start`` of the way round ``ring``."""
        return cls(*_normalised(at(ring, equal_steps(ring, count, start))))

    def redrawn(self, ring: Ring, count: int) -> "Outline":
        """The outline of another ring that is drawn in this one's frame."""
        found = Outline.of(ring, count)
        return Outline(found.ring, self.centre + self.axis * found.centre, self.axis * found.axis)

    def in_picture(self, ring: Ring) -> Points:
        """Points of this frame as pixels."""
        return as_points(self.centre + self.axis * ring)


def as_ring(points: Points) -> Ring:
    """Pixels, y down, as complex numbers."""
    return np.ascontiguousarray(points, float).view(complex)[:, 0].conj()


def as_points(ring: Ring) -> Points:
    """The inverse of ``as_ring``."""
    return ring.conj()[:, None].view(float)


def canonical_start(ring: Ring) -> float:
    """How far round a ring its farthest vertex from the centre lies, as a share.

    A tie goes to the vertex whose surroundings lie farther out: first on both sides together, so
    that a mirror image agrees, and then ahead. Vertices that still tie are images under a symmetry.
    """
    tied, centre, radius = _farthest(ring)
    if len(tied := tied[:MOST_TIED]) > 1:
        around = np.array([at(ring, equal_steps(ring, PROBES, start)) for start in tied])
        ahead = np.abs(around[:, 1:] - centre) / radius
        for_both, kept = ahead + ahead[:, ::-1], np.arange(len(tied))
        for key in np.hstack([for_both, ahead]).T:
            kept = kept[key[kept] >= key[kept].max() - TIED]
        tied = tied[kept]
    return float(tied[0])


def share_at(ring: Ring, target: complex) -> float:
    """How far round a ring it passes nearest to ``target``, as a share."""
    steps, walked = np.roll(ring, -1) - ring, _walked(ring)
    ahead = (((target - ring) * steps.conj()).real / (abs(steps) ** 2 + 1e-300)).clip(0, 1)
    side = nearest(ring + ahead * steps, target)
    return float((walked[side] + ahead[side] * abs(steps[side])) / walked[-1])


def nearest(ring: Ring, target: complex) -> int:
    """The number of the point nearest to ``target``; of equally near ones, the first."""
    distances = np.abs(ring - target)
    return int(np.argmax(distances <= distances.min() + TIED * distances.max()))


@kernel
def equal_steps(ring: Ring, count: int, start: float) -> Floats:
    """The places that cut a ring into ``count`` equal lengths, from the share ``start`` round."""
    walked, places, side = _walked(ring), np.empty(count), 0
    for k in range(count):
        share = start + k * (1 / count)
        goal = (share - (share >= 1)) * walked[-1]
        if goal < walked[side]:
            side = 0
        while side < len(ring) - 1 and walked[side + 1] <= goal:
            side += 1
        places[k] = side + (goal - walked[side]) / max(walked[side + 1] - walked[side], 1e-300)
    return places


@kernel
def at(ring: Ring, places: Floats) -> Ring:
    """The points at those places."""
    points = np.empty(len(places), np.complex128)
    for k in range(len(places)):
        side = min(int(places[k]), len(ring) - 1)
        end = ring[side + 1 if side + 1 < len(ring) else 0]
        points[k] = ring[side] + (places[k] - side) * (end - ring[side])
    return points


@kernel
def blurred(ring: Ring, share: float) -> Ring:
    """A Gaussian mean along an evenly sampled ring; its deviation is that share of the length."""
    n, deviation = len(ring), share * len(ring)
    reach = int(3 * deviation) + 1
    longer, sums, total = wrapped(ring, -reach, n + reach), np.zeros(n, np.complex128), 0.0
    for offset in range(-reach, reach + 1):
        total += np.exp(-0.5 * (offset / deviation) ** 2)
    for offset in range(-reach, reach + 1):
        weight = np.exp(-0.5 * (offset / deviation) ** 2) / total
        for k in range(n):
            point = longer[np.uint64(reach + offset + k)]
            sums[k] += complex(weight * point.real, weight * point.imag)
    return sums


@kernel
def wrapped(ring: Ring, first: int, end: int) -> Ring:
    """Points ``first`` to ``end`` − 1, going on past either end of the list."""
    points = np.empty(end - first, np.complex128)
    for k in range(first, end):
        points[k - first] = ring[k if k < len(ring) else k - len(ring)]
    return points


@kernel
def size(z: complex) -> float:
    """``abs``, without the care for overflow that makes it slow."""
    return float(np.sqrt(z.real * z.real + z.imag * z.imag))


@kernel
def _walked(ring: Ring) -> Floats:
    """The length up to each point, and then the whole length."""
    n = len(ring)
    walked = np.zeros(n + 1)
    for k in range(n):
        walked[k + 1] = walked[k] + size(ring[k + 1 if k + 1 < n else 0] - ring[k])
    return walked


@kernel
def _normalised(ring: Ring) -> tuple[Ring, complex, complex]:
    """The fields of an ``Outline``. The ring is changed in place."""
    centre, spread = 0j, 0.0
    for point in ring:
        centre += point * (1 / len(ring))
    for point in ring:
        spread += (point - centre).real ** 2 + (point - centre).imag ** 2
    first = ring[0] - centre
    axis = np.sqrt(spread / len(ring)) * (first / size(first) if first else 1 + 0j)
    inverse = 1 / axis
    for k in range(len(ring)):
        ring[k] = (ring[k] - centre) * inverse
    return ring, centre, axis


@kernel
def _farthest(ring: Ring) -> tuple[Floats, complex, float]:
    """The shares at which the farthest vertices lie, the curve's centre, and their distance."""
    n, walked, centre = len(ring), _walked(ring), 0j
    for k in range(n):
        centre += (ring[k] + ring[k + 1 if k + 1 < n else 0]) * (walked[k + 1] - walked[k])
    centre /= 2 * walked[n]
    radii, radius, tied = np.empty(n), 0.0, 0
    for k in range(n):
        radii[k] = size(ring[k] - centre)
        radius = max(radius, radii[k])
    for k in range(n):
        if radii[k] >= radius * (1 - TIED):
            radii[tied] = walked[k] / walked[n]
            tied += 1
    return radii[:tied], centre, radius
