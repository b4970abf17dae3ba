"""Stage 3, continued: of all the cycles that close, choose the set that best covers the scenes.

Two objects that look alike in places can be spliced into a false outline that closes and lies
inside every scene. Only the true objects, by covering more of the scenes, show it to be false. So
a set has one score: the outline that it covers, less a price for each of its models.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.learning.matches import Match
from core.learning.scenes import SampledScenes
from core.placement.contour import RAGGED, Contour
from core.placement.evidence import Placement
from core.placement.locate import share_out
from core.types import Points

MODEL_PRICE = 0.15
"""For each sample of a model: what a second model must explain that the first cannot."""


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

    def rivals(self, won: Placement) -> list[tuple[Candidate, Placement]]:
        """The placements, itself included, that lie mostly on the outline which it shows."""
        shown = np.zeros(len(self.claimed[won.scene]), np.bool_)
        shown[won.partners[won.seen]] = True
        return [
            (candidate, other)
            for candidate in self.candidates
            for other in candidate.placements
            if other.scene == won.scene and shown[other.partners[other.seen]].mean() > 0.5
        ]

    def explains(self, match: Match) -> bool:
        """Whether all but a few samples of one side of a match are claimed."""
        sides = (self.claimed[s.scene][s.inner(self.scenes.contours)] for s in (match.a, match.b))
        return any(np.count_nonzero(~claimed) <= RAGGED for claimed in sides)
