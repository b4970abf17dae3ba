"""The study of a collection: how well its shapes name each other, and how they group."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from core.display import Displayed
from core.errors import ShapeError
from core.matching.method import Method
from core.matching.methods import DEFAULT, matcher
from core.progress import Progress, stage, unwatched
from core.recognition import rerank as reranking
from core.recognition.classify import held_out
from core.recognition.clusters import Cluster, cluster_tree
from core.recognition.evaluation import nearest_others, scorable
from core.recognition.index import Index
from core.recognition.shape_map import shape_map
from core.shapes.collection import Collection, Sources, load_collection
from core.shapes.measures import Measures, measures
from core.types import Floats, Ints


@dataclass(frozen=True, repr=False)
class Answer(Displayed):
    """What the rest of a collection says of one of its shapes."""

    file: str
    label: str
    predicted: str | None
    """The label that it is given; None if it is not scored."""
    nearest: str | None
    """The closest other shape, of the predicted label if there is one."""
    similarity: float | None
    """To ``nearest``."""

    @property
    def wrong(self) -> bool:
        """Whether it is scored, and a mistake."""
        return self.predicted not in (None, self.label)


@dataclass(frozen=True, eq=False, repr=False)
class Study(Displayed):
    """A collection against itself. Each shape in turn is left out, and named from the rest."""

    accuracy: float | None
    """The share of the scored shapes that are named rightly; None if none is scored."""
    scored: int
    """How many shapes share their label with some, but not with all, of the others."""
    answers: tuple[Answer, ...]
    """One for each shape, in the order of ``collection``."""
    collection: Collection = field(repr=False)
    method: Method = field(repr=False)
    matrix: Floats = field(repr=False)
    """The distances, as ``core.distances`` gives them."""
    reranked: bool = field(repr=False)

    @property
    def mistakes(self) -> tuple[Answer, ...]:
        """The answers that are wrong."""
        return tuple(answer for answer in self.answers if answer.wrong)

    @property
    def confusion(self) -> dict[str, dict[str, int]]:
        """For each label, how often its scored shapes were given each label, the usual first."""
        counts: dict[str, Counter[str]] = {}
        for answer in self.answers:
            if answer.predicted is not None:
                counts.setdefault(answer.label, Counter())[answer.predicted] += 1
        return {label: dict(counts[label].most_common()) for label in sorted(counts)}

    @cached_property
    def measures(self) -> tuple[Measures, ...]:
        """Each shape's area, perimeter, length and width, in its own pixels."""
        return tuple(measures(shape.outline) for shape in self.collection.shapes)

    @cached_property
    def map(self) -> Ints:
        """Each shape's (column, row) on a grid where it lies near its like."""
        return shape_map(self.matrix)

    @property
    def tree(self) -> Cluster:
        """The root of the tree of clusters."""
        return cluster_tree(self.matrix)

    @property
    def summary(self) -> str:
        """The accuracy and what it counts, or why there is none."""
        count, labels = len(self.answers), len(set(self.collection.labels))
        if self.accuracy is None:
            why = "no two shapes share a label" if labels == count else "all have the same label"
            return f"No accuracy, as {why}: 0 of {count:,} scored."
        alone = f" Not scored, as alone under their labels: {count - self.scored:,}."
        return (
            f"Leave-one-out accuracy: {self.accuracy:.1%}. Of {self.scored:,} shapes scored, under "
            f"{len(self.confusion):,} labels, {self.scored - len(self.mistakes):,} are named "
            f"rightly from the others.{alone * (count > self.scored)}"
        )

    def partners(self, number: int) -> list[int]:
        """An answer's ``nearest`` shape and then, for a mistake, the closest of its own label."""
        answer, (files, labels) = (
            self.answers[number],
            (self.collection.files, self.collection.labels),
        )
        if answer.nearest is None:
            return []
        own = [_closest(self.matrix, number, labels, answer.label)] if answer.wrong else []
        return [files.index(answer.nearest), *own]


def evaluate(
    shapes: Sources,
    *,
    method: str = DEFAULT,
    rerank: bool = False,
    without: Iterable[str] = (),
    executor: Executor | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Study:
    """Study a collection, ``without`` some of its files. The options are those of ``distances``.

    A shape is named as ``classify`` would name it if it were not among the references; with
    ``rerank``, after its nearest neighbour by the re-ranked distances.
    """
    chosen = matcher(method, **options)
    collection = load_collection(shapes, progress=stage(progress, 0, 0.2))
    collection = _without(
        collection, {without} if isinstance(without, str) else {*without}
    ).filled()
    describing, matching = stage(progress, 0.2, 0.3), stage(progress, 0.3, 0.9)
    index = Index.of(collection, chosen, executor=executor, progress=describing)
    matrix = index.distances(executor=executor, progress=matching)
    return study_of(collection, index, matrix, rerank=rerank, progress=stage(progress, 0.9, 1))


def study_of(
    collection: Collection,
    index: Index,
    matrix: Floats,
    *,
    rerank: bool = False,
    progress: Progress = unwatched,
) -> Study:
    """The study of a collection whose ``index`` and its distances are at hand."""
    files, labels, scored = collection.files, collection.labels, set(scorable(collection.labels))
    distances = reranking.rerank(matrix, progress=progress) if rerank else matrix
    nearest: list[int] = nearest_others(distances, 1).ravel().tolist()
    if scored and not rerank:
        judged = held_out(index, labels, matrix, progress=progress)
        nearest = [judged[k].nearest if k in scored else plain for k, plain in enumerate(nearest)]
    answers = tuple(
        Answer(
            files[k], labels[k], labels[j] if k in scored else None, files[j], 1 - matrix.item(k, j)
        )
        for k, j in enumerate(nearest)
    ) or (Answer(files[0], labels[0], None, None, None),)
    accuracy = 1 - sum(answer.wrong for answer in answers) / len(scored) if scored else None
    progress(1)
    return Study(accuracy, len(scored), answers, collection, index.method, distances, rerank)


def _without(collection: Collection, files: set[str]) -> Collection:
    if unknown := files - {*collection.files, *(entry.file for entry in collection.skipped)}:
        raise ShapeError(f"The collection has no file {min(unknown)} to leave out.")
    return collection.select([k for k, file in enumerate(collection.files) if file not in files])


def _closest(matrix: Floats, number: int, labels: Sequence[str], label: str) -> int:
    others = [k for k, other in enumerate(labels) if other == label and k != number]
    return others[np.argmin(matrix[number, others])]
