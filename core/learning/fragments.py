"""Open fragments: what two scenes agree on, where that is less than a whole object."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.geometry import as_points
from core.learning.cycles import Step
from core.learning.forks import inside_until
from core.learning.scale import CONVINCING
from core.learning.scenes import SampledScenes
from core.learning.select import Candidate, Selection
from core.learning.walk import Walk
from core.placement.contour import RAGGED
from core.placement.evidence import Placement
from core.placement.locate import share_out
from core.progress import Progress
from core.types import Bools, Ints

MOST_TRIED = 8
"""Only the longest paths are placed."""


class Path(NamedTuple):
    """Part of a walk, and for its two best overlays the scene and the samples that it lies on."""

    walk: Walk
    shown: list[tuple[int, Ints]]


def shared_path(walk: Walk, overlays: Sequence[Placement]) -> Path:
    """The longest part of a walk that two scenes show."""
    part = _seen_twice(overlays, len(walk))
    return Path(walk[part], [(p.scene, p.partners[part][p.seen[part]]) for p in overlays[:2]])


def fragments(
    paths: Sequence[Path], steps: Sequence[Step], chosen: Selection, progress: Progress
) -> Iterator[tuple[Candidate, Walk]]:
    """The longest paths of the search that two scenes show, and that nothing else explains."""
    scenes, claimed, tried = chosen.scenes, chosen.claimed, 0
    for number, (walk, shown) in sorted(enumerate(paths), key=lambda path: -len(path[1].walk)):
        if tried == MOST_TRIED or len(walk) < CONVINCING:
            return
        if any(2 * claimed[scene][samples].sum() > len(samples) for scene, samples in shown):
            continue
        progress(tried / MOST_TRIED)
        tried, length = tried + 1, scenes.contours[steps[number].forks[0].scene].step
        placements, _ = _standing(scenes.place(walk.contour(length)), claimed, scenes)
        # One pose in each place, or a symmetry would vouch for a side that no scene shows.
        walk = walk[_seen_twice(placements, len(walk))]
        if len(walk) >= CONVINCING:
            contour = walk.contour(length)
            placements, masks = _standing(scenes.refit(contour, placements), claimed, scenes)
            if len({placement.scene for placement in placements} - scenes.repeats) > 1:
                claimed = [old | new for old, new in zip(claimed, masks, strict=True)]
                yield Candidate(as_points(walk.points), contour, placements, number), walk


def _standing(
    placements: list[Placement], claimed: list[Bools], scenes: SampledScenes
) -> tuple[list[Placement], list[Bools]]:
    """The convincing placements that mostly lie on unclaimed outline, and what they claim."""
    new = [p for p in placements if claimed[p.scene][p.partners[p.seen]].mean() < 0.5]
    new = sorted((p for p in new if p.agreement > CONVINCING), key=lambda p: -p.score)
    standing, masks = share_out(new, scenes.contours)
    return list(standing), masks


def _seen_twice(placements: Sequence[Placement], length: int) -> slice:
    """The longest part of a walk that two scenes show, before it sticks out of them."""
    votes = np.zeros(length)
    for placement in placements:
        if placement.agreement > CONVINCING:
            stop = inside_until(placement)
            votes[:stop] += placement.seen[:stop]
    gaps = np.flatnonzero(np.concatenate([[True], votes < 2, [True]]))
    longest = int(np.diff(gaps).argmax())
    # A path that comes right round must still be seen to be open.
    return slice(int(gaps[longest]), min(int(gaps[longest + 1]) - 1, length - RAGGED))
