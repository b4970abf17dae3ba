"""Scenes of overlapping objects, with the truth about what lies where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core import limits
from core.errors import ShapeError
from core.geometry import Pose, area, perimeter, rasterise, resample
from core.samples.jigsaw import jigsaw_pieces
from core.types import Bools, Pixels, Points

MARGIN = 12
"""Pixels of background round a scene."""

WITNESSES = 160
"""Points of each object's outline whose visibility is counted."""

REDRAWS = 400
"""How often a scene may be drawn again, to show parts that the others hide."""


class Experiment(NamedTuple):
    """One of the paper's experiments."""

    scenes: int
    models: int


EXPERIMENTS = (Experiment(4, 2), Experiment(8, 2), Experiment(8, 3))

Layout = tuple[tuple[int, Pose], ...]
"""The objects in one scene: the number of each, and the pose that puts it there."""


@dataclass(frozen=True, eq=False)
class SceneSet:
    """Silhouettes, white on black, and how they were made."""

    images: tuple[Pixels, ...]
    objects: tuple[Points, ...]
    layouts: tuple[Layout, ...]
    seen_twice: float
    """The share of the objects' outlines that shows in at least two scenes."""

    def outlines(self, scene: int) -> list[Points]:
        """The whole outline of each object in a scene, in its pixels."""
        return [pose(self.objects[k]) for k, pose in self.layouts[scene]]


def jigsaw_scenes(
    scenes: int = 4,
    models: int = 2,
    *,
    seed: int = 0,
    overlap: float = 0.25,
    noise: float = 0.0,
    scales: tuple[float, float] = (1.0, 1.0),
    flipped: float = 0.0,
) -> SceneSet:
    """Scenes of ``models`` different jigsaw pieces. The options are those of ``compose``."""
    pieces = jigsaw_pieces(models, seed=seed)
    return compose(
        pieces, scenes, seed=seed, overlap=overlap, noise=noise, scales=scales, flipped=flipped
    )


def compose(
    objects: Sequence[Points],
    scenes: int,
    *,
    seed: int = 0,
    overlap: float = 0.25,
    noise: float = 0.0,
    scales: tuple[float, float] = (1.0, 1.0),
    flipped: float = 0.0,
) -> SceneSet:
    """Heap up to three objects in each scene, so that every part shows twice if it can.

    At ``overlap`` 0 neighbours barely meet, and at 1 their centres coincide. ``noise`` is the
    standard deviation of the boundary in pixels. Each scene has one scale, drawn from ``scales``.
    ``flipped`` is the chance that an object lies face down.
    """
    limits.SCENES.check(scenes)
    if scenes < 1 or not objects:
        raise ShapeError("Ask for at least one scene and one object.")
    if not (0 <= overlap <= 1 and noise >= 0 and 0 < scales[0] <= scales[1]):
        raise ShapeError("Overlap lies in 0 to 1, noise is 0 or more, and scales are positive.")
    random = np.random.default_rng(seed)
    studio = _Studio([outline - resample(outline, WITNESSES).mean(axis=0) for outline in objects])
    layouts = [studio.heap(scene, overlap, flipped, random) for scene in range(scenes)]
    shown = np.array([studio.shown(layout) for layout in layouts])
    for attempt in range(REDRAWS):
        if not (lacking := _lacking(shown)):
            break
        scene, trial = attempt % scenes, shown.copy()
        layout = studio.heap(scene, overlap, flipped, random)
        trial[scene] = studio.shown(layout)
        if _lacking(trial) < lacking:
            layouts[scene], shown = layout, trial
    return studio.photograph(layouts, random.uniform(*scales, scenes).tolist(), noise, random)


def triangle_and_rectangle(*, rotated: bool = False) -> SceneSet:
    """The paper's worked example: three scenes, which between them show every part twice."""
    triangle = np.array([[0.0, 0], [200, 0], [70, -170]])
    rectangle = np.array([[0.0, 0], [220, 0], [220, -120], [0, -120]])
    shifts = (120.0, 80.0), (-130.0, 20.0), (40.0, -100.0)
    layouts = []
    for shift, angle in zip(shifts, (25, 140, 250) if rotated else (0, 0, 0), strict=True):
        x, y = Pose(angle)(np.array([shift]))[0].tolist()
        layouts.append(((0, Pose(angle, shift=(x, y))), (1, Pose(angle))))
    studio = _Studio([triangle, rectangle])
    return studio.photograph(layouts, [1.0] * len(layouts), 0.0, np.random.default_rng(0))


