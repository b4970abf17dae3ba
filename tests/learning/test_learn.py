from dataclasses import replace

import cv2
import numpy as np
import pytest

from core.errors import ShapeError
from core.figures.models import model_file
from core.geometry import Pose, area, overlap, rasterise, resample
from core.learning import learn
from core.samples import gallery
from core.samples.jigsaw import jigsaw_pieces
from core.samples.scenes import EXPERIMENTS, jigsaw_scenes, triangle_and_rectangle
from core.shapes.scene import load_scene
from tests.benchmarks import clutter
from tests.benchmarks.learning import score


def recovered(learning, made):
    """The object that each model is, which it must be in every placement."""
    objects = []
    for model in learning.models:
        kinds = set()
        for placement in model.placements:
            truth = zip(made.layouts[placement.scene], made.outlines(placement.scene), strict=True)
            best, k = max((overlap(placement.pose(model.outline), o), k) for (k, _), o in truth)
            assert best >= 0.95
            kinds.add(k)
        objects += kinds
    return sorted(objects)


def discs(*circles):
    image = np.zeros((300, 300), np.uint8)
    for x, y, radius in circles:
        cv2.circle(image, (x, y), radius, 255, -1)
    return image


@pytest.fixture(scope="module")
def made():
    return jigsaw_scenes(4, 2, seed=1)


@pytest.fixture(scope="module")
def learning(made):
    return learn(made.images)


@pytest.mark.parametrize("rotated", [False, True])
def test_three_drawings_give_exactly_the_triangle_and_the_rectangle(rotated):
    made = triangle_and_rectangle(rotated=rotated)
    assert recovered(learn(made.images), made) == [0, 1]
    learning = learn(made.images, mirror=False)
    assert recovered(learning, made) == [0, 1]
    assert not learning.fragments and min(learning.explained) > 0.95
    assert 8 <= len(learning.graph.nodes) <= 26 and len(learning.matches) <= 15
    assert any(verdict.outcome == "rejected" for verdict in learning.verdicts)


