"""Stage 2, the segmentation graph: outlines cut where matches end, matched stretches one node."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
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
    # The samples of all the scenes are numbered in a row.
    sizes, totals = np.concatenate(outlines), [sum(scene) for scene in outlines]
    firsts, offsets = np.cumsum(sizes) - sizes, np.cumsum(totals) - totals
    first, size = np.repeat(firsts, sizes), np.repeat(sizes, sizes)

    def samples(stretch: Stretch, reach: int = 0) -> Ints:
        start = offsets[stretch.scene] + stretch.start
        steps = start - first[start] + np.arange(-reach, stretch.length + reach + 1)
        return np.asarray(first[start] + steps % size[start])

    born, is_near_cut = np.zeros(len(first), np.int64), np.zeros(len(first), np.bool_)
    partners: list[list[int]] = [[] for _ in first]
    bridges = []
    for time, match in enumerate(matches, 1):
        progress(time / len(matches))
        a, b = samples(match.a), samples(match.b)[:: -1 if match.mirrored else 1]
        bridges.append((_bridge(a[:-1], b[:-1]), _bridge(b[:-1], a[:-1])))
        pairs = [pair for bridge in bridges[-1] for pair in bridge.items()]
        for here, there in pairs:
            partners[here].append(there)
        # A match carries across the cuts that it covers, and each new cut crosses every match.
        cuts = [*(there for here, there in pairs if born[here]), a[0], b[0], a[-1], b[-1]]
        for cut in cuts:
            if not is_near_cut[cut]:
                born[cut], is_near_cut[samples(Stretch(0, cut, 0), tolerance)] = time, True
                cuts += partners[cut]

    stretches: list[Stretch] = []
    following: list[int] = []
    owner = np.zeros(len(first), np.int64)
    for begin, scene in zip(firsts, np.searchsorted(offsets, firsts, "right") - 1, strict=True):
        starts = np.flatnonzero(born[begin : begin + size[begin]]).tolist() or [0]
        following += [len(stretches) + (k + 1) % len(starts) for k in range(len(starts))]
        for start, end in pairwise([*starts, starts[0] + int(size[begin])]):
            stretches.append(Stretch(int(scene), int(begin - offsets[scene]) + start, end - start))
            owner[samples(stretches[-1])[:-1]] = len(stretches) - 1

    # A match joins two stretches when it carries the middle of each into the other.
    middles = [int(samples(stretch)[stretch.length // 2]) for stretch in stretches]
    links = [
        (number, owner[here], owner[there])
        for number, (forth, back) in enumerate(bridges)
        for here, there in forth.items()
        if here == middles[owner[here]]
        and middles[owner[there]] in back
        and owner[back[middles[owner[there]]]] == owner[here]
    ]
    neighbours = [set(owner[samples(stretch, apart)[:-1]].tolist()) for stretch in stretches]
    kept = _consistent(np.array(links, np.int64).reshape(-1, 3), neighbours)
    births = born[[samples(stretch)[0] for stretch in stretches]]
    return Graph(tuple(stretches), np.array(following), births, kept)


def _bridge(here: Ints, there: Ints) -> dict[int, int]:
    """A match in one direction: for each sample that it covers, the sample on the other side."""
    across = (2 * np.arange(len(here)) + 1) * len(there) // (2 * len(here))
    return dict(zip(here.tolist(), there[across].tolist(), strict=True))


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
