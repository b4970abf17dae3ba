"""Two matched outlines over each other, coloured by where they differ; and one as the other."""

from itertools import pairwise

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.recognition.overlay import Overlay
from core.types import Floats, Points

LIMITS = (0.02, 0.06)
"""The gaps, as shares of A's size, at which the colour changes."""
STROKES = ((svg.GREY, 1.5), ("#e36bb8", 3.0), ("#d11a5b", 4.5))
"""The colour and width of each band of gaps. Width too, for readers who do not see the colours."""
BANDS = (f"within {LIMITS[0]:.0%}", f"to {LIMITS[1]:.0%}", "more")
_TIES = 64


def overlay_drawing(laid: Overlay, every: int = 1) -> Drawing:
    """A tinted blue and B orange. Where they are far apart, ties join the matched points.

    The tints, though not the lines, take one point in ``every``.
    """
    (a, b), (on_a, on_b) = _framed(laid), laid.gaps
    body = svg.region(b[::every], svg.INPUT, fill_opacity=0.26)
    body += svg.region(a[::every], svg.REFERENCE, fill_opacity=0.24)
    tied = np.flatnonzero(np.maximum(on_a, on_b) >= LIMITS[-1])
    ties = (np.array([a[k], b[k]]) for k in tied[tied % (len(a) // _TIES) == 0])
    path = "".join(f"M{svg.coordinates(tie)}" for tie in ties)
    body += svg.tag("path", d=path, stroke=STROKES[-1][0], stroke_width=0.7, opacity=0.6)
    return Drawing(body + _banded(a, on_a) + _banded(b, on_b))


def morph_drawing(laid: Overlay, every: int = 1) -> Drawing:
    """A's outline, which also lists the point of B that each of its points is matched to."""
    a, b = (" ".join(map(str, p[::every].round(1).ravel().tolist())) for p in _framed(laid))
    style = {"fill": svg.INK, "fill_opacity": 0.3, "stroke": svg.INK, "stroke_width": 2.5}
    return Drawing(svg.tag("polygon", points=a, data_to=b, **style))


def agreement(laid: Overlay) -> str:
    """How much of the outlines lies in the first band, in words."""
    close = np.mean(np.concatenate(laid.gaps) < LIMITS[0])
    return f"Laid over each other, {int(100 * close)}% of their outlines agree."


def _framed(laid: Overlay) -> tuple[Points, Points]:
    frame = svg.fit(np.concatenate([laid.a, laid.b]), margin=8)
    return frame(laid.a), frame(laid.b)


def _banded(points: Points, gaps: Floats) -> str:
    bands, ring = np.searchsorted(LIMITS, gaps, "right"), np.concatenate([points, points[:1]])
    cuts = [0, *(np.flatnonzero(np.diff(bands)) + 1), len(points)]
    runs = [(bands[first], ring[first : end + 1]) for first, end in pairwise(cuts)]
    paths = (
        "".join(f"M{svg.coordinates(run)}" for band, run in runs if band == number)
        for number in range(len(STROKES))
    )
    return "".join(
        svg.tag("path", d=path, fill="none", stroke=colour, stroke_width=width, class_=f"band{k}")
        for k, (path, (colour, width)) in enumerate(zip(paths, STROKES, strict=True))
        if path
    )
