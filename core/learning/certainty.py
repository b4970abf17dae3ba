"""The last tests of a cycle that closes: whether we can be sure that it is one real object.

All of it must show in two scenes, in places where no other outline fits nearly as well, and no two
scenes may agree on a course that it does not take. A cycle that fails is not returned as a model.
"""

from collections.abc import Sequence

import numpy as np

from core.geometry import area, perimeter
from core.learning.matches import Match
from core.learning.select import Candidate, Selection
from core.placement.contour import RAGGED
from core.placement.evidence import SHARP, Placement
from core.types import Complexes

TIE = 0.9
"""A placement with this share of another's score is as likely to be right."""

ELSEWHERE = 2.5
"""Steps. Two outlines that part by more than this are different, and by half of it the same."""

SEEN_ONCE = 0.1
"""The share of a model that may lack a second witness, or one too good for any look-alike."""

NEAR_CHANCE = 0.75
"""A placement is left out if it has less than this share of the best look-alike's score."""

MOST_DISPUTED = 0.25
"""The share of a model's placements that unexplained matches may run along and then leave."""

ROUGHEST = 0.06
"""Of a model's area: a band round its outline, as wide as the scenes' mean offset from it."""


def objection(candidate: Candidate, among: Selection) -> str:
    """Why a closed outline is not seen twice, as the paper assumes of every object."""
    witnesses = np.zeros(len(candidate.contour.points))
    for placement in (p for p in among.won(candidate) if p.scene not in among.scenes.repeats):
        # A symmetric outline fills one place in several poses, and no scene can tell which is
        # true. They share one vote, so that a hidden side is not made up from the opposite one.
        poses = (p for rival, p in among.rivals(placement) if rival is candidate)
        witnesses += np.mean([p.seen for p in poses if p.score >= TIE * placement.score], axis=0)
    once = witnesses < 1.5
    if once.mean() > SEEN_ONCE or np.count_nonzero(witnesses < 0.5) > RAGGED:
        return "part of it is not seen twice"
    if (candidate.contour.angles[once] <= -SHARP).any():
        return "a notch that is seen only once may be where two objects meet"
    return ""


def assess(
    candidate: Candidate, chosen: Selection, unexplained: Sequence[Match]
) -> tuple[list[Placement], str]:
    """Once the search is over: a candidate's sure placements, or else why it is not certain."""
    if candidate not in chosen.candidates:
        return [], "other models explain the same outline better"
    if flaw := objection(candidate, chosen):
        return [], flaw
    won = chosen.won(candidate)
    earlier = chosen.candidates[: chosen.candidates.index(candidate)]
    for p in won:
        twins = (q.pose.move(c.contour.points) for c, q in chosen.rivals(p) if c in earlier)
        if any(_gap(twin, candidate, p) < ELSEWHERE / 2 for twin in twins):
            return [], "an earlier model has the same outline"
    disputed = _disputed(candidate, chosen, unexplained)
    if len(disputed) >= MOST_DISPUTED * len(won):
        return [], "the scenes agree on a course that it does not take"
    # What a wrong outline scores in one place, an object not yet learnt could score in any.
    rivals = {p: _best_look_alike(candidate, p, chosen) for p in won}
    chance = max(rivals.values())
    clear = [p for p in won if p not in disputed and TIE * p.score > rivals[p]]
    telling = [p for p in clear if p.score > chance and p.scene not in chosen.scenes.repeats]
    if len({p.scene for p in telling}) < 2 or _unseen(telling) > SEEN_ONCE:
        return [], "it could be spliced from objects that look alike"
    offset = np.mean([p.offsets[p.seen].mean() for p in telling]) * candidate.contour.step
    if offset * perimeter(candidate.outline) > ROUGHEST * area(candidate.outline):
        return [], "it is too thin to be drawn truly from such rough outlines"
    return [p for p in clear if p.score > NEAR_CHANCE * chance], ""


def _unseen(placements: list[Placement]) -> float:
    return 1 - float(np.any([placement.seen for placement in placements], axis=0).mean())


def _best_look_alike(candidate: Candidate, won: Placement, chosen: Selection) -> float:
    """The best score of another outline in a placement's place: another model, or another pose."""
    for rival, other in sorted(chosen.rivals(won), key=lambda pair: -pair[1].score):
        if _gap(other.pose.move(rival.contour.points), candidate, won) > ELSEWHERE:
            return other.score
    return 0


def _disputed(
    candidate: Candidate, chosen: Selection, unexplained: Sequence[Match]
) -> set[Placement]:
    """The placements that an unexplained match runs along, and then leaves."""
    won, contours = chosen.won(candidate), chosen.scenes.contours
    owners = [np.full(len(contour.points), -1) for contour in contours]
    for number, placement in enumerate(won):
        owners[placement.scene][placement.partners[placement.seen]] = number
    disputed: set[Placement] = set()
    for match in unexplained:
        sides = [(side.scene, side.inner(contours)) for side in (match.a, match.b)]
        held = [owners[k][samples][owners[k][samples] >= 0] for k, samples in sides]
        if min(map(len, held)) > 2 * RAGGED:
            pair = [won[np.bincount(side).argmax()] for side in held]
            courses = (contours[k].points[samples] for k, samples in sides)
            if min(map(_gap, courses, (candidate, candidate), pair)) > ELSEWHERE:
                disputed.update(pair)
    return disputed


def _gap(course: Complexes, candidate: Candidate, placement: Placement) -> float:
    """By how many steps, at most, some points of a scene part from a placed outline."""
    placed = placement.pose.move(candidate.contour.points)
    gap = np.abs(course[::2, None] - placed).min(axis=1).max()
    return float(gap / candidate.contour.step / placement.pose.scale)
