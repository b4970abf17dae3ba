"""The large view of a photo, drawn in the picture's own pixels so that marks need no scaling."""

from collections.abc import Sequence

import numpy as np

from core.figures import svg
from core.figures.outlines import Preview
from core.figures.svg import Drawing
from core.shapes.corrections import Corrections
from core.types import Points


def ground(picture: Preview) -> Drawing:
    """The picture alone."""
    width, height = picture.size
    image = svg.tag("image", href=picture.url, x=-0.5, y=-0.5, width=width, height=height)
    return Drawing(image, width, height, -0.5, -0.5)


def overlay(chosen: Sequence[Points], others: Sequence[Points], said: Corrections) -> Drawing:
    """The rings in use, holes included, over the other objects and the point or the box."""
    body = "".join(_rings([outline], "other") for outline in others)
    if said.box:
        x0, y0, x1, y1 = said.box
        body += svg.tag("rect", x=x0, y=y0, width=x1 - x0, height=y1 - y0, class_="box")
    if chosen:
        body += _rings(chosen, "halo") + _rings(chosen, "chosen")
    if said.at:
        body += svg.tag("path", d=f"M{svg.coordinates(np.array([said.at]))}h0", class_="spot")
    return Drawing(body)


def _rings(rings: Sequence[Points], kind: str) -> str:
    return svg.tag("path", d="".join(f"M{svg.coordinates(ring)}z" for ring in rings), class_=kind)
