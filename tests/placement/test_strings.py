import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import Pose
from core.placement.curvature import CurvatureString, Span, curvature_string
from core.placement.cyclic import cyclic_distance, cyclic_match
from core.placement.partial import PartialMatch, candidates, conflicts, partial_match
from core.samples.jigsaw import jigsaw_pieces
from tests.placement import reference

SQUARE = np.array([[0.0, 0], [0, 60], [60, 60], [60, 0]])


def string(angles):
    return CurvatureString(np.zeros((len(angles), 2)), np.array(angles))


def random_pair(seed):
    """Two strings that share a slightly changed run."""
    random = np.random.default_rng(seed)
    x, y = (random.integers(-179, 181, n) for n in random.integers(14, 26, 2))
    y[:10] = x[2:12] + random.integers(-3, 4, 10)
    return x, np.roll(np.delete(y, 5) if seed % 2 else y, seed)


def test_a_bump_is_positive_a_dent_negative_and_the_turns_total_360():
    ell = np.array([[0.0, 0], [0, 20], [20, 20], [20, 10], [10, 10], [10, 0]])
    assert curvature_string(ell, 8).angles.tolist() == [90, 0, 90, 0, 90, 90, -90, 90]
    for piece, count in zip(jigsaw_pieces(4), (10, 33, 120, 500), strict=True):
        for options in {}, {"quantum": 15}, {"blur": 1}:
            assert curvature_string(piece, count, **options).angles.sum() == 360


def test_a_string_does_not_depend_on_pose():
    (piece,) = jigsaw_pieces(1)
    a, b = curvature_string(piece, 90), curvature_string(Pose(37, 1.3, (5, 9))(piece), 90)
    assert np.abs(a.angles - b.angles).max() <= 1


@pytest.mark.parametrize("options", [{"count": 3}, {"count": 10**6}, {"step": 0}, {"quantum": 0}])
def test_impossible_strings_are_refused(options):
    with pytest.raises(ShapeError):
        curvature_string(SQUARE, **options)


@pytest.mark.parametrize("seed", range(6))
def test_both_cyclic_distances_agree_with_plain_loops(seed):
    x, y = random_pair(seed)
    alignment, true = cyclic_match(string(x), string(y)), cyclic_distance(string(x), string(y))
    assert (alignment.table == reference.table(x, np.tile(y, 2), True)).all()
    assert sum(operation.cost for operation in alignment.operations) == alignment.distance
    rotations = [reference.table(x, np.roll(y, -k), False)[-1, -1] for k in range(len(y))]
    assert true.distance == min(rotations) == rotations[true.rotation]
    assert alignment.distance <= true.distance


def test_the_doubled_string_can_undercut_the_true_distance():
    a, b = string([10, 20]), string([10, 20, 90, 90])
    assert (cyclic_match(a, b).distance, cyclic_distance(a, b).distance) == (0, 240)


@pytest.mark.parametrize("seed", range(6))
def test_candidates_are_those_of_the_papers_procedure(seed):
    x, y = random_pair(seed)
    lengths = np.arange(len(x) + 1)
    allowed = np.where(lengths < 5, -1, np.minimum(25 * lengths, 300))
    found = candidates(x, y, allowed)
    assert found
    assert [(*match.a, match.cost) for match in found] == reference.partial(x, y, allowed)
    for match in found:
        ours, theirs = x[match.a.indices(len(x))], y[match.b.indices(len(y))]
        assert reference.table(ours, theirs, False)[-1, -1] == match.cost
        assert (
            cyclic_match(string(x), string(y), start=match.a.start).table[match.cell] == match.cost
        )


def test_conflicts_name_the_winner_and_the_kind():
    spans = [((18, 8), (0, 8)), ((19, 4), (10, 4)), ((8, 5), (6, 5)), ((10, 3), (14, 3))]
    found = tuple(PartialMatch(Span(*a), Span(*b), 0, (0, 0)) for a, b in spans)
    assert conflicts(found, 20, 20) == ((2, 0, "overlapping", "b"), (1, 0, "contained", "a"))


def test_surviving_matches_are_disjoint_and_lie_on_both_outlines():
    a, b = (curvature_string(piece, 120, blur=1) for piece in jigsaw_pieces(2))
    matching = partial_match(a, b, rate=6)
    assert len(matching.candidates) > len(matching.matches) > 0
    for side in "ab":
        covered = np.concatenate([getattr(match, side).indices(120) for match in matching.matches])
        assert len(set(covered)) == len(covered)
    match = matching.matches[0]
    assert [len(path) for path in matching.paths(match)] == [match.a.length + 1, match.b.length + 1]
