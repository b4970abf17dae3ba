"""How well an outline fits where it has been laid in a scene, as one score.

Each sample that lies on the scene's outline earns about 1, and more at a bend, since straight sides
match anywhere. Points are lost for sticking out of the silhouette, and for vanishing into it where
there is no notch to show that another object lies in front.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.compiled import kernel
from core.geometry import Pose
from core.placement.contour import CHORD, RAGGED, Contour, wrapped
from core.types import Bools, Floats, Ints

SHARP = 40
"""Degrees. A straight sample counts a half, since any side has such, and one this bent 1½."""

SHORTEST_RUN = 6
"""Samples. A briefer run of agreement is two outlines crossing."""

END_PRICE = 6.0
"""For going out of sight where no notch shows that something is in front."""

OUTSIDE_PRICE = 4.0
"""For each sample and each step by which it sticks out. A silhouette holds all of its objects."""

PLACEMENT_PRICE = 20.0
"""What a corner or a tab earns by chance, laid on a like one."""

FACE_DOWN = 0.96
"""The share that a mirror image keeps, so that a symmetric object is not said to be mirrored."""


@dataclass(frozen=True, eq=False)
class Placement:
    """A contour laid in a scene. The arrays have an entry for each of the contour's samples."""

    scene: int
    pose: Pose
    """Maps the contour into the scene."""
    partners: Ints = field(repr=False)
    """The scene's sample that it lies on, or −1."""
    offsets: Floats = field(repr=False)
    """How many steps from its partner it lies."""
    credit: Floats = field(repr=False)
    outside: Floats = field(repr=False)
    """How many steps it lies outside the silhouette, beyond the tolerance. Negative within."""
    agreement: float = field(repr=False)
    """The evidence that the two outlines share an object, whatever else each may hold: the credit,
    less a price for each place where the contour goes out of sight with no notch there."""
    bare: float = field(repr=False)
    """The share of such places among all the ends of its runs."""

    @property
    def mirrored(self) -> bool:
        """Whether the object lies face down."""
        return self.pose.mirrored

    @cached_property
    def seen(self) -> Bools:
        """Which samples lie on the scene's outline."""
        return self.partners >= 0

    @property
    def shown(self) -> float:
        """The share of the contour that the scene shows."""
        return float(self.seen.mean())

    @cached_property
    def score(self) -> float:
        """The evidence that the whole contour is an object that lies here."""
        sticks_out = float(np.maximum(self.outside, 0).sum())
        agreement = self.agreement * (FACE_DOWN if self.mirrored else 1)
        return agreement - OUTSIDE_PRICE * sticks_out - PLACEMENT_PRICE


def worth(contour: Contour) -> Floats:
    """What each sample earns if it lies right on a scene's outline."""
    worths: Floats = 0.5 + np.minimum(np.abs(contour.angles) / SHARP, 1)
    return worths


@kernel
def weigh(
    contour: Contour,
    scene: Contour,
    partners: Ints,
    offsets: Floats,
    outside: Floats,
    tolerance: float,
    credit: Floats,
) -> tuple[float, float]:
    """The agreement, and the share of bare ends.

    ``credit`` comes as each sample's worth, and is left as what it earns. ``partners`` is tidied
    into runs. Where a run ends, the outer of the two outlines must have a notch. If not, the end is
    bare: it has a price, and the samples that lead up to it are not trusted. Any two smooth
    curves touch and part, so a run that is bare at both ends needs a full turn to count in full.
    """
    firsts, sizes, ends, bare = contour.first, contour.size, 0, 0
    for k in range(len(partners)):
        credit[k] *= 1 - min((offsets[k] / tolerance) ** 2, 1) * 2 / 3 if partners[k] >= 0 else 0
    for k in range(len(partners)):
        for gap in range(RAGGED if partners[k] >= 0 else 0):  # A run goes on past a speck.
            if partners[wrapped(k + gap + 1, firsts[k], sizes[k])] >= 0:
                for missed in range(k + 1, k + gap + 1):
                    partners[wrapped(missed, firsts[k], sizes[k])] = partners[k]
                break
    for start, stop in runs(partners, firsts, sizes):
        first, size, kept, parts = firsts[start], sizes[start], [start, stop], 0
        if stop - start < SHORTEST_RUN:
            kept[1] = start
        else:
            for side, last, onward in (0, start, -1), (1, stop - 1, 1):
                end, ends = wrapped(last, first, size), ends + 1
                leaves = outside[wrapped(end + RAGGED * onward, first, size)] > tolerance
                dent = contour.dents[end] if leaves else scene.dents[partners[end]]
                if dent > -SHARP * min(tolerance, 1):  # Noise makes shallower dents.
                    bare, kept[side] = bare + 1, kept[side] - onward * (RAGGED - 1)
                    parts += partners[wrapped(end + 2 * RAGGED * onward, first, size)] < 0
        turning = 0
        for k in range(start, stop):
            turning += abs(contour.angles[wrapped(k, first, size)])
        for k in range(start, stop):
            sample = wrapped(k, first, size)
            credit[sample] *= min(turning / CHORD / 360, 1) ** 2 if parts == 2 else 1
            if not kept[0] <= k < kept[1]:
                partners[sample], credit[sample] = -1, 0
    return float(credit.sum() - END_PRICE * bare), bare / max(ends, 1)


@kernel
def runs(partners: Ints, firsts: Ints, sizes: Ints) -> list[tuple[int, int]]:
    """Where each run of samples with partners starts and stops. A whole ring is no run."""
    runs = []
    for start in range(len(partners)):
        first, size, stop = firsts[start], sizes[start], start + 1
        if partners[start] >= 0 and partners[wrapped(start - 1, first, size)] < 0:
            while partners[wrapped(stop, first, size)] >= 0:
                stop += 1
            runs.append((start, stop))
    return runs
