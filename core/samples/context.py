"""Shapes that are hard for methods built on corners: a slit, a hinge, and leaves' teeth."""

import numpy as np

from core.geometry import Pose, counterclockwise, resample, sides
from core.types import Points

SQUARE = np.array([[0.0, 100], [100, 100], [100, 0], [0, 0]])
SLIT = np.array([*SQUARE[:3], [51.5, 0], [51.5, 78], [48.5, 78], [48.5, 0], SQUARE[3]])
"""The square with a hairline cut down from its top."""


def arm(angle: float) -> Points:
    """Two bars on a hinge, bent upwards by ``angle`` degrees. The second ends in a head."""
    second = Pose(-angle)(np.array([[40, 7], [40, 15], [58, 15], [58, -15], [40, -15], [40, -7]]))
    elbow = 7 * np.array([np.tan(np.radians(angle) / 2), 1])
    return np.vstack([[[-70, -7], [-70, 7]], elbow, second, -elbow])


def leaf(width: float, teeth: int = 0, *, taper: float = 0.25) -> Points:
    """A leaf 200 long with its tip up; with a greater ``taper`` it is widest nearer its base."""
    turns = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    across = width / 2 * np.sin(turns) * abs(np.sin(turns)) ** 0.6 * (1 - taper * np.cos(turns))
    smooth = resample(counterclockwise(np.column_stack([across, -100 * np.cos(turns)])), 1200)
    from_tip = 0.5 - abs(np.arange(len(smooth)) / len(smooth) - 0.5)
    steps = sides(smooth)
    outwards = steps[:, ::-1] * [-1, 1] / np.hypot(*steps.T)[:, None]
    depth = np.interp(teeth * from_tip % 1, [0, 0.3, 1], [0, 2.4, 0]) - 1.2 * bool(teeth)
    toothed: Points = smooth + outwards * (depth * np.minimum(1, 60 * from_tip))[:, None]
    return toothed
