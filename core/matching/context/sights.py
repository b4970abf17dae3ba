"""What is seen from each point of a ring along straight lines, measured from its tangent."""

import numpy as np

from core.compiled import kernel
from core.matching.context.rings import Ring, size
from core.types import Singles

single, index = np.float32, np.uint64


@kernel
def tangents_of(ring: Ring) -> Ring:
    """Unit vectors, or none at the tip of a hairpin."""
    n = len(ring)
    tangents = np.empty(n, np.complex128)
    for k in range(n):
        chord = ring[(k + 1) % n] - ring[k - 1]
        tangents[k] = chord * (1 / (size(chord) + 1e-6))
    return tangents


@kernel
def left_of(tangents: Ring, vectors: Ring, origins: Ring) -> Singles:
    """Shape (n − 1, n): how far left of each tangent each later vector points, less its origin."""
    n = len(vectors)
    (x, y), (x0, y0), (along, up) = _twice(vectors), _twice(origins), _twice(tangents)
    left = np.empty((n - 1, n), single)
    for k in range(n - 1):
        for i in range(n):
            later = index(i + 1 + k)
            left[k, i] = along[i] * (y[later] - y0[i]) - up[i] * (x[later] - x0[i])
    return left


@kernel
def touching_discs(ring: Ring, tangents: Ring) -> Singles:
    """Shape (2, n): the curvature of the largest empty disc at each point, inside and outside."""
    n = len(ring)
    x, y = _twice(ring)
    discs = np.zeros((2, n), single)
    inside, outside = discs[0], discs[1]
    along, up = _twice(tangents)
    for k in range(1, n):
        for i in range(n):
            dx, dy = x[index(i + k)] - x[i], y[index(i + k)] - y[i]
            curvature = (
                single(2) * (along[i] * dy - up[i] * dx) / (dx * dx + dy * dy + single(1e-9))
            )
            inside[i] = curvature if curvature > inside[i] else inside[i]
            outside[i] = -curvature if -curvature > outside[i] else outside[i]
    return discs


@kernel
def _twice(ring: Ring) -> tuple[Singles, Singles]:
    """The coordinates, listed twice over so that no loop has to wrap round."""
    n = len(ring)
    x, y = np.empty(2 * n, single), np.empty(2 * n, single)
    for k in range(n):
        x[k] = x[n + k] = ring[k].real
        y[k] = y[n + k] = ring[k].imag
    return x, y
