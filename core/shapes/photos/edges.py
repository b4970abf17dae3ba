"""From a region of a small view to an outline as fine as the photo, and to its holes."""

from collections.abc import Iterator

import cv2
import numpy as np

from core.shapes import pen
from core.shapes.boundary import follow
from core.shapes.photos.region import Region, largest, regions_of
from core.shapes.photos.shade import ground_within
from core.shapes.photos.view import WEIGHTS, View
from core.types import Ints, Pixels, Points, Singles

FINEST = 900  # The most pixels along an object at which its edge is placed.
BAND = 2.2  # How far the edge may move, in pixels of the region's view.
PASSES, STILL = 6, 0.17  # An edge that moves less than this share of the band has settled.
CRUMB = 0.1  # A piece under this share of the largest is left behind.
NOISE = 60  # The variance of colour that is expected of any surface.


def pieces_of(region: Region, photo: Pixels, *, is_rough: bool = True) -> list[list[Points]]:
    """An outline and then its holes, in the photo's pixels, for each piece from the largest.

    A rough region loses its shadow and the background in its gaps, and so may fall apart.
    """
    step = region.view.scale.max()
    view = View.of(photo, region.box + np.array([[-3], [3]]) * BAND * step, FINEST)
    band = BAND * step / view.scale.max()
    rough = (view.warped(region.filled * np.uint8(255), region.view) > 127).view(np.uint8)
    gaps, holes = ground_within(view, rough, band)
    field = _settled(view, rough & ~gaps, band) if is_rough else _sharpened(view, rough, band)
    pieces = sorted(regions_of(view, field, 127), key=lambda piece: -piece.area)
    if sum(piece.area for piece in pieces) <= np.count_nonzero(rough) / 4:
        return [[region.view.to_photo(follow(region.border, region.filled, 0.5))]]
    inner = regions_of(view, _sharpened(view, holes, band), 127) if holes.any() else []
    return [_rings(piece, inner) for piece in pieces if piece.area > CRUMB * pieces[0].area]


def _rings(piece: Region, holes: list[Region]) -> list[Points]:
    core = cv2.erode(piece.filled, np.ones((3, 3), np.uint8))
    own = [hole for hole in holes if core[hole.border[:, 0, 1], hole.border[:, 0, 0]].all()]
    outline, *rest = (r.view.to_photo(follow(r.border, r.field, 127.5)) for r in (piece, *own))
    return [outline, *(hole[::-1] for hole in rest)]


def drawn_region(region: Region) -> Region | None:
    """If it is a pen line: what it and the lines beside it enclose, up to the ink's middle."""
    ink = (region.field > region.level).view(np.uint8)
    left, top, width, height = cv2.boundingRect(region.border)
    reach, near = max(width, height) // 6, np.zeros_like(ink)
    window = np.s_[
        max(top - reach, 0) : top + height + reach, max(left - reach, 0) : left + width + reach
    ]
    near[window] = ink[window]
    inside = pen.filled(near)
    if inside is near:
        return None
    outward, inward = (
        cv2.distanceTransform(m, cv2.DIST_L2, 5) for m in (inside, near | 1 - inside)
    )
    return largest(region.view, (outward > inward).view(np.uint8))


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
    signed = cv2.addWeighted(inward - mask, 1 / band, outward, -1 / band, 0.5 / band)
    depths = np.asarray(signed, np.float32)
    near = np.flatnonzero(abs(depths) < 1.5)
    (own, own_spread), (ground, ground_spread) = _sides(view, depths, band, near)
    step, depth = own - ground, depths.take(near)
    colours = view.colours.reshape(-1, 3).take(near, axis=0) * WEIGHTS
    contrast = np.einsum("nc,nc->n", step, step)
    share = np.einsum("nc,nc->n", colours - ground, step) / (contrast + 1)
    trust = contrast / (contrast + own_spread + ground_spread + NOISE)
    verdict = depths.clip(-1, 1)
    verdict.flat[near] = trust * (2 * share - 1).clip(-1, 1) + (1 - trust + 0.4 * depth**2) * depth
    smooth = cv2.GaussianBlur(verdict, (0, 0), max(band / 6, 0.3))
    return np.asarray(cv2.convertScaleAbs(smooth.clip(-1, 1), alpha=127.5, beta=127.5))


def _sides(
    view: View, depths: Singles, band: float, pixels: Ints
) -> Iterator[tuple[Singles, Singles]]:
    """Inside the edge and then outside: the mean colour near some pixels, and its variance."""
    stride = max(int(band / 2), 1)
    colours, coarse = view.colours[::stride, ::stride] * WEIGHTS, depths[::stride, ::stride]
    moments = cv2.merge([colours, np.square(colours) @ np.ones(3, np.float32)])
    y, x = np.divmod(pixels, depths.shape[1])
    window, near = (int(5 * band / stride) | 1,) * 2, y // stride * coarse.shape[1] + x // stride
    for side in (1, -1):
        weights = (side * coarse).clip(0, 1) ** 2
        sums = cv2.blur(moments * cv2.merge([weights] * 4), window).reshape(-1, 4)
        means = sums.take(near, axis=0) / (cv2.blur(weights, window).take(near)[:, None] + 1e-6)
        mean = means[:, :3]
        yield mean, (means[:, 3] - np.einsum("nc,nc->n", mean, mean)).clip(0)
