"""The learning paper's worked example as it is told there: objects slide, and matches are exact.

``learn`` must allow for turned objects and ragged matches, which makes its graph larger.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

import cv2
import numpy as np

from core.geometry import perimeter, resample
from core.learning.graph import Graph, segmentation_graph
from core.learning.matches import Match, Stretch
from core.samples.scenes import SceneSet, triangle_and_rectangle
from core.types import Ints, Points

Sample = tuple[int, int]
"""An object, and the number of a sample on its outline."""


@dataclass(frozen=True, eq=False)
class Sliding:
    """Scenes sampled at every pixel of their outlines, their matches, and the graph."""

    truth: SceneSet
    outlines: tuple[Points, ...]
    objects: tuple[Ints, ...]
    """For each sample of each scene, the object that it lies on."""
    matches: tuple[Match, ...]
    graph: Graph

    def points(self, stretch: Stretch) -> Points:
        """A stretch in the pixels of its scene."""
        samples = stretch.start + np.arange(stretch.length + 1)
        return self.outlines[stretch.scene].take(samples, axis=0, mode="wrap")

    def curve(self, node: int) -> Points:
        """A node's stretch, from the origin."""
        points = self.points(self.graph.stretches[self.graph.nodes[node][0]])
        moved: Points = points - points[0]
        return moved

    def walk(self, nodes: list[int]) -> list[Points]:
        """The nodes' stretches, laid end to end from the origin."""
        starts = np.cumsum([(0, 0), *(self.curve(node)[-1] for node in nodes)], axis=0)
        return [self.curve(node) + start for node, start in zip(nodes, starts, strict=False)]

    def onward(self, node: int) -> list[int]:
        """The nodes that an edge leads to."""
        return sorted({edge.target for edge in self.graph.edges if edge.source == node})

    def cycles(self) -> Iterator[list[int]]:
        """Every simple cycle, from its lowest node."""
        paths = [[node] for node in range(len(self.graph.nodes))]
        for path in paths:
            if path[0] in self.onward(path[-1]):
                yield path
            paths += [[*path, n] for n in self.onward(path[-1]) if n > path[0] and n not in path]


def sliding_example() -> Sliding:
    """Three scenes of a triangle and a rectangle, matched by what each sample is known to be."""
    truth = triangle_and_rectangle()
    scenes = [_outline(truth.outlines(scene)) for scene in range(len(truth.images))]
    samples = [list(scene) for scene in scenes]
    matches = [m for a, b in combinations(range(len(scenes)), 2) for m in _matches(samples, a, b)]
    return Sliding(
        truth,
        tuple(np.array(list(scene.values())) for scene in scenes),
        tuple(np.array(scene)[:, 0] for scene in samples),
        tuple(matches),
        segmentation_graph([[len(scene)] for scene in scenes], matches, tolerance=2),
    )


def _outline(objects: list[Points]) -> dict[Sample, Points]:
    """The samples of two objects that the other does not cover, in order round their union."""
    arcs: list[dict[Sample, Points]] = []
    for number, outline in enumerate(objects):
        points = resample(outline, round(perimeter(outline)))
        other = objects[1 - number].astype(np.float32)
        shown = [cv2.pointPolygonTest(other, point, False) < 0 for point in points.tolist()]
        order = np.roll(np.arange(len(points)), -shown.index(False)).tolist()
        runs = groupby(order, shown.__getitem__)
        arcs += [{(number, k): points[k] for k in run} for is_shown, run in runs if is_shown]
    ring = arcs.pop(0)
    while arcs:
        end = next(reversed(ring.values()))
        ring |= arcs.pop(int(np.argmin([np.hypot(*(next(iter(a.values())) - end)) for a in arcs])))
    return ring


def _matches(samples: list[list[Sample]], a: int, b: int) -> Iterator[Match]:
    """The runs of one object's samples that two scenes both show."""
    place = {sample: k for k, sample in enumerate(samples[b])}
    shared = [
        (k, place[sample], sample[0]) for k, sample in enumerate(samples[a]) if sample in place
    ]
    for _, group in groupby(enumerate(shared), lambda e: (e[1][0] - e[0], e[1][1] - e[0], e[1][2])):
        run = [entry for _, entry in group]
        yield Match(Stretch(a, run[0][0], len(run)), Stretch(b, run[0][1], len(run)))
