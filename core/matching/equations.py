"""The equations of Tsai and Yu (1985), one function each. Equation 7 is only an example.

A primitive is (length, direction), with the direction in degrees from 0 to 360. In equations 1 to 3
its length is a share of its string's total, l/L, and ``w`` is √(n·m) for strings of n and m.
"""

from typing import TypeVar

from core.compiled import kernel
from core.types import Floats

Primitive = tuple[float, float]
Terms = tuple[float, float, float]
"""A cost in the parts that ``TERMS`` names, which a lesson shows one by one."""
TERMS = ("direction", "length", "gap")

_Numbers = TypeVar("_Numbers", float, Floats)
# Directions this close to opposite count as opposite, so that rounding never picks the arc.
_OPPOSITE = 1e-7


@kernel
def total(terms: Terms) -> float:
    """The cost itself."""
    return terms[0] + terms[1] + terms[2]


@kernel
def angle_cost(alpha: float, beta: float) -> float:
    """H(α, β)/180, the first term of equation 1: 0 for equal directions, 1 for opposite ones.

    >>> angle_cost(350.0, 80.0)
    0.5
    """
    return 1 - abs(1 - abs(alpha - beta) / 180)


@kernel
def length_cost(share_a: float, share_b: float, w: float) -> float:
    """The second term of equation 1: 0 for equal shares of the two perimeters."""
    return w * abs(share_a - share_b)


@kernel
def change_cost(a: Primitive, b: Primitive, w: float) -> Terms:
    """Equation 1: the cost of changing a into b.

    >>> change_cost((0.25, 0.0), (0.125, 90.0), 4.0)
    (0.5, 0.5, 0.0)
    """
    return angle_cost(a[1], b[1]), length_cost(a[0], b[0], w), 0.0


@kernel
def delete_cost(a: Primitive, w: float, kd: float) -> Terms:
    """Equation 2: the cost of deleting a is its length, and the constant Kd."""
    return 0.0, w * a[0], kd


@kernel
def insert_cost(b: Primitive, w: float, ki: float) -> Terms:
    """Equation 3: the cost of inserting b is its length, and the constant Ki."""
    return 0.0, w * b[0], ki


@kernel
def merged_length(a: Primitive, b: Primitive) -> float:
    """Equation 4: lengths add."""
    return a[0] + b[0]


@kernel
def merged_direction(a: Primitive, b: Primitive) -> float:
    """Equation 5: the mean of the directions, weighted by length, along the shorter arc.

    Opposite directions turn counterclockwise from the first, whichever way the shape lies.

    >>> merged_direction((3.0, 350.0), (1.0, 30.0))
    0.0
    """
    arc = (b[1] - a[1]) % 360
    if arc > 180 + _OPPOSITE:
        arc -= 360
    return (a[1] + arc * b[0] / merged_length(a, b)) % 360


@kernel
def merge_cost(parts: Floats, whole: Primitive) -> float:
    """Equation 6: the cost of replacing ``parts``, shape (k, 2), by the ``whole``."""
    bent = 0.0
    for j in range(len(parts)):
        bent += angle_cost(whole[1], parts[j, 1]) * parts[j, 0] / whole[0]
    return len(parts) * bent


@kernel
def split_cost(whole: Primitive, one: Primitive, two: Primitive, w: float) -> Terms:
    """Ours: equation 1 when a primitive is cut, in proportion, to match two.

    Each piece pays the angle term for its part of the primitive. That is never more than
    merging the two and then changing them.
    """
    both = merged_length(one, two)
    paid = one[0] * angle_cost(whole[1], one[1]) + two[0] * angle_cost(whole[1], two[1])
    return paid / both, length_cost(whole[0], both, w), 0.0


def similarity(distance: _Numbers, w: _Numbers) -> _Numbers:
    """Equation 8: 1 for the same shape. Nothing keeps it from falling below 0.

    Methods without a ``w`` divide by a distance of their own, at which nothing is alike.
    """
    return 1 - distance / w
