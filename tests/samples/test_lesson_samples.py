import re

import numpy as np
import pytest

import core
from core.samples import gallery
from core.samples.clutter import hidden_in_clutter
from core.samples.exercises import METHODS, exercise
from core.samples.experiment import accuracies, early_stops, experiment
from core.samples.starts import start_pair
from core.samples.working import working


@pytest.mark.parametrize("method", METHODS)
def test_exercises_accept_every_optimal_answer_and_no_other(method):
    for seed in range(60):
        task = exercise(method, seed)
        result = task.to_x
        assert task.strings == exercise(method, seed).strings
        assert task.judge_value(round(result.table[task.cell], 2)).right
        assert not task.judge_value(result.table[task.cell] + 0.1).right
        assert [task.judge_verdict(answer).right for answer in ("x", "y", "tie")].count(True) == 1
        optimal = {(op.target, op.source) for path in result.paths() for op in path}
        for source in np.ndindex(result.table.shape):
            assert task.judge_step(task.cell, source).right == ((task.cell, source) in optimal)


@pytest.mark.parametrize("method", METHODS)
def test_the_smaller_distance_wins_and_equal_ones_tie(method):
    for seed in range(100):
        task = exercise(method, seed)
        x, y = (round(result.distance, 9) for result in (task.to_x, task.to_y))
        assert task.verdict == ("tie" if x == y else "x" if x < y else "y")


@pytest.mark.parametrize("method", ["attributed", "merge"])
def test_the_working_in_a_key_is_sound_arithmetic_that_adds_up_to_each_cost(method):
    for seed in range(8):
        task = exercise(method, seed)
        for op in task.to_x.candidates(*task.cell):
            sums = [line.split(": ")[1].split(" = ") for line in working(task.to_x, op)]
            for sum_, value in sums:
                python = re.sub(r"\|(.*)\|", r"abs(\1)", sum_).replace("·", "*").replace("−", "-")
                assert eval(python) == pytest.approx(float(value), abs=0.011)
            assert sum(float(value) for _, value in sums) == pytest.approx(op.cost, abs=0.016)


def test_the_stories_pairs_show_the_sharpest_corners_succeed_and_fail():
    def loss(name):
        nine, every = (
            core.compare(*start_pair(name), method="merge", starts=s) for s in ("corners", "all")
        )
        return nine.distance - every.distance

    assert loss("shards") < 0.05
    assert loss("brackets") > 3


def test_feedback_names_the_mistake():
    task = exercise("attributed", 3)
    worst = task.to_x.candidates(*task.cell)[-1]
    assert f"what the {worst.kind} from" in task.judge_value(worst.total).reason


@pytest.mark.parametrize(("objects", "merge"), [("pliers", 0.82), ("polygons", 0.98)])
def test_the_experiment(objects, merge):
    run = experiment(objects=objects, trials=150, seed=11)
    right = {m: np.mean(run.similarities(m).argmax(1) == run.truth) for m in ("merge", "context")}
    assert right["merge"] >= merge
    assert right["context"] >= 0.98
    assert max(len(shape.polygon) for shape in run.inputs) <= 10
    assert run.confusion(run.truth).tolist() == (50 * np.eye(3)).tolist()


def test_what_the_experiment_s_story_claims_holds():
    (conventional, attributed, merge), stopping = accuracies(METHODS, seed=1)
    assert merge[1] > conventional[1] > attributed[1]
    assert stopping[2, 1] >= merge[1] - 0.02
    assert stopping[0, 1] < conventional[1] - 0.2
    assert all(shares[-1] < shares[0] for shares in (conventional, attributed, merge))


def test_the_early_stop_takes_the_first_good_reference():
    answers, tried = early_stops(np.array([[0.96, 0.99, 0.5], [0.5, 0.9, 0.7]]))
    assert (answers.tolist(), tried.tolist()) == ([0, 1], [1, 3])


def test_clutter_hides_about_a_third():
    assert 0.55 < core.find(gallery.picture("cat"), hidden_in_clutter("cat", 3)).seen_share < 0.8
