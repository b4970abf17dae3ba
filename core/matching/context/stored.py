"""Descriptions as a saved index holds them."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from core.matching.context.method import Context, Description
from core.matching.method import Method
from core.shapes.saved import Described
from core.shapes.shape import Shape

_TRIANGLE = Shape("", np.array([[0.0, 0], [0, 1], [1, 0]]))


def packed(descriptions: Sequence[Description]) -> Described:
    """The default method's descriptions, field by field."""
    columns = map(np.array, zip(*descriptions, strict=True))
    return Described(stamp(), dict(zip(Description._fields, columns, strict=True)))


def unpacked(
    stored: Described | None, method: Method, count: int
) -> tuple[Description, ...] | None:
    """``count`` descriptions, unless they were made by other code or this method needs others."""
    if not stored or stored.stamp != stamp() or method not in (Context(), Context(mirror=False)):
        return None
    # Kernels do not check their indices, so what a file holds must be laid out as they expect.
    usual = packed([method.describe(_TRIANGLE)]).arrays
    layout = {name: (array.dtype, (count, *array.shape[1:])) for name, array in usual.items()}
    found = {name: (array.dtype, array.shape) for name, array in stored.arrays.items()}
    if found != layout or stored.arrays["starts"].any():
        return None
    rows = zip(*(stored.arrays[name] for name in Description._fields), strict=True)
    return tuple(map(Description._make, rows))


@cache
def stamp() -> str:
    """A digest of this package's source, so that no change to the method can go unnoticed."""
    files = sorted(Path(__file__).parent.glob("*.py"))
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    return f"context {zlib.crc32(source.encode()):08x}"
