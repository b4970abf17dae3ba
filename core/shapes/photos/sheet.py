"""A sheet of paper or card is background to what lies on it."""

from dataclasses import replace

import cv2
import numpy as np

from core.shapes.photos.choice import Choice
from core.shapes.photos.merit import edge_crispness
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
    view, proposals = choice.view, choice.proposals
    shares = proposals.extents[:, 4] / view.bins.size
    large = (
        proposals.regions[k] for k in np.flatnonzero((shares > SHARES[0]) & (shares < SHARES[1]))
    )
    edges = [
        (np.median(edge), r)
        for r in large
        if _is_square(r) and len(edge := edge_crispness(r)) > len(r.border) / 2
    ]
    crispness, sheet = max(edges, key=lambda pair: pair[0], default=(0, None))
    if sheet is None or crispness < CRISP:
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
    hull = np.rint(view.from_photo(sheet.view.to_photo(cv2.convexHull(sheet.border)))).astype(
        np.int32
    )
    inside = cv2.fillConvexPoly(np.zeros(view.shape, np.uint8), hull, 1)
    inside = cv2.erode(inside, np.ones((rim, rim), np.uint8), borderValue=(0,))
    small, known = (
        cv2.resize(a, (48, 48), interpolation=cv2.INTER_AREA) for a in (view.pixels, inside * 255)
    )
    weights = np.repeat(known[..., None] == 255, 3, axis=2) + 1e-30
    near, total = (
        cv2.GaussianBlur(a, (49, 49), 3) for a in (cv2.medianBlur(small, 3) * weights, weights)
    )
    ground = np.rint(near / total).astype(np.uint8)
    blend = cv2.blur(inside.astype(np.float32), (5, 5))
    pixels = cv2.blendLinear(view.pixels, cv2.resize(ground, view.shape[::-1]), blend, 1 - blend)
    return replace(view, pixels=np.asarray(pixels))


def _is_square(region: Region) -> bool:
    hull = cv2.convexHull(region.border)
    if len(hull) < 4 or region.area < SQUARE * cv2.contourArea(hull):
        return False
    return region.area > SQUARE * cv2.contourArea(cv2.approxPolyN(hull, 4))
