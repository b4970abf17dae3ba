"""Stage 4: choose, among the cycles that close, the models that best explain the scenes.

Pieces with a part in common can be spliced into an outline that closes, lies inside every scene and
shows twice. Only the true pieces, by explaining all that it does and more, show it to be false. So
candidates are judged together, by one score: that of their placements, less a price for each model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.geometry import area, overlap, perimeter
from core.learning.matches import Match
from core.learning.scale import CONVINCING
from core.learning.scenes import SampledScenes
from core.placement.contour import RAGGED, Contour
from core.placement.evidence import PLACEMENT_PRICE, SHARP, Placement
from core.placement.locate import share_out
from core.types import Floats, Points

MODEL_PRICE = 0.25
"""For each sample of a model: what a second model must explain that the first cannot."""

MOST_MISSING = 0.1
"""The share of a model that may lack its second witness, since short matches go unnoticed."""

TIE = 0.9
"""A placement with this share of another's score, in the same place, is as likely to be right."""

MOST_DISPUTED, COMPLETE = 0.25, 0.92
"""Shares: of a model's placements, and of all the scenes' outlines."""

THINNEST = 0.35
"""The most that a band as wide as the tolerance, round a model, may be of its area."""

SAME_PLACE = 0.9
"""The intersection over union from which two poses of a model are one placement."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """An outline with every placement that scores above 0, and the search's step that gave it."""

    outline: Points
    contour: Contour
    placements: list[Placement]
    step: int


class Selection:
    """Some candidates, among which the scenes' outlines are shared out."""

    def __init__(self, candidates: Sequence[Candidate], scenes: SampledScenes) -> None:
        self.candidates, self.scenes = list(candidates), scenes
        entered = [placement for candidate in candidates for placement in candidate.placements]
        entered.sort(key=lambda placement: -placement.score)
        self.standing, self.claimed = share_out(entered, scenes.contours)

    @cached_property
    def score(self) -> float:
        """Outline explained, less what sticks out, less a price for each placement and model."""
        earned = sum(v for p, v in self.standing.items() if p.scene not in self.scenes.repeats)
        return earned - MODEL_PRICE * sum(len(each.contour.points) for each in self.candidates)

    def pruned(self) -> "Selection":
        """Drop one candidate after another, for as long as that raises the score."""
        rests = (
            Selection([other for other in self.candidates if other is not dropped], self.scenes)
            for dropped in self.candidates
        )
        best = max(rests, key=lambda rest: rest.score, default=self)
        return best.pruned() if best.score > self.score else self

    def won(self, candidate: Candidate) -> list[Placement]:
        """Its placements that stand, best first."""
        standing = [placement for placement in candidate.placements if placement in self.standing]
        return sorted(standing, key=lambda placement: -self.standing[placement])

    def ties(self, won: Placement) -> list[tuple[Candidate, Placement]]:
        """The placements, itself included, that would explain the same outline about as well."""
        shown = np.zeros(len(self.claimed[won.scene]), np.bool_)
        shown[won.partners[won.seen]] = True
        return [
            (candidate, other)
            for candidate in self.candidates
            for other in candidate.placements
            if other.scene == won.scene
            and other.score >= TIE * won.score
            and shown[other.partners[other.seen]].mean() > 0.5
        ]

    def sure(self, candidate: Candidate, unexplained: Sequence[Match]) -> list[Placement]:
        """Its placements that are too good for chance, undisputed, and tie with no other."""

        def agrees(rival: Candidate, other: Placement, won: Placement) -> bool:
            outlines = other.pose(rival.outline), won.pose(rival.outline)
            return other is won or (rival is candidate and overlap(*outlines, 128) > SAME_PLACE)

        strong = [won for won in self.won(candidate) if self.standing[won] > PLACEMENT_PRICE / 2]
        disputed = self.disputed(candidate, unexplained)
        return [p for p in strong if p not in disputed and all(agrees(*t, p) for t in self.ties(p))]

    def witnesses(self, candidate: Candidate) -> Floats:
        """For each of its samples, how many of the placements that it won show it.

        A symmetric outline fills one place in several poses, and no scene can tell which is true.
        They share one vote, so that a hidden side is not made up from the opposite one.
        """
        total = np.zeros(len(candidate.contour.points))
        for won in self.won(candidate):
            if won.scene not in self.scenes.repeats:
                total += np.mean([p.seen for rival, p in self.ties(won) if rival is candidate], 0)
        return total.round(6)

    def objection(self, candidate: Candidate) -> str:
        """Why a closed outline lacks the evidence to be a model, if it does."""
        if not self._in_two_scenes(self.won(candidate), 2 * PLACEMENT_PRICE):
            return "is not clearly placed in two scenes"
        missing = np.maximum(2 - self.witnesses(candidate), 0)
        if missing.mean() > MOST_MISSING or np.count_nonzero(missing == 2) > 2 * RAGGED:
            return "part of it is not seen twice"
        if np.count_nonzero(candidate.contour.angles[missing >= 1] <= -SHARP) > RAGGED:
            return "a notch that is seen only once may be where two objects meet"
        return ""

    def uncertainty(self, candidate: Candidate, unexplained: Sequence[Match]) -> str:
        """Why, once the search is over, a candidate is not certain, if it is not."""
        if candidate not in self.candidates:
            return "other models explain the same outline better"
        if objection := self.objection(candidate):
            return objection
        if len(self.disputed(candidate, unexplained)) >= MOST_DISPUTED * len(self.won(candidate)):
            return "the scenes agree on a course that it does not take"
        # Weak placements are believed only as part of an account of everything.
        complete = np.concatenate(self.claimed).mean() >= COMPLETE
        if not self._in_two_scenes(
            self.sure(candidate, unexplained), 0 if complete else CONVINCING
        ):
            return "chance, or another outline, would explain its placements as well"
        reach = self.scenes.tolerance * candidate.contour.step
        if reach * perimeter(candidate.outline) > THINNEST * area(candidate.outline):
            return "it is too thin to be drawn truly from such rough outlines"
        return ""

    def _in_two_scenes(self, placements: list[Placement], agreement: float) -> bool:
        scenes = {placement.scene for placement in placements if placement.agreement >= agreement}
        return len(scenes - self.scenes.repeats) > 1

    def disputed(self, candidate: Candidate, unexplained: Sequence[Match]) -> set[Placement]:
        """Its placements that an unexplained match runs along, and then leaves.

        Two scenes then agree on a course that the candidate does not take.
        """
        won, contours = self.won(candidate), self.scenes.contours
        owners = [np.full(len(contour.points), -1) for contour in contours]
        for number, placement in enumerate(won):
            owners[placement.scene][placement.partners[placement.seen]] = number
        disputed: set[Placement] = set()
        for match in unexplained:
            sides = [owners[side.scene][side.inner(contours)] for side in (match.a, match.b)]
            held = [side[side >= 0] for side in sides]
            if min(map(len, held)) > 2 * RAGGED:
                disputed |= {won[np.bincount(side).argmax()] for side in held}
        return disputed

    def explains(self, match: Match) -> bool:
        """Whether all but a few samples of one side of a match are claimed."""
        sides = (self.claimed[s.scene][s.inner(self.scenes.contours)] for s in (match.a, match.b))
        return any(np.count_nonzero(~claimed) <= RAGGED for claimed in sides)
