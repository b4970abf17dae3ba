"""How well each pixel is walled off from the frame, where the background mostly is."""

import numpy as np

from core.compiled import kernel
from core.types import Pixels, Singles

SWEEPS = 4


@kernel
def minimum_barrier(colours: Pixels) -> Singles:
    """The least range of colour along any path to the frame, summed over three channels.

    Approximated by raster scans, down and up in turn (Zhang and others, 2015).
    """
    rows, columns = colours.shape[:2]
    barrier = np.zeros((rows, columns), np.float32)
    barrier[1:-1, 1:-1] = np.inf
    low, high = colours.copy(), colours.copy()
    for sweep in range(SWEEPS):
        step = 1 - 2 * (sweep % 2)
        for y in range(1, rows - 1) if step > 0 else range(rows - 2, 0, -1):
            for x in range(1, columns - 1) if step > 0 else range(columns - 2, 0, -1):
                for v, u in ((y - step, x), (y, x - step)):
                    span = 0.0
                    for c in range(3):
                        span += max(high[v, u, c], colours[y, x, c])
                        span -= min(low[v, u, c], colours[y, x, c])
                    if span < barrier[y, x]:
                        barrier[y, x] = span
                        for c in range(3):
                            high[y, x, c] = max(high[v, u, c], colours[y, x, c])
                            low[y, x, c] = min(low[v, u, c], colours[y, x, c])
    return barrier


@kernel
def geodesic(costs: Singles) -> Singles:
    """The least sum of costs along any path to the frame (Wei and others, 2012)."""
    rows, columns = costs.shape
    total = np.zeros((rows, columns), np.float32)
    total[1:-1, 1:-1] = np.inf
    for sweep in range(SWEEPS):
        step = 1 - 2 * (sweep % 2)
        for y in range(1, rows - 1) if step > 0 else range(rows - 2, 0, -1):
            for x in range(1, columns - 1) if step > 0 else range(columns - 2, 0, -1):
                onward = min(total[y - step, x], total[y, x - step]) + costs[y, x]
                total[y, x] = min(total[y, x], onward)
    return total
