"""A copy of a picture, small enough to keep with each of thousands of shapes."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.shapes.picture import Picture
from core.types import Pixels

SIDE = 200
QUALITY = 60


@dataclass(frozen=True)
class Thumbnail:
    """A JPEG of a few kilobytes, of a picture whose full (width, height) is ``size``."""

    jpeg: bytes
    size: tuple[int, int]

    @classmethod
    def of(cls, picture: Picture) -> "Thumbnail":
        """From the whole picture."""
        small = reduced(picture.pixels, SIDE)[..., ::-1]
        _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])
        return cls(jpeg.tobytes(), picture.size)


def reduced(pixels: Pixels, side: int) -> Pixels:
    """An image with at most ``side`` pixels along its longer side."""
    scale = min(1.0, side / max(pixels.shape[:2]))
    size = [max(1, round(length * scale)) for length in pixels.shape[1::-1]]
    rows, columns = pixels.shape[:2]
    if scale < 1 / 4 and rows % 2 == columns % 2 == 0:  # OpenCV halves ten times as fast.
        pixels = np.asarray(cv2.resize(pixels, None, None, 0.5, 0.5, cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
