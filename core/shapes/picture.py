"""From a file or an array to the upright picture that a viewer shows, at a bounded resolution."""

import math
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from core.errors import ShapeError
from core.shapes.files import File, read_bytes
from core.shapes.formats.decoding import check_size, kind_of, opened, orientation_of
from core.shapes.formats.label_images import VOC_COLOURS, VOC_VOID, as_labels, without_gaps
from core.types import Pixels, Points

WORKING_PIXELS = 4_500_000  # A 2,000-pixel square stays whole; a 12-megapixel photo is halved.
BAND_PIXELS = 2_000_000  # A large image is converted this much at a time, and never copied whole.
JPEG_END = b"\xff\xd9"


@dataclass(frozen=True, eq=False)
class Picture:
    """An upright picture at working resolution.

    ``pixels`` is (rows, columns, 3) RGB, with a contrasting ground behind any transparency, and
    ``alpha`` is (rows, columns) or None. ``size`` is the full (width, height) in a viewer.
    A label image has ``labels``, (rows, columns) with 0 for the ground and −1 for a label 0, and
    its ``pixels`` are white on every label.
    """

    pixels: Pixels
    size: tuple[int, int]
    alpha: Pixels | None = None
    labels: NDArray[np.int32] | None = None

    def to_viewer(self, points: Points) -> Points:
        """Points of ``pixels`` in the viewer's full-size pixels."""
        scaled: Points = (points + 0.5) * np.divide(self.size, self.pixels.shape[1::-1]) - 0.5
        return scaled


def is_picture(data: bytes) -> bool:
    """Whether a file's contents start like a picture's, and so are not a polygon's."""
    return kind_of(data) is not None


