"""All that the Search page shows of a query and of a collection, each worked out in one go."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core import Shape
from core.figures.study import map_drawing, tree_drawing
from core.figures.svg import escape, tag
from core.matching.method import Method
from core.progress import Progress, unwatched
from core.recognition.calibration import standing
from core.recognition.classify import Verdict, verdicts
from core.recognition.matched import Matched
from core.recognition.study import Study, study_of
from core.shapes.collection import Collection
from webapp.views import study as views
from webapp.views.exports import Files, to_csv
from webapp.views.naming import download_name, method_name
from webapp.views.study_tables import TABLES

SHOWN = 8


@dataclass(frozen=True, eq=False)
class Searched:
    """A query's verdict, and the JSON that shows its first hits."""

    verdict: Verdict
    content: str


@dataclass(frozen=True, eq=False)
class Studied:
    """A study, and the JSON that shows it."""

    study: Study
    content: str


def searched(
    query: Shape, known: Collection, described: Matched, progress: Progress = unwatched
) -> Searched:
    """Rank a collection for a query."""
    index = described.index
    (found,) = verdicts([query], known, index, described.matrix, progress=progress)
    first = found.ranking[:SHOWN]
    scores = [_score(index.method, entry.similarity) for entry in first]
    words = (
        "Click a hit to open its match. Likeness runs from 0 to 99: above 50, two shapes match "
        "more as pairs of one kind do than as unrelated ones."
    )
    headline = tag("p", escape(_headline(found, known)), class_="summary")
    section = tag("section", headline, views.hits(first, scores, known), tag("p", words))
    return Searched(found, json.dumps({"sections": [section]}))


def studied(
    known: Collection, described: Matched, rerank: bool, progress: Progress = unwatched
) -> Studied:
    """Study a collection whose pairs are matched."""
    assert described.matrix is not None
    study = study_of(known, described.index, described.matrix, rerank=rerank, progress=progress)
    return Studied(study, json.dumps({"sections": views.sections(study)}))


def ranking_files(found: Searched, method: Method) -> Files:
    """The whole ranking, to download."""

    def write() -> str:
        rows = [
            [entry.file, entry.label, entry.similarity, stands and stands.likeness]
            for entry in found.verdict.ranking
            for stands in [standing(method, entry.similarity)]
        ]
        return to_csv([["file", "label", "similarity", "likeness"], *rows])

    name = download_name(found.verdict.query, method_name(method), "ranking", suffix=".csv")
    return {"Ranking CSV": (name, write)}


def study_files(study: Study, run: Callable[..., str]) -> Files:
    """A study's downloads. Each is written by ``run(function, *arguments)``, as it may be long."""
    writers: dict[str, tuple[str, Callable[[Study], str]]] = {
        "Whole study HTML": ("study.html", views.document),
        **{
            f"{name.capitalize()} CSV": (f"{name}.csv", partial(table_csv, name)) for name in TABLES
        },
        "Map SVG": ("map.svg", _map_file),
        "Tree SVG": ("tree.svg", _tree_file),
    }
    about = f"{len(study.answers)} shapes", method_name(study.method), "re-ranked" * study.reranked
    return {
        label: (download_name(*about, suffix=f"_{name}"), partial(run, write, study))
        for label, (name, write) in writers.items()
    }


def table_csv(name: str, study: Study) -> str:
    """One of ``TABLES``."""
    return to_csv(TABLES[name](study))


def _map_file(study: Study) -> str:
    return map_drawing(study).file(f"Map of {views.title(study)}")


def _tree_file(study: Study) -> str:
    return tree_drawing(study).file(f"Tree of {views.title(study)}")


def _headline(found: Verdict, known: Collection) -> str:
    """A label is given only where the collection has labels to choose among."""
    if len({*known.labels}) == 1:
        return f"The closest to “{found.query}” is {found.ranking[0].file}."
    if found.unknown:
        return f"“{found.query}” is probably none of these. It comes nearest to {found.label}."
    return f"“{found.query}” is taken for {found.label}, with confidence {found.confidence:.0%}."


def _score(method: Method, similarity: float) -> str:
    stands = standing(method, similarity)
    return f"likeness {stands.likeness}" if stands else f"similarity {similarity:.3f}"
