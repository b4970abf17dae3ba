"""A collection matched against itself, in a form that is cheap to bring up to date."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from hashlib import blake2b

import numpy as np

from core.matching.method import Method
from core.progress import Progress, stage, unwatched
from core.recognition.index import Index
from core.shapes.shape import Shape
from core.types import Floats


@dataclass(frozen=True, eq=False)
class Matched:
    """Shapes as a method describes them and, if asked for, 1 − similarity between every two."""

    index: Index
    matrix: Floats | None = field(repr=False)
    digests: tuple[bytes, ...] = field(repr=False)
    """What tells each outline again."""


def matched(
    shapes: Sequence[Shape],
    method: Method,
    *,
    pairs: bool = True,
    earlier: Matched | None = None,
    executor: Executor | None = None,
    progress: Progress = unwatched,
) -> Matched:
    """Describe and match the shapes, but not those outlines that ``earlier`` holds already."""
    digests = tuple(blake2b(shape.outline.tobytes(), digest_size=16).digest() for shape in shapes)
    if earlier is None or earlier.index.method != method:
        earlier = Matched(Index(method, ()), None, ())
    places = {digest: place for place, digest in enumerate(earlier.digests)}
    new = [number for number, digest in enumerate(digests) if digest not in places]
    describing, matching = stage(progress, 0, 0.2 if pairs else 1), stage(progress, 0.2, 1)
    added = Index.of([shapes[k] for k in new], method, executor=executor, progress=describing)
    described = dict(zip(earlier.digests, earlier.index.descriptions, strict=True))
    described |= zip((digests[k] for k in new), added.descriptions, strict=True)
    index = Index(method, tuple(described[digest] for digest in digests))
    if not pairs:
        return Matched(index, None, digests)
    if earlier.matrix is None or 2 * len(new) > len(shapes):
        return Matched(index, index.distances(executor=executor, progress=matching), digests)
    before = [places.get(digest, 0) for digest in digests]
    matrix = earlier.matrix[np.ix_(before, before)]
    if new:
        rows = added.similarities(index, executor=executor, progress=matching)
        columns = rows.T if method.symmetric else index.similarities(added, executor=executor)
        matrix[new], matrix[:, new] = 1 - rows, 1 - columns
        np.fill_diagonal(matrix, 0)
    return Matched(index, matrix, digests)
