"""The rigid motion that lays a matched stretch on a scene, extended while the points agree.

Least squares on the matched points gives a first motion. Then each point is paired with the nearest
point of the scene and the motion is corrected (Chen and Medioni, 1992), over a stretch that doubles
in length until it is the whole outline.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from core.compiled import inlined, kernel
from core.geometry import Pose
from core.placement.contour import Contour, wrapped
from core.placement.distance_map import DistanceMap, cell_at, outside
from core.placement.evidence import PLACEMENT_PRICE, Placement, weigh, worth
from core.types import Bools, Complexes, Floats, Ints

Motion: TypeAlias = tuple[complex, complex, bool]
"""The arguments of ``Pose.of``, which is how a kernel holds a pose."""

WINDOW = 10
"""Samples to either side of a seed in the first window."""

FACING = 0.6
"""The least cosine between two outlines that agree: about 50°."""

DAMPING = 0.02
"""Holds a pose still along directions that the points leave free, as on an arc."""

RATIO = 2 ** (1 / 4)
"""Between the sizes at which a contour of unknown scale is tried. A fit may zoom by as much."""


class Seeds(NamedTuple):
    """Guesses at a pose. Each lays some samples of the contour on some points of the scene."""

    samples: Ints
    targets: Complexes
    """Both of shape (seeds, points). The fit grows from the middle one."""
    mirrored: Bools


def fit(
    contour: Contour,
    scene: DistanceMap,
    seeds: Seeds,
    tolerance: float,
    *,
    number: int = 0,
    zoom: bool = False,
    grow: bool = True,
    least: float = PLACEMENT_PRICE,
) -> Iterator[Placement]:
    """The distinct placements in scene ``number`` that agree more than by chance, best first.

    Points agree within ``tolerance`` steps. A step of the contour becomes one of the scene, unless
    the fit may ``zoom``. Seeds that span the contour already need not ``grow``.
    """
    sources = contour.points[seeds.samples]
    sources = np.where(seeds.mirrored[:, None], -sources.conj(), sources)
    arms = sources - sources.mean(axis=1, keepdims=True)
    turns = (seeds.targets * arms.conj()).sum(axis=1) / (np.abs(arms) ** 2).sum(axis=1)
    if grow or not zoom:  # A few samples say less about the scale than the steps do.
        turns = np.exp(1j * np.angle(turns)) * scene.contour.step / contour.step
    shifts = seeds.targets.mean(axis=1) - turns * sources.mean(axis=1)
    middles = seeds.samples[:, seeds.samples.shape[1] // 2].copy()
    window = WINDOW if grow else len(contour.points)
    guesses = turns, shifts, seeds.mirrored, middles
    fitted = _fit(contour, worth(contour), scene, guesses, window, least, tolerance, zoom)
    fitted.sort(key=lambda row: -row[-2])
    return (Placement(number, Pose.of(*row[:3]), *row[3:]) for row in fitted)


def seeds_at(contour: Contour, poses: list[Pose]) -> Seeds:
    """The seeds that give these very poses."""
    samples = np.tile(np.arange(5) * len(contour.points) // 5, (len(poses), 1))
    targets = [pose.move(contour.points[row]) for pose, row in zip(poses, samples, strict=True)]
    mirrored = np.array([pose.mirrored for pose in poses], np.bool_)
    return Seeds(samples, np.array(targets, np.complex128).reshape(-1, 5), mirrored)


@kernel
def _fit(
    contour: Contour,
    worths: Floats,
    scene: DistanceMap,
    guesses: tuple[Complexes, Complexes, Bools, Ints],
    window: int,
    least: float,
    tolerance: float,
    zoom: bool,
) -> list[tuple[complex, complex, bool, Ints, Floats, Floats, Floats, float, float]]:
    turns, shifts, mirrored, middles = guesses
    points, n, step = contour.points, len(contour.points), scene.contour.step
    fitted = []
    samples, partners, offsets = np.empty(n, np.int64), np.empty(n, np.int64), np.zeros(n)
    met, known, everything = np.empty((len(turns), 3), np.complex128), 0, np.arange(n)
    for seed in range(len(turns)):
        pose, middle = (turns[seed], shifts[seed], mirrored[seed]), middles[seed]
        if _is_among(pose, met[:known], points[middle], step):
            continue
        half, laps = window, 0
        while laps < (2 if window < n else 3):
            stride = min(2 + half // (2 * WINDOW), 2 + n // 200)
            near = samples[: _window(contour, middle, half, stride, samples)]
            agreeing = _pair(contour, scene, pose, near, 1.5 * tolerance, partners, offsets)
            if agreeing * stride < min(half + WINDOW / 2, 2 * WINDOW):
                break
            pose = _improved(contour, scene.contour, pose, near, partners, tolerance, zoom)
            laps += 2 * half >= n
            half = 2 * half if 2 * agreeing > len(near) else n
        stray = abs(abs(pose[0]) * contour.step / step - 1) > RATIO - 1
        if not laps or stray or _is_among(pose, met[:known], points[middle], step / 2):
            continue
        met[known, 0], met[known, 1], met[known, 2] = pose
        known += 1
        if agreeing * stride < least:
            continue
        if _pair(contour, scene, pose, everything, tolerance, partners, offsets) < least:
            continue
        credit, beyond = worths.copy(), outside(scene, np.array([_moved(pose, z) for z in points]))
        evidence = weigh(contour, scene.contour, partners, offsets, beyond, tolerance, credit)
        if evidence[0] > least:
            beyond -= tolerance + scene.cell / step
            fitted.append((*pose, partners.copy(), offsets.copy(), credit, beyond, *evidence))
    return fitted


@kernel
def _window(contour: Contour, middle: int, half: int, stride: int, samples: Ints) -> int:
    """List and count every few samples near one. A window that would lap its ring takes all."""
    first, size, start, length = (
        contour.first[middle],
        contour.size[middle],
        middle - half,
        2 * half,
    )
    if length >= size:
        first, size, start, length = 0, len(samples), 0, len(samples) - 1
    for k in range(length // stride + 1):
        samples[k] = wrapped(start + k * stride, first, size)
    return length // stride + 1


@kernel
def _pair(
    contour: Contour,
    scene: DistanceMap,
    pose: Motion,
    samples: Ints,
    reach: float,
    partners: Ints,
    offsets: Floats,
) -> int:
    """Give each of the samples the scene's sample that it lies on, or −1. Count those with one."""
    points, tangents, _, _, first, size, step = scene.contour
    ours, headings, nearest, zoom = contour.points, contour.tangents, scene.nearest, 1 / scene.cell
    spin, near, agreeing = pose[0] * (1 / abs(pose[0])), (reach + 1) * step + 2 * scene.cell, 0
    for k in samples:
        point, partners[k] = _moved(pose, ours[k]), -1
        j = int(np.int64(nearest[cell_at((point - scene.corner) * zoom, nearest.shape)]))
        if _square(point - points[j]) > near**2:
            continue
        # The raster is coarse, so the foot of the point on the outline may be a few samples on.
        along = ((point - points[j]) * tangents[j].conjugate()).real / step
        j = wrapped(j + int(min(max(along, -4), 4) + 4.5) - 4, first[j], size[j])
        heading = spin * (headings[k].conjugate() if pose[2] else headings[k])
        back = tangents[j].conjugate()
        gap = (point - points[j]) * back * (1 / step)
        if (heading * back).real >= FACING and abs(gap.imag) <= reach and abs(gap.real) <= 1:
            partners[k], offsets[k], agreeing = j, abs(gap.imag), agreeing + 1
    return agreeing


