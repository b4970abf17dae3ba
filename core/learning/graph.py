"""The segmentation graph: outlines cut where matches end, and matched stretches as one node."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.learning.matches import Match, Stretch
from core.progress import Progress, unwatched
from core.types import Ints


class Edge(NamedTuple):
    """In ``scene``, a stretch of node ``source`` is followed by one of node ``target``."""

    source: int
    target: int
    scene: int


@dataclass(frozen=True, eq=False)
class Graph:
    """The finest stretches, in order round each outline, and what the matches make of them."""

    stretches: tuple[Stretch, ...]
    following: Ints
    """For each stretch, the next one round its outline."""
    born: Ints
    """For each stretch, how many matches it takes to make the cut at its start."""
    links: Ints
    """Shape (k, 3): a match, and two stretches that it makes one node; in order along it."""

    @cached_property
    def node_of(self) -> Ints:
        """For each stretch, its node."""
        groups = components(len(self.stretches), self.links[:, 1:])
        return np.unique(groups, return_inverse=True)[1]

    @cached_property
    def nodes(self) -> tuple[tuple[int, ...], ...]:
        """For each node, its stretches."""
        members: dict[int, list[int]] = {}
        for stretch, node in enumerate(self.node_of.tolist()):
            members.setdefault(node, []).append(stretch)
        return tuple(map(tuple, members.values()))

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """Each distinct edge."""
        ends = zip(self.node_of.tolist(), self.node_of[self.following].tolist(), strict=True)
        scenes = (stretch.scene for stretch in self.stretches)
        return tuple(sorted({Edge(*pair, scene) for pair, scene in zip(ends, scenes, strict=True)}))

    def groups(self, matches: int) -> Ints:
        """For each stretch, its node after the first few matches, named by its lowest stretch."""
        uncut = np.flatnonzero(self.born[self.following] > matches)
        pairs = np.column_stack([uncut, self.following[uncut]])
        linked = self.links[self.links[:, 0] < matches, 1:]
        return components(len(self.stretches), np.concatenate([pairs, linked]))


def segmentation_graph(
    outlines: Sequence[Sequence[int]],
    matches: Sequence[Match],
    *,
    tolerance: int = 0,
    apart: int = 0,
    progress: Progress = unwatched,
) -> Graph:
    """Build the graph, given the number of samples in each outline of each scene.

    A cut within ``tolerance`` samples of an earlier one is taken to be the same cut. Stretches
    of one outline with fewer than ``apart`` samples between them never share a node.
    """
    cutter = _Cutter(outlines, tolerance)
    for number, match in enumerate(matches):
        progress(number / len(matches))
        cutter.add(number + 1, match)
    stretches: list[Stretch] = []
    following: list[int] = []
    born: list[int] = []
    owner = np.zeros(len(cutter.rings), np.int64)
    for ring in dict.fromkeys(cutter.rings):
        cuts = [k for k in ring.samples(ring.first, ring.size) if k in cutter.born] or [ring.first]
        following += [len(stretches) + (k + 1) % len(cuts) for k in range(len(cuts))]
        for start, end in zip(cuts, [*cuts[1:], cuts[0] + ring.size], strict=True):
            owner[ring.samples(start, end - start)] = len(stretches)
            stretches.append(Stretch(ring.scene, start - cutter.offsets[ring.scene], end - start))
            born.append(cutter.born.get(start, 0))
    middles = [cutter.middle(stretch) for stretch in stretches]
    links = _links(cutter.bridges, owner.tolist(), middles)
    links = _consistent(links, [set(owner[cutter.near(s, apart)].tolist()) for s in stretches])
    return Graph(tuple(stretches), np.array(following, np.int64), np.array(born, np.int64), links)


class _Ring(NamedTuple):
    """One outline, with the samples of all scenes numbered in a row."""

    scene: int
    first: int
    size: int

    def samples(self, start: int, length: int) -> list[int]:
        return [self.first + (start - self.first + k) % self.size for k in range(length)]


Bridge = dict[int, int]
"""A match in one direction: for each sample that it covers, the sample on the other side."""


class _Cutter:
    """Makes cuts, and carries each across every match that covers it."""

    def __init__(self, outlines: Sequence[Sequence[int]], tolerance: int) -> None:
        self.tolerance = tolerance
        self.offsets: list[int] = []
        self.rings: list[_Ring] = []
        for scene, sizes in enumerate(outlines):
            self.offsets.append(len(self.rings))
            for size in sizes:
                self.rings += [_Ring(scene, len(self.rings), size)] * size
        self.partners: list[list[int]] = [[] for _ in self.rings]
        self.bridges: list[tuple[Bridge, Bridge]] = []
        self.born: dict[int, int] = {}
        self.near_cut: set[int] = set()

    def add(self, time: int, match: Match) -> None:
        """Cut at a match's ends, and carry across it the cuts that it already holds."""
        on_a, on_b = self._samples(match.a), self._samples(match.b)
        if match.mirrored:
            on_b.reverse()
        self.bridges.append((_bridge(on_a[:-1], on_b[:-1]), _bridge(on_b[:-1], on_a[:-1])))
        carried = []
        for bridge in self.bridges[-1]:
            for here, there in bridge.items():
                self.partners[here].append(there)
                if here in self.born:
                    carried.append(there)
        for cut in [*carried, on_a[0], on_b[0], on_a[-1], on_b[-1]]:
            self._cut(cut, time)

    def middle(self, stretch: Stretch) -> int:
        return self.near(stretch, 0)[stretch.length // 2]

    def near(self, stretch: Stretch, reach: int) -> list[int]:
        start = self.offsets[stretch.scene] + stretch.start
        return self.rings[start].samples(start - reach, stretch.length + 2 * reach)

    def _samples(self, stretch: Stretch) -> list[int]:
        """Those of a stretch, and the one after."""
        return self.near(stretch, 1)[1:]

    def _cut(self, sample: int, time: int) -> None:
        queue = [sample]
        for cut in queue:
            if cut not in self.near_cut:
                self.born[cut] = time
                reach = self.tolerance
                self.near_cut.update(self.rings[cut].samples(cut - reach, 2 * reach + 1))
                queue += self.partners[cut]


def _bridge(here: list[int], there: list[int]) -> Bridge:
    return {
        sample: there[(2 * k + 1) * len(there) // (2 * len(here))] for k, sample in enumerate(here)
    }


def _links(bridges: list[tuple[Bridge, Bridge]], owner: list[int], middles: list[int]) -> Ints:
    """A match joins two stretches when it carries the middle of each into the other."""
    links = []
    for match, (forth, back) in enumerate(bridges):
        for here, there in forth.items():
            a, b = owner[here], owner[there]
            if here == middles[a] and middles[b] in back and owner[back[middles[b]]] == a:
                links.append((match, a, b))
    return np.array(links, np.int64).reshape(-1, 3)


def _consistent(links: Ints, neighbours: list[set[int]]) -> Ints:
    """The links, less those that would put a stretch in one node with a neighbour of its own.

    Errors of a sample or two add up round a loop of matches, and a chance match can slide along a
    side. Unchecked, either would fold whole outlines into a single node.
    """
    node = list(range(len(neighbours)))
    members = [{stretch} for stretch in node]
    kept = np.ones(len(links), np.bool_)
    for k, (_, a, b) in enumerate(links.tolist()):
        small, large = sorted((node[a], node[b]), key=lambda n: len(members[n]))
        if small != large:
            kept[k] = members[small].isdisjoint(neighbours[large])
            if kept[k]:
                members[large] |= members[small]
                neighbours[large] |= neighbours[small]
                for stretch in members[small]:
                    node[stretch] = large
    return links[kept]


def components(count: int, pairs: Ints) -> Ints:
    """For each item, the lowest item that the (k, 2) pairs connect it with."""
    from scipy.sparse import coo_array, csgraph  # Slow to import.

    joined = coo_array((np.ones(len(pairs)), pairs.T), shape=(count, count))
    labels = csgraph.connected_components(joined, directed=False)[1]
    lowest: Ints = np.unique(labels, return_index=True)[1][labels]
    return lowest
