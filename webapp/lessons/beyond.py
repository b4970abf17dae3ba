"""The paper's four open questions and re-ranking, each on a case that the original gets wrong."""

from typing import Any

import numpy as np
import streamlit as st

import core
from core import Shape
from core.figures import svg
from core.figures.finding import finding_drawing
from core.figures.match import match_figure
from core.figures.outlines import shape_drawing
from core.recognition.evaluation import nearest_others
from core.samples import gallery
from core.samples.clutter import hidden_in_clutter
from core.shapes.scene import load_scene
from webapp.parts import components, controls, samples
from webapp.parts.caching import shared
from webapp.parts.inputs import shape_card
from webapp.parts.visitor import visitor
from webapp.parts.words import check
from webapp.views.cards import card
from webapp.views.film import Film

TOPICS = {
    "context": "Better costs",
    "split": "Splitting",
    "starts": "Orientation",
    "find": "Occlusion",
    "rerank": "Re-ranking",
}
OPTIONS: dict[str, dict[str, Any]] = {
    "paper": {"method": "merge"},
    "context": {"method": "context"},
    "split": {"method": "split"},
    "starts": {"method": "merge", "starts": "all"},
}
STRENGTH = 2
"""The built-in collection is too easy for the paper's method, so here it is bent much more."""
PROSE = {
    "context": "A side knows only its own length and direction. In the **context** method each "
    "symbol also describes the rest of the shape as seen from there, partly by distances measured "
    "inside it, which a hinge does not change. It is still an edit distance, with a table and a "
    "path.",
    "split": "Merging mends a broken side by straightening it, and pays for that. **Splitting** "
    "may instead cut one primitive, in proportion, to match two. Each piece then pays only for its "
    "own angle. It wins some cases and loses about as many: merging already covers the idea.",
    "starts": "The three sharpest corners of two copies are not always the same three. Trying "
    "**every pair of starts** is exact, and cheap: many tables are filled at once, and a cell is "
    "dropped as soon as it cannot beat the best distance so far.",
}


def show() -> None:
    """Draw the page."""
    with (bar := controls.row()):
        topic = controls.choice("topic", "Extension", TOPICS)
    if topic == "find":
        _occlusion(bar)
    elif topic == "rerank":
        _reranking(bar)
    else:
        _contest(topic, bar)
    check(
        "Why can no whole-shape distance find a half-hidden object?",
        (
            "The clutter adds its own outline",
            "Shares of length and starts then refer to the wrong whole.",
        ),
        ("The table would be too large", "Size is no obstacle. Think of what L is in equation 1."),
        ("Hidden sides cannot be deleted", "They can, at a cost. But the rest is distorted too."),
    )


def _contest(topic: str, bar: Any) -> None:
    known = samples.collection(STRENGTH)
    old, new = _answers("paper"), _answers(topic)
    labels = np.array(known.labels)
    case = _case(bar, (old != labels) & (new == labels))
    query = known.shapes[case]
    matches = [
        core.compare(query, _reference(said[case]), **OPTIONS[name])
        for name, said in (("paper", old), (topic, new))
    ]
    cards = [
        card(
            match_figure(match, (known.labels[case], said[case]), table=False),
            f"{who} says {said[case]} {'✓' if said[case] == labels[case] else '✗'}",
            f"right on {(said == labels).sum()} of {len(labels)} bent shapes",
        )
        for match, said, who in zip(
            matches, (old, new), ("The paper's merging", "The extension"), strict=True
        )
    ]
    components.film("contest", Film(cards, layout="results"))
    st.markdown(PROSE[topic])
    components.table_player(matches[1], (known.labels[case], new[case]))


def _occlusion(bar: Any) -> None:
    with bar:
        seed = controls.seed(label="Scene")
        part = controls.choice(
            "part", "Look for", {"hidden": "The hidden one", "own": "Your shape"}
        )
    name = gallery.NAMES[seed % len(gallery.NAMES)]
    shape = shape_card("a").shape if part == "own" else _reference(name)
    cards = visitor().remember("find", (shape, seed), lambda: _finding(shape, name, seed))
    components.film("occlusion", Film(cards))
    st.markdown(
        "Whole-shape matching takes the clump for one object. **Finding** matches short stretches "
        "of outline as strings; each proposes an angle, a scale and a place. A placement stands if "
        "enough of the part lies on the scene's outline, and the rest inside the silhouette."
    )


def _finding(shape: Shape, name: str, seed: int) -> list[str]:
    picture = hidden_in_clutter(name, seed)
    scene, clump = load_scene(picture), core.load_shape(picture)
    (whole,) = core.classify(clump, _references(), method="merge").results
    found = core.find(shape, scene)
    outcome = f"Found, with {found.seen_share:.0%} in sight" if found.found else "It is absent"
    return [
        card(shape_drawing(shape.outline), f"The part: {shape.name}"),
        card(shape_drawing(clump.outline, svg.GREY), f"Merging takes the clump for: {whole.label}"),
        card(finding_drawing(scene, found), outcome),
    ]


def _reranking(bar: Any) -> None:
    known = samples.collection(STRENGTH)
    labels, shown = np.array(known.labels), len(known.labels) // len(gallery.NAMES) - 1
    nearest = [_nearest(rerank, shown) for rerank in (False, True)]
    hits = [(labels[rows] == labels[:, None]).sum(axis=1) for rows in nearest]
    case = _case(bar, hits[1] > hits[0] + 1)
    for rows, right, name in zip(nearest, hits, ("By pairs", "Re-ranked"), strict=True):
        cards = [
            card(
                shape_drawing(known.shapes[case].outline, svg.ORANGE),
                name,
                f"{right.mean() / shown:.0%} right in all",
            )
        ]
        cards += [
            card(
                shape_drawing(known.shapes[k].outline),
                f"{labels[k]} {'✓' if labels[k] == labels[case] else '✗'}",
            )
            for k in rows[case]
        ]
        components.film(name.lower().replace(" ", "-"), Film(cards, layout="cards short"))
    st.markdown(
        "Each row is a query and its nearest shapes by the paper's merging. Two shapes of one kind "
        "may be far apart and yet share their neighbours. **Re-ranking** measures that overlap in "
        "the collection's neighbourhood graph. It uses no labels."
    )


@shared(32)
def _answers(name: str) -> Any:
    """What one setting calls each shape of the built-in collection, given the upright drawings."""
    found = core.classify(samples.collection(STRENGTH).shapes, _references(), **OPTIONS[name])
    return np.array([result.label for result in found.results])


@shared(32)
def _nearest(rerank: bool, count: int) -> Any:
    return nearest_others(
        core.distances(samples.collection(STRENGTH), method="merge", rerank=rerank).matrix, count
    )


def _case(bar: Any, gains: Any) -> int:
    """One of the shapes on which the extension gains."""
    cases = np.flatnonzero(gains) if gains.any() else [0]
    with bar:
        return int(cases[(controls.seed("case", f"Case, of {len(cases)}") - 1) % len(cases)])


def _references() -> dict[str, Shape]:
    return {name: _reference(name) for name in gallery.NAMES}


def _reference(name: str) -> Shape:
    return samples.sample_input(name).shape
