import cv2
import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import Pose, area, overlap, rasterise, resample
from core.recognition.find import find
from core.shapes.scene import Scene

SIZE = (640, 560)
TURNS = np.linspace(0, 2 * np.pi, 240, endpoint=False)
DISC = np.column_stack([np.cos(TURNS), -np.sin(TURNS)])
PLAIN = {
    "disc": DISC,
    "square": np.array([[-1.0, -1], [-1, 1], [1, 1], [1, -1]]) * 0.8,
    "rectangle": np.array([[-1.0, -0.5], [-1, 0.5], [1, 0.5], [1, -0.5]]),
    "triangle": np.array([[-1.0, -0.6], [-0.3, 1], [1, -0.6]]),
    "L": np.array([[-1.0, -1], [-1, 1], [0.6, 1], [0.6, 0.3], [-0.3, 0.3], [-0.3, -1]]),
}


def blob(seed):
    """A lumpy shape of radius about 1."""
    rng = np.random.default_rng(seed)
    waves = [rng.uniform(0.2, 0.4) / k * np.cos(k * TURNS + rng.uniform(0, 7)) for k in range(2, 9)]
    return DISC * (1 + np.sum(waves, axis=0))[:, None]


def cluttered(part, seed):
    """The part placed under two blobs: its outline there, and the blobs'."""
    rng = np.random.default_rng(seed)
    truth = Pose(rng.uniform(0, 360), rng.uniform(90, 130), (320, 280))(part)
    spots = np.roll(resample(truth, 100), rng.integers(100), axis=0)[[0, 40]]
    return truth, [Pose(0, 50, tuple(spot))(blob(100 + k)) for k, spot in enumerate(spots)]


def picture(*polygons):
    return rasterise(list(polygons), *SIZE)


def depth(polygon, points):
    """How far inside a polygon each point lies."""
    contour = polygon.astype(np.float32)
    return np.array([cv2.pointPolygonTest(contour, (x, y), True) for x, y in points])


@pytest.mark.parametrize("seed", range(6))
def test_a_hidden_part_is_placed_and_a_stranger_is_not(seed):
    truth, others = cluttered(blob(seed), seed)
    scene = picture(truth, *others)
    assert overlap(find(blob(seed), scene).outline, truth) > 0.97
    assert not find(blob(seed + 50), scene).found


@pytest.mark.parametrize("name", PLAIN)
def test_a_plain_shape_is_placed(name):
    truth, others = cluttered(PLAIN[name], 1)
    assert overlap(find(PLAIN[name], picture(truth, *others)).outline, truth) > 0.95


@pytest.mark.parametrize("name", PLAIN)
def test_a_plain_shape_holds_no_other(name):
    scene = picture(Pose(25, 130, (320, 280))(PLAIN[name]))
    assert [other for other in PLAIN if find(PLAIN[other], scene).found] == [name]


def test_the_pose_maps_the_part_onto_its_outline():
    part = 40 * blob(1) + (70, -15)
    pose = Pose(-130, 2.5, (460, 390))
    finding = find(part, picture(pose(part), 50 * DISC + (400, 300)))
    assert finding.pose.angle == pytest.approx(pose.angle, abs=0.5)
    assert finding.pose.scale == pytest.approx(pose.scale, rel=0.01)
    assert finding.outline == pytest.approx(finding.pose(resample(part, len(finding.seen))))
    assert area(finding.outline) > 0


def test_the_seen_points_are_those_that_nothing_covers():
    truth, others = cluttered(blob(2), 2)
    finding = find(blob(2), picture(truth, *others))
    buried = np.max([depth(other, finding.outline) for other in others], axis=0)
    assert not finding.seen[buried > 5].any()
    assert finding.seen[buried < -5].all()
    assert finding.seen_share == pytest.approx(np.mean(buried < 0), abs=0.03)


def test_a_part_alone_is_wholly_seen():
    alone = picture(120 * blob(3) + 280)
    finding = find(alone, alone)
    assert finding.seen_share == 1
    assert finding.pose.scale == pytest.approx(1, abs=0.005)


def test_a_miss_has_nothing_to_show():
    finding = find(blob(4), picture(100 * DISC + 280))
    assert (finding.found, finding.pose, finding.seen_share) == (False, None, 0)
    assert (finding.outline.shape, finding.seen.shape) == ((0, 2), (0,))


@pytest.mark.parametrize("units", [1e-6, 1e6])
def test_units_do_not_matter(units):
    truth, others = cluttered(PLAIN["L"], 5)
    assert overlap(find(PLAIN["L"] * units, picture(truth, *others)).outline, truth) > 0.95
    assert overlap(find(PLAIN["L"], truth * units).outline, truth * units) > 0.98


