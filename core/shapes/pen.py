"""The region that a drawn line means, though it overshoots, crosses itself or has gaps."""

import cv2
import numpy as np

from core.shapes.boundary import Chain, borders, solid
from core.types import Pixels

STROKE = 0.04  # Ink is a line if its mean width is under this share of its extent.
EVEN = 1.25  # Even where lines cross, no ink lies deeper than this many of their widths.
GAPS = (0, 0.005, 0.015, 0.03, 0.06)  # Half the gaps to try closing, as shares of the extent.
USED = 0.6  # At least this share of the ink must border the region, or lie in it.
ALL_USED = 0.95
ROOMY = 0.2  # The least share of its hull that a line must enclose.


def filled(mask: Pixels) -> Pixels:
    """A mask with its lines replaced by what they enclose, if its longest part is a line."""
    outer, inner = borders(mask)
    longest = max(outer, key=len, default=None)
    if longest is None or np.count_nonzero(mask) > _most_ink(outer + inner, longest):
        return mask
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    depths = np.zeros(len(stats))
    np.maximum.at(
        depths,
        labels[mask > 0].astype(np.int64),
        cv2.distanceTransform(mask, cv2.DIST_L2, 3)[mask > 0],
    )
    extents = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    is_line = (depths <= STROKE * extents) & (extents > extents[1:].max() / 10)
    ink = mask & is_line.take(labels)
    region = inside(ink)
    return mask if region is None else mask & ~ink | region


def inside(ink: Pixels) -> Pixels | None:
    """A mask of what the lines in a mask enclose, with the lines but without their loose ends.

    None if the ink is no thin line, or encloses too little.
    """
    left, top, width, height = cv2.boundingRect(ink)
    extent, amount = max(width, height), np.count_nonzero(ink)
    window = np.s_[top : top + height, left : left + width]
    outer, inner = borders(ink[window]) if amount else ([], [])
    pen = 2 * amount / max(sum(cv2.arcLength(chain, True) for chain in outer + inner), 1)
    if not amount or pen > STROKE * extent:
        return None
    margin = int(GAPS[-1] * extent + pen) + 3
    lines = np.pad(ink[window], margin)
    if cv2.distanceTransform(lines, cv2.DIST_L2, 5).max() > EVEN * pen + 1.5:
        return None
    room = ROOMY * cv2.contourArea(cv2.convexHull(np.concatenate(outer)))
    clearance = cv2.distanceTransform(1 - lines, cv2.DIST_L2, 5)
    best, most = None, USED
    for gap in GAPS:
        reach = gap and max(gap * extent, 1.5)
        _, holes = borders((clearance <= reach).view(np.uint8))
        if not holes:
            continue
        rooms = _grown(solid(holes, lines.shape), reach + 1)
        whole = solid(borders(lines | rooms)[0], lines.shape)
        region = whole & _grown(1 - _grown(1 - whole, pen), 1.5 * pen)
        if len(borders(region)[0]) > len(outer):  # Loops on a line, as of a spring.
            break
        used = np.count_nonzero(region & lines) / amount
        if used > most and np.count_nonzero(region > lines) > room:
            best, most = region, used + 1 - ALL_USED  # A wider gap must use clearly more.
        if most > 1:
            break
    if best is None:
        return None
    mask = np.zeros_like(ink)
    mask[window] = best[margin:-margin, margin:-margin]
    return mask


def _most_ink(chains: list[Chain], longest: Chain) -> float:
    """The area that lines with these borders can have."""
    return STROKE * max(cv2.boundingRect(longest)[2:]) * sum(map(len, chains)) / 2


def _grown(mask: Pixels, reach: float) -> Pixels:
    return (cv2.distanceTransform(1 - mask, cv2.DIST_L2, 5) <= reach).view(np.uint8)
