"""The best region of a view, and whether to trust it."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.shapes import doubts
from core.shapes.photos.choice import Choice
from core.shapes.photos.merit import Judged, is_real
from core.shapes.photos.region import Region, extents_of, likeness
from core.shapes.photos.view import View, slope_of
from core.types import Bools

DIFFERENT = 0.75  # Regions that are less alike than this are different readings,
BLUR = 3  # unless their boxes agree to so many pixels.
CLOSE, CLEAR = 1.2, 6  # Leads in merit: under the first is a close call; past the second, no call.
BUSY = 3  # A median slope, as of coarse cloth, against which no edge looks crisp.
SLIVER = 25  # Length over mean width.


@dataclass(frozen=True, eq=False)
class Verdict:
    """A ``region``, ``judged`` in the view of a choice, and why its outline may be wrong.

    ``other`` is the next best outline of the same thing, where that is worth offering.
    ``has_rival`` says that a different region came close. A rough region may hold its shadow.
    """

    region: Region
    judged: Judged
    doubt: str | None
    other: Region | None = None
    has_rival: bool = False
    is_rough: bool = True


def verdict(choice: Choice) -> Verdict | None:
    """None if a calm view shows no real edge, unless the user has pointed at something."""
    ranking, best = choice.ranking, choice.best
    is_shown = choice.aim.is_given or any(is_real(each.region) for each in ranking)
    if not best or not (is_shown or _is_busy(choice.view)):
        return None
    differing = are_different([judged.region for judged in ranking], best.region)
    rest = [ranking[k] for k in np.flatnonzero(differing)]
    here = next((each for each in rest if (each.region.filled & best.region.filled).any()), None)
    lead = best.merit - rest[0].merit if rest else CLEAR
    doubt = doubt_of(best, best.merit - here.merit if here else CLEAR)
    other = here.region if here and doubt else None
    return Verdict(best.region, best, doubt, other, lead < CLOSE or not is_certain(best, lead))


def _is_busy(view: View) -> bool:
    """A smooth ramp has a slope too, so only what a blur would remove is counted."""
    flat = view.flat.astype(np.float32)
    return bool(np.median(slope_of(flat - cv2.GaussianBlur(flat, (0, 0), 4))) > BUSY)


def are_different(regions: list[Region], one: Region) -> Bools:
    """Which regions are another reading than this one, which has the same view."""
    extents, (own,) = extents_of(regions), extents_of([one])
    is_moved = abs(extents - own)[:, :4].max(axis=1) > BLUR
    return np.asarray(is_moved & (likeness(extents, own) < DIFFERENT))


def doubt_of(judged: Judged, lead: float = CLEAR) -> str | None:
    """Why a region may be wrong, given its lead in merit over other outlines in its place."""
    if flaw := flaw_of(judged):
        return flaw
    if is_certain(judged, lead):
        return None
    return doubts.OTHER_OUTLINE if lead < CLOSE else doubts.WEAK_EDGE


def flaw_of(judged: Judged) -> str | None:
    """A doubt that the region's place or form raises, however clear its edge."""
    if judged.cut:
        return doubts.FRAME
    length = max(cv2.minAreaRect(judged.region.border)[1])
    return doubts.SLIVER if length**2 > SLIVER * judged.region.area else None


def is_certain(judged: Judged, lead: float) -> bool:
    """A logistic regression of being right, cut to doubt about a fifth of the right regions."""
    return 0.5 * min(lead, CLEAR) + 2.8 * judged.uniqueness - 1.6 * judged.looks.clutter > -0.8
