"""Regions that might be objects: many maps of a view, each cut at a ladder of levels."""

import cv2
import numpy as np

from core.shapes.photos.cues import Cue, cues
from core.shapes.photos.maps import saliency_maps
from core.shapes.photos.region import Region, extents_of, likeness, regions_of
from core.shapes.photos.view import View
from core.types import Pixels

LEVELS = (0.06, 0.1, 0.15, 0.22, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85)  # Shares of a map's range.
ALIKE = 0.93  # A cut with this share of the best one's likeness is as good.


class Proposals:
    """All the regions of a view, with their boxes and areas as rows of ``extents``."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.cues = cues(view.planes)
        self.fields = [cue(view.planes) for cue in self.cues]
        maps = [*zip(self.fields, self.fields, strict=True), *saliency_maps(view, self.fields[0])]
        self.regions = [region for field, raw in maps for region in _ladder(view, field)]
        self._raw = {id(field): raw for field, raw in maps if raw is not field}
        self.extents = extents_of(self.regions)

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

    def cut_like(self, region: Region | None) -> tuple[Cue, float]:
        """The first cue that a threshold cuts into much this region, and the best level for it."""
        cuts = [
            (cue, number)
            for cue, field in zip(self.cues, self.fields, strict=True)
            for number, each in enumerate(self.regions)
            if each.field is field
        ]
        if region is None or not cuts:
            return self.cues[0], 127.5
        alike = likeness(self.extents[[number for _, number in cuts]], extents_of([region])[0])
        cue, number = cuts[int(np.argmax(alike > ALIKE * alike.max()))]
        found, window = self.regions[number], np.ones((11, 11), np.uint8)
        x, y = found.border[:, 0].T
        high, low = (step(found.field, window)[y, x] for step in (cv2.dilate, cv2.erode))
        return cue, float((np.percentile(high, 20) + np.percentile(low, 80)) // 2) + 0.5


def _ladder(view: View, field: Pixels) -> list[Region]:
    low, high, _, _ = cv2.minMaxLoc(field)
    levels = sorted({int(low + share * (high - low)) for share in LEVELS})
    return [region for level in levels for region in regions_of(view, field, level)]
