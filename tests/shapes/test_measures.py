import numpy as np
import pytest

from core.geometry import Pose
from core.shapes.measures import measures
from tests.polygons import random_polygon


@pytest.mark.parametrize("angle", [0, 17, 90, 200])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_an_oblong_and_an_ellipse_at_any_turn_and_size(angle, scale):
    pose, t = Pose(angle, scale, (1e3 * scale, 0)), np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    units = np.array([scale**2, scale, scale, scale])
    oblong = pose(np.array([[0.0, 0], [0, 40], [100, 40], [100, 0]]))
    assert measures(oblong) / units == pytest.approx([4000, 280, 100, 40])
    ellipse = pose(np.column_stack([50 * np.cos(t), 20 * np.sin(t)]))
    assert measures(ellipse) / units == pytest.approx([1000 * np.pi, 230.13, 100, 40], rel=1e-3)


@pytest.mark.parametrize("seed", range(30))
def test_the_width_is_the_narrowest_of_all_directions(seed):
    rng = np.random.default_rng(seed)
    polygon, t = random_polygon(rng, rng.integers(3, 20)), np.linspace(0, np.pi, 20_000)
    widths = np.ptp(polygon @ [np.cos(t), np.sin(t)], axis=0)
    assert measures(polygon).width == pytest.approx(widths.min(), rel=1e-3)
