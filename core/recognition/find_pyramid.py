"""Looking for an object of unknown size, by trying many sizes.

The scene is sampled again and again, each time at twice the step (an octave; together, a pyramid).
The object is sampled at several steps within each doubling, so that some pair of them agrees.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from core.geometry import as_complex, perimeter, resample
from core.placement.contour import BLUR, CHORD, Contour, sampled
from core.placement.distance_map import DistanceMap, distance_map
from core.placement.evidence import PLACEMENT_PRICE, Placement, worth
from core.placement.fit import RATIO, fit, seeds_at
from core.placement.locate import matched, share_out
from core.progress import Progress
from core.types import Points

ACROSS = (100, 1400)
"""The fewest and most of the finest steps across a scene. Between them a step is 1½ pixels."""

FEWEST, RUNGS = 54, 11
"""Samples of the part at its coarsest, and how many ever finer samplings are matched."""

JUDGED_AT = 240
"""A placement is judged at the coarsest octave that gives the part so many samples."""

TOLERANCES = (1.4, 1.0, 0.7, 0.5, 0.35)
"""In steps. The noise is not known, so a placement is judged at the one that suits it best."""

LEAST_SCORE, LOOSENESS_PRICE = 0.25, 3.0
"""What an exact fit must score, and how much more for each unit of tolerance ÷ radius: blurred
enough, any two shapes are alike."""

BARE_PRICE, BARE_BY_CHANCE = 1.5, 0.25
"""And how much more for the share of places where the part goes out of sight with no notch, beyond
what chance explains: a square laid on the end of a bar shows three sides. The price shrinks with
each full turn that the seen outline makes."""

PATIENCE = 10
"""Judging ends after so many proposals in a row that are no copy."""


class Judged(NamedTuple):
    """A placement, its score as a share of the most possible, and the share that it needs."""

    placement: Placement
    score: float
    needed: float

    @property
    def margin(self) -> float:
        """The part is there unless this is negative."""
        return self.score - self.needed


class Pyramid:
    """A part, and a scene at steps that double. A placement's ``scene`` is its octave."""

    def __init__(self, part: Points, outlines: Sequence[Points]) -> None:
        self.part, self.length = part, perimeter(part)
        points = as_complex(resample(part, JUDGED_AT))
        self.marks, self.radius = points[[0, JUDGED_AT // 3]], np.std(points)
        extent = float(np.ptp(np.concatenate(outlines), axis=0).max())
        step = extent / float(np.clip(extent / 1.5, *ACROSS))
        self.octaves: list[DistanceMap] = []
        self.blurs: list[float] = []
        while outlines := [each for each in outlines if perimeter(each) > FEWEST / 3 * step]:
            self.blurs.append(BLUR if self.octaves else 1.0)  # The finest must hide the pixel grid.
            self.octaves.append(distance_map(sampled(outlines, step, self.blurs[-1])))
            step *= 2

    def propose(self, mirror: bool, progress: Progress) -> list[Placement]:
        """Rough placements at every size, the most promising first."""
        rungs = [sampled([self.part], self.length / FEWEST / RATIO**k) for k in range(RUNGS)]
        found = []
        for done, (octave, contour) in enumerate(product(range(len(self.octaves)), rungs)):
            progress(done / RUNGS / len(self.octaves))
            scene, most = self.octaves[octave], worth(contour).sum()
            seeds, least = matched(contour, scene.contour, 3, mirror=mirror), LEAST_SCORE * most
            placements = fit(contour, scene, seeds, 0.45, number=octave, least=least, zoom=True)
            found += [(placement.score / most, placement) for placement in placements]
        return [placement for _, placement in sorted(found, key=lambda pair: -pair[0])]

    def judge(self, proposals: Sequence[Placement], progress: Progress) -> list[Judged]:
        """Fit the distinct proposals closely, for as long as they turn out well. Best first."""
        judged: list[Judged] = []
        met, patience = np.empty((0, 2), np.complex128), PATIENCE
        for done, proposal in enumerate(proposals):
            progress(done / len(proposals))
            marks = proposal.pose.move(self.marks)
            if (np.abs(met - marks).max(axis=1) < 0.1 * proposal.pose.scale * self.radius).any():
                continue
            met, patience = np.vstack([met, marks]), patience - 1
            if verdict := self._judged(proposal):
                judged.append(verdict)
                patience = PATIENCE if verdict.margin >= 0 else patience
            if not patience:
                break
        return sorted(judged, key=lambda each: -each.margin)

    def copies(self, judged: Sequence[Judged]) -> list[Judged]:
        """Those that score enough, and explain outline which no better one does."""
        passed = [each for each in judged if each.margin >= 0]
        if not passed:
            return []
        coarsest = self.octaves[max(each.placement.scene for each in passed)].contour
        claims = {}
        # Of two that claim one stretch, the one that explains more outline is the part.
        for each in sorted(
            passed, key=lambda each: -(each.margin + LEAST_SCORE) * each.placement.pose.scale
        ):
            placement = each.placement
            fine, shown = self.octaves[placement.scene].contour, placement.partners
            nearest = coarsest.nearest(fine.points[shown], fine.tangents[shown], coarsest.step)
            partners = np.where(placement.seen, nearest, -1)
            claims[replace(placement, scene=0, partners=partners)] = each
        standing = [claims[claim] for claim in share_out(claims, [coarsest])[0]]
        return sorted(standing, key=lambda each: -each.margin)

    def _judged(self, placement: Placement) -> Judged | None:
        steps = placement.pose.scale * self.length / self.octaves[0].contour.step
        octave = int(np.clip(np.log2(steps / JUDGED_AT), 0, len(self.octaves) - 1))
        scene, verdicts, pose = self.octaves[octave], list[Judged](), placement.pose
        contour = sampled([self.part], scene.contour.step / pose.scale, self.blurs[octave])
        for tolerance in TOLERANCES:
            seeds = seeds_at(contour, [verdicts[-1].placement.pose if verdicts else pose])
            fitted = fit(contour, scene, seeds, tolerance, number=octave, zoom=True, grow=False)
            verdicts += (_weighed(each, contour, tolerance) for each in fitted)
        return max(verdicts, key=lambda each: each.margin, default=None)


def _weighed(placement: Placement, contour: Contour, tolerance: float) -> Judged:
    most = float(worth(contour).sum())
    looseness = tolerance * contour.step / float(np.std(contour.points))
    windings = np.abs(contour.angles[placement.seen]).sum() / CHORD / 360
    bare = max(placement.bare - BARE_BY_CHANCE, 0) / max(1.0, float(windings))
    needed = LEAST_SCORE + PLACEMENT_PRICE / most + LOOSENESS_PRICE * looseness + BARE_PRICE * bare
    return Judged(placement, (placement.score + PLACEMENT_PRICE) / most, needed)
