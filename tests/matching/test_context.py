import heapq
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import cv2
import numpy as np
import pytest

from core.geometry import Pose, resample
from core.matching.context import Context, detail
from core.matching.context.inner import inner_heights
from core.matching.context.rings import Outline, as_ring
from core.matching.context.rolling import rolled
from core.matching.context.search import DRIFT
from core.matching.context.vectors import SATURATION
from core.matching.context.views import VIEWS
from core.shapes.shape import load_shape
from core.shapes.sharpness import by_sharpness


def star(radii):
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return np.column_stack([np.cos(angles), -np.sin(angles)]) * np.array(radii)[:, None] * 50


def blob(seed):
    return star(np.random.default_rng(seed).uniform(0.3, 1, 7 + seed % 9))


def arm(angle, *, head=1.0, reach=6.0):
    """Two bars on a hinge; the second ends in a head."""
    turn = Pose(angle)
    second = turn(np.array([[reach - 2, 0.4], [reach - 2, head], [reach, head], [reach, -head]]))
    second = np.vstack([second, turn(np.array([[reach - 2, -0.4]]))])
    elbow = 0.4 * np.array([-np.tan(np.radians(angle) / 2), 1])
    return np.vstack([[[-7, -0.4], [-7, 0.4]], elbow, second, -elbow])


POLYGONS = {
    "triangle": star([1] * 3),
    "square": star([1] * 4),
    "hexagon": star([1] * 6),
    "circle": star([1] * 720),
    "oblong": [[0, 0], [0, 1], [3, 1], [3, 0]],
    "sliver": [[0, 0], [0, 1], [900, 1], [900, 0]],
    "ell": [[0, 0], [0, 2], [2, 2], [2, 1], [1, 1], [1, 0]],
    "long ell": [[0, 0], [0, 2], [3, 2], [3, 1], [1, 1], [1, 0]],
    "zed": [[0, 0], [0, 1], [1, 1], [1, 2], [3, 2], [3, 1], [2, 1], [2, 0]],
    "comb": [[0, 0], [0, 3], [5, 3], [5, 0], [4, 0], [4, 2], [3, 2], [3, 0], [2, 0], [2, 2],
             [1, 2], [1, 0]],
    "blob": blob(3),
}  # fmt: skip
OPTIONS = list(product(["all", "corners", "fixed"], [True, False], [None, 3, 13]))


def similarity(a, b, **options):
    return Context(**options).align(load_shape(a), load_shape(b)).similarity


def edit_distance(costs, gap, drift):
    """Wagner and Fischer's table, over the cells at most ``drift`` from the diagonal."""
    n, table = len(costs), {(0, 0): 0}
    for i in range(n + 1):
        for j in range(max(0, i - drift, i == 0), min(n, i + drift) + 1):
            table[i, j] = min(
                table.get((i - 1, j - 1), np.inf) + costs[i - 1][j - 1],
                table.get((i - 1, j), np.inf) + gap,
                table.get((i, j - 1), np.inf) + gap,
            )
    return table[n, n]


def plain_similarity(x, y, method):
    x, y = sorted([x, y], key=lambda description: description.strings.ravel().tolist())
    n, tried = method.max_primitives or 64, []
    for view, way in product(range(len(VIEWS)), range(1 + method.mirror)):
        a, b = (d.strings[view, :, :n].T.astype(int) for d in (x, y))
        tolerance = int(x.tolerances[view] + y.tolerances[view])
        starts_b = range(n) if method.starts == "all" else y.starts[view]
        for i, j in product(x.starts[view], starts_b):
            down = np.roll(a, -i, axis=0)[::-1, ::-1] if way else np.roll(a, -i, axis=0)
            differences = np.abs(down[:, None] - np.roll(b, -j, axis=0))
            costs = differences.clip(0, SATURATION).sum(axis=2) + VIEWS[view].fee
            banded = edit_distance(costs.tolist(), tolerance / 2, DRIFT) / tolerance
            tried.append((banded, costs.tolist(), tolerance))
    _, costs, tolerance = min(tried, key=lambda entry: entry[0])
    fee = min(detail.RATE * np.abs(x.detail - y.detail).mean(), detail.DEAREST)
    fee *= max(x.character, y.character)
    return 1 - edit_distance(fee + (1 - fee) * np.array(costs) / tolerance, 0.5, n) / n


