"""A collection described once, to be searched and compared many times."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import astuple, dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from core.blocks import pool_of, run_blocks
from core.matching.context import Context, stored
from core.matching.method import Method
from core.progress import Progress, stage, unwatched
from core.recognition.memory import empty_matrix
from core.shapes.collection import Collection, Sources, load_collection
from core.shapes.saved import Saved, write_saved
from core.shapes.shape import Shape
from core.types import Floats

# Blocks take some tens of milliseconds: long against their overhead, short against a person.
_SIDE = 42
_WIDEST = 12 * _SIDE


def index(
    shapes: Sources,
    out: str | os.PathLike[str] | BinaryIO | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress = unwatched,
) -> Collection:
    """Read a collection and describe it for the default method; with ``out``, save it too.

    The result, and the file, stand in for the collection and spare that work.
    """
    known = load_collection(shapes, progress=stage(progress, 0, 0.85)).filled()
    found = Index.of(known, Context(), executor=executor, progress=stage(progress, 0.85, 1))
    described = stored.packed(found.descriptions)
    if out is not None:
        skipped = [astuple(skip) for skip in known.skipped]
        with (
            Path(out).open("wb") if isinstance(out, str | os.PathLike) else nullcontext(out) as file
        ):
            write_saved(file, Saved(known.shapes, known.labels, skipped, described))
    return replace(known, described=described)


@dataclass(frozen=True, eq=False)
class Index:
    """Shapes as one method describes them."""

    method: Method
    descriptions: tuple[Any, ...] = field(repr=False)

    @classmethod
    def of(
        cls,
        shapes: Sequence[Shape] | Collection,
        method: Method,
        *,
        executor: Executor | None = None,
        progress: Progress = unwatched,
    ) -> "Index":
        """Describe the shapes, unless they come from a saved index that has done it."""
        if isinstance(shapes, Collection):
            if saved := stored.unpacked(shapes.described, method, len(shapes.shapes)):
                return cls(method, saved)
            shapes = shapes.shapes
        blocks = [(method, shapes[part]) for part in _slices(len(shapes), _SIDE)]
        with pool_of(executor) as pool:
            described = run_blocks(_describe, blocks, len(blocks), pool, progress)
            return cls(method, tuple(chain.from_iterable(described)))

    def __len__(self) -> int:
        return len(self.descriptions)

    def take(self, numbers: Iterable[int]) -> "Index":
        """The shapes of these numbers, in this order."""
        return Index(self.method, tuple(self.descriptions[k] for k in numbers))

    def similarities(
        self, columns: "Index", *, executor: Executor | None = None, progress: Progress = unwatched
    ) -> Floats:
        """The similarity of each of these shapes to each of ``columns``."""
        n, m = len(self), len(columns)
        width = min(_WIDEST, _SIDE * max(1, _SIDE // max(n, 1)))
        places = [(down, across) for down in _slices(n, _SIDE) for across in _slices(m, width)]
        return self._filled(columns, places, executor, progress)

    def distances(
        self, *, executor: Executor | None = None, progress: Progress = unwatched
    ) -> Floats:
        """1 − similarity between every two of these shapes."""
        parts, symmetric = _slices(len(self), _SIDE), self.method.symmetric
        places = [
            (a, b) for k, b in enumerate(parts) for a in parts[: k + 1 if symmetric else None]
        ]
        matrix = self._filled(self, places, executor, progress)
        for down, across in places if symmetric else ():
            block = matrix[down, across]
            matrix[across, down] = np.maximum(block, block.T) if down == across else block.T
        np.subtract(1, matrix, out=matrix)
        np.fill_diagonal(matrix, 0)
        return matrix

    def _filled(
        self,
        columns: "Index",
        places: Sequence[tuple[slice, slice]],
        executor: Executor | None,
        progress: Progress,
    ) -> Floats:
        matrix = empty_matrix(len(self), len(columns))
        blocks = ((self.descriptions[down], columns.descriptions[at]) for down, at in places)
        with pool_of(executor) as pool:
            results = run_blocks(self.method.similarities, blocks, len(places), pool, progress)
            for block, place in zip(results, places, strict=True):
                matrix[place] = block
        return matrix


def _describe(method: Method, shapes: Sequence[Shape]) -> list[Any]:
    return [method.describe(shape) for shape in shapes]


def _slices(count: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, count)) for first in range(0, count, size)]
