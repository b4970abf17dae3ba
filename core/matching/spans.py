"""A span is a run of consecutive primitives, merged. Each is worked out once, before any table."""

import numpy as np

from core.compiled import kernel
from core.geometry import headings
from core.matching.equations import Primitive, merge_cost, merged_direction, merged_length
from core.types import Floats, Points

SHARE, DIRECTION, COST = range(3)
"""The fields of a span: its merged length and direction, and the cost of merging it."""


def cyclic_spans(string: Floats, reach: int) -> Floats:
    """Merge up to ``reach`` primitives from each one of a closed string, from left to right.

    ``spans[i, k - 1]`` holds the fields of the k primitives that begin with primitive i.
    """
    spans = np.empty((len(string), min(reach, len(string)), 3))
    _merge_runs(np.concatenate([string, string]), spans)
    return spans


def opened(spans: Floats, start: int) -> Floats:
    """The spans of the string that begins at ``start``, with directions measured from there."""
    rolled = np.concatenate([spans[start:], spans[:start]])
    rolled[..., DIRECTION] = (rolled[..., DIRECTION] - spans[start, 0, DIRECTION]) % 360
    return rolled


@kernel
def primitive(spans: Floats, first: int, count: int) -> Primitive:
    """What ``count`` primitives merge into. One alone stays as it is."""
    return spans[first, count - 1, SHARE], spans[first, count - 1, DIRECTION]


def merged_sides(path: Points, spans: Floats, *, mirrored: bool = False) -> Floats:
    """Each merged primitive as a line over the sides that it replaces: (n, reach, 2 ends, 2)."""
    n, reach, _ = spans.shape
    steps = np.diff(path, axis=0)
    turned = spans[..., DIRECTION] * (-1 if mirrored else 1)
    radians = np.radians(headings(steps)[0] + turned)
    half = np.stack([np.cos(radians), -np.sin(radians)], -1) * spans[..., [SHARE]] / 2
    half *= np.hypot(*steps.T).sum()
    last = np.minimum(np.add.outer(np.arange(n), np.arange(reach)) + 1, n)
    middle = (path[:n, None] + path[last]) / 2
    return np.stack([middle - half, middle + half], axis=2)


@kernel
def _merge_runs(doubled: Floats, spans: Floats) -> None:
    for i in range(len(spans)):
        whole = 0.0, doubled[i, 1]
        for k in range(spans.shape[1]):
            part = doubled[i + k, 0], doubled[i + k, 1]
            whole = merged_length(whole, part), merged_direction(whole, part)
            spans[i, k, SHARE], spans[i, k, DIRECTION] = whole
            spans[i, k, COST] = merge_cost(doubled[i : i + k + 1], whole)
