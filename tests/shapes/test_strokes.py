"""A drawn line gives the region that was meant, from a pad's points and from a picture."""

import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import area, overlap
from core.shapes.strokes import enclosed
from tests.shapes.pictures import SQUARE


def arc(turns, drift=0.0):
    t = np.linspace(0, 2 * np.pi * turns, 200)
    return np.column_stack([np.cos(t), np.sin(t)]) * (1 + drift * (t / t[-1] - 0.5))[:, None]


def on_circle(degrees, radii=1):
    t = np.radians(degrees)
    return np.column_stack([np.sin(t), -np.cos(t)]) * np.reshape(radii, (-1, 1))


STAR = on_circle(np.arange(10) * 36, [1, 0.382] * 5)
DRAWN = {
    "circle that overshoots outside": ([arc(1.2, 0.1)], arc(1)),
    "circle that overshoots inside": ([arc(1.2, -0.1)], arc(1)),
    "star in one stroke": ([on_circle(np.arange(6) * 144)], STAR),
    "square in two strokes": ([SQUARE[:3], np.array([[-0.9, -1], [1, -1], [1, 0.9]])], SQUARE),
    "square whose strokes cross": (
        [np.array([[-1, -1.2], [-1, 1], [1.2, 1]]), np.array([[-1.2, -1], [1, -1], [1, 1.2]])],
        SQUARE,
    ),
}


@pytest.mark.parametrize("name", DRAWN)
def test_strokes_give_the_region_that_was_meant(name):
    strokes, meant = DRAWN[name]
    outline = enclosed(strokes)
    assert overlap(outline, meant) > 0.92
    assert area(outline) > 0
    assert abs(outline).max() < 1.08


def test_a_wide_gap_is_closed_and_a_stray_line_ignored():
    assert overlap(enclosed([arc(0.7)]), arc(0.7)) > 0.97
    assert overlap(enclosed([np.array([[3.0, -4], [3, 4]]), arc(1)]), arc(1)) > 0.97


@pytest.mark.parametrize(
    "strokes",
    [[], [arc(0.3)], [SQUARE[:2]], [SQUARE[:1]], [np.zeros((9, 2))], [arc(1) * [1, 0.01]]],
)
def test_a_swipe_a_dot_or_a_sliver_is_refused(strokes):
    with pytest.raises(ShapeError, match="encloses no shape"):
        enclosed(strokes)
