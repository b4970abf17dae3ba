"""Search in a collection, the built-in one or the visitor's own, and the study of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core import Shape, limits
from core.matching.methods import DEFAULT, TITLES, matcher
from core.recognition.matched import Matched, matched
from core.recognition.study import Study
from core.shapes.collection import Collection
from webapp.parts import components, controls, jobs, matches, samples
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import shape_card
from webapp.parts.left_out import LeftOut
from webapp.parts.matches import Choice
from webapp.parts.uploads import own_collection
from webapp.parts.visitor import visitor
from webapp.views import study as views
from webapp.views.search import Searched, Studied, ranking_files, searched, studied, study_files
from webapp.workers import POOL

COLLECTIONS = {"built-in": "Built-in", "warped": "Badly warped", "own": "Yours"}
WARPS = {"built-in": 1, "warped": 3}
"""How strongly each built-in collection is distorted. The second is hard enough for mistakes."""
UPLOAD = "Files named like bird-1.png, or a ZIP with a folder for each label"
AT_ONCE = 600
"""A larger collection is compared with itself only on request."""


def show() -> None:
    """Draw the page."""
    left, right = st.columns(2)
    with left:
        query = shape_card("a").shape
    with right:
        with controls.row():
            source = controls.choice("collection", "Collection", COLLECTIONS)
            method = controls.choice("method", "Method", TITLES, DEFAULT)
        whole = samples.collection(WARPS[source]) if source in WARPS else own_collection(UPLOAD)
    if not whole:
        return
    left_out = LeftOut(whole, source, is_own=source not in WARPS)
    known = left_out.kept()
    doubt_notice(query)
    top = st.container()
    st.header("The collection against itself", anchor=False)
    with controls.row():
        pairs = len(known.shapes) <= AT_ONCE or controls.toggle("pairs", "Compare all pairs")
        rerank = pairs and controls.toggle("rerank", "Re-rank by neighbourhoods")
        menu = st.container(width="content")
    built_in = known is whole and source in WARPS
    described = _built_in(source, method) if built_in else _matched(known, method, pairs)
    with top:
        _hits(query, known, described)
    left_out.show()
    if pairs:
        found = (
            _built_in_study(source, method, rerank)
            if built_in
            else _study(known, described, rerank)
        )
        with menu:
            components.downloads("study", study_files(found.study, _unwatched))
        components.mount("study", "study", found.content, picked=partial(_open_member, found))
    else:
        st.markdown("This many shapes take a while. Turn that on for the accuracy, map and tree.")
    matches.dialog(described.index.method, left_out)


def _hits(query: Shape, known: Collection, described: Matched) -> None:
    work = partial(jobs.run, "Searching", searched, query, known, described)
    found: Searched = visitor().remember("search", (query, known, described), work)

    def open_hit(number: Any) -> None:
        if number in range(len(known.shapes)):
            hit = known.shapes[number]
            matches.show(hit, {"": Choice(query, hit, f"{hit.name}, laid over {query.name}.")})

    components.mount("study", "hits", found.content, picked=open_hit)
    components.downloads("ranking", ranking_files(found, described.index.method))


def _open_member(found: Studied, number: Any) -> None:
    shapes = found.study.collection.shapes
    if number in range(len(shapes)):
        others = views.partners(found.study, number).items()
        choices = [Choice(shapes[number], shapes[other], why) for other, why in others]
        titles = "The label it was given", "Its own label"
        matches.show(shapes[number], dict(zip(titles, choices, strict=False)))


def _matched(known: Collection, method: str, pairs: bool) -> Matched:
    """After a correction, or with a file more or less, only what is new is matched."""
    if pairs:
        limits.PAIRED.check(len(known.shapes))

    def work() -> Matched:
        earlier = st.session_state.get("search.matched")
        found = jobs.run(
            "Matching", matched, known.shapes, matcher(method), pairs=pairs, earlier=earlier
        )
        st.session_state["search.matched"] = found
        return found

    return visitor().remember("matched", (known, method, pairs), work)


def _study(known: Collection, described: Matched, rerank: bool) -> Studied:
    work = partial(jobs.run, "Drawing the study", studied, known, described, rerank)
    return visitor().remember("study", (known, described, rerank), work)


def _unwatched(write: Callable[[Study], str], study: Study) -> str:
    """A download is written outside any run of the page, so it has no progress bar."""
    return POOL.run(lambda share: None, write, study)


@shared(10)
def _built_in(source: str, method: str) -> Matched:
    return jobs.run("Matching", matched, samples.collection(WARPS[source]).shapes, matcher(method))


@shared(20)
def _built_in_study(source: str, method: str, rerank: bool) -> Studied:
    known, described = samples.collection(WARPS[source]), _built_in(source, method)
    return jobs.run("Drawing the study", studied, known, described, rerank)
