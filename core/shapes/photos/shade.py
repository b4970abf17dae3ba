"""The background that a region has taken in: the object's shadow, and its holes."""

import cv2
import numpy as np

from core.shapes.photos.view import View, slope_of
from core.types import Pixels

TINT = 5  # A pixel this near to the background's colour, once that is dimmed, may be background.
DARKEST, LIGHTEST = 0.3, 1.1  # Its brightness, as a share of the background's.
VIVID = 6  # The weight of colour against brightness in a slope, since no shadow changes it.
GENTLE = 0.4  # Its slope, as a share of that along the region's clearer edges.
DIM = 0.9  # A shadow is darker than this on average,
SOFTER = 1.3  # and its outer edge is this many times gentler than the object's edge against it.
OPEN = 0.3  # It lies along the outside for this share of the length for which it meets the object.
MOST = 0.65  # More of a region than this is no shadow or hole, but the object's own surface.


def ground_within(view: View, mask: Pixels, band: float) -> tuple[Pixels, Pixels]:
    """Masks of the shadows and of the holes in a mask, whose edge may be off by ``band``."""
    shadows, holes = np.zeros((2, *view.shape), np.uint8)
    square, reach = np.ones((3, 3), np.uint8), np.ones((2 * int(band) + 1,) * 2, np.uint8)
    ring, rim = cv2.dilate(mask, reach) == 0, mask > cv2.erode(mask, square)
    ring &= cv2.dilate(mask, reach, iterations=3) > 0
    if not ring.any() or not rim.any():
        return shadows, holes
    ground = np.median(view.colours[ring][::3], axis=0).astype(np.float32)
    light = (view.planes[0] + np.float32(8)) / (ground[0] + 8)
    red, blue = (view.planes[k] - np.float32(128) - light * (ground[k] - 128) for k in (1, 2))
    slope = slope_of(cv2.merge([ground[0] * np.log(light), VIVID * red, VIVID * blue]))
    steepest = cv2.dilate(slope, np.ones((5, 5), np.uint8))
    is_ground = (cv2.magnitude(red, blue) < TINT) & (light > DARKEST) & (light < LIGHTEST)
    is_ground &= slope < GENTLE * np.percentile(steepest[rim], 75)
    patches = cv2.morphologyEx(is_ground.view(np.uint8), cv2.MORPH_OPEN, square) & mask
    if np.count_nonzero(patches) > MOST * np.count_nonzero(mask):
        return shadows, holes
    count, labels, stats, _ = cv2.connectedComponentsWithStats(patches, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    shore = (patches > cv2.erode(patches, square)) & ~rim

    def means(values: np.ndarray, where: np.ndarray) -> np.ndarray:
        numbers = labels[where]
        return np.bincount(numbers, values[where], count) / np.bincount(numbers, None, count).clip(
            1
        )

    inner, outer, brightness = means(steepest, shore), means(slope, rim), means(light, patches > 0)
    opening, wall = (np.bincount(labels[edge], minlength=count) for edge in (rim, shore))
    is_shadow = (opening > OPEN * wall) & (brightness < DIM) & (inner > SOFTER * outer)
    is_hole = (opening == 0) & (areas > 2 * band**2)
    is_shadow[0] = is_hole[0] = False
    shadows, holes = (
        cv2.dilate(k.view(np.uint8).take(labels), square) for k in (is_shadow, is_hole)
    )
    return shadows, holes
