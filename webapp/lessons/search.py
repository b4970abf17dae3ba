"""Search in a labelled collection: the built-in one, or the visitor's own."""

import streamlit as st

from core import limits
from core.figures.outlines import shape_drawing
from core.matching.context import TYPICAL_RELATED, TYPICAL_UNRELATED
from core.matching.methods import matcher
from core.recognition.classify import Verdict, verdict
from core.recognition.evaluation import cluster_order, leave_one_out
from core.recognition.index import Index
from core.recognition.rerank import rerank
from core.shapes.collection import Collection, load_collection
from core.types import Floats
from webapp.parts import components, controls, samples
from webapp.parts.caching import shared
from webapp.parts.inputs import shape_card, uploads
from webapp.parts.jobs import DECODING, InTurn, job
from webapp.parts.visitor import visitor
from webapp.parts.words import problem
from webapp.views import charts
from webapp.views.cards import card, sheet
from webapp.views.exports import to_csv
from webapp.views.film import Film

METHODS = {name: name.capitalize() for name in ("context", "merge", "attributed", "conventional")}
SHOWN = 8
AT_ONCE = 300
"""A larger collection is compared with itself only on request."""


def show() -> None:
    """Draw the page."""
    left, right = st.columns(2)
    with left:
        query = shape_card("a").shape
    with right:
        with controls.row():
            own = (
                controls.choice(
                    "collection", "Collection", {"built-in": "Built-in", "own": "Yours"}
                )
                == "own"
            )
            method = controls.choice("method", "Method", METHODS)
        files = (
            uploads("Files named like bird-1.png, or a ZIP with a folder for each label")
            if own
            else {}
        )
    if own and not files:
        return
    me = visitor()
    known = me.remember("collection", files, lambda: _load(files)) if own else samples.collection()
    if known.skipped:
        problem(f"Files skipped: {len(known.skipped)}. The rest are used.")
        rows = [[entry.file, entry.reason] for entry in known.skipped]
        components.film("skipped", Film([sheet(["file", "reason"], rows)]))
    known.filled()
    index = (
        me.remember("index", (known, method), lambda: _index(known, method))
        if own
        else _built_in_index(method)
    )
    with job("Searching") as progress:
        asked = Index.of([query], index.method, executor=InTurn())
        (row,) = asked.similarities(index, executor=InTurn(), progress=progress)
    _ranking(verdict(query.name, row, known), known)
    st.header("The collection against itself", anchor=False)
    if len(known.shapes) <= AT_ONCE or controls.toggle("pairs", "Compare all pairs"):
        _survey(index, known, None if own else _built_in_pairs(method))


@shared(32)
def _built_in_index(method: str) -> Index:
    """The built-in collection as one method describes it."""
    return Index.of(samples.collection().shapes, matcher(method))


def _load(files: dict[str, bytes]) -> Collection:
    with job("Reading the collection", DECODING) as progress:
        return load_collection(files, executor=InTurn(), progress=progress)


def _index(known: Collection, method: str) -> Index:
    with job("Describing the shapes") as progress:
        return Index.of(known.shapes, matcher(method), executor=InTurn(), progress=progress)


def _ranking(found: Verdict, known: Collection) -> None:
    shapes = dict(zip(known.files, known.shapes, strict=True))
    cards = [
        card(
            shape_drawing(shapes[entry.file].outline),
            f"{rank}. {entry.label}",
            f"{entry.similarity:.3f}",
            entry.file,
        )
        for rank, entry in enumerate(found.ranking[:SHOWN], 1)
    ]
    components.film("ranking", Film(cards, layout="cards short"))
    st.markdown(
        "The number is the similarity, 1 for the same shape. By the context method two shapes of "
        f"one kind typically score {TYPICAL_RELATED:.2f}, and unrelated ones "
        f"{TYPICAL_UNRELATED:.2f}."
    )
    rows = [("file", "label", "similarity"), *(vars(entry).values() for entry in found.ranking)]
    components.downloads("ranking", {"Ranking CSV": ("ranking.csv", lambda: to_csv(rows))})


def _survey(index: Index, known: Collection, ready: Floats | None) -> None:
    reranked = controls.toggle("rerank", "Re-rank by neighbourhoods")
    me = visitor()
    matrix = me.remember("pairs", index, lambda: _pairs(index)) if ready is None else ready
    if reranked:
        with job("Re-ranking") as progress:
            matrix = me.remember("reranked", index, lambda: rerank(matrix, progress=progress))
    accuracy = leave_one_out(matrix, known.labels)
    summary = f"{len(known.shapes)} shapes under {len(set(known.labels))} labels. "
    if accuracy is None:
        st.markdown(summary + "No two share a label, so there is no accuracy to measure.")
    else:
        st.markdown(
            f"{summary}**Leave-one-out accuracy: {accuracy:.1%}**, the share whose nearest other "
            "shape has their label. The map puts similar shapes together, so each class shows as a "
            "dark block."
        )
    figure = me.remember(
        "map",
        (index, reranked),
        lambda: charts.distance_map(matrix, cluster_order(matrix), known.files),
    )
    components.chart(figure, "Clustered distance map")

    def table() -> str:
        rows = (
            [file, *row.round(5).tolist()] for file, row in zip(known.files, matrix, strict=True)
        )
        return to_csv([["", *known.files], *rows])

    components.downloads("pairs", {"Distances CSV": ("distances.csv", table)})


@shared(32)
def _built_in_pairs(method: str) -> Floats:
    """The distances within the built-in collection."""
    return _built_in_index(method).distances()


def _pairs(index: Index) -> Floats:
    limits.PAIRED.check(len(index.descriptions))
    with job("Comparing all pairs") as progress:
        return index.distances(executor=InTurn(), progress=progress)