@pytest.mark.parametrize(("starts", "mirror", "cap"), OPTIONS)
def test_kernels_table_and_plain_reference_agree(starts, mirror, cap):
    method = Context(starts, mirror, cap)
    shapes = [load_shape(blob(seed)) for seed in range(4)]
    described = [method.describe(shape) for shape in shapes]
    matrix = method.similarities(described, described)
    assert np.array_equal(matrix, matrix.T)
    for i, j in [(0, 1), (2, 1), (3, 0), (2, 3)]:
        found = method.align(shapes[i], shapes[j])
        assert matrix[i, j] == pytest.approx(plain_similarity(described[i], described[j], method))
        assert found.similarity == pytest.approx(matrix[i, j], abs=1e-12)
        assert sum(op.cost for op in found.operations) == pytest.approx(found.distance)
        assert sorted(k for op in found.operations for k in op.b) == list(range(cap or 64))
        assert np.isfinite(found.table).all()
        assert mirror or not found.mirrored


@pytest.mark.parametrize("starts", ["all", "corners"])
@pytest.mark.parametrize("name", POLYGONS)
def test_a_moved_turned_scaled_or_relisted_shape_is_the_same(name, starts):
    polygon, method = np.array(POLYGONS[name], float), Context(starts, mirror=False)
    shape, other = load_shape(polygon), load_shape(blob(1))
    expected = method.align(shape, other).distance
    for k, angle in enumerate([0, 37, 90, 180, 211.3, 300]):
        moved = Pose(angle, 0.01 * 7**k, (k * 13.0, -5.0))(np.roll(polygon, k, axis=0))
        copy = load_shape(moved[:: -1 if k % 2 else 1])
        assert method.align(shape, copy).distance == pytest.approx(0, abs=1e-9)
        if name != "circle":  # Its corners are arbitrary.
            assert method.align(copy, other).distance == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("name", ["long ell", "zed", "blob"])
def test_a_mirror_image_matches_only_when_allowed(name):
    polygon = np.array(POLYGONS[name], float)
    found = Context().align(load_shape(polygon), load_shape(polygon * [-1, 1]))
    assert found.mirrored
    assert found.similarity == pytest.approx(1, abs=1e-3)
    assert np.allclose(found.a.path * [-1, 1], found.b.path, atol=1e-6)
    assert similarity(polygon, polygon * [-1, 1], mirror=False) < 0.9


def test_fixed_starts_are_the_first_points():
    a, b = blob(2), np.roll(blob(2), 3, axis=0)
    found = Context("fixed").align(load_shape(a), load_shape(b))
    assert found.similarity < 0.9
    assert np.allclose([found.a.path[0], found.b.path[0]], [a[0], b[0]], atol=3)


def test_corner_starts_are_sharp_corners():
    shapes = load_shape(blob(4)), load_shape(blob(5))
    found = Context("corners").align(*shapes)
    for shape, reading in zip(shapes, (found.a, found.b), strict=True):
        corners = shape.polygon[by_sharpness(shape.polygon)[:3]]
        step = np.hypot(*np.diff(reading.path, axis=0).T).max()
        assert np.hypot(*(corners - reading.path[0]).T).min() < step


def test_bending_a_hinge_matters_less_than_changing_a_part():
    bent = similarity(arm(10), arm(80))
    assert bent > 0.65
    assert bent > similarity(arm(10), arm(10, head=0.4))
    assert bent > similarity(arm(10), arm(10, head=2.5, reach=4))


def test_a_thin_cut_is_closed_at_a_price():
    square = [[0, 0], [0, 100], [100, 100], [100, 0]]
    cut = [*square, [52, 0], [52, 80], [49, 80], [49, 0]]
    found = Context().align(load_shape(np.array(square)), load_shape(np.array(cut)))
    assert "closing" in found.recurrence.terms
    assert 0.8 < found.similarity < 0.995


def leaf(teeth, depth, *, wide=0.55, phase=0.0):
    turns = np.linspace(0, 2 * np.pi, 1500, endpoint=False)
    margin = 1 + depth * ((teeth * turns / (2 * np.pi) + phase) % 1)
    return np.column_stack([np.cos(turns), -wide * np.sin(turns)]) * margin[:, None] * 300


def test_teeth_count_wherever_they_fall():
    toothed = leaf(70, 0.015)
    assert similarity(toothed, leaf(74, 0.015, wide=0.56, phase=0.5)) > similarity(
        toothed, leaf(70, 0)
    )
    found = Context().align(load_shape(toothed), load_shape(leaf(70, 0)))
    change = next(op for op in found.operations if op.kind == "change")
    assert change.terms["detail"] == pytest.approx(detail.DEAREST, abs=1e-3)


def test_circles_of_any_size_are_alike():
    circles = [load_shape(star([1] * sides)) for sides in (32, 720)]
    for radius, line in product((8, 11, 17, 30, 75, 400), (cv2.LINE_8, cv2.LINE_AA)):
        page = np.full((2 * radius + 30,) * 2, 255, np.uint8)
        circles.append(load_shape(cv2.circle(page, (radius + 15,) * 2, radius, 0, -1, line)))
    described = [Context().describe(circle) for circle in circles]
    assert Context().similarities(described, described).min() >= 0.97


