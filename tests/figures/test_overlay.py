import numpy as np
import pytest

import core
from core.figures.overlay import LIMITS, agreement
from core.geometry import Pose, perimeter, resample
from core.matching.methods import METHODS
from core.recognition.overlay import overlay
from core.samples import gallery


def laid(a, b, **options):
    a, b = core.load_shape(a), core.load_shape(b)
    return overlay(core.compare(a, b, **options), a.outline, b.outline)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("flip", [1, -1])
@pytest.mark.parametrize("name", ["key", "hammer", "cat"])
def test_a_moved_copy_lies_on_its_original(method, flip, name):
    outline = resample(gallery.drawing(name), 400)
    copy = Pose(130, 7, (40, 9))(np.roll(outline, 90, axis=0) * [flip, 1])
    found = laid(outline, copy, method=method, mirror=True, starts="all")
    assert np.concatenate(found.gaps).max() < LIMITS[0]
    assert "100%" in agreement(found)


def test_the_gap_is_where_the_shapes_differ():
    house = gallery.drawing("house")
    without_chimney = np.array([p for p in house.tolist() if p[0] not in (68, 80)])
    found = laid(resample(house, 400), resample(without_chimney, 400))
    x, y = ((found.a - found.a.min(axis=0)) / np.ptp(found.a, axis=0) * [100, 96]).T
    gaps, chimney = found.gaps[0], (x > 60) & (y < 35)
    assert gaps[chimney].max() > LIMITS[1]
    assert gaps[~chimney].max() < LIMITS[1] / 2


@pytest.mark.parametrize("method", METHODS)
def test_teeth_finer_than_a_symbol_are_kept(method):
    t = np.linspace(0, 2 * np.pi, 1200, endpoint=False)
    smooth = np.column_stack([200 * np.cos(t), 120 * np.sin(t)])
    toothed = smooth * (1 + 0.04 * np.sin(50 * t))[:, None]
    found = laid(toothed, smooth, method=method)
    expected = perimeter(toothed) / perimeter(smooth)
    assert perimeter(found.a) / perimeter(found.b) == pytest.approx(expected, rel=0.08)
