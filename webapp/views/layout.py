"""Where to draw the segmentation graph's nodes: each object is a ring, and the rest bridge them."""

import numpy as np

from core.geometry import as_points
from core.learning.result import Learning
from core.types import Complexes, Points

MARGIN, NUDGES = 26, 30


def layout(learning: Learning, width: float, height: float) -> Points:
    """A place for each node, in a box."""
    graph = learning.graph
    ends = enumerate(graph.following.tolist())  # An outline's stretches are numbered in a row.
    outlines = [graph.node_of[first : last + 1].tolist() for last, first in ends if first <= last]
    rings = _rings([model.nodes for model in (*learning.models, *learning.fragments)], outlines)
    places = np.full(len(graph.nodes), np.nan, complex)
    reach = 1.25 / np.sin(np.pi / len(rings)) if len(rings) > 1 else 0
    for centre, ring in zip(reach * _circle(len(rings)), rings, strict=True):
        size = np.sqrt(len(ring) / max(map(len, rings)))
        places[ring] = size * (centre + _circle(len(ring)))
    for number, nodes in enumerate(outlines):
        _bridge(places, nodes, bulge=0.25 + 0.06 * (number % 5))
    loose = np.isnan(places)
    places[loose] = (reach + 1.3) * _circle(int(loose.sum())) * 1j
    points = as_points(places)
    points = (points - points.min(axis=0) + 1e-9) / (np.ptp(points, axis=0) + 2e-9)
    inside: Points = MARGIN + points * [width - 2 * MARGIN, height - 2 * MARGIN]
    return inside


def spread(places: Points, apart: float) -> Points:
    """Nudge nodes that lie closer than ``apart`` away from each other."""
    from scipy.spatial import KDTree  # Slow to import.

    low, high = places.min(axis=0), places.max(axis=0)
    places = places + np.random.default_rng(0).normal(0, 0.01, places.shape)
    for _ in range(NUDGES):
        a, b = KDTree(places).query_pairs(apart, output_type="ndarray").T
        between = places[a] - places[b]
        push = between * (apart / np.hypot(*between.T).clip(1e-3) - 1)[:, None] / 3
        np.add.at(places, a, push)
        np.add.at(places, b, -push)
        places = places.clip(low, high)
    return places


def _rings(found: list[tuple[int, ...]], outlines: list[list[int]]) -> list[list[int]]:
    """The cycles and paths found, then each outline that they leave mostly unexplained."""
    rings, taken = [], set[int]()
    for number, nodes in enumerate([*found, *outlines]):
        fresh = [node for node in dict.fromkeys(nodes) if node not in taken]
        if len(fresh) > (2 if number < len(found) else max(4, len(set(nodes)) / 2)):
            rings.append(fresh)
            taken.update(fresh)
    return rings


def _bridge(places: Complexes, nodes: list[int], bulge: float) -> None:
    """Put an outline's unplaced nodes on arcs between its placed ones."""
    known = np.flatnonzero(~np.isnan(places[nodes]))
    for first, last in zip(known, np.append(known[1:], known[:1] + len(nodes)), strict=True):
        start, end = places[nodes[first]], places[nodes[last % len(nodes)]]
        aside = 1j * bulge * np.exp(1j * np.angle(end - start))
        for k in range(first + 1, last):
            t = (k - first) / (last - first)
            places[nodes[k % len(nodes)]] = start + t * (end - start) + aside * np.sin(np.pi * t)


def _circle(count: int) -> Complexes:
    """Equal steps round the unit circle, counterclockwise on screen."""
    return np.exp(-2j * np.pi * np.arange(count) / max(count, 1))
