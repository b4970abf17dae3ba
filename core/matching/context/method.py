"""An outline is cut into equal stretches, one symbol each, and matched from every start.

A delete or an insert costs ½. A change costs the differences between the two symbols' features,
and a fee where the outlines differ in fine detail. With n symbols the distance is at most n, and
the similarity, 1 − distance / n, lies between 0 and 1. The alignment is that of the better view,
which the names of its cost terms show.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.matching.alignment import Alignment, Reading
from core.matching.context import detail
from core.matching.context.costs import Costs
from core.matching.context.rings import Outline, as_ring, canonical_start, nearest, share_at
from core.matching.context.search import Matches, Strings, best_matches
from core.matching.context.symbols import String
from core.matching.context.vectors import FEATURES, SYMBOLS
from core.matching.context.views import VIEWS, Traced
from core.matching.method import Starts
from core.matching.starts import start_vertices
from core.shapes.shape import Shape
from core.types import Floats, Ints, Points, Singles

_DEGREES = np.array([f"{degrees}°" for degrees in range(360)], object)


class Description(NamedTuple):
    """A shape as a string in each view, and its fine detail."""

    strings: String
    """Shape (views, FEATURES, SYMBOLS), padded with zeros if the strings are shorter."""
    tolerances: Ints
    """Shape (views,). Symbols that differ by the sum of two shapes' tolerances cost 1 to change."""
    starts: Ints
    """Shape (views, starts): the vertices where the string may be opened."""
    detail: Singles
    character: float
    """Near 0 for a circle, whose detail is only its pixels, and near 1 for other shapes."""


@dataclass(frozen=True)
class Context:
    """Match strings of ``SYMBOLS`` symbols, or of ``max_primitives`` if that is fewer."""

    starts: Starts = "all"
    mirror: bool = True
    max_primitives: int | None = None

    @property
    def symmetric(self) -> bool:
        """Whether swapping the two shapes leaves the similarity as it is: always."""
        return True

    def align(self, a: Shape, b: Shape) -> Alignment:
        """The table and paths of the best view, direction and start."""
        (x, traced_a), (y, traced_b), n = self._read(a), self._read(b), self._count
        view, way, start_a, start_b = self._match([x], [y]).choices[0, 0].tolist()
        down = _reading(traced_a[view].polygon(n), start_a, mirrored=False)
        across = _reading(traced_b[view].polygon(n), start_b, mirrored=bool(way))
        costs = Costs(
            VIEWS[view],
            x.strings[view].take(down.indices, axis=1),
            y.strings[view][:: -1 if way else 1].take(across.indices, axis=1),
            int(x.tolerances[view] + y.tolerances[view]),
            float(_detail_fees([x], [y])[0, 0]),
        )
        return Alignment.of("context", down, across, costs, n)

    def describe(self, shape: Shape) -> Description:
        """All that ``similarities`` needs of a shape."""
        return self._read(shape)[0]

    def similarities(self, rows: Sequence[Description], columns: Sequence[Description]) -> Floats:
        """``align(a, b).similarity`` for each pair of descriptions, with no table kept."""
        if not (rows and columns):
            return np.empty((len(rows), len(columns)))
        # The fee shrinks what every change saves by the same share, so it moves no path.
        return self._match(rows, columns).saved * (1 - _detail_fees(rows, columns))

    @property
    def _count(self) -> int:
        return SYMBOLS if self.max_primitives is None else min(SYMBOLS, self.max_primitives)

    def _match(self, rows: Sequence[Description], columns: Sequence[Description]) -> Matches:
        stacked = Strings(*map(np.array, zip(*(d[:3] for d in (*rows, *columns)), strict=True)))
        every = self.starts == "all"
        return best_matches(stacked, len(rows), self._count, mirror=self.mirror, every=every)

    def _read(self, shape: Shape) -> tuple[Description, list[Traced]]:
        n, (own, corners) = self._count, self._outline(shape)
        traces = [view.trace(own) for view in VIEWS]
        strings, tolerances = np.zeros((len(VIEWS), FEATURES, SYMBOLS), np.int8), []
        for view, traced, padded in zip(VIEWS, traces, strings, strict=True):
            padded[:, :n] = string = view.string(traced, n)
            tolerances.append(view.tolerance(string))
        starts = [[0, *(nearest(as_ring(t.polygon(n)), c) for c in corners)] for t in traces]
        fine = detail.detail_of(own.ring)
        found = Description(
            strings, np.array(tolerances), np.array(starts), fine, traces[0].character
        )
        return found, traces

    def _outline(self, shape: Shape) -> tuple[Outline, list[complex]]:
        """The outline sampled from its first start, and the corners that are its other starts."""
        ring = as_ring(shape.outline)
        if self.starts != "corners":
            start = canonical_start(ring) if self.starts == "all" else 0.0
            return Outline.of(ring, detail.SAMPLES, start), []
        first, *others = as_ring(shape.polygon[start_vertices(shape.polygon, "corners")])
        return Outline.of(ring, detail.SAMPLES, share_at(ring, first)), others


def _detail_fees(rows: Sequence[Description], columns: Sequence[Description]) -> Floats:
    characters = np.maximum.outer([d.character for d in rows], [d.character for d in columns])
    details = (np.array([d.detail for d in side]) for side in (rows, columns))
    fees: Floats = characters * detail.fees(*details)
    return fees


def _reading(polygon: Points, start: int, *, mirrored: bool) -> Reading:
    """A margin has no room for a symbol's features, so it shows the direction of its stretch."""
    walk = Reading.around(polygon, [], start, mirrored)
    steps = np.diff(as_ring(walk.path))
    turns = np.angle(steps * steps[0].conjugate(), deg=True) * (-1 if mirrored else 1)
    labels = _DEGREES[np.rint(turns).astype(int)]
    return Reading(tuple(labels.tolist()), walk.path, walk.indices, mirrored)
