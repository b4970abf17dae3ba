import cv2
import numpy as np
import pytest

from core.geometry import Pose, as_complex, as_points
from core.placement.contour import sampled
from core.placement.distance_map import distance_map, outside
from core.placement.fit import fit, seeds_at
from core.placement.locate import matched, share_out
from core.placement.tables import scan
from core.samples.jigsaw import jigsaw_pieces
from tests.placement import reference

(PIECE,) = jigsaw_pieces(1, seed=4)


def locate(contour, scene, tolerance, mirror):
    return fit(contour, scene, matched(contour, scene.contour, 6, mirror=mirror), tolerance)


def random_pose(random, mirrored):
    return Pose(
        random.uniform(-180, 180), random.uniform(0.5, 2), tuple(random.normal(0, 99, 2)), mirrored
    )


def scene_of(outline, pose, step=3.0):
    placed = pose(outline)
    return distance_map(sampled([placed[::-1] if pose.mirrored else placed], step * pose.scale))


@pytest.mark.parametrize("seed", range(4))
def test_poses_compose_and_undo(seed):
    random = np.random.default_rng(seed)
    first, second = random_pose(random, bool(seed & 1)), random_pose(random, bool(seed & 2))
    assert second.after(first)(PIECE) == pytest.approx(second(first(PIECE)))
    assert first.inverse()(first(PIECE)) == pytest.approx(PIECE)
    assert Pose(90, 2, (1, 1), mirrored=True)(np.array([[3.0, 0]])) == pytest.approx(
        np.array([[1, -5]])
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_contour_is_located_at_its_pose(seed):
    pose = random_pose(np.random.default_rng(seed), seed % 2 == 1)
    best = next(locate(sampled([PIECE], 3), scene_of(PIECE, pose), 0.4, mirror=True))
    assert best.mirrored == pose.mirrored and best.shown == 1
    assert np.abs(best.pose(PIECE) - pose(PIECE)).max() < 0.3 * pose.scale


def test_each_band_gives_the_cheapest_cell_of_a_plain_table():
    random = np.random.default_rng(0)
    down, across = random.integers(-90, 90, (6, 5)), random.integers(-90, 90, 50)
    cells = scan(down, across, np.array([[-1]] * 5 + [[10**9]]), width=20)
    assert len(cells.cost) == 15
    for table, row, column, _, cost in zip(*cells, strict=True):
        last = reference.table(down[:, table], across, True)[-1]
        band = 1 + (column - 1) // 20 * 20
        assert row == 6 and cost == last[column] == last[band : band + 20].min()


def test_the_distance_map_agrees_with_the_polygon():
    points = np.random.default_rng(0).uniform(-70, 70, (300, 2))
    polygon = PIECE.astype(np.float32)
    plain = [max(0, -cv2.pointPolygonTest(polygon, point, True)) for point in points.tolist()]
    assert 2 * outside(scene_of(PIECE, Pose(), 2), as_complex(points)) == pytest.approx(
        plain, abs=1.6
    )


def test_the_two_sides_of_a_thin_bar_are_told_apart():
    bar = np.array([[0.0, 0], [0, 2], [200, 2], [200, 0]])
    contour, scene = sampled([bar], 3), scene_of(bar, Pose())
    (placement,) = fit(contour, scene, seeds_at(contour, [Pose(shift=(0, 1.4))]), 0.5, grow=False)
    assert placement.shown > 0.95
    assert np.abs(as_points(placement.pose.move(contour.points) - contour.points)).max() < 0.5


def test_sticking_out_costs_and_an_outline_is_claimed_once():
    square = np.array([[0.0, 0], [0, 150], [150, 150], [150, 0]])
    bitten = np.array([*square, [90, 0], [75, 40], [60, 0]])
    contour = sampled([square], 3)
    whole, partly = (
        list(locate(contour, scene_of(o, Pose()), 0.4, mirror=False)) for o in (square, bitten)
    )
    assert partly[0].agreement > 50 and partly[0].score < partly[0].agreement - 60
    assert sum(placement.shown == 1 for placement in whole) > 1
    standing, (claimed,) = share_out(whole, [contour])
    assert list(standing) == whole[:1] and claimed.all()
