"""The paper's partial matching: a candidate for each rotation of A, then conflict filtering."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from core.errors import ShapeError
from core.placement.curvature import INDEL, CurvatureString, Span
from core.placement.tables import scan
from core.progress import Progress, unwatched
from core.types import Bools, Ints, Points

SHORTEST, RATE, CEILING = 12, 3.0, 2 * INDEL
"""The ceiling stops a long, close match from spending its savings on what lies past its end."""

ROTATIONS_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class PartialMatch:
    """A stretch of A that is close to a stretch of B."""

    a: Span
    b: Span
    cost: int
    cell: tuple[int, int]
    """Where the scan stopped, in the table of ``cyclic_match(A, B, start=a.start)``."""


class Conflict(NamedTuple):
    """Why one candidate was dropped. Candidates go by their place in the list."""

    dropped: int
    by: int
    kind: Literal["contained", "overlapping"]
    side: Literal["a", "b"]
    """The string on which the two clash."""


@dataclass(frozen=True, eq=False)
class PartialMatching:
    """Every candidate, and the conflicts that thin them out, in the order that they are settled."""

    a: CurvatureString
    b: CurvatureString
    candidates: tuple[PartialMatch, ...]
    conflicts: tuple[Conflict, ...]

    @property
    def matches(self) -> tuple[PartialMatch, ...]:
        """The candidates that survive: disjoint on both strings."""
        dropped = {conflict.dropped for conflict in self.conflicts}
        return tuple(match for k, match in enumerate(self.candidates) if k not in dropped)

    def paths(self, match: PartialMatch) -> tuple[Points, Points]:
        """The stretch that a match covers on each outline."""
        return self.a.path(match.a), self.b.path(match.b)


def partial_match(
    a: CurvatureString,
    b: CurvatureString,
    *,
    shortest: int = SHORTEST,
    rate: float = RATE,
    ceiling: int = CEILING,
    progress: Progress = unwatched,
) -> PartialMatching:
    """Find the stretches that two outlines share.

    The paper gives no thresholds. Here a match is long enough with ``shortest`` symbols of A, and
    cheap enough at no more than ``rate`` degrees a symbol and ``ceiling`` degrees in all.
    """
    if shortest < 1 or rate < 0 or ceiling < 0:
        raise ShapeError("A match needs at least one symbol, and its cost cannot be negative.")
    found = candidates(a.angles, b.angles, allowances(len(a), shortest, rate, ceiling), progress)
    return PartialMatching(a, b, found, conflicts(found, len(a), len(b)))


def allowances(
    n: int, shortest: int = SHORTEST, rate: float = RATE, ceiling: int = CEILING
) -> Ints:
    """The most that a match may cost, for each length from 0 to n; −1 where it is too short."""
    lengths = np.arange(n + 1)
    return np.where(lengths < shortest, -1, np.minimum(rate * lengths, ceiling)).astype(np.int64)


def candidates(
    x: Ints, y: Ints, allowed: Ints, progress: Progress = unwatched
) -> tuple[PartialMatch, ...]:
    """For each rotation of x, the best cell of the last row i with one within ``allowed[i]``."""
    n, m = len(x), len(y)
    found: list[PartialMatch] = []
    for first in range(0, n, ROTATIONS_AT_ONCE):
        progress(first / n)
        starts = np.arange(first, min(first + ROTATIONS_AT_ONCE, n))
        rotations = x[np.add.outer(np.arange(n), starts) % n]
        cells = scan(rotations, np.tile(y, 2), allowed[1:, None], width=2 * m)
        found += (
            PartialMatch(Span(first + k, i), Span(begin % m, min(j - begin, m)), cost, (i, j))
            for k, i, j, begin, cost in np.transpose(cells).tolist()
            if j > begin
        )
    return tuple(found)


def conflicts(found: tuple[PartialMatch, ...], n: int, m: int) -> tuple[Conflict, ...]:
    """Let each match, longest first, drop the shorter ones that share a symbol with it."""
    order = sorted(range(len(found)), key=lambda k: (-found[k].a.length, found[k].cost))
    spans = np.array([(*match.a, *match.b) for match in found], np.int64).reshape(-1, 4)
    waiting = np.array(order, np.int64)
    settled: list[Conflict] = []
    while len(waiting):
        winner, rest = int(waiting[0]), waiting[1:]
        within_a, touches_a = _clashes(spans[rest, :2], found[winner].a, n)
        within_b, touches_b = _clashes(spans[rest, 2:], found[winner].b, m)
        within, lost = within_a | within_b, touches_a | touches_b
        on_a = np.where(within, within_a, touches_a)
        settled += (
            Conflict(k, winner, "contained" if inside else "overlapping", "a" if ours else "b")
            for k, inside, ours in np.column_stack([rest, within, on_a])[lost].tolist()
        )
        waiting = rest[~lost]
    return tuple(settled)


def _clashes(spans: Ints, winner: Span, size: int) -> tuple[Bools, Bools]:
    """Which of the (k, 2) spans lie within the winner, and which share any symbol with it."""
    begin = (spans[:, 0] - winner.start) % size
    end = begin + spans[:, 1]
    within = (end <= winner.length) | (winner.length == size)
    return within, (begin < winner.length) | (end > size)
