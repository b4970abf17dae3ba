"""The learning story's pictures: three scenes, their stretches as beads, and the graph."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from core.figures import svg
from core.geometry import Pose, as_complex
from core.learning.matches import Stretch
from core.samples.sliding import Sliding
from core.types import Points
from webapp.stories.frame import HEIGHT, WIDTH, Panel
from webapp.stories.things import (
    FAINT,
    INK,
    LIT,
    PAPER,
    arrow,
    beside,
    group,
    label,
    shape,
    towards,
)
from webapp.views.graph import tick

CENTRES = ((118, 84), (356, 80), (250, 250))
SCALE, BEAD, TICK = 0.58, 21, 5


class Pictures:
    """Panels of one example, whose things keep their keys from beat to beat."""

    def __init__(self, example: Sliding) -> None:
        self.example, self.graph = example, example.graph
        self.frames = [
            Pose(0, SCALE, tuple(centre - SCALE * (points.min(axis=0) + points.max(axis=0)) / 2))
            for points, centre in zip(example.outlines, CENTRES, strict=True)
        ]
        firsts = (self.graph.stretches[members[0]] for members in self.graph.nodes)
        owners = [example.objects[s.scene][s.start + s.length // 2] for s in firsts]
        self.rings = [
            max((c for c in example.cycles() if all(owners[n] == k for n in c)), key=len)
            for k in range(2)
        ]
        """The nodes of each object, in order."""
        turns = product(range(0, 360, 20), repeat=2)
        self.places = max((self._circles(*pair) for pair in turns), key=self._clearness)

    def order(self, scene: int) -> list[int]:
        """A scene's nodes, once round its outline."""
        return [int(self.graph.node_of[k]) for k in self._members(scene)]

    def scenes(self, count: int = 3) -> Panel:
        """The first few silhouettes, at one scale."""
        panel: Panel = {}
        for scene in range(count):
            points = self.frames[scene](self.example.outlines[scene])
            panel |= shape(f"scene{scene}", points, INK, width=0, fill_opacity=0.22)
            thickest = self.frames[scene](self.example.truth.outlines(scene)[1]).mean(axis=0)
            panel[f"title{scene}"] = label(
                f"scene {scene + 1}", thickest - [0, 7], FAINT, 18, font_weight=400
            )
        return panel

    def stretch(self, stretch: Stretch, colour: str) -> str:
        """A stretch along its scene."""
        return svg.line(self._points(stretch), colour, 6, class_="draw")

    def cuts(self, matches: int) -> Panel:
        """The cuts that the first few matches make."""
        return {
            f"cut{k}": svg.line(tick(self._points(stretch), TICK), INK, 2.5)
            for k, stretch in enumerate(self.graph.stretches)
            if self.graph.born[k] <= matches
        }

    def numbers(self) -> Panel:
        """Each stretch's node, at the clearest place beside it. Short stretches choose first."""
        lines = [self._points(stretch) for stretch in self.graph.stretches]
        taken = np.concatenate([*lines, *(tick(line, TICK) for line in lines)])
        panel = {}
        for k in sorted(range(len(lines)), key=lambda k: len(lines[k])):
            tries = np.array(
                [
                    beside(*_middle(lines[k], share), off)
                    for off in (13, -13)
                    for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
                ]
            )
            room = abs(as_complex(tries)[:, None] - as_complex(taken)).min(axis=1)
            at = tries[room.clip(max=11).argmax()]
            taken = np.vstack([taken, at, at + towards(np.arange(0.0, 360, 30)) * [19, 10]])
            panel[f"number{k}"] = label(str(self.graph.node_of[k] + 1), at, INK, 18)
        return panel

    def necklaces(self) -> Panel:
        """A row of beads for each scene, on a string that loops back."""
        panel: Panel = {}
        for scene in range(len(self.frames)):
            members, y = self._members(scene), 62 + 118 * scene
            loop = {"x": 3, "y": y, "width": WIDTH - 6, "height": 38, "rx": 19, "fill": "none"}
            panel[f"string{scene}"] = svg.tag("rect", **loop, stroke=FAINT, stroke_width=2)
            name = label(f"scene {scene + 1}", (10, y - 42), FAINT, 18, text_anchor="start")
            panel[f"necklace{scene}"] = name
            for x, k in zip(np.linspace(34, WIDTH - 34, len(members)), members, strict=True):
                panel[f"bead{k}"] = self._bead(self.graph.node_of[k], np.array([x, y]), INK)
        return panel

    def glued(self, walk: Sequence[int] = (), *, closed: bool = False) -> Panel:
        """The graph, with a walk lit."""
        taken = set(pairwise([*walk, *walk[: int(closed)]]))
        panel = {}
        for edge in sorted({edge[:2] for edge in self.graph.edges}):
            start, end = (self.places[node] for node in edge)
            clear = (end - start) * (BEAD + 2) / np.hypot(*(end - start))
            colour, width = (LIT, 4) if edge in taken else (FAINT, 1.6)
            panel[f"edge{edge}"] = arrow(start + clear, end - clear, colour, width, 0)
        for k, node in enumerate(self.graph.node_of):
            panel[f"bead{k}"] = self._bead(node, self.places[node], LIT if node in walk else INK)
        return panel

    def framing(self, pieces: Sequence[Points]) -> Pose:
        """The map that fits some stretches into a panel."""
        return svg.fit(np.concatenate(pieces), WIDTH, HEIGHT, 42)

    def laid(self, walk: list[int], frame: Pose) -> Panel:
        """A walk's stretches end to end, each with its number."""
        panel = {}
        for node, points in zip(walk, map(frame, self.example.walk(walk)), strict=True):
            panel[f"laid{node}"] = group(
                svg.line(points, LIT, 5),
                svg.dot(points[0], INK, 4),
                label(str(node + 1), beside(*_middle(points), 20), LIT),
                class_="draw",
                data_answer=f"node {node + 1}",
            )
        return panel

    def _circles(self, *starts: int) -> Points:
        """A place for each node, with each object on a ring that begins at the given angle."""
        places = np.zeros((len(self.graph.nodes), 2))
        for ring, x, start in zip(self.rings, (112, 368), starts, strict=True):
            angles = start + 360 * np.arange(len(ring)) / len(ring)
            places[ring] = towards(angles) * [86, 145] + [x, 180]
        return places

    def _clearness(self, places: Points) -> float:
        """How near any edge comes to a node that is not one of its ends."""
        edges, z = np.array([edge[:2] for edge in self.graph.edges]), as_complex(places)
        start, along = z[edges[:, :1]], np.diff(z[edges])
        gaps = abs(start + along * ((z - start) / along).real.clip(0, 1) - z)
        return float(gaps[gaps > 1e-6].min())

    def _members(self, scene: int) -> list[int]:
        return [k for k, stretch in enumerate(self.graph.stretches) if stretch.scene == scene]

    def _points(self, stretch: Stretch) -> Points:
        return self.frames[stretch.scene](self.example.points(stretch))

    def _bead(self, node: int, at: Points, colour: str) -> str:
        curve = self.example.curve(node)
        small = svg.fit(curve, 22, 13, 0)(curve) + at + [-11, 2]
        return group(
            svg.dot(at, PAPER, BEAD, stroke=colour, stroke_width=2),
            svg.line(small, colour, 2),
            label(str(node + 1), at - [0, 8], colour, 18),
        )


def _middle(points: Points, share: float = 0.5) -> tuple[Points, Points]:
    """A short step at the middle of a stretch, or at another share of the way along it."""
    middle = int(share * len(points))
    return points[max(middle - 4, 0)], points[min(middle + 4, len(points) - 1)]