def read_picture(source: File | NDArray[Any]) -> Picture:
    """Decode a file's first frame, or take a grey, grey and alpha, RGB or RGBA array."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    data = read_bytes(source)
    kind = kind_of(data)
    return {"SVG": _from_svg, "JPEG": _from_jpeg}.get(kind or "", _from_raster)(data)


def _from_raster(data: bytes) -> Picture:
    with opened(data) as image:
        size, factor = image.size, _reduction(image.size)
        if factor > 1:  # A JPEG decodes straight to a half, a quarter or an eighth.
            step = 1 << (factor - 1).bit_length()
            image.draft(None, (max(size[0] // step, 1), max(size[1] // step, 1)))
        image.load()
        orientation = orientation_of(image)
        if image.mode[0] in "IF":
            small = _from_values(np.asarray(image), clear=image.info.get("transparency"))
        else:
            small = _label_image(image) or _shrink(image)
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    return _picture(small, (size[1], size[0]) if orientation in (5, 6, 7, 8) else size)


def _from_jpeg(data: bytes) -> Picture:
    """A JPEG may lack its end marker. The rest is whole if no filler before it changes a pixel."""
    try:
        return _from_raster(data)
    except ShapeError:
        one, other = (_from_raster(data + filler * 64 + JPEG_END) for filler in (b"\0", b"\xaa"))
        if not np.array_equal(one.pixels, other.pixels):
            raise
        return one


def _from_svg(data: bytes) -> Picture:
    from core.shapes.formats.svg import render_svg

    png, size = render_svg(data, count_pixels=_count_pixels)
    picture = _from_raster(png)
    return replace(picture, size=size or picture.size)


def _from_array(array: NDArray[Any]) -> Picture:
    channels = array.shape[2:] in ((), (1,), (2,), (3,), (4,))
    if array.ndim < 2 or not channels or not array.size or array.dtype.kind not in "buif":
        raise ShapeError(
            f"An array of {array.dtype} with shape {array.shape} is neither (n, 2) points "
            "nor a grey, RGB or RGBA image."
        )
    size = array.shape[1], array.shape[0]
    check_size(*size)
    return _picture(_from_values(array[..., 0] if array.shape[2:] == (1,) else array), size)


def _count_pixels(data: bytes) -> int:
    with opened(data) as image:
        return image.width * image.height


def _from_values(values: NDArray[Any], clear: float | None = None) -> Image.Image:
    """An array of any depth at working resolution. Pillow's own conversion would clip it."""
    values, factor = without_gaps(values), _reduction((values.shape[1], values.shape[0]))
    if labels := _labels(values[factor // 2 :: factor, factor // 2 :: factor]):
        return labels
    image = Image.fromarray(_eight_bits(values))
    if clear is not None:
        image.putalpha(Image.fromarray(values != clear))
    return _shrink(image)


def _label_image(image: Image.Image) -> Image.Image | None:
    """The labels of an 8-bit image at working resolution, if that is what it holds."""
    colours = bytes(image.getpalette() or ())[: len(VOC_COLOURS)]
    is_voc = len(colours) > 6 and VOC_COLOURS.startswith(colours)
    if image.mode not in ("L", "P", "RGB") or image.format in ("JPEG", "MPO"):
        return None
    if not is_voc and len(image.getcolors() or ()) < 3:
        return None
    factor = _reduction(image.size)
    size = math.ceil(image.width / factor), math.ceil(image.height / factor)
    small = image.resize(size, Image.Resampling.NEAREST)
    if is_voc:
        classes = np.asarray(small, np.int32)
        return Image.fromarray(classes * (classes != VOC_VOID))
    return _labels(np.asarray(small.convert("RGB") if small.mode == "P" else small))


def _labels(values: NDArray[Any]) -> Image.Image | None:
    """A grey image's labels in 32 bits, if it has any. It may come as three equal channels."""
    if values.shape[2:] == (3,) and all((v == v[..., :1]).all() for v in (values[::16], values)):
        values = values[..., 0]
    labels = as_labels(values) if values.ndim == 2 and values.size else None
    return None if labels is None else Image.fromarray(labels)


def _reduction(size: tuple[int, int]) -> int:
    return math.ceil(math.sqrt(size[0] * size[1] / WORKING_PIXELS))


def _shrink(image: Image.Image) -> Image.Image:
    """A grey, RGB or RGBA copy at working resolution, free of metadata."""
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    (width, height), factor = image.size, _reduction(image.size)
    if factor == 1:
        whole = image.convert(mode)
        whole.info = {}
        return whole
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    rows = factor * math.ceil(BAND_PIXELS / width / factor)
    for top in range(0, height, rows):
        band = image.crop((0, top, width, min(top + rows, height)))
        small.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return small


def _eight_bits(values: NDArray[Any]) -> Pixels:
    """Scale from a white of 1, 255 or 65,535; values that fit none of these are stretched."""
    if values.dtype == np.uint8:
        return values
    black, top = min(float(values.min()), 0.0), float(values.max())
    if not math.isfinite(top - black):
        raise ShapeError("The image holds a value that is NaN or infinite.")
    white = next((w for w in (1, 255, 65_535) if w / 16 <= top <= w), top)
    scaled = np.empty(values.shape, np.uint8)
    rows = math.ceil(BAND_PIXELS / values.shape[1])
    for row in range(0, len(values), rows):
        band = values[row : row + rows].astype(np.float64)
        scaled[row : row + rows] = np.rint((band - black) / (white - black or 1) * 255)
    return scaled


def _picture(image: Image.Image, size: tuple[int, int]) -> Picture:
    if image.mode == "I":
        labels = np.asarray(image)
        return replace(_picture(Image.fromarray(labels != 0).convert("L"), size), labels=labels)
    if image.mode == "L":
        return Picture(np.asarray(cv2.cvtColor(np.asarray(image), cv2.COLOR_GRAY2RGB)), size)
    if image.mode == "RGB":
        return Picture(np.asarray(image), size)
    alpha = np.asarray(image.getchannel("A"))
    is_light = cv2.mean(np.asarray(image.convert("L")), alpha)[0] > 160
    ground = Image.new("RGB", image.size, "black" if is_light else "white")
    ground.paste(image, mask=image)
    return Picture(np.asarray(ground), size, alpha)
