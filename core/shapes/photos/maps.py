"""Maps that are bright on whole objects of any colours, which edges wall off from the frame."""

from collections.abc import Iterator

import cv2
import numpy as np

from core.shapes.photos.barrier import geodesic, minimum_barrier
from core.shapes.photos.view import BINS, View, slope_of
from core.types import Pixels, Singles

NARROW, WIDE = 7, 15  # Pixels: the widths of the gaps and streaks that are tidied away.


def saliency_maps(view: View, difference: Pixels) -> Iterator[tuple[Pixels, Pixels]]:
    """Each map, with the one that it was tidied from, which may be itself.

    ``difference`` is how far each pixel is from the background's colour.
    """
    shaded = view.flat.astype(np.float32)
    shaded[..., 0] = 70 * np.log(shaded[..., 0] + 10)  # An edge in the shade counts in full.
    edges = _walls(slope_of(shaded))
    colour_edges = _walls(slope_of(view.flat * np.array([0.3, 1, 1], np.float32)))
    colours = view.colours * np.array([2, 4, 4], np.float32)
    detail = colours - cv2.GaussianBlur(colours, (0, 0), 1.5)  # A soft shadow has none.
    sharp_edges = _walls(np.sqrt(np.square(detail) @ np.ones(3, np.float32)))
    barrier = _stretched(minimum_barrier(view.flat))
    witnesses = (edges, colour_edges, barrier, _rarity(view), _stretched(difference))
    consensus = _stretched(np.array(witnesses, np.float32).sum(axis=0))
    yield from ((raw, raw) for raw in (colour_edges, sharp_edges, consensus))
    yield from ((_tidied(raw, NARROW), raw) for raw in (edges, sharp_edges, barrier, consensus))
    yield from ((_tidied(raw, WIDE), raw) for raw in (sharp_edges, consensus))


def _walls(edges: Singles) -> Pixels:
    """The sum of the edges between each pixel and the frame. The usual texture costs nothing."""
    usual = 2 * float(np.median(edges[::3, ::3])) + 1
    return _stretched(np.sqrt(geodesic(np.maximum(edges - np.float32(usual), 0))))


def _rarity(view: View) -> Pixels:
    """How much rarer each pixel's colour is near the frame than in the whole view."""
    margin = min(view.shape) // 8
    middle = view.bins[margin:-margin, margin:-margin]
    near_frame = view.histogram - np.bincount(middle.ravel(), minlength=BINS)
    ratio = near_frame / near_frame.sum() * view.bins.size / (view.histogram + 1e-9)
    rare = (1 - ratio).clip(0).astype(np.float32).take(view.bins)
    return _stretched(np.asarray(cv2.GaussianBlur(rare, (0, 0), 1.5)))


def _tidied(field: Pixels, width: int) -> Pixels:
    """With an object's patches joined, and then cables and streaks taken off."""
    for step, side in ((cv2.MORPH_CLOSE, width), (cv2.MORPH_OPEN, min(width, 11))):
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
        field = np.asarray(cv2.morphologyEx(field, step, disc))
    return field


def _stretched(field: Singles | Pixels) -> Pixels:
    return np.asarray(cv2.convertScaleAbs(field, alpha=255 / max(float(field.max()), 1e-6)))