def _lacking(shown: Bools) -> int:
    """How many more sightings it takes to see each point twice: (scenes, objects, points)."""
    return int(np.maximum(2 - shown.sum(axis=0), 0).sum())


class _Studio:
    """Arranges a set of objects, and knows what each arrangement hides."""

    def __init__(self, objects: list[Points]) -> None:
        self.objects = objects
        self.witnesses = [resample(outline, WITNESSES) for outline in objects]
        self.radii = [np.sqrt(abs(area(outline)) / np.pi) for outline in objects]
        self.reach = int(max(np.abs(outline).max() for outline in objects)) + 2
        side = 2 * self.reach + 1
        self.masks = [rasterise([outline + self.reach], side, side) > 0 for outline in objects]

    def heap(
        self, scene: int, overlap: float, flipped: float, random: np.random.Generator
    ) -> Layout:
        """A chain of objects, each over the last. Scenes take the objects in turn."""
        count = min(len(self.objects), 3)
        members = (scene * count + random.permutation(count)) % len(self.objects)
        layout, centre, heading = [], 0j, random.uniform(0, 2 * np.pi)
        for k, following in zip(members.tolist(), np.roll(members, -1), strict=True):
            angle, mirrored = random.uniform(0, 360), bool(flipped and random.random() < flipped)
            layout.append((k, Pose(angle, 1.0, (centre.real, centre.imag), mirrored)))
            heading += random.uniform(-1.5, 1.5)
            centre += (1 - overlap) * (self.radii[k] + self.radii[following]) * np.exp(1j * heading)
        return tuple(layout)

    def shown(self, layout: Layout) -> Bools:
        """Shape (objects, points): the witnesses that no other object covers."""
        shown = np.zeros((len(self.objects), WITNESSES), np.bool_)
        for k, pose in layout:
            shown[k], points = True, pose(self.witnesses[k])
            for other, cover in layout:
                if other != k:
                    local = cover.inverse()(points) + self.reach
                    x, y = np.rint(local).clip(0, 2 * self.reach).astype(np.intp).T
                    shown[k] &= ~self.masks[other][y, x]
        return shown

    def photograph(
        self,
        layouts: Sequence[Layout],
        scales: list[float],
        noise: float,
        random: np.random.Generator,
    ) -> SceneSet:
        """Draw each layout at its scale, in an image that just holds it."""
        images, framed = [], []
        for layout, scale in zip(layouts, scales, strict=True):
            outlines = [scale * pose(self.objects[k]) for k, pose in layout]
            corner = np.concatenate(outlines).min(axis=0) - MARGIN
            width, height = (np.concatenate(outlines).max(axis=0) - corner + MARGIN).astype(int)
            limits.PIXELS.check(width * height)
            drawn = [_roughened(outline - corner, noise, random) for outline in outlines]
            images.append(rasterise(drawn, width, height))
            framed.append(tuple((k, _framed(pose, scale, corner)) for k, pose in layout))
        sightings = np.sum([self.shown(layout) for layout in layouts], axis=0)
        seen_twice = float((sightings >= 2).mean())
        return SceneSet(tuple(images), tuple(self.objects), tuple(framed), seen_twice)


def _framed(pose: Pose, scale: float, corner: Points) -> Pose:
    x, y = (scale * np.array(pose.shift) - corner).tolist()
    return Pose(pose.angle, scale, (x, y), pose.mirrored)


def _roughened(outline: Points, noise: float, random: np.random.Generator) -> Points:
    """The outline with a wobble of ``noise`` pixels, whose bumps are a few pixels long."""
    if not noise:
        return outline
    count = round(perimeter(outline))
    knots = random.normal(0, 1, (count // 4 + 2, 2))
    wobble = np.column_stack(
        [np.interp(np.arange(count) / 4, range(len(knots)), k) for k in knots.T]
    )
    rough: Points = resample(outline, count) + noise * wobble / wobble.std()
    return rough
