"""The segmentation graph as a drawing that grows, on a layout that holds still."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from core.figures import svg
from core.learning.result import Learning
from core.types import Points
from webapp.views.film import between, during

SIDE = 520
_DASHES = (None, "9 5", "2 5")  # With the colour, these tell the scenes apart.


def node_radius(learning: Learning) -> float:
    """Smaller as the graph grows, so that neighbours stay apart."""
    return float(np.clip(55 / np.sqrt(len(learning.graph.nodes)) - 0.6, 1.6, 10))


def growth(
    learning: Learning, places: Points, counts: Sequence[int]
) -> tuple[str, list[str], list[int]]:
    """The graph after each count of matches, one step each; the last stays.

    Returns the markup, the keys of the nodes that each stretch ever belongs to, and the number
    of nodes at each step. A node that will be joined to another waits beside its final place.
    """
    graph, radius = learning.graph, node_radius(learning)
    scene_of = [stretch.scene for stretch in graph.stretches]
    node_of, following = graph.node_of.tolist(), graph.following.tolist()
    beside = (
        2.2 * radius * np.exp(2j * np.pi * np.arange(len(learning.scenes)) / len(learning.scenes))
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
    body = svg.tag(
        "g",
        body,
        fill="none",
        stroke_width=max(0.5, radius / 4),
        stroke_opacity=min(1, 0.35 + radius / 12),
    )
    for number, (held, steps) in enumerate(nodes.items()):
        final = steps[-1] == len(counts) - 1
        key = f"n{node_of[held[0]]}" if final else f"g{number}"
        for stretch in () if final else held:
            keys[stretch].append(key)
        scenes = ", ".join(str(scene + 1) for scene in sorted({scene_of[s] for s in held}))
        z, say = spots[held[0]], f"This node is a stretch of outline in scene {scenes}."
        fill = svg.INK if "," in scenes else svg.GREY
        body += svg.dot(
            (z.real, z.imag), fill, radius, data_on=when(steps), data_key=key, data_say=say
        )
    return body, [" ".join(names) for names in keys], sizes


def scene_style(scene: int) -> dict[str, str | None]:
    """The stroke of a scene's edges."""
    return {"stroke": svg.colour(scene), "stroke_dasharray": _DASHES[scene % len(_DASHES)]}


def _edge(start: complex, end: complex, scene: int, radius: float) -> str:
    """A curve that bows by scene, so that parallel edges show; with a head where there is room."""
    bow = min(1.5 * radius, abs(end - start) / 6) * ((scene + 1) % 8 - 2)
    middle = (start + end) / 2 + 1j * _unit(end - start) * bow
    tip = end - radius * _unit(end - middle)
    points = [start, middle, tip]
    path = "M{} Q{} {}"
    if radius > 8:
        barb = _unit(middle - tip) * radius * 0.8
        points += [tip + barb * (1 + 0.5j), tip, tip + barb * (1 - 0.5j)]
        path += "M{} L{} {}"
    return path.format(*(f"{z.real:.1f} {z.imag:.1f}" for z in points))


def _unit(z: complex) -> complex:
    return z / abs(z) if z else 1
