"""Before the paper's stages: how large each scene shows the objects, and how noisy it is.

Pairs of scenes are matched at several ratios of size. Each good match votes for the ratio at which
it fits, and the scales are those that most votes agree with.
"""

from collections.abc import Sequence
from itertools import islice, product

import numpy as np

from core.geometry import perimeter
from core.learning.graph import components
from core.learning.scenes import SampledScenes
from core.placement.contour import BLUR, sampled
from core.placement.distance_map import distance_map
from core.placement.evidence import PLACEMENT_PRICE
from core.placement.fit import RATIO, fit
from core.placement.locate import matched
from core.progress import Progress, stage
from core.types import Floats, Points

SAMPLES_A_CLUMP, MOST_SAMPLES = 480, 3000
"""A step divides a typical clump so finely, unless the busiest scene would have too many."""

GRID = 1.5
"""Pixels. A step or a blur that is shorter shows the pixel grid."""

PARTNERS = 6
"""Each scene is compared with at most so many of those that follow it, and half as many at
other sizes."""

CONVINCING, LONG = 60, 100
"""The agreement at which a match is unlikely to be chance; and the same when the scales were free
to suit it. Only such matches measure the noise, or unrelated scenes would pass for noisy ones."""

COARSE = 1.8
"""The many ratios are tried at a step this many times as long."""

SAME_SCALE = 0.005
"""As the logarithm of a ratio."""

OFFSETS_TOLERATED, WIDEST = 2.4, 0.7
"""Points agree within so many times the mean offset in the best matches. The step is lengthened
until that is at most so many steps, since detail finer than the noise tells nothing."""


