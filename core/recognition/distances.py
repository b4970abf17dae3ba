"""The distance between every two shapes of a collection."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from core.display import Displayed
from core.limits import FILES
from core.matching.methods import DEFAULT, matcher
from core.progress import Progress, stage, unwatched
from core.recognition import rerank as reranking
from core.recognition.index import Index
from core.recognition.memory import empty_matrix
from core.shapes.collection import Doubted, Skipped, Sources, load_collection
from core.shapes.folders import members
from core.types import Floats


@dataclass(frozen=True, eq=False, repr=False)
class Distances(Displayed):
    """A square matrix in the order of ``files``: smaller is closer."""

    files: tuple[str, ...]
    labels: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    matrix: Floats
    doubts: tuple[Doubted, ...] = ()


def distances(
    shapes: Sources,
    *,
    method: str = DEFAULT,
    rerank: bool = False,
    executor: Executor | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Distances:
    """1 − similarity for every pair, or with ``rerank`` distances between neighbourhoods.

    The work runs in blocks on ``executor``, threads by default. The options are those of
    ``compare``.
    """
    chosen = matcher(method, **options)
    files = len(members(shapes) or ())
    FILES.check(files)
    empty_matrix(files, files)  # So that too many are refused before they are read.
    known = load_collection(shapes, progress=stage(progress, 0, 0.2)).filled()
    index = Index.of(known, chosen, executor=executor, progress=stage(progress, 0.2, 0.25))
    matching = stage(progress, 0.25, 0.9 if rerank else 1)
    matrix = index.distances(executor=executor, progress=matching)
    if rerank:
        matrix = reranking.rerank(matrix, overwrite=True, progress=stage(progress, 0.9, 1))
    return Distances(known.files, known.labels, known.skipped, matrix, known.doubts)
