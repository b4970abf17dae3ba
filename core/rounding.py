"""How many decimals to show, so that rounding neither hides a cost nor makes a tie."""

import numpy as np
from numpy.typing import ArrayLike

from core.types import Ints

TIE = 1e-9
"""Costs that differ by less than this are equal."""


def exact_places(values: ArrayLike, most: int) -> int | None:
    """The fewest decimals that write every value exactly, if ``most`` are enough.

    >>> exact_places([2, 2.25], 3), exact_places([1 / 3], 3)
    (2, None)
    """
    numbers = np.asarray(values, float)
    numbers = numbers[~np.isinf(numbers)]
    exact = (p for p in range(most + 1) if (abs(numbers - numbers.round(p)) <= TIE).all())
    return next(exact, None)


def telling_places(values: ArrayLike, least: int) -> Ints:
    """The fewest decimals, from ``least``, at which unequal values on the last axis look unequal.

    >>> telling_places([[1, 1, 2], [0.6667, 0.6671, np.inf]], 3).tolist()
    [3, 4]
    """
    ordered = np.sort(np.asarray(values, float))
    lower, upper = ordered[..., :-1], ordered[..., 1:]
    unequal = upper > lower + TIE
    places = np.full(ordered.shape[:-1], least)
    while True:
        unit = 10.0 ** places[..., None]
        confused = (unequal & (np.rint(lower * unit) == np.rint(upper * unit))).any(axis=-1)
        if not confused.any():
            return places
        places += confused


def written(value: float, places: int) -> str:
    """A number with so many decimals, or fewer if those are exact.

    >>> written(2.0, 2), written(0.5, 2), written(0.999, 2)
    ('2', '0.5', '1.00')
    """
    exact = exact_places(value, places)
    return f"{value:.{places if exact is None else exact}f}"
