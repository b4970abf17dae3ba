"""Shapes and pictures on their own: outlines over photos, thumbnails, scenes."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import cv2
import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.geometry import Pose
from core.shapes.scene import Scene
from core.shapes.shape import Shape
from core.types import Pixels, Points

PREVIEW = 480
"""The longer side of a picture as sent to the browser, in pixels."""


@dataclass(frozen=True)
class Preview:
    """A small copy of a picture whose full size is ``size``."""

    url: str
    size: tuple[int, int]

    @classmethod
    def of(
        cls, pixels: Pixels, size: tuple[int, int], kind: str = "jpeg", side: int = PREVIEW
    ) -> "Preview":
        """From RGB or grey pixels, with at most ``side`` of them along the longer side."""
        scale = min(1.0, side / max(pixels.shape[:2]))
        box = [max(1, round(length * scale)) for length in pixels.shape[1::-1]]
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


def contact_sheet(
    shapes: Sequence[Shape], previews: Sequence[Preview | None] = (), columns: int = 6
) -> Drawing:
    """Each shape under its name, over its picture if given. Doubtful ones come first, in red."""
    pairs = sorted(zip_longest(shapes, previews), key=lambda pair: not pair[0].doubt)
    return svg.grid([_contact(shape, preview) for shape, preview in pairs], columns)


def _contact(shape: Shape, preview: Preview | None) -> Drawing:
    colour, middle = svg.RED if shape.doubt else svg.BLUE, svg.PANEL / 2
    body = shape_drawing(shape.outline, colour).body
    if preview:
        over = over_picture(preview, [shape.outline], 0)
        centred = f"translate({middle - over.width / 2:g} {middle - over.height / 2:g})"
        body = svg.tag("g", over.body, transform=centred)
    name = shape.name if len(shape.name) <= 34 else f"…{shape.name[-33:]}"
    body += svg.text(name, (middle, svg.PANEL + 14), 16, font_weight="bold")
    for row, words in enumerate(textwrap.wrap(shape.doubt or "", 44, max_lines=3)):
        body += svg.text(words, (middle, svg.PANEL + 34 + 16 * row), 13, fill=svg.RED)
    return Drawing(body, svg.PANEL + 16, svg.PANEL + 88, -8, -8)
