"""The ways in which an object may stand out in a photo. Each gives an image, bright on objects."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import cv2
import numpy as np

from core.types import Bools, Floats, Pixels

Planes: TypeAlias = tuple[Pixels, ...]
"""Brightness and two colour planes (Y, Cr, Cb), at any resolution."""

Cue: TypeAlias = Callable[[Planes], Pixels]

GROUND_SIDE = 48  # Light changes slowly, so a background is estimated on a thumbnail.
BLACK = 16  # Added to both sides of a ratio, so that noise in the dark is not magnified.
PEN_SHARE = 1 / 40  # The widest pen stroke, as a share of the picture's longer side.


def cues(planes: Planes) -> list[Cue]:
    """Every cue worth trying, with the background estimated from these planes."""
    size = (GROUND_SIDE, GROUND_SIDE)
    thumbnail = cv2.resize(np.dstack(planes), size, interpolation=cv2.INTER_AREA).astype(np.uint8)
    grounds = (_lit_surface(thumbnail), _surroundings(thumbnail))
    against = (_different, _darker, _lighter, _coloured)
    return [*(partial(cue, ground) for ground in grounds for cue in against), _dark, _light, _ink]


def _dark(planes: Planes) -> Pixels:
    return 255 - planes[0]


def _light(planes: Planes) -> Pixels:
    return planes[0]


def _ink(planes: Planes) -> Pixels:
    """Thin dark lines, whatever shadows fall across the paper."""
    width = int(PEN_SHARE * max(planes[0].shape)) | 1
    paper = cv2.morphologyEx(planes[0], cv2.MORPH_CLOSE, np.ones((width, width), np.uint8))
    return _shortfall(planes[0], np.asarray(paper))


def _darker(ground: Pixels, planes: Planes) -> Pixels:
    return _shortfall(planes[0], _spread(ground[..., 0], planes))


def _lighter(ground: Pixels, planes: Planes) -> Pixels:
    return _shortfall(_spread(ground[..., 0], planes), planes[0])


def _coloured(ground: Pixels, planes: Planes) -> Pixels:
    """The distance from the background's colour. A shadow only scales that colour, and scores 0."""
    light = (255 - _darker(ground, planes)) * np.float32(1 / 255)
    red, blue = (
        planes[i] - np.float32(128) - light * (_spread(ground[..., i], planes) - np.float32(128))
        for i in (1, 2)
    )
    return np.asarray(cv2.convertScaleAbs(cv2.magnitude(red, blue), alpha=3))


def _different(ground: Pixels, planes: Planes) -> Pixels:
    """Any difference, for objects of several colours. Darkness may be shadow, so counts half."""
    brightness = np.maximum(_darker(ground, planes) // 2, _lighter(ground, planes))
    return np.maximum(brightness, _coloured(ground, planes))


def _shortfall(dim: Pixels, bright: Pixels) -> Pixels:
    """The share of ``bright`` that ``dim`` lacks, 0 to 255."""
    lifted = np.minimum(bright, 255 - BLACK) + BLACK
    return np.asarray(cv2.divide(cv2.subtract(bright, dim), lifted, scale=255))


def _spread(plane: Pixels, planes: Planes) -> Pixels:
    return np.asarray(cv2.resize(plane, planes[0].shape[::-1]))


def _surroundings(thumbnail: Pixels) -> Pixels:
    """The local median: it follows a paper's edge or a hand's shadow, but swallows big objects."""
    return np.asarray(cv2.medianBlur(thumbnail, GROUND_SIDE // 2 + 1))


def _lit_surface(thumbnail: Pixels) -> Pixels:
    """One unevenly lit surface: a polynomial, grown from the frame over all that it fits."""
    y, x = np.mgrid[-1 : 1 : GROUND_SIDE * 1j, -1 : 1 : GROUND_SIDE * 1j].reshape(2, -1)
    terms = np.column_stack([x**i * y ** (n - i) for n in range(5) for i in range(n + 1)])
    colours = thumbnail.reshape(-1, 3).astype(np.float64)
    frame = np.maximum(abs(x), abs(y)) > 0.85
    trusted = frame
    for count in (1, 3, 3, 6, 6, 6, 10, 15, 15):  # From one flat colour up to degree four.
        surface = _fit(terms[:, :count], colours, trusted)
        misfit = np.linalg.norm(colours - surface, axis=1)
        trusted = (misfit <= 2.5 * np.median(misfit[frame]) + 2) & (frame | (count > 3))
    return np.rint(surface).clip(0, 255).astype(np.uint8).reshape(thumbnail.shape)


def _fit(terms: Floats, colours: Floats, trusted: Bools) -> Floats:
    """Least squares on the trusted pixels, lightly damped where there are none."""
    known = terms[trusted]
    damping = 0.01 * np.diag(np.arange(terms.shape[1]) > 0)
    fitted: Floats = terms @ np.linalg.solve(known.T @ known + damping, known.T @ colours[trusted])
    return fitted


def planes_of(pixels: Pixels, blur: float) -> Planes:
    """The planes of an RGB image, blurred by so many pixels."""
    colours = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb))
    return tuple(np.asarray(cv2.GaussianBlur(plane, (0, 0), blur)) for plane in colours)