def test_an_unsteady_circle_is_a_circle_but_a_hexagon_or_an_oval_is_not():
    turns, circle = np.linspace(0, 2 * np.pi, 150, endpoint=False), POLYGONS["circle"]
    drawn = [star(1 + 0.02 * np.cos(2 * turns + k) + 0.01 * np.sin(k * turns)) for k in (3, 5)]
    assert similarity(*drawn) > 0.95
    assert similarity(circle, POLYGONS["hexagon"]) < 0.7
    assert similarity(circle, circle * [1.4, 1]) < 0.7


def test_the_bulge_of_a_wave_is_what_smoothing_takes_from_it():
    turns, waves = np.linspace(0, 2 * np.pi, detail.SAMPLES, endpoint=False), 40
    found = detail.bulges((1 + 0.002 * np.cos(waves * turns)) * np.exp(1j * turns))

    def kept(frequency, steps):
        return np.prod(
            [np.cos(np.pi * frequency * 2**s / detail.SAMPLES) ** 4 for s in range(steps)]
        )

    for scale, bulge in enumerate(found):
        circle, wave = (kept(f, scale) - kept(f, scale + 1) for f in (1, waves))
        assert bulge == pytest.approx(circle + 0.002 * wave * np.cos(waves * turns), abs=3e-5)


@pytest.mark.parametrize("seed", range(4))
def test_the_rolled_disc_touches_what_a_closing_of_the_picture_keeps(seed):
    radii = np.random.default_rng(seed).uniform(0.3, 1, 30)
    ring, radius, scale = Outline.of(as_ring(star(radii)), 512).ring, 0.15, 150

    def filled(points):
        pixels = np.column_stack([points.real, points.imag]) * scale + 400
        return cv2.fillPoly(np.zeros((800, 800), np.uint8), [np.rint(pixels).astype(np.int32)], 1)

    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * int(radius * scale) + 1,) * 2)
    closed, found = (
        cv2.morphologyEx(filled(ring), cv2.MORPH_CLOSE, disc),
        filled(rolled(ring, radius)),
    )
    assert (closed > found).sum() < 0.005 * closed.sum()
    assert found.sum() < 1.12 * closed.sum()  # It crosses a cut by a chord, not by the disc's arc.


def test_a_partly_hidden_shape_is_nearest_to_its_whole():
    method, wholes = Context(), [resample(blob(seed), 200) for seed in range(12)]
    parts = [np.roll(whole, 17 * k, axis=0)[35:] for k, whole in enumerate(wholes)]
    rows, columns = ([method.describe(load_shape(p)) for p in side] for side in (parts, wholes))
    assert method.similarities(rows, columns).argmax(axis=1).tolist() == list(range(12))


def test_similarities_are_readable():
    method = Context()
    described = [method.describe(load_shape(np.array(p, float))) for p in POLYGONS.values()]
    others = method.similarities(described, described)[np.triu_indices(len(described), 1)]
    assert others.min() >= 0
    assert others.max() < 0.95
    assert np.median(others) == pytest.approx(0.4, abs=0.15)


def test_a_pair_is_the_same_in_any_block_thread_or_process():
    method = Context()
    described = [method.describe(load_shape(blob(seed))) for seed in range(12)]
    method, copies = pickle.loads(pickle.dumps((method, described)))
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda row: method.similarities([row], copies[::-1]), copies))
    assert np.array_equal(np.vstack(rows)[:, ::-1], method.similarities(described, described))
    assert method.similarities([], described).shape == (0, 12)


def test_inner_paths_are_those_of_dijkstra():
    points = star(np.random.default_rng(0).uniform(0.2, 1, 24)) / 50
    ring, n = points[:, 0] - 1j * points[:, 1], len(points)

    def visible(i, j):
        line = ring[i] + np.linspace(0.002, 0.998, 500)[:, None] * (ring[j] - ring[i])
        if (i - j) % n in (1, n - 1):
            return True
        return (np.angle((np.roll(ring, -1) - line) / (ring - line)).sum(axis=1) > np.pi).all()

    neighbours = [[j for j in range(n) if j != i and visible(i, j)] for i in range(n)]
    left, ahead = (inner_heights(ring, np.full(n, axis)) for axis in (1 + 0j, -1j))
    offsets = ahead + 1j * left
    for source in range(n):
        reached, queue = {source}, [(abs(ring[j] - ring[source]), j, j) for j in neighbours[source]]
        heapq.heapify(queue)
        while queue:
            length, point, first = heapq.heappop(queue)
            if point not in reached:
                reached.add(point)
                step = ring[first] - ring[source]
                assert offsets[(point - source) % n - 1, source] == pytest.approx(
                    length * step / abs(step), abs=5e-3
                )
                for j in neighbours[point]:
                    heapq.heappush(queue, (length + abs(ring[j] - ring[point]), j, first))
