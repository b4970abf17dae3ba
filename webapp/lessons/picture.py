"""From picture to string, stage by stage, on the visitor's shape."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core import Shape
from core.figures import svg
from core.figures.outlines import Preview, over_picture, shape_drawing
from core.shapes.segmentation import GIVEN_VERTICES, REACH, TOLERANCE, segment
from core.shapes.silhouette import separate
from core.shapes.strings import primitives
from core.types import Points
from webapp.parts import components, controls, samples
from webapp.parts.caching import shared
from webapp.parts.cap import capped
from webapp.parts.inputs import shape_card
from webapp.parts.visitor import Input, visitor
from webapp.views.cards import card, sheet
from webapp.views.film import Film
from webapp.views.segmentation import cosine_figure, splitting_film

Films = tuple[Film, Film, Film, Film]


def show() -> None:
    """Draw the page."""
    strip = st.container()
    left, right = st.columns([3, 2])
    with left:
        chosen = shape_card("a")
    traced = len(chosen.shape.outline) > GIVEN_VERTICES
    with right, controls.row():
        (shape,) = capped(chosen.shape)
        reach, tolerance = _settings() if traced else (REACH, TOLERANCE)
        level = _camera() if chosen.sample else None
    right.caption("A *primitive* is the paper's word for a side, so the first slider is the cap.")
    work = chosen, shape, reach, tolerance, level
    stages, cosines, splitting, string = visitor().remember("stages", work, lambda: _films(*work))
    with strip:
        components.film("stages", stages)
    if traced:
        st.subheader("Corners", anchor=False)
        components.film("cosines", cosines)
    else:
        st.markdown(
            f"This shape came as a list of {len(shape.outline)} points. A list of up to "
            f"{GIVEN_VERTICES} is a polygon already, so no corners are sought and no curves split."
        )
    if len(splitting.captions) > 2 or traced:
        st.subheader("Curve splitting" if traced else "The cap", anchor=False)
        components.film("splitting", splitting)
    st.subheader("The string", anchor=False)
    if level is None and np.allclose([reach, tolerance], [REACH, TOLERANCE]):
        st.markdown("The other lessons match this very string when you choose **Your shapes**.")
    else:
        st.markdown("The other lessons keep your shape and the cap, but not these other settings.")
    components.film("string", string)


def _settings() -> tuple[float, float]:
    reach = controls.slider("reach", "Longest arm, % of outline", 100 * REACH, (1.0, 15.0), 0.5)
    tolerance = controls.slider("tolerance", "Tolerance, %", 100 * TOLERANCE, (0.1, 5.0), 0.1)
    return reach / 100, tolerance / 100


def _camera() -> float | None:
    """The threshold at which a poor photo of the sample is read, if the visitor wants one."""
    if "level" in visitor().opened.controls:  # A link that holds a threshold was made on the photo.
        controls.put("camera", True)
    if controls.toggle("camera", "Through a cheap camera"):
        return controls.slider("level", "Threshold", 0.16, (0.02, 0.32), 0.02)
    return None


def _films(
    chosen: Input, shape: Shape, reach: float, tolerance: float, level: float | None
) -> Films:
    pictures: list[str] = []
    if chosen.sample and level is not None:
        pictures, outline = _photographed(chosen.sample, level)
        shape = replace(shape, outline=outline)
    elif chosen.photo and chosen.photo.preview:
        pictures = [card(over_picture(chosen.photo.preview, [], 0), "Picture")]
    stages = segment(
        shape.outline, reach=reach, tolerance=tolerance, max_primitives=shape.max_primitives
    )
    panels = [
        *pictures,
        card(shape_drawing(shape.outline, svg.INPUT), "Outline"),
        card(
            shape_drawing(stages.polygon, svg.INPUT, corners=True), f"{len(stages.vertices)} sides"
        ),
    ]
    rows = [
        [str(k), f"{length:.3g}", f"{angle:.0f}°"]
        for k, (length, angle) in enumerate(primitives(stages.polygon), 1)
    ]
    string = Film([sheet(["side", "length", "direction"], rows)])
    return Film(panels, layout="row short"), cosine_figure(stages), splitting_film(stages), string


@shared(64)
def _photographed(sample: str, level: float) -> tuple[list[str], Points]:
    """Cards of a sample's photo and of its silhouette, and the outline."""
    picture = samples.sample_picture(sample)
    found = separate(picture, threshold=level)
    stages = {"Picture": picture.pixels, "Silhouette": found.mask * np.uint8(255)}
    cards = [
        card(over_picture(Preview.of(pixels, picture.size), [], 0), name)
        for name, pixels in stages.items()
    ]
    return cards, found.outline()
