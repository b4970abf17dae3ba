"""What the story of context says in words is what the method computes."""

import numpy as np
import pytest

from core.matching.context.inner import inner_path
from core.matching.context.rings import as_ring
from webapp.stories.context import FEW, matched, story


@pytest.fixture(scope="module")
def captions():
    return " ".join(beat.caption for beat in story().beats)


def test_the_slit_fools_merging_but_not_the_closed_spelling(captions):
    assert "Only 0.4." in captions
    assert "closing" in matched("slit").recurrence.terms
    assert matched("slit").similarity > 0.85


def test_the_bent_arm_and_the_small_table_are_spelt_as_they_are():
    assert "inner height" in matched("fish", FEW).recurrence.terms
    assert "inner height" in matched("arm").recurrence.terms


def test_detail_turns_the_verdict_on_the_leaves(captions):
    assert "The smooth one" in captions
    assert "the toothed leaf wins" in captions


def test_an_inside_path_bends_at_the_inner_corner():
    ell = np.array([[0.0, 0], [0, 3], [3, 3], [3, 2], [1, 2], [1, 0]])
    assert inner_path(as_ring(ell), 0, 3) == [0, 4, 3]
