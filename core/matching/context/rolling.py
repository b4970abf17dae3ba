"""The outline that a disc leaves when it is rolled round a shape: cuts too thin for it close."""

import numpy as np

from core.compiled import kernel
from core.matching.context.rings import Ring, size, wrapped

LEVEL = 1e-9
"""Turns that differ by less than this are equal, so that rounding does not choose among them."""

index = np.uint64


@kernel
def rolled(ring: Ring, radius: float) -> Ring:
    """The points of a counterclockwise ring that the disc touches, in order.

    It starts at the rightmost point. At each point it swings forwards until it meets another, as
    in the ball pivoting of Bernardini and others (1999). The result starts near the ring's start.
    """
    n, first = len(ring), 0
    for k in range(n):
        first = k if ring[k].real > ring[first].real + LEVEL else first
    points = wrapped(ring, first, first + n + 1)
    x, y, squares = np.empty(n + 1), np.empty(n + 1), np.empty(n + 1)
    for k in range(n + 1):
        points[k] *= 0.5 / radius  # In diameters of the disc.
        x[k], y[k] = points[k].real, points[k].imag
    touched, count, before_start = np.empty(n, np.complex128), 0, 0
    here, outwards = 0, 1 + 0j
    while here < n:
        touched[count] = points[here] * (2 * radius)
        count += 1
        before_start += here + first < n
        met, least, centre, x0, y0 = here + 1, np.inf, outwards, x[here], y[here]
        for other in range(index(here + 1), index(n + 1)):
            squares[other] = (x[other] - x0) ** 2 + (y[other] - y0) ** 2
        for other in range(here + 1, n + 1):
            if 0 < squares[index(other)] < 1:
                chord = points[other] - points[here]
                direction = chord * complex(1, -np.sqrt(1 / squares[other] - 1))
                swing = _swing(direction * outwards.conjugate())
                if swing < least - LEVEL:
                    met, least, centre = other, swing, direction
        outwards = centre + 2 * (points[here] - points[met])
        here, outwards = met, outwards * (1 / size(outwards))
    return wrapped(touched[:count], before_start, before_start + count)


@kernel
def _swing(turn: complex) -> float:
    """A number from 0 to 4 that grows with the counterclockwise angle of a unit vector."""
    return 1 - turn.real if turn.imag >= -LEVEL else 3 + turn.real
