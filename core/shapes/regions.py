"""Questions about one region of a mask, asked of its border."""

import cv2
import numpy as np

from core.shapes.boundary import Chain
from core.types import Bools

DOT = 6  # Pixels: a region no longer than this has no shape to speak of.
LINE = 2.5  # Pixels: the staircase of a thin straight line stays within a band this wide.


def is_shape(chain: Chain) -> bool:
    """Whether the region is more than a dot or a straight line."""
    width, length = sorted(cv2.minAreaRect(chain)[1])
    return length >= DOT and width > max(LINE, length / 150)


def on_frame(chain: Chain, shape: tuple[int, ...]) -> Bools:
    """Which pixels of a border lie on the edge of an image of this shape."""
    x, y = chain[:, 0].T
    touching: Bools = (x == 0) | (y == 0) | (x >= shape[1] - 1) | (y >= shape[0] - 1)
    return touching


def framing(chain: Chain, shape: tuple[int, ...]) -> float:
    """1 for a region that is whole and in the middle; less as it is cut off or to one side."""
    cut = np.count_nonzero(on_frame(chain, shape)) / len(chain)
    left, top, width, height = cv2.boundingRect(chain)
    off_centre = ((left + width / 2) / shape[1] - 0.5) ** 2 + (
        (top + height / 2) / shape[0] - 0.5
    ) ** 2
    return float((0.5 * (1 - 0.8 * cut) ** 2 if cut else 1) / (1 + 5 * off_centre))
