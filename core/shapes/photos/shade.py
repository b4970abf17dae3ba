"""The background that a region has taken in: the object's shadow, its gaps and its holes."""

from typing import NamedTuple

import cv2
import numpy as np

from core.shapes.photos.view import WEIGHTS, View, slope_of
from core.types import Bools, Floats, Pixels, Singles

DARKEST, LIGHTEST = 0.4, 1.12  # The background's brightness in any shade, as a share of its usual.
TINT = 5  # A pixel this near to the background's colour, in some shade, may be background.
MOST = 0.65  # More of a region than this is no shadow or hole, but the object's own surface.
PLAIN = 0.9  # An object is plain if so much of it is nearer its usual colour than half way off.
SHADED = 0.25  # Its shadow is under this share of its region; a second colour may be more.
VIVID = 6  # The weight of colour against brightness in a slope, since no shadow changes it.
GENTLE = 0.4  # A shadow's slope is under this share of that along the region's clearer edges.
DIM = 0.9  # It is darker than this on average,
PENUMBRA = 4  # it fades over more pixels than this, which a sharp edge does not,
SOFTER = 1.3  # its outer edge is this many times gentler than the object's edge against it,
OPEN = 0.3  # and is at least this share as long.
_SQUARE = np.ones((3, 3), np.uint8)


class Shading(NamedTuple):
    """Each pixel as the background under some ``light``, plus what that leaves of two colours."""

    ground: Singles
    light: Singles
    red: Singles
    blue: Singles


def ground_within(view: View, mask: Pixels, band: float) -> tuple[Pixels, Pixels]:
    """Masks of the background that opens to the outside, and of the holes.

    The edge of ``mask`` may be off by ``band`` pixels.
    """
    nothing, reach = np.zeros_like(mask), np.ones((2 * int(band) + 1,) * 2, np.uint8)
    ring = cv2.dilate(mask, reach, iterations=3) > cv2.dilate(mask, reach)
    rim = mask > cv2.erode(mask, _SQUARE)
    if not ring.any() or not rim.any():
        return nothing, nothing
    ground = np.median(view.colours[ring][::5], axis=0).astype(np.float32)
    light = (view.planes[0] + np.float32(8)) / (ground[0] + 8)
    red, blue = (view.planes[k] - np.float32(128) - light * (ground[k] - 128) for k in (1, 2))
    shading = Shading(ground, light, red, blue)
    patches = _beside_plain_object(view, mask, shading)
    if patches is None:
        patches = _shadows_and_holes(mask, rim, shading)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(patches, connectivity=4)
    is_open = np.bincount(labels[rim], minlength=count) > 0
    is_hole = ~is_open & (stats[:, cv2.CC_STAT_AREA] > 2 * band**2)
    return patches & is_open[np.asarray(labels)], patches & is_hole[np.asarray(labels)]


def _beside_plain_object(view: View, mask: Pixels, shading: Shading) -> Pixels | None:
    """If the object has one colour that no shade gives, all that is far more like background."""
    ground, light, red, blue = shading
    beyond = (light - light.clip(DARKEST, LIGHTEST)) * (ground[0] / 2)
    unlike = cv2.magnitude(cv2.magnitude(red, blue), beyond)
    own = np.median(unlike[mask > 0][::5])
    is_ground = unlike < min(0.4 * own, 2 * TINT)
    if np.mean((is_ground & (light < DIM))[mask > 0]) > SHADED:
        return None
    colours = view.colours[(mask > 0) & ~is_ground][::5] * WEIGHTS
    usual = np.median(colours, axis=0)
    is_usual = (
        np.linalg.norm(colours - usual, axis=1) < np.linalg.norm(ground * WEIGHTS - usual) / 2
    )
    return mask & is_ground if own > 3.5 * TINT and is_usual.mean() > PLAIN else None


def _shadows_and_holes(mask: Pixels, rim: Bools, shading: Shading) -> Pixels:
    """Smooth patches of the background's colour that are enclosed, or lie as a shadow does."""
    ground, light, red, blue = shading
    slope = slope_of(np.dstack([ground[0] * np.log(light), VIVID * red, VIVID * blue]))
    steepest = np.asarray(cv2.dilate(slope, _SQUARE, iterations=2), np.float32)
    is_ground = (cv2.magnitude(red, blue) < TINT) & (light > DARKEST) & (light < LIGHTEST)
    is_ground &= slope < GENTLE * np.percentile(steepest[rim], 75)
    patches = (
        np.asarray(cv2.morphologyEx(is_ground.view(np.uint8), cv2.MORPH_OPEN, _SQUARE), np.uint8)
        & mask
    )
    if np.count_nonzero(patches) > MOST * np.count_nonzero(mask):
        return np.zeros_like(mask)
    count, labels = cv2.connectedComponents(patches, connectivity=4)
    shore = (patches > cv2.erode(patches, _SQUARE)) & ~rim

    def means(values: Singles, where: Bools) -> Floats:
        sums, sizes = (np.bincount(labels[where], w, count) for w in (values[where], None))
        return np.asarray(sums / sizes.clip(1))

    opening, wall = (np.bincount(labels[edge], minlength=count) for edge in (rim, shore))
    brightness = means(light, patches > 0)
    is_shadow = (opening > OPEN * wall) & (brightness < DIM)
    step = -ground[0] * np.log(brightness.clip(DARKEST))
    is_shadow &= step > PENUMBRA * means(np.asarray(cv2.dilate(slope, _SQUARE), np.float32), rim)
    is_shadow &= means(steepest, shore) > SOFTER * means(slope, rim)
    taken = patches & (is_shadow | (opening == 0)).take(labels)
    return np.asarray(mask * cv2.dilate(taken, _SQUARE))
