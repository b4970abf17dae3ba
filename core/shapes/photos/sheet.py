"""A sheet of paper or card is background to what lies on it."""

from dataclasses import replace

import cv2
import numpy as np

from core.shapes.boundary import solid
from core.shapes.photos.choice import Choice
from core.shapes.photos.cues import GROUND_SIDE
from core.shapes.photos.region import Region
from core.shapes.photos.view import View
from core.types import Pixels

SHARES = (0.15, 0.92)  # The least and the most of a view that a sheet fills.
SQUARE = 0.93  # It fills this much of the quadrilateral round it,
PLAIN = 0.7  # and this much of it is one smooth colour.
CRISP = 0.4  # The least median crispness of its edge.
RIM = 0.02  # This share of its side, along its edge, is not searched.


def sheet_in(choice: Choice) -> Region | None:
    """The large, plain quadrilateral with the crispest edge, if there is one."""
    view = choice.view
    least, most = np.multiply(SHARES, view.bins.size)
    large = (region for region in choice.proposals.regions if least < region.area < most)
    sheet = max(filter(_is_square, large), key=_crispness, default=None)
    if sheet is None or _crispness(sheet) < CRISP:
        return None
    inside = sheet.filled > 0
    colours = view.flat[inside].astype(np.int64)
    is_usual = (abs(colours - np.median(colours[::7], axis=0)) < (60, 24, 24)).all(axis=1)
    return sheet if np.mean(is_usual & (view.slope[inside] < 3)) > PLAIN else None


def is_light(sheet: Region) -> bool:
    """Whether it is lighter than what is round it, as paper mostly is."""
    brightness = sheet.view.planes[0]
    return cv2.mean(brightness, sheet.filled)[0] > cv2.mean(brightness, 1 - sheet.filled)[0]


def view_of(sheet: Region, photo: Pixels) -> View:
    """A view of the sheet, with its own colour carried on beyond its edge."""
    view = View.of(photo, sheet.box)
    rim = 2 * int(RIM * max(view.shape) + 5 * sheet.view.scale.max() / view.scale.max()) + 1
    hull = view.from_photo(sheet.view.to_photo(np.asarray(cv2.convexHull(sheet.border))))
    whole = solid([np.rint(hull).astype(np.int32)], view.shape)
    inside = np.asarray(cv2.erode(whole, np.ones((rim, rim), np.uint8), borderValue=(0,)), np.uint8)
    ground = _carried_on(view.pixels, inside)
    blend = cv2.blur(inside.astype(np.float32), (5, 5))
    pixels = cv2.blendLinear(view.pixels, cv2.resize(ground, view.shape[::-1]), blend, 1 - blend)
    return replace(view, pixels=np.asarray(pixels))


def _carried_on(pixels: Pixels, known: Pixels) -> Pixels:
    """A thumbnail in which each pixel is a mean of the nearest ones that are known."""
    size = (GROUND_SIDE, GROUND_SIDE)
    small, share = (
        cv2.resize(a, size, interpolation=cv2.INTER_AREA) for a in (pixels, known * 255)
    )
    weights = np.repeat(share[..., None] == 255, 3, axis=2) + 1e-30
    weighted = cv2.medianBlur(small, 3) * weights
    sums, total = (cv2.GaussianBlur(a, (GROUND_SIDE + 1,) * 2, 3) for a in (weighted, weights))
    return np.asarray(np.rint(sums / total), np.uint8)


def _crispness(region: Region) -> float:
    """The median along its edge; 0 if most of that lies on the frame."""
    edge = region.edge
    return float(np.median(edge)) if len(edge) > len(region.border) / 2 else 0.0


def _is_square(region: Region) -> bool:
    hull = cv2.convexHull(region.border)
    if len(hull) < 4 or region.area < SQUARE * cv2.contourArea(hull):
        return False
    return region.area > SQUARE * cv2.contourArea(cv2.approxPolyN(hull, 4))
