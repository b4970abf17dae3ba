import numpy as np

from core.geometry import area
from core.samples.sliding import sliding_example


def test_matched_stretches_differ_by_a_shift():
    example = sliding_example()
    assert {(m.a.scene, m.b.scene) for m in example.matches} == {(0, 1), (0, 2), (1, 2)}
    for match in example.matches:
        assert np.ptp(example.points(match.a) - example.points(match.b), axis=0).max() < 4


def test_both_objects_and_every_scene_are_cycles_that_close():
    example = sliding_example()
    walks = [np.concatenate(example.walk(cycle)) for cycle in example.cycles()]
    areas = np.array([area(walk) for walk in walks if np.hypot(*walk[-1]) < 10])
    assert len(areas) < len(walks)
    for outline in (*example.truth.objects, *example.outlines):
        assert abs(areas / abs(area(outline)) - 1).min() < 0.03
