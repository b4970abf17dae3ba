"""From an outline to a polygon: corners, curve splitting and the cap (Tsai and Yu, 1985).

The paper counts in pixels. Here every length is a share of the outline's, so that the polygon does
not depend on the size of the picture.
"""

import cmath
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from core.errors import ShapeError
from core.geometry import along, perimeter, side_lengths, sides
from core.limits import PRIMITIVES
from core.shapes.corners import corners, k_cosines
from core.shapes.sharpness import ranked
from core.types import Floats, Ints, Points

GIVEN_VERTICES = 64  # A list this short is already a polygon.
SAMPLES = 240  # Stands for the paper's every third pixel, on an outline of 720.
REACH = 0.035  # Long enough to ignore pixel noise, short enough to tell a star's points apart.
TOLERANCE = 0.01  # Above the pixel staircase of a square 20 pixels wide; a circle gets 16 sides.
MAX_PRIMITIVES = 20  # On MPEG-7, 10 recognises 6 shapes in 100 fewer, and 32 only one more.
ALIKE = 1e-9  # Lengths closer than this share of the perimeter differ only by arithmetic.
EQUALLY_STRONG = 2e-5  # Covers coordinates that were rounded in a file.
GOLDEN_RATIO = 1.618033988749895


@dataclass(frozen=True)
class Split:
    """One test of curve splitting. ``chord`` and ``middle`` are numbers of samples."""

    chord: tuple[int, int]
    middle: int
    distance: float
    accepted: bool


@dataclass(frozen=True, eq=False)
class Segmentation:
    """Each stage from an outline to its polygon.

    ``samples`` are (n, 2) points at equal steps; each has one of ``cosines`` (−1 on a straight
    stretch, near 1 at a spike), measured over ``ks`` steps each way. ``corners``, ``dropped`` (by
    the cap, weakest first) and ``vertices`` are numbers of samples. A split is accepted when its
    distance is over ``tolerance``, both in the outline's units.
    """

    samples: Points
    cosines: Floats
    ks: Ints
    corners: tuple[int, ...]
    tolerance: float
    splits: tuple[Split, ...]
    dropped: tuple[int, ...]
    vertices: tuple[int, ...]

    @property
    def polygon(self) -> Points:
        """The (n, 2) vertices."""
        return self.samples[list(self.vertices)]


def segment(
    outline: Points,
    *,
    reach: float = REACH,
    tolerance: float = TOLERANCE,
    max_primitives: int | None = None,
) -> Segmentation:
    """Approximate a closed (n, 2) outline by a polygon.

    ``reach`` is the k-cosine's longest arm and ``tolerance`` the distance from a chord that splits
    it, both as shares of the perimeter. Where the points are a polygon already, they are the
    samples and the corners, and only a stated ``max_primitives`` removes any.
    """
    check_cap(max_primitives)
    if not (0 < reach <= 0.25 and 0 <= tolerance <= 1):
        raise ShapeError(
            "The reach must lie between 0 and 0.25, and the tolerance between 0 and 1."
        )
    limit = tolerance * perimeter(outline)
    if is_polygon(outline):
        samples, cap = outline, max_primitives or GIVEN_VERTICES
        cosines, ks = k_cosines(samples, 1)
        found, splits = list(range(len(samples))), []
    else:
        samples, cap = _samples(outline), max_primitives or min(MAX_PRIMITIVES, PRIMITIVES.value)
        cosines, ks = k_cosines(samples, max(round(reach * SAMPLES), 1))
        found = corners(cosines, ks) or [0]  # A circle has no corner, and still needs a polygon.
        splits = _split_curves(samples, found, limit)
    vertices = sorted({*found, *(split.middle for split in splits if split.accepted)})
    dropped = _weakest(samples, vertices, len(vertices) - cap)
    kept = _ring(samples, [vertex for vertex in vertices if vertex not in dropped], outline[0])
    return Segmentation(samples, cosines, ks, tuple(found), limit, tuple(splits), dropped, kept)


def is_polygon(outline: Points) -> bool:
    """Whether the points are few, and are not the staircase of a contour traced along pixels.

    Such a contour moves in eight directions between whole coordinates, somewhere by one diagonal
    step, and is either long or has many turns. OpenCV lists it in full or by its turns alone.
    """
    if len(outline) > GIVEN_VERTICES:
        return False
    short, long = np.sort(abs(sides(outline)), axis=1).T
    is_chain = not (outline % 1).any() and ((short == 0) | (short == long)).all()
    is_fine = long.sum() > GIVEN_VERTICES or len(outline) > MAX_PRIMITIVES
    return not (is_chain and (short == 1).any() and is_fine)


