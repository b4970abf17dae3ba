"""Numbers beside the sides of a shape, clear of its outline and of each other."""

from collections.abc import Mapping

import numpy as np

from core.figures import svg
from core.geometry import resample
from core.matching.correspondence import point_at
from core.types import Floats, Points

SIZE = 19
_NEAR = 16
# The spots to try, best first: (distance from the side, degrees from straight outwards).
_SPOTS = np.array(
    [(_NEAR, turn) for turn in (0, 30, -30)]
    + [(far, turn) for far in (28, 42) for turn in (0, 25, -25, 50, -50, 75, -75)]
    + [(_NEAR, 180)]
    + [(far, turn) for far in (28, 42, 58) for turn in range(0, 360, 20)]
)


def side_labels(path: Points, labels: Mapping[int, str], *, mirrored: bool, top: float) -> str:
    """Each label by the side of that number, in a panel below ``top``.

    One that has to stand off gets a leader line, and one with no room at all is left out.
    """
    steps = np.diff(path, axis=0)
    outwards = np.arctan2(steps[:, 0], -steps[:, 1]) + np.pi * mirrored
    # What a label must keep clear of, as boxes: the outline's points, and then each earlier label.
    taken = resample(np.concatenate([path, path[::-1]]), 800) if labels else path
    halves, body = np.zeros_like(taken), ""
    for side in sorted(labels, key=lambda side: round(float(np.hypot(*steps[side])), 3)):
        middle = point_at(path, np.array([side + 0.5]))[0]
        half = SIZE * np.array([0.3 * len(labels[side]), 0.42])
        angles = outwards[side] + np.radians(_SPOTS[:, 1])
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        spots = middle + rays * (_SPOTS[:, :1] + half - half[1])
        inside = ((spots - half >= [0, top]) & (spots + half <= svg.PANEL)).all(axis=1)
        reach = half + halves + 2
        best = next((k for k in np.flatnonzero(inside) if _is_clear(spots[k], taken, reach)), None)
        if best is None:
            continue
        taken, halves = np.vstack([taken, spots[best]]), np.vstack([halves, half])
        if _SPOTS[best, 0] > _NEAR:
            leader = np.array([middle, spots[best] - rays[best] * (half + 2)])
            body += svg.line(leader, svg.GREY, 1)
        body += svg.text(labels[side], spots[best], SIZE, class_="number", data_side=side)
    return body


def _is_clear(spot: Points, others: Points, reach: Floats) -> bool:
    across, down = (abs(spot - others) > reach).T
    return bool((across | down).all())
