"""A contour: outlines sampled at equal steps. Points are complex, x + iy, in pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.compiled import inlined
from core.geometry import as_complex, as_points, perimeter, resample
from core.placement.curvature import FEWEST_SYMBOLS, smoothed, turns
from core.types import Complexes, Ints, Points

BLUR = 0.6
"""Steps by which an outline is smoothed, so that it matters little where the samples fall."""

CHORD = 3
"""Steps along each chord of a curvature angle. Longer chords feel less noise."""

RAGGED = 4
"""Samples by which a match may stop short of where two objects meet, or run on past it."""


class Contour(NamedTuple):
    """The samples of one or more closed outlines (rings), one ring after another."""

    points: Complexes
    tangents: Complexes
    angles: Ints
    """The curvature strings."""
    dents: Ints
    """The least angle at or near each sample."""
    first: Ints
    size: Ints
    """For each sample: where its ring begins, and how many samples the ring has."""
    step: float

    def ahead(self, samples: Ints | int, steps: Ints | int) -> Ints:
        """The samples that lie some steps further round their rings."""
        first = self.first[samples]
        moved: Ints = first + (samples - first + steps) % self.size[samples]
        return moved

    def run(self, start: int, length: int) -> Ints:
        """Consecutive samples of one ring."""
        return self.ahead(start, np.arange(length))

    def around(self, samples: Ints, reach: int) -> Ints:
        """Shape (k, 2·reach + 1): the neighbourhood of each of k samples."""
        return self.ahead(samples[:, None], np.arange(-reach, reach + 1))

    def nearest(self, points: Complexes, tangents: Complexes, radian: float) -> Ints:
        """The nearest sample to each point, if a radian between headings counts as a distance.

        That keeps a point on its own side of a thin limb.
        """
        from scipy.spatial import KDTree  # Slow to import.

        ours, theirs = (
            np.column_stack([as_points(places), as_points(radian * headings)])
            for places, headings in ((self.points, self.tangents), (points, tangents))
        )
        return np.asarray(KDTree(ours).query(theirs)[1], np.int64)


def sampled(outlines: Sequence[Points], step: float, blur: float = BLUR) -> Contour:
    """Smooth closed outlines by ``blur`` steps, and take a sample every ``step`` pixels."""
    smooth = [smoothed(outline, blur * step) for outline in outlines]
    rings = [resample(s, max(FEWEST_SYMBOLS, round(perimeter(s) / step))) for s in smooth]
    return through(rings, step)


def through(rings: Sequence[Points], step: float) -> Contour:
    """The contour through points that are already a step apart."""
    sizes = np.array([len(ring) for ring in rings])
    chords = [np.roll(ring, -1, axis=0) - np.roll(ring, 1, axis=0) for ring in rings]
    angles = np.rint(np.concatenate([turns(ring, reach=CHORD) for ring in rings])).astype(np.int64)
    contour = Contour(
        as_complex(np.concatenate(rings)),
        np.exp(1j * np.angle(as_complex(np.concatenate(chords)))),
        angles,
        angles,
        np.repeat(np.cumsum(sizes) - sizes, sizes),
        np.repeat(sizes, sizes),
        float(step),
    )
    near = contour.around(np.arange(len(angles)), RAGGED)
    return contour._replace(dents=angles[near].min(axis=1))


@inlined
def wrapped(sample: int, first: int, size: int) -> int:
    """For kernels: a sample's number, brought back into its ring from less than a lap away."""
    return sample + size if sample < first else sample - size if sample >= first + size else sample
