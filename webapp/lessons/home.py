"""One noisy shape, two references, three verdicts; and the map of the course."""

import numpy as np
import streamlit as st

import core
from core.figures import svg
from core.figures.match import match_figure
from core.figures.outlines import shape_drawing
from core.samples.distortions import roughen
from webapp.course import SECTIONS
from webapp.parts import components, controls
from webapp.parts.caching import shared
from webapp.parts.site import page_of
from webapp.parts.words import check
from webapp.views.cards import card
from webapp.views.film import Film

REFERENCES = {
    "house": [(0, 100), (100, 100), (100, 45), (50, -5), (0, 45)],
    "factory": [(0, 100), (100, 100), (100, 10), (72, 10), (72, 45), (40, 22), (40, 45), (0, 22)],
}
METHODS = ("conventional", "attributed", "merge")
BREAKS, COPIES = 2, 40
"""Sides break in two places for each percent of noise, and the tally counts 40 copies."""


def show() -> None:
    """Draw the page."""
    with controls.row():
        noise = controls.slider("noise", "Noise, in % of the size", 3.0, (0.0, 8.0), 0.5)
        st.markdown(
            "A camera saw the house, but noise broke its sides. Each method reads the outline as a "
            "string, and asks which reference takes the cheaper edits."
        )
    shapes, verdicts = _figures(noise)
    components.film("shapes", shapes)
    components.film("verdicts", verdicts)
    st.markdown(
        "Conventional matching walks in unit steps of four directions. Attributed matching gives "
        "each side its length and direction, but pays for every extra piece, so it leans to the "
        "reference with more sides. Merging puts the pieces together again as it matches."
    )
    st.header("The course", anchor=False)
    for column, (name, lessons) in zip(
        st.columns(len(SECTIONS) - 1), list(SECTIONS.items())[1:], strict=True
    ):
        with column.container(gap="xsmall"):
            st.subheader(name or "Your own shapes", anchor=False)
            for lesson in lessons[0 if name else 1 :]:
                with st.container(border=True, gap=None):
                    st.page_link(page_of(lesson), label=f"**{lesson.title}**")
                    st.text(lesson.question)
    check(
        "Why does attributed matching go wrong so soon, when the house still looks like one?",
        ("Its sides are in pieces", "Each spare piece must be deleted, and each delete costs."),
        ("It ignores directions", "It compares directions exactly. Count the input's vertices."),
        ("The input is larger", "Lengths are shares of the perimeter, so size plays no part."),
    )
    st.caption(
        "After W.-H. Tsai and S.-S. Yu, “Attributed string matching with merging for shape "
        "recognition”, 1985, and a paper on learning 2-D shape models from cluttered scenes."
    )


@shared(32)
def _figures(noise: float) -> tuple[Film, Film]:
    references = {
        name: core.load_shape(np.array(p, float), name=name) for name, p in REFERENCES.items()
    }
    house = references["house"].polygon
    copies = [
        roughen(house, round(BREAKS * noise), noise / 100, np.random.default_rng(k))
        for k in range(COPIES)
    ]
    shapes = [card(shape_drawing(copies[0], svg.ORANGE, corners=True), "Input: a noisy house")]
    shapes += [
        card(shape_drawing(s.polygon, corners=True), f"Reference: {s.name}")
        for s in references.values()
    ]
    verdicts = []
    for method in METHODS:
        results = core.classify(copies, references, method=method).results
        winner, right = results[0].label, sum(result.label == "house" for result in results)
        match = core.compare(copies[0], references[winner], method=method)
        verdicts.append(
            card(
                match_figure(match, ("input", winner), table=False),
                f"{method.capitalize()} says {winner} {'✓' if winner == 'house' else '✗'}",
                ", ".join(f"{entry.label} {entry.similarity:.2f}" for entry in results[0].ranking),
                f"right on {right} of {COPIES} noisy copies",
            )
        )
    return Film(shapes, layout="row short"), Film(verdicts, layout="results")
