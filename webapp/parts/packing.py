"""JSON and outlines in few characters, for shared links and for what a tab keeps."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from core import ShapeError
from core.shapes.compact import grid_of
from core.types import Points


def pack(state: Any) -> str:
    """JSON, compressed by zlib, in URL-safe base64."""
    packed = zlib.compress(json.dumps(state, separators=(",", ":")).encode())
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(token: str, most: int) -> Any:
    """What ``pack`` was given, if it passes zlib's checksum within ``most`` bytes."""
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(base64.urlsafe_b64decode(token + "==="), most)
    if not unpacker.eof:
        raise ValueError("no checksum")
    return json.loads(text)


def pack_outline(outline: Points) -> dict[str, Any]:
    """``{"points"}``, or for one on a grid ``{"unit", "steps"}``: x and y moves from the origin."""
    if not (unit := grid_of(outline)):
        return {"points": outline.tolist()}
    steps = np.diff(np.rint(outline / unit), axis=0, prepend=0)
    return {"unit": unit, "steps": steps.astype(int).ravel().tolist()}


def unpack_outline(packed: Any) -> Points:
    """Exactly the points that were packed."""
    if "points" in packed:
        return np.array(packed["points"], float).reshape(-1, 2)
    with np.errstate(all="raise"):
        walked: Points = np.array(packed["steps"], float).reshape(-1, 2).cumsum(axis=0)
        return walked * float(packed["unit"])


@contextmanager
def if_damaged(message: str) -> Iterator[None]:
    """Raise a ShapeError with this message where unpacked data is not of the form expected."""
    try:
        yield
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
        zlib.error,
    ) as error:
        raise ShapeError(message) from error
