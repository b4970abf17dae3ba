"""A small copy of part of a photo, with the maps by which regions are found and judged."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from core.shapes.photos.cues import Planes, planes_of
from core.shapes.thumbnail import reduced
from core.types import Ints, Pixels, Points, Singles

SIDE = 400  # Small enough to judge hundreds of regions, large enough for a key on a desk.
LEAST_SIDE = 96  # An icon is enlarged, or the blurs below would be as wide as its limbs.
LEAST_TEXTURE = 12  # Of 255. JPEG flattens most of a surface's noise, and leaves blotches.
WEIGHTS = np.array([1, 1.5, 1.5], np.float32)  # Of the planes: colour spans less than brightness.
BINS = 11 * 16 * 16


@dataclass(frozen=True, eq=False)
class View:
    """RGB ``pixels``, each as large as ``scale`` of the photo's, from its pixel ``origin`` on."""

    pixels: Pixels
    origin: Points
    scale: Points

    @classmethod
    def of(cls, photo: Pixels, box: Points | None = None, side: int = SIDE) -> "View":
        """All of a photo, or as much as it has of a box: (2, 2) corners."""
        size = np.array(photo.shape[1::-1])
        low, high = (0 * size, size) if box is None else np.rint(box).astype(np.int64)
        low = low.clip(0, size - 1)
        high = high.clip(low + 1, size)
        small = reduced(photo[low[1] : high[1], low[0] : high[0]], side)
        zoom = math.ceil(LEAST_SIDE / max(small.shape[:2]))
        small = np.asarray(cv2.resize(small, None, None, zoom, zoom, cv2.INTER_NEAREST))
        return cls(small, low.astype(np.float64), (high - low) / small.shape[1::-1])

    @classmethod
    def around(cls, photo: Pixels, box: Points, margin: float, side: int) -> "View":
        """A box and its surroundings, out to a share of its longer side."""
        reach = max(margin * np.ptp(box, axis=0).max(), 6)
        return cls.of(photo, box + np.array([[-reach], [reach]]), side)

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns."""
        return self.pixels.shape[:2]

    def to_photo(self, points: Points) -> Points:
        """Points of this view in the photo's pixels."""
        moved: Points = (points + 0.5) * self.scale - 0.5 + self.origin
        return moved

    def from_photo(self, points: Points) -> Points:
        """Points of the photo in this view's pixels."""
        moved: Points = (points - self.origin + 0.5) / self.scale - 0.5
        return moved

    def warped(self, image: Pixels, source: "View") -> Pixels:
        """An image of another view of the photo, as this view shows it; 0 beyond its edges."""
        shift = source.from_photo(self.to_photo(np.zeros(2)))
        matrix = np.c_[np.diag(self.scale / source.scale), shift]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(image, matrix, self.shape[::-1], flags=flags))

    @cached_property
    def planes(self) -> Planes:
        """Brightness and colour, without the finest noise."""
        return planes_of(self.pixels, 0.7)

    @cached_property
    def colours(self) -> Pixels:
        """The planes as one image."""
        return np.dstack(self.planes)

    @cached_property
    def flat(self) -> Pixels:
        """The colours without fine texture, such as grain or weave; colour counts double."""
        median = cv2.medianBlur(cv2.cvtColor(self.pixels, cv2.COLOR_RGB2YCrCb), 5)
        return np.asarray(cv2.transform(median, np.c_[np.diag([1.0, 2, 2]), [0, -128, -128]]))

    @cached_property
    def slope(self) -> Singles:
        """The gradient's magnitude in ``flat``."""
        return slope_of(self.flat)

    @cached_property
    def bins(self) -> NDArray[np.int16]:
        """Each pixel's place in a colour histogram of ``BINS`` bins."""
        red, blue = ((plane.clip(68, 195) - 68) // 8 for plane in self.planes[1:])
        return np.asarray((self.planes[0] // 24).astype(np.int16) * 256 + red * 16 + blue)

    @cached_property
    def histogram(self) -> Ints:
        """How many pixels fall in each bin."""
        return np.bincount(self.bins.ravel(), minlength=BINS)

    @cached_property
    def crispness(self) -> Singles:
        """At each pixel, how much of the change nearby happens right there: 1 on a sharp edge.

        The frame is no edge of anything, and is marked by infinity.
        """
        spread = cv2.morphologyEx(self.colours, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))
        change = np.sqrt(np.square(spread, dtype=np.float32) @ WEIGHTS**2)
        texture = max(6 + 2 * float(np.median(change[::4, ::4])), LEAST_TEXTURE)
        crispness = 3 * slope_of(self.colours * WEIGHTS) / (change + texture)
        nearby = cv2.dilate(crispness, np.ones((3, 3), np.uint8))  # A border may lie a pixel off.
        return np.pad((0.3 * crispness + 0.7 * nearby)[1:-1, 1:-1], 1, constant_values=np.inf)


def slope_of(colours: Pixels | Singles) -> Singles:
    """The gradient's magnitude over three channels."""
    dx, dy = (cv2.Sobel(colours, cv2.CV_32F, *d, scale=1 / 8) for d in ((1, 0), (0, 1)))
    return np.asarray(np.sqrt((dx * dx + dy * dy) @ np.ones(3, np.float32)))