def test_a_node_is_one_part_of_one_piece_and_every_piece_is_placed():
    made = jigsaw_scenes(8, 3, seed=1)
    learning = learn(made.images)
    assert [len(model.placements) for model in learning.models] == [8, 8, 8]
    rims = [resample(outline, 500) for outline in made.objects]

    def part(stretch):
        middle = learning.points(stretch)[stretch.length // 2]
        gaps = {k: np.hypot(*(pose(rims[k]) - middle).T) for k, pose in made.layouts[stretch.scene]}
        k = min(gaps, key=lambda k: gaps[k].min())
        return np.array([1000 * k, *rims[k][gaps[k].argmin()]])

    parts = np.array([part(stretch) for stretch in learning.graph.stretches])
    lengths = np.array([stretch.length for stretch in learning.graph.stretches])
    agreeing = 0
    for node in map(list, learning.graph.nodes):
        same = np.abs(parts[node, None] - parts[node]).max(axis=2) < 15
        agreeing += (same @ lengths[node]).max()
    assert agreeing > 0.9 * lengths.sum()


def test_a_hidden_side_is_not_made_up_from_the_opposite_one():
    outline = np.array([[-90, -60], [90, -60], [90, -20], [60, 0], [90, 20], [90, 60]], float)
    outline = np.concatenate([outline, [[-90, 60], [-90, 20], [-60, 0], [-90, -20]]])
    covers = [[[40, -130], [190, 0], [55, 140]], [[50, -100], [170, -120], [150, 110], [35, 95]]]
    poses = Pose(20, shift=(220, 220)), Pose(130, shift=(220, 220))
    scenes = [[p(outline), p(np.array(c, float))] for p, c in zip(poses, covers, strict=True)]
    learning = learn([rasterise(scene, 440, 440) for scene in scenes])
    assert not learning.models and learning.fragments
    for fragment in learning.fragments:
        assert np.hypot(*(fragment.outline[0] - fragment.outline[-1])) > 50
        with pytest.raises(ShapeError, match="open fragment"):
            model_file(fragment, "Fragment")


@pytest.mark.parametrize("experiment", EXPERIMENTS)
@pytest.mark.parametrize("options", [{}, {"noise": 1.0}, {"scales": (0.7, 1.4)}, {"flipped": 0.5}])
def test_the_papers_experiments(experiment, options):
    made = jigsaw_scenes(experiment.scenes, experiment.models, seed=2, **options)
    assert recovered(learn(made.images), made) == list(range(experiment.models))


@pytest.mark.parametrize("name", ["bottle", "boot"])
def test_the_many_poses_of_a_star_do_not_crowd_out_a_smooth_object(name):
    star = np.resize([45, 105], 18) * np.exp(1j * np.pi * np.arange(18) / 9)
    trial = clutter.trial([star, gallery.drawing(name) @ [1.7, 1.7j]], 6, np.random.default_rng(0))
    assert score(learn(trial.images), trial)[:3] == (2, 2, 0)


def test_a_model_is_a_cycle_of_the_graph_and_a_trail_of_the_search(learning):
    edges = {(edge.source, edge.target) for edge in learning.graph.edges}
    assert len(learning.models) == 2
    for model in learning.models:
        assert set(zip(model.nodes, model.nodes[1:] + model.nodes[:1], strict=True)) <= edges
        step = learning.steps[model.step]
        assert learning.verdicts[model.step].outcome == "model"
        assert set(learning.graph.node_of[step.cycle.stretches]) == set(model.nodes)
        assert step.gap < 2 and step.cycle.total_turn == pytest.approx(360)
        assert len({fork.scene for fork in step.forks}) >= 2
        assert model.placements[0].pose(model.outline) == pytest.approx(model.outline)


def test_a_walk_sticks_out_of_the_scene_that_rejects_it(made, learning):
    pairs = zip(learning.steps, learning.verdicts, strict=True)
    rejected = [(step, verdict) for step, verdict in pairs if verdict.scene is not None]
    assert rejected
    for step, verdict in rejected:
        assert f"scene {verdict.scene + 1}" in verdict.reason
        image, points = made.images[verdict.scene], verdict.pose.move(step.walk.points)
        rows, columns = points.imag.round().astype(int), points.real.round().astype(int)
        inside = image[rows.clip(0, len(image) - 1), columns.clip(0, image.shape[1] - 1)]
        assert not cv2.dilate(inside, None).all()


def test_placements_say_which_pieces_lie_face_down():
    made = jigsaw_scenes(6, 2, seed=4, flipped=0.5)
    learning = learn(made.images)
    for piece, model in enumerate(
        sorted(learning.models, key=lambda m: recovered(replace(learning, models=(m,)), made))
    ):
        down = [dict(made.layouts[p.scene])[piece].mirrored for p in model.placements]
        assert [p.mirrored for p in model.placements] == [each != down[0] for each in down]
        assert len(down) == 6 and area(model.outline) > 0
    assert len(learning.models) == 2
    barred = learn(made.images, mirror=False)
    assert not any(p.mirrored for model in barred.models for p in model.placements)


def test_one_array_one_scene_and_a_mapping_are_scenes(made):
    for one in made.images[0], load_scene(made.images[0]), [[0, 0], [0, 40], [30, 40]]:
        assert "One scene" in learn(one).explanation
    learning = learn(dict(zip("abcd", made.images, strict=True)))
    assert [scene.name for scene in learning.scenes] == list("abcd") and len(learning.models) == 2


def test_unrelated_scenes_give_no_model():
    random = np.random.default_rng(0)
    jigsaws = [jigsaw_scenes(1, 3, seed=seed).images[0] for seed in range(5)]
    for images in jigsaws, [clutter.blob(random) for _ in range(6)]:
        learning = learn(images)
        assert not learning.models and not learning.fragments and len(learning.steps) < 200


def test_discs_of_different_sizes_give_no_false_model():
    learning = learn([discs((150, 150, radius)) for radius in (60, 80, 100)])
    assert not learning.models and "circular arcs" in learning.explanation


def test_the_two_sides_of_a_match_have_one_shape(learning):
    for match in learning.matches:
        a, b = learning.points(match.a), learning.points(match.b)
        assert np.hypot(*(a[-2] - a[0])) == pytest.approx(np.hypot(*(b[-2] - b[0])), abs=8)


def test_several_clumps_and_one_object_twice(made):
    side = max(max(image.shape) for image in made.images)
    square = [np.pad(i, [(0, side - n) for n in i.shape]) for i in made.images]
    learning = learn([255 - np.hstack(square[:2]), np.vstack(square[2:])])
    assert [len(model.placements) for model in learning.models] == [4, 4]


def test_an_object_with_a_part_never_seen_is_a_fragment():
    (piece,) = jigsaw_pieces(1, seed=3)
    covers = [[[20, -90], [150, -120], [130, 100], [30, 95]], [[10, -130], [190, 0], [25, 140]]]
    poses = Pose(20, shift=(220, 220)), Pose(200, shift=(220, 220))
    scenes = [
        [pose(piece), pose(np.array(c, float))] for pose, c in zip(poses, covers, strict=True)
    ]
    learning = learn([rasterise(scene, 440, 440) for scene in scenes])
    assert not learning.models and "fragment" in learning.explanation
    assert [(f.closed, len(f.placements)) for f in learning.fragments] == [(False, 2)]


def test_hopeless_scenes_say_why(made):
    blobs = [np.array([[20.0, 20], [30, 250], [280, 200]]), jigsaw_pieces(1)[0] + 150]
    cases = {
        "One scene": made.images[:1],
        "same silhouette": [made.images[0], np.rot90(made.images[0]), made.images[0]],
        "no object in common": [rasterise([blob], 300, 300) for blob in blobs],
    }
    for words, images in cases.items():
        learning = learn(images)
        assert not learning.models and words in learning.explanation


def test_a_repeated_scene_is_no_second_witness(made):
    learning = learn([*made.images, made.images[0]])
    assert len(learning.models) == 2 and min(learning.explained) > 0.95


def test_the_budget_is_kept_and_owned_up_to(made):
    learning = learn(made.images, budget=1)
    assert learning.exhausted and "budget" in learning.explanation


def test_progress_rises_to_one_and_may_cancel(made):
    shares = []
    learn(made.images, progress=shares.append)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        learn(made.images, progress=lambda share: 1 / (share < 0.5))


@pytest.mark.parametrize("count", [0, 65])
def test_no_scenes_and_too_many_are_refused(count):
    with pytest.raises(ShapeError):
        learn([b""] * count)


def test_specks_and_polygons_in_any_unit_are_scenes():
    assert not learn([discs((19, 19, 8)), discs((20, 20, 9), (90, 90, 7))]).models
    a, b = jigsaw_pieces(2, size=1.0)
    assert "same silhouette" in learn([a, Pose(40)(a)]).explanation
    assert "same silhouette" not in learn([a, b]).explanation
