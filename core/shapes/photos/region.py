"""A candidate for an object."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from core.shapes.boundary import Chain, solid
from core.shapes.photos.view import View
from core.types import Floats, Pixels, Points

SHORTEST_BORDER = 16  # Pixels of a view.
MOST_REGIONS = 40  # Of one cut, only those with the longest borders are taken.


@dataclass(frozen=True, eq=False)
class Region:
    """One connected part of a view where ``field`` is above ``level``."""

    view: View
    field: Pixels
    level: int
    border: Chain
    area: float

    @cached_property
    def box(self) -> Points:
        """The (2, 2) corners round it in the photo's pixels."""
        left, top, width, height = cv2.boundingRect(self.border)
        return self.view.to_photo(np.array([[left, top], [left + width, top + height]]) - 0.5)

    @cached_property
    def filled(self) -> Pixels:
        """1 on the region and its holes, in its own view."""
        return solid([self.border], self.view.shape)

    @cached_property
    def edge(self) -> Floats:
        """The crispness at each pixel of its border that is off the frame, from the least."""
        x, y = self.border[:, 0].T
        crispness = np.sort(self.view.crispness.take(y * self.view.shape[1] + x))
        return crispness[: crispness.searchsorted(np.inf)].astype(np.float64)

    def seen_in(self, view: View) -> "Region | None":
        """The same region in another view of its photo, unless it is too small there."""
        if view is self.view:
            return self
        return largest(view, view.warped(self.filled * np.uint8(255), self.view), 127)


def regions_of(view: View, field: Pixels, level: int = 0) -> list[Region]:
    """The sizeable regions of a view where a field is above a level."""
    mask = (field > level).view(np.uint8)
    chains, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    long = sorted((c for c in chains if len(c) >= SHORTEST_BORDER), key=len, reverse=True)
    areas = ((chain, -cv2.contourArea(chain, oriented=True)) for chain in long[: 2 * MOST_REGIONS])
    outer = [(chain, area) for chain, area in areas if area > 0][:MOST_REGIONS]
    return [Region(view, field, level, chain, area + len(chain) / 2) for chain, area in outer]


def largest(view: View, field: Pixels, level: int = 0) -> Region | None:
    """The largest of those regions, if there are any."""
    return max(regions_of(view, field, level), key=lambda region: region.area, default=None)


def extents_of(regions: Sequence[Region]) -> Floats:
    """Rows of left, top, right, bottom and area, in the pixels of the regions' view."""
    extents = np.reshape([(*cv2.boundingRect(r.border), r.area) for r in regions], (-1, 5))
    extents[:, 2:4] += extents[:, :2]
    return extents


def likeness(extents: Floats, one: Floats) -> Floats:
    """A quick stand-in for IoU: that of the boxes, or the ratio of the areas if that is less."""
    left, top, right, bottom, area = extents.T
    width = (np.minimum(right, one[2]) - np.maximum(left, one[0])).clip(0)
    shared = width * (np.minimum(bottom, one[3]) - np.maximum(top, one[1])).clip(0)
    union = (right - left) * (bottom - top) + (one[2] - one[0]) * (one[3] - one[1]) - shared
    alike: Floats = np.minimum(shared / union, np.minimum(area / one[4], one[4] / area))
    return alike
