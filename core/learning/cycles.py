"""Stage 3: search the graph for cycles that close, with a pose in hand.

A step follows one scene's outline as far as it can. Each scene that shares a node with the walk
is then laid over it. An object lies inside every scene that shows it, so where the walk sticks out
of one, it has probably strayed onto a neighbour: the search goes back to the last node that the two
share, and goes on in that scene.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, product
from typing import NamedTuple

import numpy as np

from core.geometry import Pose
from core.learning.forks import DRIFT, Exit, exits, inside_until
from core.learning.graph import Graph
from core.learning.scenes import SampledScenes
from core.learning.walk import Walk
from core.placement.contour import RAGGED
from core.placement.distance_map import outside
from core.placement.evidence import Placement
from core.placement.fit import WINDOW, Seeds, fit

MOST_OVERLAYS = 12
"""So many stretches of a node are laid over a walk, and so many of the best fits are kept."""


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

    def steps(self, scene: int, sample: int) -> Iterator[tuple[Step, list[Placement]]]:
        """Search from one sample, always at the fork whose walk has the least regret.

        Each step comes with its overlays: its walk as it lies in other scenes, best first.
        """
        order, tried = count(), set[tuple[int, int, complex]]()
        waiting = [(0.0, 0, Fork(None, 0, scene, sample, Pose()))]
        length = self.scenes.contours[scene].step
        while waiting:
            regret, _, fork = heapq.heappop(waiting)
            step = self._step(fork, length)
            overlays = self._overlays(step.walk, length)
            yield step, overlays
            others = [overlay for overlay in overlays if not _is_followed(overlay, fork)]
            for way in exits(others, len(step.walk), fork.kept):
                onward = self._fork(step, way)
                start = way.overlay.pose.move(step.walk.points[:1])[0] / length
                key = onward.scene, onward.sample // WINDOW, complex(np.round(start / RAGGED))
                if key not in tried:
                    tried.add(key)
                    heapq.heappush(waiting, (regret + way.regret, -next(order), onward))

    def _step(self, fork: Fork, step: float) -> Step:
        """Follow an outline until it closes, or leaves a scene that the walk has used."""
        scene, blocked_by = fork.scene, None
        walk = Walk.round(
            self.scenes.contours[scene], self.stretch_at[scene], fork.sample, fork.pose
        )
        if fork.parent:
            for used in fork.parent.forks:
                steps = outside(self.scenes.maps[used.scene], used.pose.inverse().move(walk.points))
                if (out := steps > self.scenes.tolerance + 2 * DRIFT)[:-RAGGED].any():
                    walk, blocked_by = walk[: int(out.argmax()) + RAGGED], used
            left, entered = fork.parent.walk.stretches[max(fork.kept - 1, 0)], walk.stretches[0]
            walk.enters[0] = self.graph.node_of[left] != self.graph.node_of[entered]
            walk = fork.parent.walk[: fork.kept] + walk
        loop, end = self._closure(walk, fork.kept, step)
        gap = float(abs(walk.points[end] - walk.points[loop or 0]) / step)
        return Step(fork, walk[: end + 1], loop, gap, blocked_by if loop is None else None)

    def _closure(self, walk: Walk, new: int, step: float) -> tuple[int | None, int]:
        """The first of the new samples to repeat a node in the same place, after that visit."""
        nodes = self.graph.node_of[walk.stretches]
        again, first = np.nonzero(nodes[new:, None] == nodes)
        again += new
        gaps = np.abs(walk.points[again] - walk.points[first]) / step
        closes = (again - first >= 4 * WINDOW) & (gaps < self.scenes.tolerance + 3 * DRIFT)
        closes &= (walk.tangents[again] * walk.tangents[first].conj()).real > 0
        if not closes.any():
            return None, len(walk) - 1
        soon = np.flatnonzero(closes & (again <= again[closes.argmax()] + RAGGED))
        nearest = soon[gaps[soon].argmin()]
        return int(first[nearest]), int(again[nearest])

    def _overlays(self, walk: Walk, step: float) -> list[Placement]:
        """Fit the walk to each stretch of each of its nodes, longest first."""
        pairs, ways = list[tuple[int, int, int]](), (1, -1) if self.scenes.mirror else (1,)
        for visit in sorted(walk.visits, key=lambda visit: visit.start - visit.stop):
            node = self.graph.nodes[self.graph.node_of[walk.stretches[visit.start]]]
            pairs += product([(visit.start + visit.stop) // 2], node[:MOST_OVERLAYS], ways)
        middles, stretches, way = np.array(pairs).T
        samples = middles[:, None] + np.outer(way, np.arange(-RAGGED, RAGGED + 1, 2))
        contour, found = walk.contour(step), list[Placement]()
        for k, scene in enumerate(self.scenes.maps):
            here = self.scene_of[stretches] == k
            seeds = Seeds(
                samples[here].clip(0, len(walk) - 1), self.middles[stretches[here]], way[here] < 0
            )
            found += fit(contour, scene, seeds, self.scenes.tolerance, number=k)
        # What follows a junction is another object, and says nothing about this one.
        found.sort(key=lambda overlay: -overlay.credit[: inside_until(overlay)].sum())
        return sorted(found[:MOST_OVERLAYS], key=lambda overlay: -overlay.agreement)

    def _fork(self, step: Step, way: Exit) -> Fork:
        """The fork at the last node that an exit shares with the walk, or else just before it."""
        overlay, node_of = way.overlay, self.graph.node_of
        begin = way.place + 1 - int(np.append(overlay.seen[way.place :: -1], False).argmin())
        run = np.arange(begin, max(begin + 1, way.place - 1))
        theirs = self.stretch_at[overlay.scene][overlay.partners[run]]
        shared = run[node_of[theirs] == node_of[step.walk.stretches[run]]]
        kept = int(shared[-1] if len(shared) else run[-1])
        return Fork(step, kept, overlay.scene, int(overlay.partners[kept]), overlay.pose.inverse())


def _is_followed(overlay: Placement, fork: Fork) -> bool:
    """Whether an overlay is just the scene that the walk is following."""
    same = overlay.scene == fork.scene and overlay.mirrored == fork.pose.mirrored
    return same and abs(int(overlay.partners[fork.kept]) - fork.sample) <= 2
