"""How much a region looks like a whole object, and like the one that was meant.

Both are sums of weighted terms, on the scale of a log of odds. The weights are fitted to real and
generated photos by ``tests/benchmarks/photo_weights.py``.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from core.shapes.photos.region import Region, extents_of
from core.shapes.photos.view import BINS, View
from core.shapes.regions import is_shape
from core.types import Floats, Pixels, Points

SAME_COLOUR = (80, 15, 15)  # Y, Cr, Cb: a shadow changes brightness much, and colour little.
FAINTEST_EDGE = 0.32  # Noise on bare paper has a crispness of 0.28; an object out of focus, 0.4.
LUCK = 3  # Over a short edge, noise can look crisper: by this much, divided by its length.
SLACK = 0.06  # Of its side: how far a box is usually drawn outside the object.


class Looks(NamedTuple):
    """The terms that are a region's own. The ring is the band of pixels round it."""

    crispness: float  # Log of the crispness of the softest eighth of its edge.
    texture: float  # Log of the mean slope in the ring.
    clutter: float  # Log of the steepest slopes in the ring: a part has other parts beside it.
    plainness: float  # Log of the share of the ring that is one colour, in light or in shade.
    blending: float  # Log of the overlap of its histogram with the ring's.
    roughness: float  # Log of its border's length over that measured in strides.
    sprawl: float  # Log of its border's length squared over its area.


class Place(NamedTuple):
    """The terms for where a region lies, and how large it is."""

    size: Floats  # Log of its share of the view.
    excess: Floats  # Its share of the view beyond a quarter.
    off_centre: Floats  # How far its middle is from the view's, in sides.
    cut: Floats  # The share of its border that lies on the frame.
    touching: Floats  # 1 if any of it does.
    misfit: Floats  # How far its sides are from those of a box that was drawn, on average,
    worst_misfit: Floats  # and at worst, as shares of the box's sides.


LOOKS = Looks(6.6, -1.7, -0.9, 4.5, -1.9, -18.9, -1.0)
PLACE = np.array([1.4, -16.5, -7.3, -8.9, -1.6, -30.7, -17.9])
PLAIN = -3  # A region of higher quality is as good as a silhouette.
SURE = -9  # A region of lower quality is too often no object, to be listed unasked.


@dataclass(frozen=True, eq=False)
class Judged:
    """A region with its terms.

    ``cut`` is the share of its border that lies on the frame, and ``uniqueness`` the share that
    it holds of the view's pixels of its colours. ``colour`` is its mean and ``ground`` the usual
    one of its ring.
    """

    region: Region
    looks: Looks
    place: Floats
    cut: float
    uniqueness: float
    colour: Floats
    ground: Floats

    @property
    def quality(self) -> float:
        """How much it looks like a whole object."""
        return float(np.dot(self.looks, LOOKS))

    @property
    def merit(self) -> float:
        """How likely it is to be the one that was meant."""
        return self.quality + float(self.place @ PLACE)

    def is_hole_in(self, other: "Judged") -> bool:
        """Whether this is only the background of another region, seen through it."""
        inner, outer = self.region, other.region
        if inner.area > 0.9 * outer.area or not outer.filled[tuple(inner.border[0, 0, ::-1])]:
            return False
        is_within = (inner.box[0] > outer.box[0]).all() and (inner.box[1] < outer.box[1]).all()
        beyond, beside = (math.dist(self.colour, judged.ground) for judged in (other, self))
        return bool(is_within and beyond < beside / 2)


