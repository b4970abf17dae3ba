"""The saved index, a stored format: a collection's names and outlines, and a method's descriptions.

The file is the line ``MAGIC``, one line of JSON, and then the arrays that the JSON lists, back to
back. Reading it is one read and no parsing of numbers, so it takes milliseconds for each thousand.
"""

import json
import math
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import ShapeError
from core.limits import FILES, UNPACKED
from core.shapes.shape import Shape

MAGIC = b"shapestrings index\n"
VERSION = 1
WORD = 8
"""The header and each array are padded to a multiple of so many bytes."""
DAMAGED = "The index is damaged or cut short: make it again."


class Described(NamedTuple):
    """Arrays with a row for each shape. They hold only for the method that ``stamp`` names."""

    stamp: str
    arrays: Mapping[str, NDArray[Any]]


class Saved(NamedTuple):
    """What an index holds. ``skipped`` are pairs of a file and a reason."""

    shapes: Sequence[Shape]
    labels: Sequence[str]
    skipped: Sequence[Sequence[str]]
    described: Described


def is_saved(source: object) -> bool:
    """Whether this is an index's path or its bytes."""
    if isinstance(source, str | os.PathLike) and os.path.isfile(source):  # noqa: PTH113
        with suppress(OSError), Path(source).open("rb") as file:
            source = file.read(len(MAGIC))
    return isinstance(source, bytes) and source.startswith(MAGIC)


def write_saved(file: BinaryIO, saved: Saved) -> None:
    """Write version ``VERSION``. Outlines take single precision if that loses nothing."""
    points = np.concatenate([shape.outline for shape in saved.shapes])
    singles = points.astype("<f4")
    arrays = {"points": singles if np.array_equal(singles, points) else points}
    arrays |= saved.described.arrays
    blocks = [array.tobytes() + bytes(-array.nbytes % WORD) for array in arrays.values()]
    header = {
        "version": VERSION,
        "shapes": [[s.name, len(s.outline), s.doubt, s.max_primitives] for s in saved.shapes],
        "labels": saved.labels,
        "skipped": saved.skipped,
        "method": saved.described.stamp,
        "arrays": [[name, array.dtype.str, array.shape] for name, array in arrays.items()],
        "checksum": sum(map(_checksum, blocks)) % 2**64,
    }
    start = MAGIC + json.dumps(header).encode()
    file.writelines([start, b" " * (-(len(start) + 1) % WORD), b"\n", *blocks])


def read_saved(source: str | os.PathLike[str] | bytes) -> Saved:
    """Read any version up to ``VERSION``."""
    if not isinstance(source, bytes):
        UNPACKED.check(Path(source).stat().st_size)
        source = Path(source).read_bytes()
    try:
        return _parsed(source)
    except ShapeError:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise ShapeError(DAMAGED) from error


def _parsed(data: bytes) -> Saved:
    offset = data.index(b"\n", len(MAGIC)) + 1
    header = json.loads(data[len(MAGIC) : offset])
    if header["version"] > VERSION:
        raise ShapeError("The index was made by a later release: update, or make it again.")
    FILES.check(len(header["shapes"]))
    if _checksum(memoryview(data)[offset:]) != header["checksum"]:
        raise ShapeError(DAMAGED)
    arrays = {}
    for name, kind, size in header["arrays"]:
        arrays[name] = np.frombuffer(data, kind, math.prod(size), offset).reshape(size)
        offset += arrays[name].nbytes + -arrays[name].nbytes % WORD
    points, shapes, labels, first = arrays.pop("points").astype(float), [], [], 0
    for (name, count, doubt, cap), label in zip(header["shapes"], header["labels"], strict=True):
        outline, first = points[first : first + count].reshape(count, 2), first + count
        shapes.append(Shape(str(name), outline, cap and int(cap), doubt and str(doubt)))
        labels.append(str(label))
    skipped = [(str(file), str(reason)) for file, reason in header["skipped"]]
    return Saved(shapes, labels, skipped, Described(header["method"], arrays))


def _checksum(block: bytes | memoryview) -> int:
    return int(np.frombuffer(block, "<u8").sum())
