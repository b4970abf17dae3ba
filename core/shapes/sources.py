"""What a file or an array holds: a picture, or objects that it states outright."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import ShapeError
from core.geometry import area
from core.limits import OBJECTS, POINTS
from core.shapes.files import File, read_bytes
from core.shapes.folders import ZIP_STARTS
from core.shapes.formats import FORMATS
from core.shapes.formats.polygon_files import read_polygons
from core.shapes.formats.stated import Listed, Listing, Stated
from core.shapes.label_outlines import labelled_objects
from core.shapes.picture import Picture, is_picture, read_picture
from core.shapes.rings import ring, untangled

__all__ = ["FORMATS", "Contents", "Stated", "is_distances", "read_source"]


@dataclass(frozen=True, eq=False)
class Contents:
    """A source's objects if it states any, the likeliest first; otherwise a picture to be read.

    A label image has both. ``faults`` say why other objects that it states were left out, and
    ``annotates`` names the pictures that an annotation file is about.
    """

    picture: Picture | None = None
    stated: tuple[Stated, ...] = ()
    faults: tuple[str, ...] = ()
    annotates: tuple[str, ...] = ()


def read_source(source: File | NDArray[Any]) -> Contents:
    """What a path, a file's bytes or an array holds. A format is told by content, never by name."""
    if not isinstance(source, str | os.PathLike | bytes):
        return _from_array(source)
    data = read_bytes(source)
    if data.startswith(np.lib.format.MAGIC_PREFIX):
        return _from_array(_unpacked(data))
    if data.startswith(ZIP_STARTS):
        raise ShapeError(
            "This is a ZIP or a workbook, where one shape is needed; save a sheet as CSV."
        )
    return _from_picture(read_picture(data)) if is_picture(data) else _checked(read_polygons(data))


def is_distances(array: NDArray[Any]) -> bool:
    """Whether an array is a matrix of distances: symmetric, and zero on its diagonal alone."""
    if array.dtype.kind != "f" or array.shape != array.shape[:1] * 2 or array.diagonal().any():
        return False
    return bool(np.allclose(array, array.T) and (len(array) < 2 or array[0].any()))


def _unpacked(data: bytes) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.load(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # The header is parsed as Python, and fails in as many ways.
        raise ShapeError(
            "The .npy file is damaged, or holds Python objects rather than one array of numbers."
        ) from error
    if is_distances(array):
        raise ShapeError("This is a matrix of distances, not a shape.")
    return array


def _from_array(source: Any) -> Contents:
    """Points as (n, 2) or (2, n), with any axis of length 1 such as OpenCV's; or else an image.

    A data frame's columns are taken by name.
    """
    named = {str(name).lower(): name for name in getattr(source, "columns", ())}
    try:
        array = np.asarray(source[[named["x"], named["y"]]] if {"x", "y"} <= set(named) else source)
    except ValueError as error:
        raise ShapeError("Every point must be a pair of numbers x, y.") from error
    table = array.squeeze() if array.ndim == 3 else array
    if table.ndim == 2 and 2 in table.shape and array.dtype.kind in "uif":
        return _checked(Listing([Listed([table if table.shape[1] == 2 else table.T])]))
    if array.shape[1:] == (3,):
        raise ShapeError("These points have three coordinates: give x and y alone.")
    return _from_picture(read_picture(array))


def _from_picture(picture: Picture) -> Contents:
    if picture.labels is None:
        return Contents(picture)
    stated, faults = labelled_objects(picture)
    return Contents(replace(picture, labels=None), tuple(stated), tuple(faults))


def _checked(listing: Listing) -> Contents:
    """Each piece of each object as an outline. Only if none is usable is the file refused."""
    objects = listing.objects
    OBJECTS.check(sum(max(len(each.pieces), 1) for each in objects))
    POINTS.check(sum(len(piece) for each in objects for piece in each.pieces))
    stated: list[Stated] = []
    faults: list[str] = []
    for number, each in enumerate(objects, 1):
        found, reasons = _pieces(each, is_saved=listing.is_saved)
        named = f" ({each.label[:40]!r})" if each.label else ""
        place = f"Entry {number}{named}: " if len(objects) > 1 else ""
        if found and faults and not stated:
            found[0] = replace(found[0], doubt=f"An earlier object was left out. {faults[0]}")
        stated += found
        faults += [place + reason for reason in reasons]
    if not stated:
        raise ShapeError(faults[0] if faults else "The file lists no polygon.")
    return Contents(None, tuple(stated), tuple(faults), listing.pictures)


def _pieces(listed: Listed, *, is_saved: bool) -> tuple[list[Stated], Sequence[str]]:
    """An object's usable pieces, the largest first, and what is wrong with the others."""
    if not listed.pieces:
        return [], [f"This is no polygon, but of the kind {listed.kind[:40]!r}."]
    outlines, reasons, count = [], [], len(listed.pieces)
    for piece in listed.pieces:
        try:
            outlines.append(ring(piece) if is_saved else untangled(ring(piece)))
        except ShapeError as error:
            reasons.append(str(error))
    doubt = f"This is one of the {count} separate pieces of an object." if count > 1 else None
    outlines.sort(key=area, reverse=True)
    return [Stated(outline, listed.label, doubt=doubt) for outline in outlines], reasons
