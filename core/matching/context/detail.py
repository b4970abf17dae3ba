"""Fine detail: the teeth, lobes and roughness that a symbol's long stretch averages away.

Two leaves of one species have the same kind of teeth, but not in the same places. So detail is not
matched stretch by stretch. An outline is smoothed in steps, each twice as wide as the one before;
its *bulge* is how far each step moves a point inwards; and a few percentiles of each step's bulge
stand for the whole outline. Where two outlines differ in them, every change pays a fee.
"""

import numpy as np

from core.compiled import kernel
from core.matching.context.rings import Ring, wrapped
from core.types import Floats, Singles

SAMPLES = 1024
"""Points taken from an outline: about ten for each of a hundred teeth."""
SCALES = 5
"""Steps of smoothing. The first has a deviation of one sample, and the last of sixteen."""
PERCENTILES = (2, 10, 25, 50, 75, 90, 98)
"""Symmetric about the median: hollows tell as much as teeth."""
SLIGHT = 0.15
"""A bulge, in radii, is divided by its step's share of the outline. Beyond this value the result
counts by its logarithm, so that one sharp tip does not outweigh a whole margin."""
RATE, DEAREST = 0.25, 0.08
"""The fee for one unit of mean difference in detail, and its limit. With no limit, a roughened
or coarsely scanned copy of a shape would score like a stranger."""

single, index = np.float32, np.uint64
_PAD = 1 << SCALES  # Points repeated beyond each end, so that no loop has to wrap round.
_RANKS = np.array(PERCENTILES) * SAMPLES // 100
_UNITS = (SLIGHT * 2.0 ** np.arange(SCALES) / SAMPLES).astype(single)[:, None]


def detail_of(ring: Ring) -> Singles:
    """Shape (SCALES × percentiles,), from ``SAMPLES`` evenly spaced points of radius about 1."""
    detail: Singles = np.arcsinh(np.sort(bulges(ring))[:, _RANKS] / _UNITS).ravel()
    return detail


@kernel
def fees(rows: Singles, columns: Singles) -> Floats:
    """The share of a change's cost that detail takes, between each row and each column."""
    found = np.empty((len(rows), len(columns)))
    for i in range(len(rows)):
        for j in range(len(columns)):
            total = single(0)
            for k in range(rows.shape[1]):
                total += abs(rows[i, k] - columns[j, k])
            found[i, j] = min(RATE * total / rows.shape[1], DEAREST)
    return found


@kernel
def bulges(ring: Ring) -> Singles:
    """Shape (SCALES, n): how far outside the next smoother curve each point of a curve lies."""
    n = len(ring)
    found = np.empty((SCALES, n), single)
    x, y = np.empty(n + 2 * _PAD, single), np.empty(n + 2 * _PAD, single)
    for k, point in enumerate(wrapped(ring, -_PAD, n + _PAD)):
        x[k], y[k] = point.real, point.imag
    for scale in range(SCALES):
        step = 1 << scale
        smooth_x, smooth_y = _smoothed(x, step), _smoothed(y, step)
        for k in range(n):
            here, ahead, behind = index(_PAD + k), index(_PAD + k + step), index(_PAD + k - step)
            dx, dy = smooth_x[ahead] - smooth_x[behind], smooth_y[ahead] - smooth_y[behind]
            right = dy * (x[here] - smooth_x[here]) - dx * (y[here] - smooth_y[here])
            found[scale, k] = right / np.sqrt(dx * dx + dy * dy + single(1e-12))
        x, y = smooth_x, smooth_y
    return found


@kernel
def _smoothed(values: Singles, step: int) -> Singles:
    """The binomial mean (1, 4, 6, 4, 1) of padded values that lie ``step`` apart, padded too."""
    n, means = len(values) - 2 * _PAD, np.empty(len(values), single)
    for k in range(_PAD, _PAD + n):
        near = values[index(k - step)] + values[index(k + step)]
        far = values[index(k - 2 * step)] + values[index(k + 2 * step)]
        means[index(k)] = (single(6) * values[index(k)] + single(4) * near + far) / single(16)
    for k in range(_PAD):
        means[k], means[_PAD + n + k] = means[n + k], means[_PAD + k]
    return means
