"""Shapes and pictures on their own: outlines over photos, thumbnails, scenes."""

import base64
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.geometry import Pose
from core.shapes.scene import Scene
from core.shapes.shape import Reading, Shape
from core.shapes.thumbnail import reduced
from core.types import Pixels, Points

PREVIEW = 480
"""The longer side of a picture as sent to the browser, in pixels."""
LARGE = 720
"""The longer side of a figure of one picture."""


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
        small = reduced(pixels, side)
        if small.ndim == 3:
            small = np.asarray(cv2.cvtColor(small, cv2.COLOR_RGB2BGR), np.uint8)
        return cls(svg.data_url(small, kind), size)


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


def tile(shape: Shape) -> Drawing:
    """A shape in a square panel: over its picture if it has kept one, and red if in doubt."""
    colour = svg.RED if shape.doubt else svg.BLUE
    if not shape.thumbnail:
        return shape_drawing(shape.outline, colour)
    url = f"data:image/jpeg;base64,{base64.b64encode(shape.thumbnail.jpeg).decode()}"
    scale = svg.PANEL / max(shape.thumbnail.size)
    width, height = (scale * side for side in shape.thumbnail.size)
    x, y = (svg.PANEL - width) / 2, (svg.PANEL - height) / 2
    points = (shape.outline + 0.5) * scale + [x, y]
    body = svg.tag("image", href=url, x=x, y=y, width=width, height=height)
    return Drawing(
        body + svg.region(points, "white", 4, fill="none") + svg.region(points, colour, 2)
    )


def reading_drawing(reading: Reading) -> Drawing:
    """Every object of a source under its number, over the picture; the chosen one in orange."""
    objects, picture = reading.objects, reading.picture
    if picture:
        scale = LARGE / max(picture.size)
        frame, (width, height) = Pose(0, scale, (scale / 2,) * 2), np.multiply(picture.size, scale)
        url = Preview.of(picture.pixels, picture.size, side=2 * LARGE).url
        body = svg.tag("image", href=url, width=width, height=height)
    else:
        body, width, height = "", LARGE, LARGE
        frame = svg.fit(np.concatenate([shape.outline for shape in objects]), LARGE, LARGE)
    for number in sorted(range(len(objects)), key=lambda number: number == reading.chosen):
        points, is_other = frame(objects[number].outline), number >= len(reading.distinct)
        colour = svg.ORANGE if number == reading.chosen else svg.BLUE
        body += svg.region(points, "white", 4, fill="none")
        body += svg.region(points, colour, 2.5, stroke_dasharray="5 6" if is_other else None)
        if len(objects) > 1:
            end = points[points[:, 1].argmax() if is_other else points[:, 1].argmin()]
            at = (end + np.array([0, 14 if is_other else -14])).clip(12, [width - 12, height - 12])
            body += svg.dot(at, colour, 11) + svg.text(str(number), at, 14, fill="white")
    lines = textwrap.wrap(reading.shape.doubt or "", max(int(width / 8), 20))
    for row, words in enumerate(lines):
        body += svg.text(words, (width / 2, height + 16 + 20 * row), 15, fill=svg.RED)
    return Drawing(body, width, height + 22 * len(lines) + 8 * bool(lines))


def contact_sheet(shapes: Sequence[Shape], columns: int = 6) -> Drawing:
    """Each shape's tile over its name and its doubt, the doubtful ones first."""
    return svg.grid([_captioned(shape) for shape in doubtful_first(shapes)], columns)


def doubtful_first(shapes: Sequence[Shape]) -> list[Shape]:
    """Otherwise in their order."""
    return sorted(shapes, key=lambda shape: not shape.doubt)


def _captioned(shape: Shape) -> Drawing:
    name = shape.name if len(shape.name) <= 34 else f"…{shape.name[-33:]}"
    body = tile(shape).body + svg.text(
        name, (svg.PANEL / 2, svg.PANEL + 14), 16, font_weight="bold"
    )
    for row, words in enumerate(textwrap.wrap(shape.doubt or "", 44, max_lines=3)):
        body += svg.text(words, (svg.PANEL / 2, svg.PANEL + 34 + 16 * row), 13, fill=svg.RED)
    return Drawing(body, svg.PANEL + 16, svg.PANEL + 88, -8, -8)
