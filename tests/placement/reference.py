"""The paper's procedures as plain loops, which share no code with the package."""

import numpy as np


def table(x, y, free_start):
    """Wagner-Fischer with the paper's curvature costs."""
    d = np.zeros((len(x) + 1, len(y) + 1), np.int64)
    for j in range(len(y) + 1):
        d[0, j] = 0 if free_start else 120 * j
    for i in range(1, len(x) + 1):
        d[i, 0] = 120 * i
        for j in range(1, len(y) + 1):
            change = d[i - 1, j - 1] + abs(x[i - 1] - y[j - 1])
            d[i, j] = min(change, d[i - 1, j] + 120, d[i, j - 1] + 120)
    return d


def partial(x, y, allowed, fill=table):
    """For each rotation of x, (rotation, row, cost) of the first match met from the last row up."""
    found = []
    for start in range(len(x)):
        least = fill(np.roll(x, -start), np.tile(y, 2), True).min(axis=1)
        rows = np.flatnonzero(least[1:] <= allowed[1:]) + 1
        if len(rows):
            found.append((start, int(rows[-1]), int(least[rows[-1]])))
    return found