def places(regions: Sequence[Region], view: View, box: Points | None, *, tapped: bool) -> Floats:
    """A row of ``Place`` for each region of a view. A box or a tap overrides the photo's middle."""
    extents = extents_of(regions)
    size, corners = np.array(view.shape[::-1]), extents[:, :4].reshape(-1, 2, 2)
    share, nothing = extents[:, 4] / size.prod(), np.zeros(len(extents))
    cut = nothing.copy()
    for k in np.flatnonzero(((corners == 0) | (corners == size)).any(axis=(1, 2))).tolist():
        cut[k] = 1 - len(regions[k].edge) / len(regions[k].border)
    off_centre = nothing if tapped else np.hypot(*(corners.mean(axis=1) / size - 0.5).T)
    place = Place(
        np.log(share), (share - 0.25).clip(0), off_centre, cut, np.sign(cut), nothing, nothing
    )
    if box is not None:
        drawn = view.from_photo(box) + 0.5
        sides = drawn[1] - drawn[0]
        misfit = abs(corners - drawn - np.outer([SLACK, -SLACK], sides)) / sides
        worst = misfit.max(axis=(1, 2))
        place = Place(
            place.size, nothing, nothing, cut, place.touching, misfit.mean(axis=(1, 2)), worst
        )
    return np.column_stack(place)


def is_real(region: Region) -> bool:
    """Whether its edge is crisper than noise or a shadow can be."""
    edge = region.edge
    return len(edge) > 0 and bool(
        np.sqrt(edge[len(edge) // 8] * edge.mean()) > FAINTEST_EDGE + LUCK / len(edge)
    )


def glance(region: Region) -> float:
    """The part of its quality that its border alone gives, which is quick to find."""
    return LOOKS.crispness * _softest(region.edge) + LOOKS.sprawl * _sprawl(region)


def judge(region: Region, place: Floats) -> Judged | None:
    """None for a dot or a line, and for a region with too little round it to judge by."""
    view, border = region.view, region.border
    window, inside, ring = _inside_and_ring(region)
    crispness = region.edge
    if len(crispness) < 8 or np.count_nonzero(ring) < 10 or not is_shape(border):
        return None
    within, beside = inside.view(np.bool_), ring.view(np.bool_)
    own, around = (np.bincount(view.bins[window][m], minlength=BINS) for m in (within, beside))
    slopes, colours = view.slope[window][beside], view.colours[window][beside]
    colours = colours[:: 1 + len(colours) // 200].astype(np.int64)
    usual = np.sort(colours, axis=0)[len(colours) // 2]
    points = border[:, 0] @ [1, 1j]
    steps, strides = (abs(points - np.roll(points, k)).sum() / k for k in (1, 8))
    looks = Looks(
        crispness=_softest(crispness),
        texture=np.log1p(slopes.mean()),
        clutter=np.log1p(np.sort(slopes)[int(0.95 * len(slopes))]),
        plainness=np.log((abs(colours - usual) < SAME_COLOUR).all(axis=1).mean() + 0.05),
        blending=np.log(np.sqrt(own * around / own.sum() / around.sum()).sum() + 0.05),
        roughness=np.log(steps / (strides + 1)),
        sprawl=_sprawl(region),
    )
    colour = np.array(cv2.mean(view.colours[window], inside)[:3])
    uniqueness = (own**2 / (view.histogram + 1e-9)).sum() / own.sum()
    return Judged(region, looks, place, 1 - len(crispness) / len(border), uniqueness, colour, usual)


def _softest(crispness: Floats) -> float:
    return math.log(0.05 + (crispness[len(crispness) // 8] if len(crispness) else 0))


def _sprawl(region: Region) -> float:
    return math.log(len(region.border) ** 2 / region.area / 12)


def _inside_and_ring(region: Region) -> tuple[tuple[slice, slice], Pixels, Pixels]:
    """A window on the view, and masks in it. The ring begins where the edge's blur has ended."""
    left, top, width, height = cv2.boundingRect(region.border)
    reach = int(min(max(0.15 * region.area**0.5, 4), 10)) + 2
    x, y = max(left - reach, 0), max(top - reach, 0)
    window = np.s_[y : top + height + reach, x : left + width + reach]
    inside = np.zeros(region.view.bins[window].shape, np.uint8)
    cv2.drawContours(inside, [region.border], 0, 1, cv2.FILLED, offset=(-x, -y))
    near, far = (cv2.dilate(inside, np.ones((2 * k + 1,) * 2, np.uint8)) for k in (2, reach))
    return window, inside, np.asarray(far - near)
