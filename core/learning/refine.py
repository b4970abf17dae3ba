"""Redraw a model as the mean of its placements.

A cycle has each of its parts from one scene only, smoothed and sampled a few pixels apart. The
scenes' own outlines, laid over it, average the noise away and give back thin limbs and corners.
"""

from collections.abc import Iterable

import numpy as np

from core.geometry import as_points
from core.learning.scenes import POINTS_A_STEP, SampledScenes
from core.placement.contour import sampled
from core.placement.evidence import Placement
from core.types import Points


def refined(
    outline: Points, step: float, placements: Iterable[Placement], scenes: SampledScenes
) -> Points:
    """A closed outline with each point moved sideways to the mean of what the placements show."""
    shown = []
    for placement in placements:
        fine, samples = scenes.finely[placement.scene]
        contour, back = scenes.contours[placement.scene], placement.pose.inverse()
        own = np.zeros(len(contour.points), np.bool_)
        own[contour.around(placement.partners[placement.seen], 1)] = True
        points, chords = fine[own[samples]], contour.tangents[samples[own[samples]]]
        tangents = np.sign(back.turn * (chords.conj() if back.mirrored else chords))
        shown.append([back.move(points), tangents, np.full(len(points), placement.agreement)])
    if not shown:
        return outline
    points, tangents, weights = np.concatenate(shown, axis=1)
    reach = (scenes.tolerance + 1) * step
    for _ in range(2):  # The second round reaches into corners that the first only comes near.
        ring = sampled([outline], step / POINTS_A_STEP, 1.0)
        # Headings as noisy as the points would throw the outline into loops.
        chords = np.roll(ring.points, -POINTS_A_STEP) - np.roll(ring.points, POINTS_A_STEP)
        ring = ring._replace(tangents=np.sign(chords))
        partners = ring.nearest(points, tangents, step / 2)
        gaps = (points - ring.points[partners]) / ring.tangents[partners]
        trust = weights.real * np.maximum(0, 1 - np.abs(gaps / reach) ** 2) ** 2
        total, count = (
            np.roll(sums, 1) + 3 * sums + np.roll(sums, -1)
            for values in (trust * gaps.imag, trust)
            for sums in [np.bincount(partners, values, len(ring.points))]
        )
        outline = as_points(ring.points + 1j * ring.tangents * total / (count + 1))
    return outline
