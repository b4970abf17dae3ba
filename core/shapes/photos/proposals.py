"""Regions that might be objects: many maps of a view, each cut at a ladder of levels."""

import cv2
import numpy as np

from core.shapes.photos.cues import Cue, cues
from core.shapes.photos.maps import saliency_maps
from core.shapes.photos.region import Region, regions_of
from core.shapes.photos.view import View
from core.types import Floats, Pixels

LEVELS = (0.06, 0.1, 0.15, 0.22, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85)  # Shares of a map's range.


class Proposals:
    """All the regions of a view, with their boxes and areas as rows of ``extents``."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.cues = cues(view.planes)
        self.fields = [cue(view.planes) for cue in self.cues]
        maps = [*zip(self.fields, self.fields, strict=True), *saliency_maps(view, self.fields[0])]
        self.regions = [region for field, raw in maps for region in _ladder(view, field)]
        self._raw = {id(field): raw for field, raw in maps if raw is not field}
        self.extents = np.array([extent(region) for region in self.regions]).reshape(-1, 5)

    def is_group(self, region: Region) -> bool:
        """Whether a region is only whole objects that tidying has run together."""
        if (raw := self._raw.get(id(region.field))) is None:
            return False
        left, top, width, height = cv2.boundingRect(region.border)
        window = np.s_[top : top + height, left : left + width]
        mask = region.filled[window] & (raw[window] > region.level)
        chains, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        shares = np.array(list(map(cv2.contourArea, chains))) / region.area
        large = shares[shares > 0.1]
        return len(large) > 1 and large.sum() > 0.75

    def cue_of(self, region: Region) -> Cue | None:
        """The cue that was cut to give a region, if it came from one."""
        pairs = zip(self.cues, self.fields, strict=True)
        return next((cue for cue, field in pairs if field is region.field), None)


def extent(region: Region) -> tuple[float, ...]:
    """Left, top, right, bottom and area, in the pixels of its view."""
    left, top, width, height = cv2.boundingRect(region.border)
    return left, top, left + width, top + height, region.area


def likeness(extents: Floats, one: tuple[float, ...] | Floats) -> Floats:
    """A quick stand-in for IoU: that of the boxes, or the ratio of the areas if that is less."""
    left, top, right, bottom, area = extents.T
    width = (np.minimum(right, one[2]) - np.maximum(left, one[0])).clip(0)
    shared = width * (np.minimum(bottom, one[3]) - np.maximum(top, one[1])).clip(0)
    union = (right - left) * (bottom - top) + (one[2] - one[0]) * (one[3] - one[1]) - shared
    alike: Floats = np.minimum(shared / union, np.minimum(area / one[4], one[4] / area))
    return alike


def _ladder(view: View, field: Pixels) -> list[Region]:
    low, high, _, _ = cv2.minMaxLoc(field)
    levels = sorted({int(low + share * (high - low)) for share in LEVELS})
    return [region for level in levels for region in regions_of(view, field, level)]