def check_cap(max_primitives: int | None) -> None:
    """Refuse a cap that no polygon meets, or that is past the limit."""
    if max_primitives is not None:
        if not isinstance(max_primitives, int | np.integer) or max_primitives < 3:
            raise ShapeError(f"The cap must be 3 or more whole primitives, not {max_primitives}.")
        PRIMITIVES.check(max_primitives)


def _samples(outline: Points) -> Points:
    """Equal steps from the point farthest from the centre, wherever the list happens to start."""
    lengths = side_lengths(outline)
    centre = (lengths + np.roll(lengths, 1)) @ outline / (2 * lengths.sum())
    radii = np.hypot(*(outline - centre).T)
    places = np.concatenate([[0], np.cumsum(lengths)]) / lengths.sum()
    ring = np.append(radii, radii[0]) / radii.max()
    starts = places[:-1]
    # Ties go to the point from which the outline stays farthest out, probed at uneven steps.
    for alike, probe in product((1e-4, ALIKE), range(12)):
        radius = np.interp((starts + probe * GOLDEN_RATIO) % 1, places, ring)
        starts = starts[radius >= radius.max() - alike]
        if len(starts) == 1:
            break
    return along(outline, starts[0] + np.arange(SAMPLES) / SAMPLES)


def _split_curves(samples: Points, found: list[int], limit: float) -> list[Split]:
    """Test the middle of each stretch between corners, then both halves of any that is split."""
    points, count = (samples @ [1, 1j]).tolist(), len(samples)
    splits = []

    def split(start: int, end: int, forced: int) -> None:
        if end - start < 2:
            return
        middle = (start + end) // 2
        distance = _from_chord(*(points[i % count] for i in (start, middle, end)))
        accepted = distance > limit or forced > 0
        splits.append(Split((start % count, end % count), middle % count, distance, accepted))
        if accepted:
            split(start, middle, forced - 1)
            split(middle, end, forced - 1)

    # One corner or two make no polygon, so their first splits are accepted at any distance.
    for start, end in pairwise([*found, found[0] + count]):
        split(start, end, forced=3 - len(found))
    return splits


def _from_chord(start: complex, point: complex, end: complex) -> float:
    """The distance from a point to the nearest point of a chord."""
    chord = end - start
    share = min(max(((point - start) / chord).real, 0), 1) if chord else 0
    return abs(point - start - share * chord)


def _weakest(samples: Points, vertices: list[int], count: int) -> tuple[int, ...]:
    """Drop ``count`` vertices one by one, each time the one that matters least to the polygon."""
    left, dropped = list(vertices), []
    points = ((samples[left] - samples[0]) @ [1, 1j] / perimeter(samples)).tolist()
    strengths = [_strength(points, i) for i in range(len(left))]
    for _ in range(count):
        least, second = sorted(strengths)[:2]
        weakest = strengths.index(least)
        if second - least <= EQUALLY_STRONG:
            weakest = ranked(samples[left], strengths, tolerance=EQUALLY_STRONG)[-1]
        dropped.append(left.pop(weakest))
        del points[weakest], strengths[weakest]
        for neighbour in (weakest - 1, weakest % len(left)):
            strengths[neighbour] = _strength(points, neighbour)
    return tuple(dropped)


def _ring(samples: Points, vertices: list[int], start: Points) -> tuple[int, ...]:
    """The vertices from the one nearest to ``start``, with no side of zero length."""
    lengths = side_lengths(samples[vertices])
    kept = np.compress(lengths > ALIKE * lengths.sum(), vertices)
    if len(kept) < 3:
        raise ShapeError("The outline doubles back on itself, and leaves no polygon.")
    return tuple(np.roll(kept, -np.hypot(*(samples[kept] - start).T).argmin()).tolist())


def _strength(points: list[complex], i: int) -> float:
    """A corner's turn, weighted by its two sides (Latecki and Lakämper, 1999)."""
    before, after = points[i] - points[i - 1], points[(i + 1) % len(points)] - points[i]
    if not (before and after):
        return 0.0
    return abs(cmath.phase(after / before)) * abs(before * after) / (abs(before) + abs(after))
