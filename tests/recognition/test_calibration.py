import itertools
import json

import numpy as np
import pytest

import core
from core.matching.methods import METHODS, matcher
from core.recognition.calibration import FILE, PERCENTS, SETTINGS, Standing, standing
from core.recognition.comparison import Comparison
from core.samples import gallery
from core.shapes.collection import load_collection


@pytest.fixture(scope="module")
def known():
    return load_collection(gallery.collection(2))


def test_every_setting_has_rising_percentiles_with_one_kind_above_unrelated():
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    assert stored.keys() == SETTINGS.keys()
    for related, unrelated in stored.values():
        assert len(related) == len(unrelated) == len(PERCENTS)
        assert (np.diff([related, unrelated]) >= 0).all()
        assert related[49] > unrelated[49]


@pytest.mark.parametrize("name", METHODS)
def test_the_scale_holds_for_shapes_that_it_was_not_measured_on(known, name):
    """It fails once a method's similarities drift from those that were calibrated."""
    similarities = 1 - core.distances(known, method=name).matrix
    likenesses = {True: [], False: []}
    for i, j in itertools.combinations(range(len(known.files)), 2):
        stands = standing(matcher(name), similarities[i, j])
        likenesses[known.labels[i] == known.labels[j]].append(stands.likeness)
    assert np.median(likenesses[True]) > 60
    assert 10 < np.median(likenesses[False]) < 48


def test_a_standing_counts_the_percentiles_below():
    related, unrelated = json.loads(FILE.read_text(encoding="utf-8"))["context all mirror"]
    assert standing(matcher(), (related[29] + related[30]) / 2).related == 30
    assert standing(matcher(), (unrelated[79] + unrelated[80]) / 2).unrelated == 80
    assert (standing(matcher(), 1), standing(matcher(), 0)) == (Standing(99, 99), Standing(0, 0))


@pytest.mark.parametrize(
    ("related", "unrelated", "verdict"),
    [(0, 40, "Not alike"), (8, 96, "Somewhat alike"), (30, 99, "Alike"), (70, 99, "Very alike")],
)
def test_verdicts(related, unrelated, verdict):
    stands = Standing(related, unrelated)
    assert stands.verdict == verdict
    assert f"better than {unrelated}% of unrelated" in stands.sentence


def test_other_costs_or_caps_are_not_put_on_the_scale(known):
    a, b = known.shapes[:2]
    assert Comparison.of(a, b, matcher("merge", delete=0.5, starts="all")).standing
    assert Comparison.of(a, b, matcher("merge", delete=0.1)).standing is None
    assert Comparison.of(a.capped(5), b, matcher("merge")).standing is None
    assert Comparison.of(a.capped(5), b, matcher()).standing
