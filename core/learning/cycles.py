"""Stage 3: search the graph for cycles that close, with a pose in hand.

A step follows one scene's outline as far as it can. Each scene that shares a node with the walk
is then laid over it. An object lies inside every scene that shows it, so where the walk sticks out
of one, it has probably strayed onto a neighbour: the search goes back to the last node that the two
share, and goes on in that scene.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from core.geometry import Pose
from core.learning.graph import Graph
from core.learning.scenes import SampledScenes
from core.learning.walk import Walk
from core.placement.contour import RAGGED
from core.placement.distance_map import outside
from core.placement.evidence import PLACEMENT_PRICE, Placement
from core.placement.fit import WINDOW, Seeds, fit
from core.types import Bools

DRIFT = 0.7
"""Steps by which a walk may stick out of a scene, beyond the tolerance, as its errors add up."""

SHORTEST_CYCLE = 40
"""Samples. A loop smaller than two matches cannot be vouched for."""

MOST_REGRET = 2.0
"""A walk is given up once the ways that it passed over had e² times the evidence of its own."""

UNLINKED = 0.4
"""The regret in crossing to a scene that the fit shows to agree there, though no match said so."""

MOST_ASKED = 32
"""Stretches of one node that are laid over a walk."""


class Fork(NamedTuple):
    """A way to go on: keep so many samples of a step's walk, then follow a scene from a sample."""

    parent: "Step | None"
    kept: int
    scene: int
    sample: int
    pose: Pose
    """From that scene to the walk."""


@dataclass(frozen=True, eq=False)
class Step:
    """One run along one scene's outline, and how it ended."""

    fork: Fork
    walk: Walk = field(repr=False)
    """From the start of the search, so with what was kept of the earlier steps."""
    loop: int | None
    """If it closed, the sample to which the walk's last has come back."""
    gap: float
    """How many steps apart the two lie, or else the walk's two ends."""
    overlays: tuple[Placement, ...] = field(repr=False)
    """The walk as it lies in each scene that shares a node with it, best first."""
    blocked_by: Fork | None
    """An earlier part of the walk, if this step stopped where it leaves that part's scene."""

    @property
    def forks(self) -> list[Fork]:
        """Those that led here, from the start."""
        return [*(self.fork.parent.forks if self.fork.parent else []), self.fork]

    @property
    def cycle(self) -> Walk:
        """The part of the walk that closed."""
        return self.walk[(self.loop or 0) + 1 :]


def sticks_out(overlay: Placement) -> Bools:
    """Which samples of a walk lie outside a scene."""
    return overlay.outside > DRIFT


