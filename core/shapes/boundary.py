"""Boundary following: from a mask to sub-pixel outlines, with the object on their left."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from core.types import Pixels, Points

# The eight neighbours as (dx, dy), counterclockwise on screen. The even ones share a pixel's edge.
NEIGHBOURS = ((1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1))
DIRECTIONS = (3, 2, 1, 4, 0, 0, 5, 6, 7)  # The neighbour's number, at 3·dy + dx + 4.

Chain = NDArray[Any]
"""OpenCV's (n, 1, 2) list of the pixels along one border."""


def borders(mask: Pixels) -> tuple[list[Chain], list[Chain]]:
    """The outer border of each clump and the border of each hole (Suzuki and Abe, 1985)."""
    chains, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    parents: Sequence[int] = links[0, :, 3].tolist() if chains else []
    pairs = list(zip(chains, parents, strict=True))
    return [c for c, parent in pairs if parent < 0], [c for c, parent in pairs if parent >= 0]


def solid(chains: Sequence[Chain], shape: tuple[int, ...]) -> Pixels:
    """A mask that is 1 on and within some borders."""
    return np.asarray(cv2.drawContours(np.zeros(shape, np.uint8), chains, -1, 1, cv2.FILLED))


def follow(chain: Chain, field: Pixels, level: float) -> Points:
    """The (n, 2) outline along a border of two or more pixels, about a point a pixel.

    A point lies between each border pixel and its background neighbour, where ``field`` crosses
    ``level``, or half way if it does not. Pixel centres have whole coordinates.
    """
    inside, step = _edges(chain[:, 0])
    beyond = np.clip(inside + step, 0, np.array(field.shape[::-1]) - 1)
    near, far = (field[y, x] - level for x, y in (inside.T, beyond.T))
    share = np.divide(near, near - far, out=np.full(len(near), 0.5), where=near * far < 0)
    return _smooth(inside + share[:, None] * step)


def _edges(pixels: Chain) -> tuple[Chain, Chain]:
    """Each pixel edge that faces the background, in order: its pixel, and the step across it."""
    dx, dy = (np.roll(pixels, -1, axis=0) - pixels).T
    leave = np.take(DIRECTIONS, 3 * dy + dx + 4)
    back = np.roll(leave, 1) + 4
    # The background is all that lies counterclockwise from the way back to the way on.
    first, last = back // 2 + 1, (back + (leave - back - 1) % 8) // 2
    counts = last - first + 1
    quarter = np.repeat(first - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
    return np.repeat(pixels, counts, axis=0), np.take(NEIGHBOURS[::2], quarter % 4, axis=0)


def _smooth(outline: Points) -> Points:
    """Take out the pixel staircase, which would make slanting sides measure too long."""
    ring = np.concatenate([outline[-1:], outline, outline[:1]])
    smooth: Points = (ring[:-2] + ring[1:-1] + ring[2:]) / 3
    return smooth
