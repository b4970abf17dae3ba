"""Draw an SVG without letting it read other files, or take unbounded time or memory."""

import base64
import math
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from core.errors import ShapeError
from core.limits import PIXELS, POINTS
from core.shapes.formats.svg_styles import (
    FIXED_STROKE,
    local_name,
    resolve_colours,
    scale_fixed_strokes,
)
from core.types import Floats

SIDE = 1200  # An icon and a poster are both drawn about this large.
SECONDS = 10
UNITS = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "em": 16,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
}
DAMAGED = "This is not an SVG picture, or it is damaged or cut short."


def render_svg(
    data: bytes, *, count_pixels: Callable[[bytes], int]
) -> tuple[bytes, tuple[int, int] | None]:
    """The drawing as a PNG, and its (width, height) in a viewer if it states one.

    ``count_pixels`` measures an embedded bitmap, and raises ShapeError for anything else.
    """
    POINTS.check(data.count(b"<"))
    try:
        root = ElementTree.fromstring(data)
        if local_name(root.tag) != "svg":
            raise ShapeError(DAMAGED)
        if root.tag == "svg":
            root.set("xmlns", "http://www.w3.org/2000/svg")
        PIXELS.check(sum(count_pixels(bitmap) for bitmap in _cut_links(root)))
        resolve_colours(root)
        if FIXED_STROKE.encode() in ElementTree.tostring(root):
            scale_fixed_strokes(root, _zoom(root))
        size = _fit(root)
        return _draw(ElementTree.tostring(root)), size
    except ShapeError:
        raise
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError) as error:
        raise ShapeError(DAMAGED) from error


def _cut_links(root: Element) -> list[bytes]:
    """Remove every link but those to the drawing's own parts and bitmaps; return the bitmaps.

    resvg opens any other link of an image as a file name, even one that starts with "#".
    """
    bitmaps = []
    for element in root.iter():
        for key in [key for key in element.attrib if local_name(key) == "href"]:
            link = element.attrib.pop(key)
            if embedded := re.match(r"data:image/(?:png|jpe?g|gif|webp);base64,", link):
                bitmaps.append(base64.b64decode(link[embedded.end() :]))
                element.set(key, embedded[0] + base64.b64encode(bitmaps[-1]).decode())
            elif link.startswith("#") and local_name(element.tag) not in ("image", "feImage"):
                element.set(key, link)
    return bitmaps


def _zoom(root: Element) -> Floats:
    """The 2×2 map from the drawing's units to a viewer's pixels. Unsized, it fills a window."""
    box = np.array(root.get("viewBox", "").replace(",", " ").split()[2:], float)
    if not box.size or not box.all():
        return np.eye(2)
    scales = [_length(root.get(key, "")) for key in ("width", "height")] / box
    if root.get("preserveAspectRatio") == "none" and scales.all():
        return np.diag(scales)
    return np.eye(2) * float(min(scales[scales > 0], default=SIDE / box.max()))


def _fit(root: Element) -> tuple[int, int] | None:
    """Make the drawing SIDE pixels large, and return the size that it had."""
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    if box := root.get("viewBox"):
        _, _, across, down = map(float, box.replace(",", " ").split())
        width = width or (height * across / down if height else across)
        height = height or width * down / across
    elif width and height:
        root.set("viewBox", f"0 0 {width} {height}")
    else:
        return None
    size = max(round(width), 1), max(round(height), 1)
    for key, length in zip(("width", "height"), size, strict=True):
        root.set(key, str(math.ceil(length * SIDE / max(size))))
    return size


def _length(text: str) -> float:
    """A length in pixels; 0 for one that is missing or relative."""
    match = re.fullmatch(r"([\d.]+(?:[eE][-+]?\d+)?)([a-z]*)", text.strip())
    return float(match[1]) * UNITS.get(match[2], 0) if match else 0


def _draw(svg: bytes) -> bytes:
    """Render in another process: a few lines of filters or patterns can run for hours."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("svg_process.py"))]
    hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would flash a console.
    try:
        done = subprocess.run(
            command,
            input=svg,
            capture_output=True,
            timeout=SECONDS,
            check=True,
            creationflags=hidden,
        )
    except subprocess.SubprocessError as error:
        raise ShapeError("The SVG is damaged or too complex to draw; save it as a PNG.") from error
    return done.stdout
