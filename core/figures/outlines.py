"""Shapes and pictures on their own: outlines over photos, thumbnails, scenes."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.geometry import Pose
from core.shapes.scene import Scene
from core.types import Pixels, Points

PREVIEW = 480
"""The longer side of a picture as sent to the browser, in pixels."""


@dataclass(frozen=True)
class Preview:
    """A small copy of a picture whose full size is ``size``."""

    url: str
    size: tuple[int, int]

    @classmethod
    def of(cls, pixels: Pixels, size: tuple[int, int], kind: str = "jpeg") -> "Preview":
        """From RGB or grey pixels."""
        scale = min(1.0, PREVIEW / max(pixels.shape[:2]))
        box = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
        small = np.asarray(cv2.resize(pixels, box, interpolation=cv2.INTER_AREA), np.uint8)
        return cls(svg.data_url(small[..., ::-1] if small.ndim == 3 else small, kind), size)


def over_picture(preview: Preview, objects: Sequence[Points], chosen: int) -> Drawing:
    """The objects found, over their picture. The others can be clicked."""
    scale = svg.PANEL / max(preview.size)
    width, height = (scale * side for side in preview.size)
    body = svg.tag("image", href=preview.url, width=width, height=height)
    for number, outline in enumerate(objects):
        points = (outline + 0.5) * scale
        if number == chosen:
            body += svg.region(points, svg.ORANGE, 4, class_="chosen")
        else:
            pick = svg.pickable(number, f"Use object {number}")
            body += svg.region(points, svg.BLUE, 2.5, stroke_dasharray="4 5", **pick)
    return Drawing(body, width, height)


def shape_drawing(outline: Points, colour: str = svg.BLUE, *, corners: bool = False) -> Drawing:
    """One outline, perhaps with its vertices."""
    points = svg.fit(outline, margin=14)(outline)
    dots = (svg.dot(point, colour, 5) for point in points.tolist() if corners)
    return Drawing(svg.region(points, colour, 3.5) + "".join(dots))


def scene_ground(scene: Scene, title: str = "") -> tuple[str, Pose]:
    """A scene's silhouette in a panel, and the map from its pixels into the panel."""
    frame = svg.fit(np.concatenate(scene.outlines), margin=24 if title else 10)
    rings = "".join(f"M{svg.coordinates(frame(ring))}z" for ring in scene.outlines + scene.holes)
    body = svg.tag("path", d=rings, fill=svg.GREY, fill_opacity=0.35, fill_rule="evenodd")
    return body + (svg.text(title, (svg.PANEL / 2, 11), 22) if title else ""), frame
