"""The tree of a collection's clusters, by average linkage."""

from dataclasses import dataclass, field

import numpy as np

from core.types import Floats


@dataclass(frozen=True)
class Cluster:
    """Some shapes, and the two clusters that they were joined from, unless it is a leaf."""

    members: tuple[int, ...] = field(repr=False)
    distance: float
    """The mean distance between the shapes of its two halves; 0 for one shape."""
    parts: tuple["Cluster", ...] = field(default=(), repr=False)


def cluster_tree(distances: Floats, leaves: int | None = None) -> Cluster:
    """The root of the tree of an (n, n) matrix.

    The tightest clusters are left whole, so that there are at most ``leaves`` leaves: by default
    4√n, which shows every shape of up to 16 on its own.
    """
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    count = len(distances)
    clusters = {number: Cluster((number,), 0.0) for number in range(count)}
    if count > 1:
        both = squareform(distances, checks=False) + squareform(distances.T, checks=False)
        joins = linkage(np.maximum(both / 2, 0), "average").tolist()
        whole = count - (leaves or round(4 * count**0.5))
        for step, (first, second, distance, _) in enumerate(joins):
            a, b = clusters.pop(int(first)), clusters.pop(int(second))
            parts = () if step < whole else (a, b)
            clusters[count + step] = Cluster(a.members + b.members, distance, parts)
    (root,) = clusters.values()
    return root
