"""An alignment as geometry: which point of A goes to which of B, and the outlines in between."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core.geometry import as_complex, as_points
from core.matching.alignment import Alignment, Cell
from core.types import Floats, Ints, Points


@dataclass(frozen=True, eq=False)
class Correspondence:
    """Point k of ``a`` is matched to point k of ``b``, and both run along the path.

    A deleted stretch is matched to one point of B, and an inserted one to one point of A.
    """

    a: Points
    """Shape (n, 2), in A's pixels. Round a whole outline, the last point repeats the first."""
    b: Points
    """Shape (n, 2): B laid over A."""
    operations: Ints
    """Shape (n − 1,): the number of the operation to which each segment belongs."""

    def between(self, share: float) -> Points:
        """The outline with every operation ``share`` done: ``a`` at 0, ``b`` at 1."""
        return self.a + share * (self.b - self.a)

    def edited(self, done: float) -> Points:
        """The outline after the first ``done`` operations, drawn from A's first point.

        A fraction is an operation under way. Halfway, the string may spell an open line.

        >>> from core.matching.conventional import Conventional
        >>> pairs = correspondence(Conventional().align_strings("aab", "ab"), fit=False)
        >>> pairs.edited(1).round().tolist()
        [[0.0, 0.0], [0.0, 0.0], [1.0, 0.0], [1.0, -1.0]]
        """
        shares = np.clip(done - self.operations, 0, 1)[:, None]
        moves = shares * np.diff(self.b - self.a, axis=0)
        edited: Points = self.a + np.cumsum(np.concatenate([np.zeros((1, 2)), moves]), axis=0)
        return edited


def correspondence(result: Alignment, *, fit: bool = True) -> Correspondence:
    """The points that ``result.operations`` match: every vertex of either, with its partner.

    ``fit`` is as in ``laid_over``.
    """
    places, operations = matched_places(result)
    a, b = result.a.path, laid_over(result, fit=fit)
    return Correspondence(point_at(a, places[:, 0]), point_at(b, places[:, 1]), operations)


def matched_places(result: Alignment) -> tuple[Floats, Ints]:
    """``paired`` along the whole path, shape (n, 2), and the operation of each of its segments."""
    pieces = [paired(result, op.source, op.target)[1:] for op in result.operations]
    first = result.operations[0].source if pieces else result.end
    numbers = np.repeat(np.arange(len(pieces)), np.array([len(p) for p in pieces], np.int64))
    return np.concatenate([np.array([first], float), *pieces]), numbers


def paired(result: Alignment, source: Cell, target: Cell) -> Floats:
    """The places on A and on B that one move matches, shape (n, 2), from its start to its end.

    Place 2.5 is halfway along the third symbol. Within a move, equal shares of length correspond.
    """
    if sum(target) - sum(source) <= 2:
        return np.array([source, target], float)
    runs = [
        (_shares(reading.path[first : last + 1]), np.arange(first, last + 1))
        for reading, first, last in zip((result.a, result.b), source, target, strict=True)
    ]
    shares = np.union1d(runs[0][0], runs[1][0])
    return np.column_stack([np.interp(shares, *run) for run in runs])


def point_at(path: Points, places: Floats) -> Points:
    """The points at places on a reading's path."""
    return np.column_stack([np.interp(places, np.arange(len(path)), axis) for axis in path.T])


def laid_over(result: Alignment, *, fit: bool = True) -> Points:
    """All of B's path, turned, scaled and shifted onto A's, and mirrored if it was read so.

    With ``fit``, matched points come as close as they can at equal spread. Without, B lies as
    the paper's methods see it: symbols of one direction point one way, the changed stretches
    are equally long in all, and the two start together.
    """
    places, _ = matched_places(result)
    whole = result.b.path * [-1 if result.a.mirrored != result.b.mirrored else 1, 1]
    a, b = point_at(result.a.path, places[:, 0]), point_at(whole, places[:, 1])
    lengths = np.linalg.norm(np.diff([a, b], axis=1), axis=2)
    if fit and lengths.sum(axis=1).all():
        # Each point stands for the outline round it, so that crowded vertices weigh no more.
        weights = np.convolve((lengths / lengths.sum(axis=1)[:, None]).sum(axis=0), [1, 1])
        return fitted(whole, b, a, weights)
    changed = lengths[:, lengths.all(axis=0)].sum(axis=1)
    alike = np.equal.outer(np.array(result.a.labels, str), np.array(result.b.labels, str))
    turn = np.diff(as_complex(result.a.path)) @ alike @ np.diff(as_complex(whole)).conj()
    scale = changed[0] / changed[1] if changed.all() else 1.0
    laid: Points = as_points(as_complex(whole - b[0]) * scale * np.exp(1j * np.angle(turn))) + a[0]
    return laid


def fitted(
    points: Points, sources: Points, targets: Points, weights: Floats | None = None
) -> Points:
    """``points`` under the turn, scale and shift that bring sources closest to their targets.

    The scale makes their spreads equal, as least squares would shrink a poor match.
    """
    z, w = as_complex(sources), as_complex(targets)
    mean = partial(np.average, weights=weights)
    z0, w0 = mean(z), mean(w)
    turn = mean((w - w0) * np.conj(z - z0))
    scale = np.sqrt(mean(abs(w - w0) ** 2) / mean(abs(z - z0) ** 2))
    return as_points(w0 + (as_complex(points) - z0) * scale * np.exp(1j * np.angle(turn)))


def _shares(path: Points) -> Floats:
    walked = np.cumsum([0, *np.hypot(*np.diff(path, axis=0).T)])
    shares: Floats = (walked / walked[-1]).round(9)
    return shares