def sample_scenes(outlines: list[list[Points]], mirror: bool, progress: Progress) -> SampledScenes:
    """Sample each scene at a step in proportion to its scale, and measure the tolerance."""
    count = len(outlines)
    # Outlines too short to be in pixels are polygons in some larger unit, and have no grid.
    grid = GRID if max(perimeter(o) for scene in outlines for o in scene) > 100 else 0

    def at(logs: Floats, step: float, tolerance: float = 0) -> SampledScenes:
        blur, steps = max(BLUR, grid / step), step * np.exp(logs)
        maps = [distance_map(sampled(*each, blur)) for each in zip(outlines, steps, strict=True)]
        return SampledScenes(outlines, maps, blur, tolerance or max(0.5, 1.3 * grid / step), mirror)

    logs = np.zeros(count)
    step = max(_step(outlines, logs), grid)
    scenes = at(logs, step)
    votes = rough = np.empty((0, 5))
    for apart in range(1, PARTNERS + 1):
        votes = np.concatenate([votes, _votes(scenes, [apart], [1], stage(progress, 0, 0))])
        level = votes[(np.abs(votes[:, 2]) < 3 * SAME_SCALE) & (votes[:, 3] >= CONVINCING)]
        if not components(count, level[:, :2].astype(int)).any():
            break
    else:  # No chain of convincing matches shows that all the scenes have one scale.
        ratios, partners = [RATIO**k for k in range(-4, 5)], range(1, PARTNERS // 2 + 1)
        rough = _votes(at(logs, COARSE * step), partners, ratios, stage(progress, 0, 0.8), COARSE)
        logs = _consensus(np.concatenate([votes, rough]), count, stage(progress, 0.8, 0.8))
        step = max(_step(outlines, logs), grid)
        scenes = at(logs, step)
        votes = _votes(scenes, partners, [1], stage(progress, 0.8, 1))
    best = votes[np.argsort(-votes[:, 3])[:count]]
    offsets = best[best[:, 3] >= (LONG if len(rough) else CONVINCING), 4]
    noise = OFFSETS_TOLERATED * step * float(np.median(offsets)) if len(offsets) >= count / 4 else 0
    reach = max(noise + grid / 4, 0.6 * grid, step / 4)
    logs = _least_squares(np.concatenate([votes, rough]), logs)
    logs *= np.ptp(logs) * SAMPLES_A_CLUMP / 12 * step > reach  # Else no object would show it.
    step = max(step, reach / WIDEST)
    return at(logs, step, reach / step)


def _step(outlines: list[list[Points]], logs: Floats) -> float:
    lengths = [
        np.array([*map(perimeter, o)]) / np.exp(k) for o, k in zip(outlines, logs, strict=True)
    ]
    typical = np.median([np.average(scene, weights=scene) for scene in lengths])
    return float(max(typical / SAMPLES_A_CLUMP, max(map(sum, lengths)) / MOST_SAMPLES))


def _votes(
    scenes: SampledScenes,
    partners: Sequence[int],
    ratios: Sequence[float],
    progress: Progress,
    coarse: float = 1,
) -> Floats:
    """Rows of (a, b, log of b's size over a's, agreement, mean offset) for the best matches."""
    count, votes = len(scenes.maps), []
    for done, (a, ratio) in enumerate(product(range(count), ratios)):
        progress(done / count / len(ratios))
        contour = sampled(scenes.outlines[a], scenes.contours[a].step / ratio, scenes.blur)
        stride = max(4, min(round(20 / coarse), len(contour.points) // 16))
        for b in ((a + apart) % count for apart in partners if 2 * apart <= count):
            seeds = matched(contour, scenes.contours[b], stride, mirror=scenes.mirror)
            least = 2 * PLACEMENT_PRICE / coarse
            found = fit(contour, scenes.maps[b], seeds, scenes.tolerance, zoom=True, least=least)
            for p in islice(found, 3):
                # A stretch that has more samples is no more evidence: count them at the usual step.
                agreement = p.agreement * coarse / ratio**0.5
                votes.append([a, b, np.log(p.pose.scale), agreement, p.offsets[p.seen].mean()])
    return np.array(votes).reshape(-1, 5)


def _consensus(votes: Floats, count: int, progress: Progress) -> Floats:
    """The logarithms of the scales. The surest scene is settled first."""
    logs: Floats = np.arange(-400.0, 401, dtype=np.float64) * SAME_SCALE
    support = np.zeros((count, count, len(logs)))
    for a, b, log, agreement, _ in votes.tolist():
        # Most scenes share one scale, and a corner with straight sides matches at any.
        weight = (agreement / CONVINCING) ** 3 * (1.5 if abs(log) < 2 * SAME_SCALE else 1)
        curve = weight * np.maximum(0, 1 - ((logs - log) / (5 * SAME_SCALE)) ** 2)
        support[int(a), int(b)] = np.maximum(support[int(a), int(b)], curve)
    support = np.maximum(support, support.transpose(1, 0, 2)[..., ::-1])
    middle = len(logs) // 2
    settled = {int(support.max(axis=(1, 2)).argmax()): middle}

    def tally(scene: int) -> Floats:
        curves = [np.roll(support[k, scene], at - middle) for k, at in settled.items()]
        total: Floats = np.sum(curves, axis=0) + (logs == 0) / 2
        return total

    while waiting := [scene for scene in range(count) if scene not in settled]:
        progress(len(settled) / count)
        surest = max(waiting, key=lambda scene: tally(scene).max())
        settled[surest] = int(tally(surest).argmax())
    return logs[[settled[scene] for scene in range(count)]]


def _least_squares(votes: Floats, logs: Floats) -> Floats:
    """Correct scales that are roughly right. The votes that miss by most count for least."""
    a, b = votes[:, :2].T.astype(int)
    system = np.eye(len(logs))[b] - np.eye(len(logs))[a]
    for _ in range(6):
        misses = votes[:, 2] - system @ logs
        trust = (votes[:, 3] / CONVINCING) ** 2 / (1 + (misses / SAME_SCALE) ** 2)
        trust *= np.abs(misses) < 10 * SAME_SCALE
        logs = logs + np.linalg.lstsq(system * trust[:, None], misses * trust)[0]
    return logs - float(np.sort(logs)[len(logs) // 2])
