"""Stage 1: the partial matches between all scenes and within each, and their conflicts."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from core.geometry import Pose
from core.learning.scenes import SampledScenes
from core.placement.contour import RAGGED, Contour
from core.placement.evidence import PLACEMENT_PRICE, SHORTEST_RUN, Placement, runs
from core.placement.fit import fit
from core.placement.locate import matched
from core.progress import Progress
from core.types import Ints

MOST_POSES = 3
"""Of two scenes, so many poses are kept for each stretch, since a symmetric object has many."""

RIVAL = 0.5
"""A match is chance if, on both of its sides, it has less than this share of the best evidence."""


class Stretch(NamedTuple):
    """``length`` steps along one outline. A scene's samples are numbered outline after outline."""

    scene: int
    start: int
    length: int

    def inner(self, contours: Sequence[Contour]) -> Ints:
        """Its samples without the ragged ends."""
        return contours[self.scene].run(self.start, self.length)[RAGGED:-RAGGED]


class Match(NamedTuple):
    """Two stretches that one pose, from the scene of ``a`` to that of ``b``, lays together."""

    a: Stretch
    b: Stretch
    pose: Pose = Pose()
    agreement: float = 0.0
    """The evidence for the pose, from this stretch and any other that agrees under it."""

    @property
    def mirrored(self) -> bool:
        """Whether the start of one stretch meets the end of the other."""
        return self.pose.mirrored


def match_scenes(scenes: SampledScenes, progress: Progress) -> tuple[list[Match], frozenset[int]]:
    """The matches, best first, and the scenes that only repeat an earlier one's silhouette."""
    matches: list[Match] = []
    repeats: set[int] = set()
    pairs = list(combinations_with_replacement(range(len(scenes.maps)), 2))
    for done, (a, b) in enumerate(pairs):
        progress(done / len(pairs))
        if repeats & {a, b}:
            continue
        ours, theirs = scenes.contours[a], scenes.contours[b]
        seeds, least = matched(ours, theirs, 8, mirror=scenes.mirror), 1.3 * PLACEMENT_PRICE
        found = fit(ours, scenes.maps[b], seeds, scenes.tolerance, number=b, least=least)
        poses = np.zeros(len(ours.points))
        for placement in found:
            if 2 * np.count_nonzero(poses[placement.seen] < MOST_POSES) < placement.seen.sum():
                continue
            poses += placement.seen
            if placement.seen.sum() < 0.97 * max(len(ours.points), len(theirs.points)):
                matches += _matches(a, ours, theirs, placement)
            elif a != b:
                repeats.add(b)
            elif np.mean(placement.partners == np.arange(len(ours.points))) < 0.5:
                matches += _matches(a, ours, theirs, placement)
    matches = [match for match in matches if not repeats & {match.a.scene, match.b.scene}]
    return sorted(matches, key=lambda m: (-m.agreement, -m.a.length)), frozenset(repeats)


def without_conflicts(
    matches: Sequence[Match], contours: Sequence[Contour], progress: Progress
) -> list[Match]:
    """The few matches that join each part of an object to all its other views.

    Most matches are chance likenesses of one tab or corner to another, and most true ones repeat
    what others have said. As in Kruskal's spanning tree, the best come first, and each must join
    something new.
    """
    offsets = np.cumsum([0, *(len(contour.points) for contour in contours)])
    part, best, kept = np.arange(offsets[-1]), np.zeros(offsets[-1]), []
    near = np.concatenate(
        [
            k + c.around(np.arange(len(c.points)), RAGGED)
            for k, c in zip(offsets, contours, strict=False)
        ]
    )
    for done, match in enumerate(matches):
        progress(done / len(matches))
        a, b = (offsets[scene] + contours[scene].run(*run) for scene, *run in match[:2])
        b = (b[::-1] if match.mirrored else b)[np.arange(len(a)) * len(b) // len(a)]
        ours, theirs = part[a], part[b]
        new = (part[near[b]] != ours[:, None]).all(axis=1)
        fair = match.agreement >= RIVAL * np.minimum(best[ours], best[theirs])
        if (new & fair).sum() > max(SHORTEST_RUN, int((new & ~fair).sum())):
            ours, theirs = ours[new], theirs[new]
            best[ours] = np.maximum(np.maximum(best[ours], best[theirs]), match.agreement)
            renamed = np.arange(len(part))
            renamed[theirs] = ours
            part = renamed[part]
            kept.append(match)
    return kept


def _matches(scene: int, ours: Contour, theirs: Contour, placement: Placement) -> Iterator[Match]:
    """One for each run of samples that lies along one outline of the other scene."""
    firsts = np.unique(ours.first)
    rings = firsts[np.logical_and.reduceat(placement.seen, firsts)].tolist()
    whole = [(first, first + int(ours.size[first])) for first in rings]
    for start, stop in runs(placement.partners, ours.first, ours.size) + whole:
        length = stop - start
        ends = placement.partners[ours.ahead(start, np.array([0, length - 1]))].tolist()
        begin, end = ends[::-1] if placement.mirrored else ends
        size = int(theirs.size[begin])
        across = min(length + (end + 1 - begin - length + size // 2) % size - size // 2, size)
        if theirs.first[begin] == theirs.first[end] and abs(across - length) <= 2 + length / 8:
            a, b = Stretch(scene, start, length), Stretch(placement.scene, begin, across)
            # A short run proves little, however good the pose.
            agreement = min(placement.agreement, 3.0 * length)
            if agreement > PLACEMENT_PRICE:
                yield Match(a, b, placement.pose, agreement)
