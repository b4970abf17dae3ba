"""From hundreds of proposals to the object that was meant, and the others beside it."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.shapes.photos import merit
from core.shapes.photos.cues import Cue
from core.shapes.photos.merit import Judged, edge_crispness, judge, places
from core.shapes.photos.proposals import Proposals, extent, likeness
from core.shapes.photos.region import Region
from core.shapes.photos.view import View
from core.types import Bools, Floats, Ints, Pixels, Points

BOX_SIDE, BOX_MARGIN = 224, 0.12  # The view of a box: its pixels, and its reach beyond the box.
GLANCED, JUDGED = 400, 60  # How many proposals have their edge looked at, and all their terms.
TWINS = 3  # So many proposals that are nearly the same are enough.
TAP = 2  # Pixels of a view by which a tap may miss.
COMPANY = 8  # How much lower than the first's the quality of a further object may be.
DUST = 1 / 150  # A region under this share of the first's area is no object,
GROUND = 0.4  # nor is one with this share of its border on the frame.
MOST_OBJECTS = 200
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Aim:
    """Where the user pointed, in the photo's pixels: a point, and the (2, 2) corners of a box."""

    at: Points | None = None
    box: Points | None = None

    @property
    def is_given(self) -> bool:
        """Whether the user pointed at all."""
        return self.at is not None or self.box is not None


class Choice:
    """The proposals of one view, judged as far as they need to be."""

    def __init__(self, view: View, aim: Aim) -> None:
        self.view, self.aim, self.proposals = view, aim, Proposals(view)
        self.places = self._places(self.proposals.extents)
        self._judged: dict[int, Judged | None] = {}
        self._crispness: dict[int, float] = {}
        wanted = np.array([self._is_tapped(region) for region in self.proposals.regions], bool)
        found = map(self._judge, self._shortlist(wanted, self.places @ merit.PLACE))
        self.ranking = sorted(filter(None, found), key=lambda judged: -judged.merit)

    @classmethod
    def of(cls, photo: Pixels, aim: Aim) -> "Choice":
        """In the whole of a photo, or round the box if one was drawn."""
        if aim.box is None:
            return cls(View.of(photo), aim)
        return cls(View.around(photo, aim.box, BOX_MARGIN, BOX_SIDE), aim)

    def judged(self, region: Region) -> Judged | None:
        """Any region of the photo, by the terms of this view."""
        seen = region.seen_in(self.view)
        if not seen or not self._is_tapped(seen):
            return None
        return judge(seen, self._places(np.array([extent(seen)]))[0])

    def companions(self, first: Judged) -> list[Judged]:
        """The further objects: regions that look nearly as good, and lie apart from each other."""
        if not self.proposals.regions:
            return []
        regions, extents = self.proposals.regions, self.proposals.extents
        least = max(first.quality - COMPANY, merit.SURE)
        taken, found = cv2.dilate(first.region.filled, _NEIGHBOURS), []
        x, y = np.concatenate([region.border[:, 0] for region in regions]).T
        starts = np.cumsum([0, *(len(region.border) for region in regions)])[:-1]
        prior = places(self.view, extents, None, tapped=True) @ merit.PLACE
        left = extents[:, 4] >= DUST * first.region.area
        while len(found) < MOST_OBJECTS:
            left &= np.maximum.reduceat(taken[y, x], starts) == 0
            before, numbers = len(found), self._shortlist(left, prior)
            left[numbers] = False
            pairs = [(judged, prior[n]) for n in numbers if (judged := self._judge(n))]
            for judged, _ in sorted(pairs, key=lambda pair: -pair[0].quality - pair[1]):
                is_object = judged.quality >= least and judged.cut < GROUND
                if is_object and not (judged.region.filled & taken).any():
                    taken |= cv2.dilate(judged.region.filled, _NEIGHBOURS)
                    found.append(judged)
            if len(found) == before:
                break
        return sorted(found, key=lambda judged: -judged.merit)

    def best_cut(self) -> tuple[Cue, float]:
        """The cue of the best region that a threshold gave, and the level half way up its edge."""
        for region in (judged.region for judged in self.ranking):
            if cue := self.proposals.cue_of(region):
                (x, y), window = region.border[:, 0].T, np.ones((7, 7), np.uint8)
                high, low = (step(region.field, window)[y, x] for step in (cv2.dilate, cv2.erode))
                inside = min(np.median(region.field[region.filled > 0]), np.percentile(high, 90))
                top = max(np.percentile(high, 8), inside)
                return cue, float((top + np.percentile(low, 92)) // 2) + 0.5
        return self.proposals.cues[0], 127.5

    def _shortlist(self, among: Bools, prior: Floats) -> list[int]:
        """The most promising of some proposals, by their place and then by their edge."""
        numbers = np.flatnonzero(among)
        numbers = numbers[np.argsort(-prior[numbers], kind="stable")[:GLANCED]]
        promise = prior[numbers] + [merit.LOOKS.crispness * self._glance(n) for n in numbers]
        return self._varied(numbers[np.argsort(-promise, kind="stable")])

    def _places(self, extents: Floats) -> Floats:
        return places(self.view, extents, self.aim.box, tapped=self.aim.at is not None)

    def _is_tapped(self, region: Region) -> bool:
        if self.aim.at is None:
            return True
        return cv2.pointPolygonTest(region.border, self.view.from_photo(self.aim.at), True) >= -TAP

    def _glance(self, number: int) -> float:
        if number not in self._crispness:
            edge = edge_crispness(self.proposals.regions[number])
            self._crispness[number] = np.log(0.05 + (edge[len(edge) // 8] if len(edge) else 0))
        return self._crispness[number]

    def _varied(self, numbers: Ints) -> list[int]:
        extents, twins, taken = self.proposals.extents[numbers], np.zeros(len(numbers)), []
        for place, number in enumerate(numbers.tolist()):
            if twins[place] < TWINS:
                taken.append(number)
                twins += likeness(extents, extents[place]) > 0.93
            if len(taken) == JUDGED:
                break
        return taken

    def _judge(self, number: int) -> Judged | None:
        if number not in self._judged:
            region = self.proposals.regions[number]
            is_group = self.proposals.is_group(region)
            self._judged[number] = None if is_group else judge(region, self.places[number])
        return self._judged[number]