class Search:
    """The walks of one segmentation graph."""

    def __init__(self, scenes: SampledScenes, graph: Graph) -> None:
        self.scenes, self.graph = scenes, graph
        self.scene_of = np.array([stretch.scene for stretch in graph.stretches])
        self.stretch_at = [np.zeros(len(contour.points), np.int64) for contour in scenes.contours]
        self.middles = np.zeros((len(graph.stretches), 5), np.complex128)
        for number, (scene, start, length) in enumerate(graph.stretches):
            contour = scenes.contours[scene]
            self.stretch_at[scene][contour.run(start, length)] = number
            middle = contour.ahead(start, length // 2 + np.arange(-RAGGED, RAGGED + 1, 2))
            self.middles[number] = contour.points[middle]

    def steps(self, scene: int, sample: int) -> Iterator[Step]:
        """Search from one sample, always at the fork whose walk has the least regret."""
        order = count()
        waiting = [(0.0, 0, Fork(None, 0, scene, sample, Pose()))]
        tried: set[tuple[int, int, complex]] = set()
        while waiting:
            regret, _, fork = heapq.heappop(waiting)
            step = self._step(fork)
            yield step
            for more, onward in self._forks(step):
                contour = self.scenes.contours[onward.scene]
                origin = onward.pose.inverse().move(step.walk.points[:1])[0] / contour.step
                key = onward.scene, onward.sample // WINDOW, complex(np.round(origin / RAGGED))
                if regret + more < MOST_REGRET and key not in tried:
                    tried.add(key)
                    heapq.heappush(waiting, (regret + more, -next(order), onward))

    def _step(self, fork: Fork) -> Step:
        """Follow an outline until it closes, or leaves a scene that the walk has used."""
        contour, earlier = (
            self.scenes.contours[fork.scene],
            fork.parent.forks if fork.parent else [],
        )
        lap = Walk.round(contour, self.stretch_at[fork.scene], fork.sample, fork.pose)
        blocked_by, step = None, contour.step * fork.pose.scale
        for used in earlier:
            beyond = outside(self.scenes.maps[used.scene], used.pose.inverse().move(lap.points))
            if (out := beyond > self.scenes.tolerance + 2 * DRIFT)[:-RAGGED].any():
                lap, blocked_by = lap[: int(out.argmax()) + RAGGED], used
        walk = fork.parent.walk[: fork.kept] + lap if fork.parent else lap
        left, entered = self.graph.node_of[walk.stretches[[max(fork.kept - 1, 0), fork.kept]]]
        walk.enters[fork.kept] = left != entered
        loop, end = self._closure(walk, fork.kept, step)
        walk = walk[: end + 1]
        gap = abs(walk.points[-1] - walk.points[loop or 0]) / step
        blocked_by = blocked_by if loop is None else None
        return Step(fork, walk, loop, float(gap), self._overlays(walk, step), blocked_by)

    def _closure(self, walk: Walk, new: int, step: float) -> tuple[int | None, int]:
        """The first of the new samples to repeat a node in the same place, after that visit."""
        nodes = self.graph.node_of[walk.stretches]
        again, first = np.nonzero(nodes[new:, None] == nodes)
        again += new
        gaps = np.abs(walk.points[again] - walk.points[first]) / step
        closes = (again - first >= SHORTEST_CYCLE) & (gaps < self.scenes.tolerance + 3 * DRIFT)
        closes &= (walk.tangents[again] * walk.tangents[first].conj()).real > 0
        if not closes.any():
            return None, len(walk) - 1
        soon = np.flatnonzero(closes & (again <= again[closes.argmax()] + RAGGED))
        nearest = soon[gaps[soon].argmin()]
        return int(first[nearest]), int(again[nearest])

    def _overlays(self, walk: Walk, step: float) -> tuple[Placement, ...]:
        """Fit the walk to each stretch of each of its nodes."""
        visits = sorted(walk.visits, key=lambda visit: visit.start - visit.stop)
        pairs = [
            ((visit.start + visit.stop) // 2, stretch)
            for visit in visits
            for stretch in self.graph.nodes[self.graph.node_of[walk.stretches[visit.start]]][
                :MOST_ASKED
            ]
        ]
        middles, stretches = np.array(pairs).T
        samples = (middles[:, None] + np.arange(-RAGGED, RAGGED + 1, 2)).clip(0, len(walk) - 1)
        contour, found = walk.contour(step), list[Placement]()
        for scene in np.unique(self.scene_of[stretches]).tolist():
            here = self.scene_of[stretches] == scene
            ours, theirs, ways = (
                samples[here],
                self.middles[stretches[here]],
                1 + self.scenes.mirror,
            )
            mirrored = np.arange(ways * len(ours)) >= len(ours)
            seeds = Seeds(
                np.concatenate([ours, ours[:, ::-1]][:ways]), np.tile(theirs, (ways, 1)), mirrored
            )
            found += islice(
                fit(contour, self.scenes.maps[scene], seeds, self.scenes.tolerance, number=scene),
                MOST_ASKED // 4,
            )
        return tuple(sorted(found, key=lambda overlay: -overlay.agreement)[:MOST_ASKED])

    def _forks(self, step: Step) -> Iterator[tuple[float, Fork]]:
        """A fork into each scene that turns further in than the walk, with its regret.

        Regret is the logarithm of the best evidence at a place over the evidence for the way taken.
        It is due both for the fork itself and for each place before it at which the walk went on.
        """
        walk = step.walk
        onward, exits = np.full(len(walk), PLACEMENT_PRICE), []
        for overlay in step.overlays:
            out = sticks_out(overlay)
            stop = int(out.argmax()) if out.any() else len(walk)
            seen = np.flatnonzero(overlay.seen[:stop])
            if not len(seen) or _is_own(overlay, step.fork, walk):
                continue
            inner = (
                seen[2 * RAGGED :][seen[2 * RAGGED :] - seen[: -2 * RAGGED] == 2 * RAGGED] - RAGGED
            )
            onward[inner] = np.maximum(onward[inner], overlay.agreement)
            last, depth = int(seen[-1]), overlay.outside
            if (
                out.any()
                and last > step.fork.kept
                and depth[min(last + RAGGED, stop)] > depth.min()
            ):
                exits.append((last, overlay.agreement, *self._crossing(step, overlay, last)))
        places = np.array([place for place, *_ in exits])
        evidence = np.array([agreement for _, agreement, *_ in exits])
        for place, agreement, fork, linked in exits[::-1]:
            near = np.abs(places - place) <= RAGGED
            best = max(onward[max(0, place - 1) : place + 2].min(), evidence[near].max())
            before = places < place - RAGGED
            passed = np.log(evidence[before] / onward[places[before]]).max(initial=0)
            yield float(np.log(best / agreement) + passed + UNLINKED * (not linked)), fork

    def _crossing(self, step: Step, overlay: Placement, last: int) -> tuple[Fork, bool]:
        """The fork at the last node that an overlay shares before ``last``, and if there is one."""
        begin = last - int(np.append(overlay.seen[last::-1], False).argmin()) + 1
        run = np.arange(begin, max(begin + 1, last - 1))
        theirs = self.stretch_at[overlay.scene][overlay.partners[run]]
        shared = run[self.graph.node_of[theirs] == self.graph.node_of[step.walk.stretches[run]]]
        kept = int(shared[-1] if len(shared) else run[-1])
        fork = Fork(step, kept, overlay.scene, int(overlay.partners[kept]), overlay.pose.inverse())
        return fork, bool(len(shared))


def _is_own(overlay: Placement, fork: Fork, walk: Walk) -> bool:
    """Whether an overlay is just the scene that the walk is following."""
    if overlay.scene != fork.scene or overlay.mirrored != fork.pose.mirrored:
        return False
    return abs(int(overlay.partners[min(fork.kept, len(walk) - 1)]) - fork.sample) <= 2
