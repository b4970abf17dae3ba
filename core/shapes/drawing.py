"""Pictures that need no search: a cut-out on transparency, or two flat tones."""

from typing import NamedTuple

import cv2
import numpy as np

from core.shapes.boundary import borders
from core.shapes.formats.label_images import frame
from core.shapes.picture import Picture
from core.shapes.regions import on_frame
from core.types import Pixels

CLEAR_SHARE = 0.02  # Less transparency than this is a screenshot's rounded corners.
FLAT_SHARE = 0.4  # A drawing's main colour covers this much exactly, as no lit surface does.
RINGING = 12  # Of 255: compression disturbs a flat tone by less than this.
FAINTEST = 48  # A smaller step may be noise, unless the picture has exactly two tones.
SIZEABLE = 0.001  # A piece under this share of the picture says nothing about the background.
BAY = 0.2  # A square notch has a quarter of its border on the frame; a clipped object, less.
PAGE = 0.9  # A rectangle that fills this much of the picture, and has marks on it, is a page.
FULLEST = 0.85  # A letter cropped tight fills less of the picture than this.
HALF_WAY = 127.5
HAIRLINE = 76.5  # A smoothed line under two pixels wide dips to half its strength in places.


class Drawn(NamedTuple):
    """A ``field`` that is bright on the shapes, and the ``level`` at their edge.

    ``is_ambiguous`` says that the other tone could be the shape as well.
    """

    field: Pixels
    level: float
    is_ambiguous: bool = False


def drawing_contrast(picture: Picture) -> Drawn | None:
    """None for a picture with shading or several tones."""
    if picture.alpha is not None and picture.alpha.any():
        opacity = _stretch(picture.alpha)
        if np.count_nonzero(opacity < HALF_WAY) > CLEAR_SHARE * opacity.size:
            return Drawn(opacity, _level(opacity))
    difference = _from_main_colour(picture.pixels)
    if not _has_two_tones(difference):
        return None
    field = _stretch(difference)
    tone = (field > HALF_WAY).view(np.uint8)
    if _is_notched(tone) or _is_notched(1 - tone):
        own, other = (sum(cv2.mean(picture.pixels, mask)) for mask in (tone, 1 - tone))
        dark = field if own < other else 255 - field
        if (
            _is_notched((dark > HALF_WAY).view(np.uint8))
            or len(_pieces(tone) + _pieces(1 - tone)) == 2
        ):
            return Drawn(dark, HALF_WAY, is_ambiguous=True)
    field = _unframed(255 - field if _is_ground(tone) else field)
    return Drawn(field, _level(field))


def _from_main_colour(pixels: Pixels) -> Pixels:
    """How far each pixel is from the commonest colour, in the channel where it is farthest."""
    sample = pixels[:: 1 + len(pixels) // 48, :: 1 + pixels.shape[1] // 48].reshape(-1, 3)
    _, firsts, counts = np.unique(sample @ [256, 65_536, 1], return_index=True, return_counts=True)
    main = sample[firsts[counts.argmax()]]
    red, green, blue = cv2.split(cv2.absdiff(pixels, np.append(main, 0.0)[:, None]))
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _has_two_tones(difference: Pixels) -> bool:
    """Whether the main colour is flat, and tones between it and the other lie only along edges."""
    top = int(difference.max())
    if np.count_nonzero(difference <= 2) < FLAT_SHARE * difference.size:
        return False
    strong = difference > 0.7 * top
    if top < FAINTEST:
        return bool(((difference == 0) | (difference == top)).all())
    between = ((difference >= RINGING) & ~strong).view(np.uint8)
    patches = cv2.erode(between, np.ones((5, 5), np.uint8))
    return bool(np.count_nonzero(patches) <= 0.01 * np.count_nonzero(strong))


def _stretch(image: Pixels) -> Pixels:
    return np.asarray(cv2.convertScaleAbs(image, alpha=255 / max(int(image.max()), 1)))


def _level(field: Pixels) -> float:
    mask = (field > HALF_WAY).view(np.uint8)
    core = cv2.erode(mask, np.ones((3, 3), np.uint8))
    return HALF_WAY if np.count_nonzero(core) > 0.1 * np.count_nonzero(mask) else HAIRLINE


def _is_notched(tone: Pixels) -> bool:
    """Whether the tone marked 1 could be a letter cropped tight, such as an L, a U or an E.

    It holds most of the frame, and the rest is convex notches that are widest where they open.
    """
    if not 0.55 < frame(tone).mean() < 1 or tone.mean() > FULLEST or len(_pieces(tone)) != 1:
        return False
    if cv2.boundingRect(tone)[2:] != tone.shape[::-1]:
        return False
    for notch in borders(1 - tone)[0]:
        area, opening = cv2.contourArea(notch), notch[on_frame(notch, tone.shape)]
        if area < SIZEABLE * tone.size:
            continue
        spans = np.divide(cv2.boundingRect(opening)[2:], cv2.boundingRect(notch)[2:])
        if spans.max() < 0.9 or area < 0.9 * cv2.contourArea(cv2.convexHull(notch)):
            return False
    return True


def _is_ground(tone: Pixels) -> bool:
    """Whether the tone marked 1 is the background.

    A background holds the frame and its corners, and leaves the middle. Where a tight crop leaves
    it little of the frame, it still shows by being cut into bays round an object that is whole.
    """
    held = frame(tone).mean()
    if held in (0, 1):
        return bool(held)
    own, other = _pieces(tone), _pieces(1 - tone)
    for bays, whole in ((own, other), (other, own)):
        if len(whole) == 1 < len(bays) and min(bays) >= BAY:
            return bays is own
    corners = tone[[0, 0, -1, -1], [0, -1, 0, -1]].mean()
    rows, columns = tone.shape
    middle = tone[rows // 4 : rows - rows // 4, columns // 4 : columns - columns // 4].mean()
    cuts = np.clip(np.count_nonzero(own) - np.count_nonzero(other), -2, 2)
    return bool(4 * (held - 0.5) + 2 * (corners - 0.5) - (middle - 0.5) + cuts > 0)


def _pieces(tone: Pixels) -> list[float]:
    """For each sizeable part of a tone, the share of its bounding box that is on the frame."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(tone)
    contact = np.bincount(frame(labels), minlength=count)
    girth = 2 * (stats[:, cv2.CC_STAT_WIDTH] + stats[:, cv2.CC_STAT_HEIGHT])
    sizeable = np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] > SIZEABLE * tone.size) + 1
    return list(contact[sizeable] / girth[sizeable])


def _unframed(field: Pixels) -> Pixels:
    """If the shape is a whole page inside a thin border, then what is drawn on that page."""
    left, top, width, height = cv2.boundingRect((field > HALF_WAY).view(np.uint8))
    page = np.s_[top + 1 : top + height - 1, left + 1 : left + width - 1]
    if field[page].size < PAGE * field.size:
        return field
    drawn = field[page] < HALF_WAY
    if frame(drawn).any() or drawn.mean() < SIZEABLE:
        return field
    inside = np.zeros_like(field)
    inside[page] = 255 - field[page]
    return inside
