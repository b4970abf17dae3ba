"""Naming shapes after labelled references."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from core.display import Displayed
from core.errors import ShapeError
from core.matching.methods import DEFAULT, matcher
from core.progress import Progress, never_back, stage, unwatched
from core.recognition.index import Index
from core.recognition.judging import NEIGHBOURS, Judge, Judgement
from core.shapes.collection import Collection, Skipped, Sources, file_of, load_collection
from core.shapes.corrections import Corrections
from core.shapes.named import named_sources
from core.shapes.shape import Shape
from core.types import Floats, Ints


@dataclass(frozen=True, repr=False)
class Ranked(Displayed):
    """One reference in a ranking. ``doubt`` says why its outline may be wrong."""

    file: str
    label: str
    similarity: float
    doubt: str | None = None


@dataclass(frozen=True, repr=False)
class Verdict(Displayed):
    """A query, its likeliest label, and all references, the most similar first.

    ``confidence`` runs from 0 to 1. ``unknown`` is true if the query is probably of none of the
    references' kinds. ``doubt`` says why the query's outline may be wrong.
    """

    query: str
    label: str
    confidence: float
    unknown: bool
    doubt: str | None
    ranking: tuple[Ranked, ...] = field(repr=False)

    @property
    def match(self) -> Ranked:
        """The most similar reference that has the label."""
        return next(entry for entry in self.ranking if entry.label == self.label)


@dataclass(frozen=True, repr=False)
class Classification(Displayed):
    """A verdict for each of ``queries``, and the files that could not be read, queries first."""

    results: tuple[Verdict, ...]
    skipped: tuple[Skipped, ...]
    queries: tuple[Shape, ...] = field(repr=False, compare=False)
    references: Collection = field(repr=False, compare=False)


def classify(
    queries: Sources,
    references: Sources,
    *,
    method: str = DEFAULT,
    each_object: bool = False,
    executor: Executor | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Classification:
    """Name one query, or each shape of a collection, and rank every reference for it.

    With ``each_object``, every object in a query's picture is a query. The options are those of
    ``compare``, and those with which ``load_shape`` corrects a picture, which apply to the queries.
    """
    queries = list(queries) if isinstance(queries, Iterator) else queries
    given = {f.name: options.pop(f.name) for f in fields(Corrections) if f.name in options}
    chosen = matcher(method, **options)
    asked = load_queries(queries, Corrections(**given), each_object, stage(progress, 0, 0.1))
    if not asked.shapes:
        raise ShapeError("Give at least one query.")
    known = load_collection(references, progress=stage(progress, 0.1, 0.5)).filled()
    index = Index.of(known, chosen, executor=executor, progress=stage(progress, 0.5, 0.6))
    judging = stage(progress, 0.6, 1)
    results = verdicts(asked.shapes, known, index, executor=executor, progress=judging)
    return Classification(results, asked.skipped + known.skipped, asked.shapes, known)


def load_queries(
    queries: Sources, corrections: Corrections, each_object: bool, progress: Progress = unwatched
) -> Collection:
    """As a collection, in which only the files of a folder or a ZIP may be skipped.

    A query that was given by itself must have a result, or the later ones would take its place.
    """
    found = load_collection(queries, corrections, each_object=each_object, progress=progress)
    given = () if isinstance(queries, Collection) else enumerate(named_sources(queries))
    missing = {name or str(k) for k, (name, _) in given} - set(map(file_of, found.files))
    for skipped in found.skipped:
        if skipped.file in missing or not found.shapes:
            raise ShapeError(f"{skipped.file}: {skipped.reason}")
    return found


def verdicts(
    queries: Sequence[Shape],
    references: Collection,
    index: Index,
    matrix: Floats | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress = unwatched,
) -> tuple[Verdict, ...]:
    """Judge loaded queries. ``matrix`` is ``index.distances()``, if that is at hand."""
    progress = never_back(progress)
    asked = Index.of(queries, index.method, executor=executor, progress=stage(progress, 0, 0.1))
    rows = asked.similarities(index, executor=executor, progress=stage(progress, 0.1, 0.5))

    def between(numbers: Ints) -> Floats:
        nonlocal matrix
        if matrix is None and len(index) ** 2 < len(queries) * NEIGHBOURS**2:
            matrix = index.distances(executor=executor, progress=stage(progress, 0.5, 0.5))
        if matrix is None:
            return index.take(numbers).distances(executor=executor)
        return matrix[np.ix_(numbers, numbers)]

    judge, results = Judge(index, references.labels, between), []
    for query, described, row in zip(queries, asked.descriptions, rows, strict=True):
        found, ranking = judge(described, 1 - row), _ranking(row, references)
        results.append(
            Verdict(query.name, found.label, found.confidence, found.unknown, query.doubt, ranking)
        )
        progress(0.5 + 0.5 * len(results) / len(queries))
    return tuple(results)


def held_out(
    index: Index, labels: Sequence[str], matrix: Floats, *, progress: Progress = unwatched
) -> tuple[Judgement, ...]:
    """What ``classify`` says of each of two or more shapes when the others are the references.

    ``matrix`` is ``index.distances()``.
    """
    judge, found = Judge(index, labels, lambda near: matrix[np.ix_(near, near)]), []
    for own, described in enumerate(index.descriptions):
        distances = matrix[own].copy()
        distances[own] = np.inf
        found.append(judge(described, distances))
        progress(len(found) / len(index))
    return tuple(found)


def _ranking(similarities: Floats, references: Collection) -> tuple[Ranked, ...]:
    order, values = np.argsort(-similarities, kind="stable").tolist(), similarities.tolist()
    files, labels, shapes = references.files, references.labels, references.shapes
    return tuple(Ranked(files[r], labels[r], values[r], shapes[r].doubt) for r in order)
