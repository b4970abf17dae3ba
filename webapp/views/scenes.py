"""Several scenes, drawn at one scale."""

from collections.abc import Sequence

import numpy as np

from core.figures import svg
from core.figures.svg import PANEL
from core.geometry import Pose
from core.shapes.scene import Scene

_TITLE = 26


def frames(scenes: Sequence[Scene]) -> list[Pose]:
    """For each scene, the map that centres it in a panel. The largest fills its own."""
    points = [np.concatenate(scene.outlines) for scene in scenes]
    scale = min(svg.fit(each, height=PANEL - _TITLE, margin=8).scale for each in points)
    middles = (scale * (each.min(axis=0) + each.max(axis=0)) / 2 for each in points)
    return [Pose(0, scale, (PANEL / 2 - x, (PANEL + _TITLE) / 2 - y)) for x, y in middles]


def silhouette(scene: Scene, frame: Pose) -> str:
    """A scene in grey."""
    rings = "".join(f"M{svg.coordinates(frame(ring))}z" for ring in scene.outlines + scene.holes)
    return svg.tag("path", d=rings, fill=svg.GREY, fill_opacity=0.35, fill_rule="evenodd")
