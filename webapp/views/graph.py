"""The segmentation graph as a drawing that grows, on a layout that holds still."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.figures import svg
from core.figures.match import COLOURS
from core.geometry import as_complex, as_points
from core.learning.result import Learning
from core.types import Points
from webapp.views.film import between, during
from webapp.views.layout import layout, spread

WIDTH, HEIGHT = 720, 450
LARGEST, NUMBERED, DRAWN = 22, 8, 14
"""Radii: of a node at most, and the least at which it holds its number, and its stretch too."""
_DASHES = (None, "9 5", "2 5")  # With the colour, these tell the scenes apart.


class Placed(NamedTuple):
    """Where the nodes lie, and how large they are."""

    places: Points
    radius: float

    @classmethod
    def of(cls, learning: Learning) -> "Placed":
        """Nodes get smaller as the graph grows, so that neighbours stay apart."""
        radius = min(LARGEST, 115 / np.sqrt(len(learning.graph.nodes)))
        return cls(spread(layout(learning, WIDTH, HEIGHT), 2.7 * radius), radius)

    def edge(self, source: int, target: int, scene: int) -> str:
        """The path of an edge of the finished graph."""
        start, end = as_complex(self.places[[source, target]]).tolist()
        return _edge(start, end, scene, self.radius)


def bead(learning: Learning, node: int, at: Points, radius: float, colour: str = svg.INK) -> str:
    """A node, with as much as there is room for of its number and its stretch."""
    body = svg.dot(at, "var(--paper)", radius, stroke=colour, stroke_width=max(1, radius / 12))
    if radius < DRAWN:
        return body + (svg.text(str(node + 1), at, 1.15 * radius) if radius >= NUMBERED else "")
    graph = learning.graph
    points = learning.points(graph.stretches[graph.nodes[node][0]])
    small = svg.fit(points, radius, 0.6 * radius, 0)(points) + at + [-radius / 2, radius / 10]
    number = svg.text(str(node + 1), at - [0, 0.38 * radius], 0.85 * radius, font_weight=600)
    return body + svg.line(small, colour, radius / 10) + number


def tick(points: Points, reach: float) -> Points:
    """The ends of a stroke across a stretch, at its start."""
    x, y = points[min(2, len(points) - 1)] - points[0]
    across = np.array([-y, x]) * reach / max(float(np.hypot(x, y)), 1e-9)
    return np.array([points[0] - across, points[0] + across])


def growth(
    learning: Learning, placed: Placed, counts: Sequence[int]
) -> tuple[str, str, list[str], list[int]]:
    """The graph after each count of matches, one step each; the last stays.

    Returns the edges' markup, the nodes', the keys of the nodes that each stretch ever belongs to,
    and the number of nodes at each step. A node that is yet to be joined waits beside its place.
    """
    graph, (places, radius) = learning.graph, placed
    scene_of = [stretch.scene for stretch in graph.stretches]
    node_of, following = graph.node_of.tolist(), graph.following.tolist()
    beside = (
        1.2 * radius * np.exp(2j * np.pi * np.arange(len(learning.scenes)) / len(learning.scenes))
    )
    spot = places[node_of] @ [1, 1j]
    spot += np.where(
        [graph.nodes[node][0] == s for s, node in enumerate(node_of)], 0, beside[scene_of]
    )
    spots = spot.tolist()
    nodes, edges = (
        defaultdict[tuple[int, ...], list[int]](list),
        defaultdict[tuple[int, ...], list[int]](list),
    )
    sizes = []
    for step, count in enumerate(counts):
        groups, members = graph.groups(count).tolist(), defaultdict[int, list[int]](list)
        for stretch, group in enumerate(groups):
            members[group].append(stretch)
        for stretches in members.values():
            nodes[tuple(stretches)].append(step)
        for edge in {(groups[s], groups[t], scene_of[s]) for s, t in enumerate(following)}:
            edges[edge].append(step)
        sizes.append(len(members))

    def when(steps: list[int]) -> str:
        return during(steps) + (f" {between(len(counts))}" if steps[-1] == len(counts) - 1 else "")

    body, keys = "", [[f"n{node}"] for node in node_of]
    for (source, target, scene), steps in sorted(edges.items()):
        if source != target:
            path = _edge(spots[source], spots[target], scene, radius)
            body += svg.tag("path", d=path, data_on=when(steps), **scene_style(scene))
    lines = svg.tag(
        "g",
        body,
        fill="none",
        stroke_width=max(0.5, radius / 12),
        stroke_opacity=0.6,
    )
    body = ""
    for number, (held, steps) in enumerate(nodes.items()):
        final = steps[-1] == len(counts) - 1
        key = f"n{node_of[held[0]]}" if final else f"g{number}"
        for stretch in () if final else held:
            keys[stretch].append(key)
        scenes = ", ".join(str(scene + 1) for scene in sorted({scene_of[s] for s in held}))
        at, node = as_points(np.array([spots[held[0]]]))[0], node_of[held[0]]
        name = f"Node {node + 1}" if final else "This node, which will be cut or joined yet,"
        say = f"{name} is a stretch of outline in scene{'s' * (',' in scenes)} {scenes}."
        drawn = bead(learning, node, at, radius) if final else svg.dot(at, svg.GREY, radius / 2.5)
        body += svg.tag("g", drawn, data_on=when(steps), data_key=key, data_say=say)
    for node, at in enumerate(places):
        large = bead(learning, node, at, 1.15 * LARGEST, svg.LIT)
        body += svg.tag("g", large, class_="hint callout", data_key=f"n{node}")
    return lines, body, [" ".join(names) for names in keys], sizes


def scene_style(scene: int) -> dict[str, str | None]:
    """The stroke of a scene's edges."""
    return {
        "stroke": COLOURS[scene % len(COLOURS)],
        "stroke_dasharray": _DASHES[scene % len(_DASHES)],
    }


def _edge(start: complex, end: complex, scene: int, radius: float) -> str:
    """A curve that bows by scene, so that parallel edges show; with a head where there is room."""
    bow = min(1.5 * radius, abs(end - start) / 6) * ((scene + 1) % 8 - 2)
    middle = (start + end) / 2 + 1j * _unit(end - start) * bow
    tip = end - radius * _unit(end - middle)
    points = [start + radius * _unit(middle - start), middle, tip]
    path = "M{} Q{} {}"
    if radius > 8:
        barb = _unit(middle - tip) * radius * 0.4
        points += [tip + barb * (1 + 0.5j), tip, tip + barb * (1 - 0.5j)]
        path += "M{} L{} {}"
    return path.format(*(f"{z.real:.1f} {z.imag:.1f}" for z in points))


def _unit(z: complex) -> complex:
    return z / abs(z) if z else 1
