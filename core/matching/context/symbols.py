"""Symbols that describe the rest of the shape, as it is seen from one stretch of the outline.

Height functions, and allowing intricate outlines more error, are from Wang, Bai, You, Liu and
Latecki (2012), doi:10.1016/j.patrec.2011.09.042.

A symbol's features run from what lies just ahead to what lies just behind. Walking the outline
backwards swaps the two, so the string of the mirror image is ``string[::-1, ::-1]``.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.compiled import kernel, vector_kernel
from core.matching.context.inner import inner_heights
from core.matching.context.rings import Ring
from core.matching.context.sights import left_of, tangents_of, touching_discs
from core.matching.context.vectors import LARGEST, SYMBOLS
from core.types import Floats, Singles

String: TypeAlias = NDArray[np.int8]
"""Shape (features, symbols)."""

POINTS = 2 * SYMBOLS
"""Where features are measured. A symbol holds their mean over its stretch."""
FOCUS = 2.3
"""How much shorter the stretches summarised are near a symbol than far away; 1 would be equal."""
FLAT = 0.04
"""Heights that vary by less than this many radii are not magnified."""
HEIGHT_WEIGHT = 13.0
"""The steps of a byte that one standard deviation of a plain height takes."""
NARROWEST, WIDEST = 0.03, 1.5
"""The range, in radii, within which the size of a touching disc matters."""

JOINTED = ("thickness", "clearance", *["inner height"] * 20, "clearance", "thickness")
SOLID = ("thickness", *["heading"] * 4, *["height"] * 14, *["heading"] * 4, "thickness")
"""The kind of each feature that ``jointed`` and ``solid`` give."""
_ROOM, _FORM = np.array([30.0, 9]), np.array([16.0, *[32] * 6, -32, -32, 16])
_NOWHERE = np.zeros(POINTS, complex)


def jointed(ring: Ring, count: int) -> String:
    """``count`` symbols that survive bending: heights along inner paths, and room on each side.

    A feature is a row with a value at each point. Its weight is in steps of a byte.
    """
    tangents = tangents_of(ring)
    heights = _standardised(
        _averaged(_bins(JOINTED.count("inner height")), inner_heights(ring, tangents)), 10.0
    )
    # A stouter copy is the same object, but stoutness tells too: half of the mean stays.
    room = _centred(_room(touching_discs(ring, tangents)), _ROOM, 0.5)
    return _string(np.concatenate([room, heights, room[::-1]]), _stretches(count))


def solid(ring: Ring, count: int) -> String:
    """``count`` symbols of the overall form: how high the rest lies, and which way it heads."""
    tangents = tangents_of(ring)
    heights = _standardised(mean_heights(ring, tangents), HEIGHT_WEIGHT)
    left = _averaged(_bins(4), left_of(tangents, tangents, _NOWHERE))
    onward = _averaged(_bins(4), left_of(-1j * tangents, tangents, _NOWHERE))
    room = _room(touching_discs(ring, tangents))[:1]
    others = _centred(np.concatenate([room, left[:2], onward, left[2:], room]), _FORM, 1.0)
    return _string(np.concatenate([others[:5], heights, others[5:]]), _stretches(count))


def mean_heights(ring: Ring, tangents: Ring) -> Singles:
    """Shape (parts, POINTS): how far each part of the outline lies above each point's tangent."""
    return _averaged(_bins(SOLID.count("height")), left_of(tangents, ring, ring))


@kernel
def _string(features: Singles, stretches: Singles) -> String:
    """The features' means over each stretch, as bytes."""
    points = np.empty((POINTS, len(features)), np.float32)
    for feature in range(len(features)):
        for point in range(POINTS):
            points[point, feature] = features[feature, point]
    means, string = _averaged(stretches, points), np.empty((len(features), len(stretches)), np.int8)
    for feature in range(len(features)):
        for symbol in range(len(stretches)):
            string[feature, symbol] = min(max(np.rint(means[symbol, feature]), -LARGEST), LARGEST)
    return string


@kernel
def _averaged(weights: Singles, rows: Singles) -> Singles:
    """``weights @ rows``, where most weights are 0."""
    means = np.zeros((len(weights), rows.shape[1]), np.float32)
    for mean in range(len(weights)):
        for row in range(len(rows)):
            weight = weights[mean, row]
            if weight:
                for k in range(rows.shape[1]):
                    means[mean, k] += weight * rows[row, k]
    return means


def _room(curvatures: Singles) -> Singles:
    """The logarithm of the radius of the largest empty disc at each point."""
    radii = 1 / np.maximum(curvatures, 1 / WIDEST)
    room: Singles = np.log((radii + NARROWEST) / (NARROWEST * WIDEST) ** 0.5)
    return room


@vector_kernel
def _centred(features: Singles, weights: Floats, share: float) -> Singles:
    """Take away, in place, a share of each feature's mean round the outline, and weigh it."""
    for k in range(len(features)):
        mean = 0.0
        for point in range(POINTS):
            mean += features[k, point] / POINTS
        for point in range(POINTS):
            features[k, point] = weights[k] * (features[k, point] - share * mean)
    return features


@vector_kernel
def _standardised(features: Singles, weight: float) -> Singles:
    """Put each feature, in place, in standard deviations from its mean, and weigh it."""
    for k in range(len(features)):
        mean = square = 0.0
        for point in range(POINTS):
            mean += features[k, point] / POINTS
        for point in range(POINTS):
            square += (features[k, point] - mean) ** 2 / POINTS
        for point in range(POINTS):
            features[k, point] = weight / (np.sqrt(square) + FLAT) * (features[k, point] - mean)
    return features


@cache
def parts_ahead(count: int) -> Floats:
    """The shares of the way round that divide the rest of the outline, finest at its two ends."""
    even = np.linspace(-1, 1, count + 1)
    edges: Floats = (1 + np.sign(even) * (1 - (1 - np.abs(even)) ** FOCUS)) / 2
    return edges


@cache
def _bins(count: int) -> Singles:
    """Shape (count, POINTS − 1): averages over each part of the rest of the outline."""
    return _means(parts_ahead(count), POINTS - 1)


@cache
def _stretches(count: int) -> Singles:
    """Shape (count, POINTS): averages over each symbol's stretch, by the trapezium rule."""
    means = _means(np.linspace(0, 1, count + 1), POINTS)
    return (means + np.roll(means, 1, axis=1)) / 2


def _means(edges: Floats, size: int) -> Singles:
    """The weights that average ``size`` values between neighbouring edges, given as shares."""
    overlaps = np.diff((edges * size - np.arange(size)[:, None]).clip(0, 1))
    return np.ascontiguousarray((overlaps / overlaps.sum(axis=0)).T, np.float32)
