"""The two ways in which ``context`` reads an outline. A pair is matched in the one that suits it.

The constants were chosen on the first half of MPEG-7's classes, plain, stretched and with parts
hidden, and on every other species of the Kew leaves.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.compiled import kernel
from core.matching.context import symbols
from core.matching.context.rings import Outline, Ring, at, blurred, equal_steps, size
from core.matching.context.rolling import rolled
from core.types import Points

DENSE = 512
"""Points that a view keeps of an outline: enough to follow a hairline cut."""
NEARLY_ROUND = 0.01
"""The departure from a circle of which half is kept. A hexagon's is a little more."""
USUAL_STEP, LEAST_STEP, LENIENCY = 140, 40, 0.4
"""Tolerance grows as this power of the mean difference between neighbouring symbols, counted from
the least step so that a circle has some, and in units of the usual step."""


@dataclass(frozen=True, eq=False)
class Traced:
    """An outline as one view takes it."""

    outline: Outline
    """The curve in the picture that the symbols stand for."""
    ring: Ring
    """The curve that is measured, point for point."""
    character: float
    """From 0 for a circle to 1 for a shape that could not be taken for one."""

    def polygon(self, count: int) -> Points:
        """The ends of ``count`` symbols' stretches, in pixels."""
        return self.outline.in_picture(at(self.outline.ring, equal_steps(self.ring, count, 0.0)))


@dataclass(frozen=True)
class View:
    """How an outline is prepared, what is measured on it, and what a difference costs."""

    spell: Callable[[Ring, int], symbols.String]
    """From ``symbols.POINTS`` points and a length to the string."""
    kinds: tuple[str, ...]
    """The kind of each feature."""
    disc: float
    """Cuts are closed unless they admit a disc of this radius, in radii of the shape."""
    fattening: float
    """A shape's length over its width is brought nearer to 1 by this share of its logarithm."""
    blur: float
    """The smoothing along the outline, as a share of its length."""
    usual_tolerance: int
    fee: int
    """Added to every change, so that shapes which are equal only in this view are not the same."""

    def trace(self, own: Outline) -> Traced:
        """Prepare a shape's own outline, which has a multiple of ``DENSE`` points."""
        ring = own.ring[:: len(own.ring) // DENSE].copy()
        if self.disc:
            outline = own.redrawn(rolled(ring[::2].copy(), self.disc), DENSE)
        else:
            outline = Outline(ring, own.centre, own.axis)
        steadied, character = _steadied(outline.ring)
        return Traced(outline, blurred(_fattened(steadied, self.fattening), self.blur), character)

    def string(self, traced: Traced, count: int) -> symbols.String:
        """Shape (FEATURES, count)."""
        points = at(traced.ring, equal_steps(traced.ring, symbols.POINTS, 0.0))
        return self.spell(points, count)

    def tolerance(self, string: symbols.String) -> int:
        """More where symbols change quickly, since a slip along the outline then costs more."""
        step = _mean_step(string)
        return int(self.usual_tolerance * ((step + LEAST_STEP) / USUAL_STEP) ** LENIENCY)


JOINTED = View(
    symbols.jointed, symbols.JOINTED, disc=0, fattening=0, blur=0.0025, usual_tolerance=115, fee=0
)
"""Survives bending at hinges."""
SOLID = View(
    symbols.solid, symbols.SOLID, disc=0.12, fattening=0.5, blur=0.005, usual_tolerance=118, fee=7
)
"""Survives thin cuts and some stretching, and tells slender shapes apart."""
VIEWS = (JOINTED, SOLID)


@kernel
def _steadied(ring: Ring) -> tuple[Ring, float]:
    """A nearly round ring drawn in towards its circle, and the share of its departure that is kept.

    Features say how one part of an outline differs from the others. On a circle that is only the
    pixels or an unsteady hand, and matching it would make two circles strangers. The departure is
    the mean distance from the circle times the mean angle to it: pixels keep the first small, and
    a hand the second, while teeth and corners raise both.
    """
    n = len(ring)
    circle, off, radius = np.empty(n, np.complex128), np.empty(n, np.complex128), 0j
    turn = complex(np.cos(2 * np.pi / n), np.sin(2 * np.pi / n))
    for k in range(n):
        circle[k] = circle[k - 1] * turn if k else 1
        radius += ring[k] * circle[k].conjugate() * (1 / n)
    for k in range(n):
        off[k] = ring[k] - radius * circle[k]
    distances = slopes = 0.0
    for k in range(n):
        slope = (off[k] - off[k - 1]) * (n / (2 * np.pi))
        distances += (off[k].real ** 2 + off[k].imag ** 2) / n
        slopes += (slope.real**2 + slope.imag**2) / n
    kept = 1 - 1 / (1 + (np.sqrt(distances * slopes) / NEARLY_ROUND) ** 4)
    for k in range(n):
        circle[k] = radius * circle[k] + kept * off[k]
    return circle, kept


@kernel
def _fattened(ring: Ring, share: float) -> Ring:
    """Squeeze a ring in place along its long axis, and keep its root-mean-square radius at 1."""
    spread, lean = 0.0, 0j
    for point in ring:
        spread += (point.real**2 + point.imag**2) / len(ring)
        lean += point * point * (1 / len(ring))
    squeeze = ((spread + size(lean)) / (1.0001 * spread - size(lean))) ** (share / 2)
    pull = (squeeze - 1) / (squeeze + 1) * lean / (size(lean) + 1e-12)
    radius = np.sqrt(spread * (1 + size(pull) ** 2) - 2 * size(pull) * size(lean))
    for k in range(len(ring)):
        ring[k] = (ring[k] - pull * ring[k].conjugate()) * (1 / radius)
    return ring


@kernel
def _mean_step(string: symbols.String) -> float:
    total = 0
    for feature in string:
        for k in range(len(feature)):
            total += abs(feature[k] - feature[k - 1])
    return total / int(string.shape[1])