@pytest.mark.parametrize(("part_radius", "zoom"), [(25, 1), (600, 1), (100, 0.3), (100, 5)])
def test_resolutions_may_differ(part_radius, zoom):
    truth, others = cluttered(blob(6), 6)
    part = rasterise([(blob(6) + 2) * part_radius], 4 * part_radius, 4 * part_radius)
    scene = rasterise([zoom * p for p in (truth, *others)], *(int(zoom * side) for side in SIZE))
    assert overlap(find(part, 255 - scene).outline, zoom * truth) > 0.93


def test_the_outline_of_a_hole_counts():
    part = 100 * blob(7) + (320, 280)
    frame = picture(250 * DISC + (320, 280)) - picture(200 * DISC + (320, 280))
    spoke = np.array([[300.0, 60], [300, 280], [340, 280], [340, 60]])
    assert overlap(find(blob(7), frame | picture(part, spoke)).outline, part) > 0.97


def test_the_part_is_picked_out_of_many_clumps():
    clumps = [
        Pose(40 * k, 45, (80 + 150 * (k % 6), 80 + 150 * (k // 6)))(blob(k)) for k in range(30)
    ]
    assert overlap(find(blob(22), rasterise(clumps, 920, 770)).outline, clumps[22]) > 0.95


def test_a_part_may_not_stick_out_of_the_silhouette():
    part = 120 * blob(8) + 280
    bitten = picture(part) & ~picture(60 * DISC + part[0])
    assert not find(part, bitten).found


def test_a_square_is_not_found_on_the_end_of_a_bar():
    bar = Pose(20, 1, (320, 280))(PLAIN["square"] * (300, 60))
    assert not find(PLAIN["square"], picture(bar)).found


def test_one_corner_does_not_place_a_triangle():
    kite = np.array([[-1.0, -0.6], [-0.3, 1], [0.9, 0.7], [1, -0.6]])
    assert not find(PLAIN["triangle"], picture(150 * kite + 280)).found


def test_specks_hold_no_part():
    specks = tuple(DISC + corner for corner in ((0, 0), (900, 900)))
    assert not find(DISC, Scene("specks", (901, 901), specks)).found


def test_a_blank_scene_is_refused():
    with pytest.raises(ShapeError):
        find(DISC, picture())


def test_progress_rises_to_one_and_may_cancel():
    scene, shares = picture(100 * blob(9) + 280), []
    find(blob(9), scene, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)

    def cancel(share):
        if share > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        find(blob(9), scene, progress=cancel)


@pytest.mark.parametrize("seed", range(3))
def test_a_part_that_lies_face_down_is_found_unless_mirror_images_are_barred(seed):
    part = blob(seed)
    truth, others = cluttered(part * (-1, 1), seed)
    scene = picture(truth, *others)
    (copy,) = find(part, scene).copies
    assert copy.mirrored and area(copy.outline) > 0
    assert (
        overlap(Pose(copy.pose.angle, copy.pose.scale, copy.pose.shift)(part * (-1, 1)), truth)
        > 0.97
    )
    buried = np.max([depth(other, copy.outline) for other in others], axis=0)
    assert not copy.seen[buried > 6].any() and copy.seen[buried < -6].all()
    assert not find(part, scene, mirror=False).found


def test_a_symmetric_part_is_not_called_mirrored():
    for name in "square", "rectangle", "disc":
        truth, others = cluttered(PLAIN[name], 1)
        assert [copy.mirrored for copy in find(PLAIN[name], picture(truth, *others)).copies] == [
            False
        ]


def test_every_copy_is_counted_once_at_any_size_and_either_way_up():
    poses = [
        Pose(50 * k, 42 + k % 4 * 8, (90 + 170 * (k % 5), 90 + 170 * (k // 5)), k % 3 == 0)
        for k in range(20)
    ]
    pieces = [pose(blob(1 if k % 4 else 30 + k)) for k, pose in enumerate(poses)]
    copies = find(blob(1), rasterise(pieces, 880, 710)).copies
    covered = [
        next(k for k, p in enumerate(pieces) if overlap(c.outline, p, 128) > 0.9) for c in copies
    ]
    assert sorted(covered) == [k for k in range(20) if k % 4]
    assert [copy.mirrored for copy in copies] == [k % 3 == 0 for k in covered]
    margins = [copy.score - copy.needed for copy in copies]
    assert margins == sorted(margins, reverse=True)


def test_a_part_that_is_mostly_hidden_is_the_best_candidate_and_never_called_absent():
    part = 130 * blob(2) + (320, 280)
    cover = np.array([[100.0, 20], [100, 330], [600, 330], [600, 20]])
    finding = find(blob(2), picture(part, cover))
    assert not finding.found and overlap(finding.candidate.outline, part) > 0.9
    assert finding.candidate.score < finding.candidate.needed
    assert finding.explanation.startswith("Not found") and "absent" not in finding.explanation


def test_a_part_is_found_although_a_soft_shadow_swells_one_side():
    part = 120 * blob(3)
    swollen = part * (1 + 0.08 * np.exp(-(((TURNS - 3) / 0.4) ** 2)))[:, None] + 280
    assert overlap(find(part, picture(swollen)).outline, part + 280) > 0.97
