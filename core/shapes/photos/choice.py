"""From hundreds of proposals to the object that was meant, and the others beside it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from core.shapes.photos import merit
from core.shapes.photos.merit import Judged, judge, places
from core.shapes.photos.proposals import Proposals
from core.shapes.photos.region import Region, extents_of, likeness
from core.shapes.photos.view import View
from core.types import Bools, Floats, Ints, Pixels, Points

BOX_SIDE, BOX_MARGIN = 224, 0.12  # The view of a box: its pixels, and its reach beyond the box.
GLANCED, JUDGED = 400, 60  # How many proposals have their edge looked at, and all their terms.
TWINS = 3  # So many proposals that are nearly the same are enough.
AGREEMENT = 8  # A power of likeness: a region 92% alike lends half its chance.
TAP = 2  # Pixels of a view by which a tap may miss.
COMPANY = 8  # How much lower than the first's the quality of a further object may be.
DUST = 1 / 150  # A region under this share of the first's area is no object,
GROUND = 0.4  # nor is one with this share of its border on the frame.
MOST_OBJECTS = 200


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
        self.places = self._places(self.proposals.regions)
        self._judged: dict[int, Judged | None] = {}
        self._glances: dict[int, float] = {}
        wanted = np.array([self._is_tapped(region) for region in self.proposals.regions], bool)
        found = map(self._judge, self._shortlist(wanted, self.places @ merit.PLACE))
        ranked = sorted(filter(None, found), key=lambda judged: -judged.merit)
        good = [judged for judged in ranked if judged.quality > merit.SURE]
        self.ranking = [judged for judged in ranked if not _is_background(judged, good)]

    @classmethod
    def of(cls, photo: Pixels, aim: Aim) -> "Choice":
        """In the whole of a photo, or round the box if one was drawn."""
        if aim.box is None:
            return cls(View.of(photo), aim)
        return cls(View.around(photo, aim.box, BOX_MARGIN, BOX_SIDE), aim)

    @cached_property
    def best(self) -> Judged | None:
        """Several good regions that agree outweigh a slightly better one that stands alone."""
        if not self.ranking:
            return None
        extents = extents_of([judged.region for judged in self.ranking])
        chances = np.exp([judged.merit - self.ranking[0].merit for judged in self.ranking])
        support = [chances @ likeness(extents, one) ** AGREEMENT for one in extents]
        return self.ranking[int(np.argmax(support))]

    def judged(self, region: Region) -> Judged | None:
        """Any region of the photo, by the terms of this view."""
        seen = region.seen_in(self.view)
        if not seen or not self._is_tapped(seen):
            return None
        return judge(seen, self._places([seen])[0])

    def companions(self, first: Judged) -> list[Judged]:
        """The further objects: regions that look nearly as good, and lie apart from each other."""
        if not self.proposals.regions:
            return []
        regions, extents = self.proposals.regions, self.proposals.extents
        least = max(first.quality - COMPANY, merit.SURE)
        taken, found = _with_rim(first.region), list[Judged]()
        x, y = np.concatenate([region.border[:, 0] for region in regions]).T
        starts = np.cumsum([0, *(len(region.border) for region in regions)])[:-1]
        prior = places(regions, self.view, None, tapped=True) @ merit.PLACE
        left = extents[:, 4] >= DUST * first.region.area
        left &= merit.Place(*self.places.T).cut < GROUND
        while len(found) < MOST_OBJECTS:
            left &= np.maximum.reduceat(taken[y, x], starts) == 0
            before, numbers = len(found), self._shortlist(left, prior)
            left[numbers] = False
            real = (n for n in numbers if merit.is_real(regions[n]))
            pairs = [(judged, prior[n]) for n in real if (judged := self._judge(n))]
            for judged, _ in sorted(pairs, key=lambda pair: -pair[0].quality - pair[1]):
                if judged.quality >= least and not (judged.region.filled & taken).any():
                    taken |= _with_rim(judged.region)
                    found.append(judged)
            if len(found) == before:
                break
        return sorted(found, key=lambda judged: -judged.merit)

    def _shortlist(self, among: Bools, prior: Floats) -> list[int]:
        """The most promising of some proposals, by their place and then by their edge."""
        numbers = np.flatnonzero(among)
        numbers = numbers[np.argsort(-prior[numbers], kind="stable")[:GLANCED]]
        promise = prior[numbers] + np.array([self._glance(n) for n in numbers.tolist()])
        return self._varied(numbers[np.argsort(-promise, kind="stable")])

    def _places(self, regions: list[Region]) -> Floats:
        return places(regions, self.view, self.aim.box, tapped=self.aim.at is not None)

    def _is_tapped(self, region: Region) -> bool:
        if self.aim.at is None:
            return True
        return (
            cv2.pointPolygonTest(region.border, self.view.from_photo(self.aim.at).tolist(), True)
            >= -TAP
        )

    def _glance(self, number: int) -> float:
        if number not in self._glances:
            self._glances[number] = merit.glance(self.proposals.regions[number])
        return self._glances[number]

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


def _is_background(judged: Judged, good: list[Judged]) -> bool:
    """A hole in a good object, or a floor or a wall beside a good one that is wholly in view."""
    if judged.cut < GROUND:
        return any(judged.is_hole_in(other) for other in good if other.cut < GROUND)
    whole = (other for other in good if not other.cut and merit.is_real(other.region))
    return any(not (_with_rim(other.region) & judged.region.filled).any() for other in whole)


def _with_rim(region: Region) -> Pixels:
    return np.asarray(cv2.dilate(region.filled, np.ones((3, 3), np.uint8)))
