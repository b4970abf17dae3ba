"""Opening a raster file with Pillow, whatever the state of its metadata."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from PIL import ExifTags, Image

from core.errors import ShapeError
from core.limits import PIXELS
from core.shapes.formats import PICTURES

LONGEST_SIDE = 65_535  # JPEG's own bound. Decoders spend memory on each row, however narrow.
SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{6}\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF.{4}WEBP",
    "HEIF": rb".{4}ftyp(?:he[iv][cxms]|mif1|msf1)",
    "PPM": rb"P[1-6]\s",
    "SVG": rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff\0)?\s*<",
}
PNG_REMARKS = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")  # Pillow refuses a picture if one is large.
_QUIET = ("ignore", None, Warning, re.compile(r"PIL\."), 0)
_lock = threading.Lock()
_own_bounds: list[int | None] = []  # Pillow's bound as each decoding under way found it.


def kind_of(data: bytes) -> str | None:
    """Pillow's name for the format that a file starts like, or "SVG"."""
    return next((kind for kind, start in SIGNATURES.items() if re.match(start, data, re.S)), None)


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """The image with only its header read. Any failure to decode it becomes a ShapeError."""
    kind = kind_of(data)
    if kind is None or kind == "SVG":
        raise ShapeError(f"This is not a picture: use {PICTURES}.")
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    stream = io.BytesIO(_without_remarks(data) if kind == "PNG" else data)
    try:
        with _on_our_terms(), Image.open(stream, formats=[kind]) as image:
            check_size(*image.size)
            yield image
    except ShapeError:
        raise
    except Image.DecompressionBombError as error:
        raise ShapeError(f"The picture is over the limit of {PIXELS.value:,} pixels.") from error
    except MemoryError as error:
        raise ShapeError("There is not enough memory for this picture.") from error
    except Exception as error:  # Decoders raise a dozen types on damaged files.
        raise ShapeError(f"The {kind} picture is damaged or cut short.") from error


def check_size(width: int, height: int) -> None:
    """Refuse a picture past the limits."""
    PIXELS.check(width * height)
    if max(width, height) > LONGEST_SIDE:
        raise ShapeError(f"A side of the picture is over the limit of {LONGEST_SIDE:,} pixels.")


def orientation_of(image: Image.Image) -> int:
    """EXIF's code for how a viewer turns the image: not at all, if the EXIF is unreadable."""
    with suppress(Exception):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


@contextmanager
def _on_our_terms() -> Iterator[None]:
    """While decoding, our limit on pixels holds and Pillow keeps quiet about sizes and metadata.

    Both are settings of the process. ``catch_warnings`` would restore them wrongly among threads.
    """
    filters = cast(list[Any], warnings.filters)
    with _lock:
        filters.insert(0, _QUIET)
        _own_bounds.append(bound := Image.MAX_IMAGE_PIXELS)
        Image.MAX_IMAGE_PIXELS = bound and max(bound, PIXELS.value // 2 + 1)  # It refuses at twice.
    try:
        yield
    finally:
        with _lock:
            Image.MAX_IMAGE_PIXELS = _own_bounds.pop()
            with suppress(ValueError):
                filters.remove(_QUIET)


def _without_remarks(png: bytes) -> bytes:
    """A PNG's signature and chunks, but for text and colour profiles."""
    kept, start, at = [], 0, 8
    while at < len(png):
        end = at + 12 + int.from_bytes(png[at : at + 4])
        if png[at + 4 : at + 8] in PNG_REMARKS:
            kept.append(png[start:at])
            start = end
        at = end if png[at + 4 : at + 8].isalpha() else len(png)
    return b"".join([*kept, png[start:]])
