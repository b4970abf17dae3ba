"""A study as JSON and as tables, each a header and then its rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from core.recognition.study import Answer, Study
from core.shapes.measures import Measures
from core.types import Floats

Table = list[list[object]]
_SIZES = ["area_px2", *(f"{name}_px" for name in Measures._fields[1:])]
_ANSWER = ["file", "label", "predicted", "nearest", "similarity"]


def study_json(study: Study) -> dict[str, Any]:
    """What ``evaluate --json`` prints."""
    shapes, sized = study.collection.shapes, zip(study.answers, study.measures, strict=True)
    return {
        "accuracy": study.accuracy,
        "scored": study.scored,
        "confusion": study.confusion,
        "mistakes": [asdict(answer) for answer in study.mistakes],
        "shapes": [asdict(answer) | sizes._asdict() for answer, sizes in sized],
        "doubts": [{"file": shape.name, "doubt": shape.doubt} for shape in shapes if shape.doubt],
        "skipped": [asdict(entry) for entry in study.collection.skipped],
    }


def shapes_table(study: Study) -> Table:
    """Each shape's answer, its sizes in pixels, and any doubt about its outline."""
    each = zip(study.answers, study.measures, study.collection.shapes, strict=True)
    rows = (
        [*_cells(answer), *(float(f"{size:.6g}") for size in sizes), shape.doubt]
        for answer, sizes, shape in each
    )
    return [[*_ANSWER, *_SIZES, "doubt"], *rows]


def mistakes_table(study: Study) -> Table:
    """The answers that are wrong."""
    return [[*_ANSWER], *map(_cells, study.mistakes)]


def confusion_table(study: Study) -> Table:
    """A row for each true label, and a column for each label given."""
    confusion = study.confusion
    labels = sorted({*confusion, *(label for given in confusion.values() for label in given)})
    rows = (
        [label, *(given.get(other, 0) for other in labels)] for label, given in confusion.items()
    )
    return [["label", *labels], *rows]


def distances_table(study: Study) -> Iterator[list[object]]:
    """The study's matrix."""
    return matrix_rows(study.collection.files, study.matrix)


def matrix_rows(files: Sequence[str], matrix: Floats) -> Iterator[list[object]]:
    """A square matrix with the files in its margins, a row at a time."""
    yield ["file", *files]
    yield from ([file, *row.round(6).tolist()] for file, row in zip(files, matrix, strict=True))


TABLES: dict[str, Callable[[Study], Iterable[list[object]]]] = {
    "shapes": shapes_table,
    "mistakes": mistakes_table,
    "confusion": confusion_table,
    "distances": distances_table,
}


def _cells(answer: Answer) -> list[object]:
    similarity = None if answer.similarity is None else round(answer.similarity, 5)
    return [answer.file, answer.label, answer.predicted, answer.nearest, similarity]
