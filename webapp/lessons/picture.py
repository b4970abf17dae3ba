"""From picture to string: threshold, boundary, corners, curve splitting, primitives."""

import numpy as np
import streamlit as st

from core import limits
from core.figures.outlines import Preview, over_picture, shape_drawing
from core.shapes import segmentation as usual
from core.shapes.picture import read_picture
from core.shapes.silhouette import separate
from core.shapes.strings import primitives
from core.types import Points
from webapp.parts import components, controls, samples
from webapp.parts.inputs import shape_card
from webapp.parts.jobs import DECODING, job
from webapp.parts.visitor import Input, visitor
from webapp.parts.words import check
from webapp.views.cards import card, sheet
from webapp.views.film import Film
from webapp.views.segmentation import cosine_figure, splitting_film


def show() -> None:
    """Draw the page."""
    strip = st.container()
    left, right = st.columns([3, 2])
    with left:
        chosen = shape_card("a")
    with right, controls.row():
        reach = controls.slider(
            "reach", "Longest arm, % of outline", 100 * usual.REACH, (1.0, 15.0), 0.5
        )
        tolerance = controls.slider(
            "tolerance", "Splitting threshold, %", 100 * usual.TOLERANCE, (0.1, 5.0), 0.1
        )
        most = min(40, limits.PRIMITIVES.value)
        cap = controls.slider("cap", "Most primitives", usual.MAX_PRIMITIVES, (3, most), 1)
        level = (
            controls.slider("level", "Threshold", 0.16, (0.02, 0.32), 0.02)
            if chosen.sample
            else None
        )
    pictures, outline = visitor().remember(
        "threshold", (chosen, level), lambda: _threshold(chosen, level)
    )
    stages = usual.segment(
        outline, reach=reach / 100, tolerance=tolerance / 100, max_primitives=cap
    )
    with strip:
        panels = [
            *pictures,
            card(shape_drawing(outline), "Boundary"),
            card(shape_drawing(stages.polygon, corners=True), f"{len(stages.vertices)} primitives"),
        ]
        components.film("stages", Film(panels, layout="row short"))
    st.markdown(
        "A **threshold** parts the object from its background, by how much each pixel "
        "stands out. The **boundary** is then followed counterclockwise, and sampled in equal "
        "steps. The paper keeps every third pixel of a small picture. We take a fixed number of "
        "samples, so that a thumbnail and a large photo give the same string."
    )
    st.header("Corners", anchor=False)
    st.markdown(
        r"From sample $p_i$, reach $k$ samples each way. The cosine of the angle between the two "
        r"arms is −1 on a straight stretch and nears 1 at a spike. Rosenfeld and Johnston shorten "
        r"$k$ while that sharpens the angle, and call the local maxima corners."
    )
    st.latex(r"c_{ik}=\frac{(p_{i-k}-p_i)\cdot(p_{i+k}-p_i)}{|p_{i-k}-p_i|\,|p_{i+k}-p_i|}")
    components.film("cosines", cosine_figure(stages))
    st.header("Curve splitting", anchor=False)
    st.markdown(
        "A smooth curve has no corner, and a chord would cut it off. So test the middle of each "
        "stretch: if it lies farther from the chord than the threshold, it becomes a vertex, and "
        "both halves are tested in turn. Last, the weakest vertices go until the cap is met."
    )
    components.film("splitting", splitting_film(stages))
    st.header("The string", anchor=False)
    st.markdown("Each side is a primitive: its length, and its direction from the first side's.")
    rows = [
        [str(k), f"{length:.3g}", f"{angle:.0f}°"]
        for k, (length, angle) in enumerate(primitives(stages.polygon), 1)
    ]
    components.film("string", Film([sheet(["side", "length", "direction"], rows)]))
    check(
        "A circle has no corner. Where do its vertices come from?",
        (
            "Curve splitting",
            "The middle of each arc lies far from its chord, until the arcs are short.",
        ),
        ("The cap", "The cap only takes vertices away."),
        ("The k-cosine", "It is the same all round a circle, so no sample stands out."),
    )


def _threshold(chosen: Input, level: float | None) -> tuple[list[str], Points]:
    """Cards of the picture and its silhouette, if there is a picture, and the outline."""
    if photo := chosen.photo:
        with job("Thresholding", DECODING):
            picture = read_picture(photo.data)
            found = separate(picture, threshold=photo.threshold, invert=photo.invert)
    elif chosen.sample:
        found = separate(picture := samples.sample_picture(chosen.sample), threshold=level)
    else:
        return [], chosen.shape.outline
    stages = {"Picture": picture.pixels, "Silhouette": found.mask * np.uint8(255)}
    cards = [
        card(over_picture(Preview.of(p, picture.size), [], 0), name) for name, p in stages.items()
    ]
    return cards, chosen.shape.outline if photo else found.outline()
