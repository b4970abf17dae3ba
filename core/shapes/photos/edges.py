"""From a region of a small view to an outline as fine as the photo, and to its holes."""

import cv2
import numpy as np

from core.shapes import pen
from core.shapes.boundary import follow
from core.shapes.photos.region import Region, largest, regions_of
from core.shapes.photos.shade import ground_within
from core.shapes.photos.view import View
from core.types import Pixels, Points, Singles

FINEST = 900  # The most pixels along an object at which its edge is placed.
BAND = 2.2  # How far the edge may move, in pixels of the region's view.
PASSES, STILL = 6, 0.17  # An edge that moves less than this share of the band has settled.
NOISE = 60  # The variance of colour that is expected of any surface.


def rings_of(region: Region, photo: Pixels, *, is_rough: bool = True) -> list[Points]:
    """The outline and then the holes, in the photo's pixels. A rough region loses its shadow."""
    step = region.view.scale.max()
    view = View.of(photo, region.box + np.array([[-3], [3]]) * BAND * step, FINEST)
    band = BAND * step / view.scale.max()
    rough = (view.warped(region.filled * np.uint8(255), region.view) > 127).view(np.uint8)
    shadows, holes = ground_within(view, rough, band)
    field = _settled(view, rough & ~shadows, band) if is_rough else _sharpened(view, rough, band)
    fine = largest(view, field, 127)
    if fine is None or fine.area < np.count_nonzero(rough) / 4:
        return [region.view.to_photo(follow(region.border, region.filled, 0.5))]
    inner = regions_of(view, _sharpened(view, holes, band), 127) if holes.any() else []
    core = cv2.erode(fine.filled, np.ones((3, 3), np.uint8))
    inner = [hole for hole in inner if core[hole.border[:, 0, 1], hole.border[:, 0, 0]].all()]
    outline, *rest = (view.to_photo(follow(r.border, r.field, 127.5)) for r in (fine, *inner))
    return [outline, *(hole[::-1] for hole in rest)]


def drawn_region(region: Region) -> Region | None:
    """What the region encloses with the lines beside it, if it is a pen line."""
    ink = (region.field > region.level).view(np.uint8)
    left, top, width, height = cv2.boundingRect(region.border)
    reach, near = max(width, height) // 6, np.zeros_like(ink)
    window = np.s_[
        max(top - reach, 0) : top + height + reach, max(left - reach, 0) : left + width + reach
    ]
    near[window] = ink[window]
    inside = pen.filled(near)
    return None if inside is near else largest(region.view, inside)


def _settled(view: View, mask: Pixels, band: float) -> Pixels:
    """Sharpened again for as long as the edge moves far, as it does where it is out of focus."""
    length = np.count_nonzero(mask > cv2.erode(mask, np.ones((3, 3), np.uint8)))
    for _ in range(PASSES):
        field = _sharpened(view, mask, band)
        before, mask = mask, (field > 127).view(np.uint8)
        if np.count_nonzero(mask != before) < STILL * band * length:
            break
    return field


def _sharpened(view: View, mask: Pixels, band: float) -> Pixels:
    """A field that is over 127 on the object. Where its colours tell nothing, it stays as it is."""
    inward, outward = (cv2.distanceTransform(m, cv2.DIST_L2, 3) for m in (mask, 1 - mask))
    depth = np.where(mask, inward - 0.5, 0.5 - outward).clip(-2 * band, 2 * band) / np.float32(band)
    colours = view.colours * np.array([1, 1.5, 1.5], np.float32)
    moments = cv2.merge([colours, np.square(colours) @ np.ones(3, np.float32)])
    near = abs(depth) < 1.5
    (own, own_spread), (ground, ground_spread) = (
        _local(moments, (side * depth).clip(0, 1) ** 2, band, near) for side in (1, -1)
    )
    step = own - ground
    contrast = np.square(step).sum(axis=1)
    share = ((colours[near] - ground) * step).sum(axis=1) / (contrast + 1)
    trust = contrast / (contrast + own_spread + ground_spread + NOISE)
    verdict = depth.clip(-1, 1)
    verdict[near] = trust * (2 * share - 1).clip(-1, 1) + (1 - trust) * depth[near]
    verdict[near] += 0.4 * depth[near] ** 3
    smooth = cv2.GaussianBlur(verdict, (0, 0), max(band / 6, 0.3))
    return np.asarray((127.5 * (1 + smooth)).clip(0, 255).round(), np.uint8)


def _local(
    moments: Singles, weights: Singles, band: float, where: Pixels
) -> tuple[Singles, Singles]:
    """The weighted mean colour round some pixels, and the variance about it."""
    window = (int(5 * band) | 1,) * 2
    sums = cv2.blur(moments * weights[..., None], window)[where]
    means = sums / (cv2.blur(weights, window)[where, None] + 1e-6)
    return means[:, :3], (means[:, 3] - np.square(means[:, :3]).sum(axis=1)).clip(0)