@kernel
def _improved(
    contour: Contour,
    scene: Contour,
    pose: Motion,
    samples: Ints,
    partners: Ints,
    tolerance: float,
    zoom: bool,
) -> Motion:
    """The pose after the small move (x, y, turn, zoom) that best lays samples on their partners."""
    ours, points, tangents = contour.points, scene.points, scene.tangents
    pivot, unit = _moved(pose, ours[samples[len(samples) // 2]]), 1 / scene.step
    sums = np.zeros((4, 5))
    for k in samples:
        if partners[k] >= 0:
            point, back = _moved(pose, ours[k]), tangents[partners[k]].conjugate()
            arm, gap = (point - pivot) * back * unit, (points[partners[k]] - point) * back * unit
            row = back.imag, back.real, arm.real, zoom * arm.imag, gap.imag
            weight = 1 / (1 + (1.5 * gap.imag / tolerance) ** 2)
            for a in range(4):
                for b in range(5):
                    sums[a, b] += weight * row[a] * row[b]
    for a in range(4):
        sums[a, a] += DAMPING if a < 2 else DAMPING * WINDOW**2
    for a in range(4):  # Gauss-Jordan elimination.
        for b in range(4):
            factor = 0.0 if a == b else sums[b, a] / sums[a, a]
            for c in range(5):
                sums[b, c] -= factor * sums[a, c]
    move = complex(sums[0, 4] / sums[0, 0], sums[1, 4] / sums[1, 1]) * scene.step
    spin = complex(1.0, sums[2, 4] / sums[2, 2])
    spin *= (1 + sums[3, 4] / sums[3, 3]) / _square(spin) ** 0.5
    return pose[0] * spin, (pose[1] - pivot) * spin + pivot + move, pose[2]


@kernel
def _is_among(pose: Motion, others: Complexes, point: complex, step: float) -> bool:
    """Whether another pose puts a point in the same place, and the next few samples too."""
    for k in range(len(others)):
        other = others[k, 0], others[k, 1], others[k, 2] != 0
        alike = other[2] == pose[2] and _square(other[0] - pose[0]) < _square(pose[0]) / WINDOW**2
        if alike and _square(_moved(other, point) - _moved(pose, point)) < 2 * step**2:
            return True
    return False


@inlined
def _moved(pose: Motion, point: complex) -> complex:
    return pose[0] * (-point.conjugate() if pose[2] else point) + pose[1]


@inlined
def _square(z: complex) -> float:
    return z.real * z.real + z.imag * z.imag
