"""A walk on the segmentation graph, with its geometry: stretches of scenes, laid end to end."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from core.geometry import Pose, as_points
from core.placement.contour import Contour
from core.placement.curvature import turns
from core.types import Bools, Complexes, Ints


@dataclass(frozen=True, eq=False)
class Walk:
    """Samples in a row, in the pixels of the scene where the walk began. Each array is (n,)."""

    points: Complexes
    tangents: Complexes
    angles: Ints
    dents: Ints
    stretches: Ints
    """The stretch of the graph that each sample is from."""
    enters: Bools
    """Whether the walk takes an edge to reach it. A change of scene within a node is no edge."""

    @classmethod
    def round(cls, scene: Contour, stretches: Ints, start: int, pose: Pose) -> "Walk":
        """One outline from a sample, a little over once round; backwards if the pose is mirrored.

        ``stretches`` gives the stretch of each of the scene's samples.
        """
        steps = np.arange(scene.size[start] * 9 // 8)
        samples = scene.ahead(start, -steps if pose.mirrored else steps)
        tangents = scene.tangents[samples].conj() if pose.mirrored else scene.tangents[samples]
        return cls(
            pose.move(scene.points[samples]),
            tangents * pose.turn / pose.scale,
            scene.angles[samples],
            scene.dents[samples],
            stretches[samples],
            np.diff(stretches[samples], prepend=stretches[start]) != 0,
        )

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, part: slice | Ints) -> "Walk":
        return Walk(*(getattr(self, field.name)[part] for field in fields(self)))

    def __add__(self, other: "Walk") -> "Walk":
        names = (field.name for field in fields(self))
        return Walk(*(np.concatenate([getattr(self, k), getattr(other, k)]) for k in names))

    @cached_property
    def visits(self) -> list[slice]:
        """The samples of each visit to a node, in order."""
        starts = [0, *(np.flatnonzero(self.enters[1:]) + 1).tolist()]
        return [slice(*ends) for ends in zip(starts, [*starts[1:], len(self)], strict=True)]

    @property
    def total_turn(self) -> float:
        """The degrees that it turns if its ends are joined: 360 round an object, −360 a hole."""
        return float(turns(as_points(self.points[::2])).sum())

    def contour(self, step: float) -> Contour:
        """The walk as something to lay on a scene."""
        first, size = np.zeros(len(self), np.int64), np.full(len(self), len(self))
        return Contour(self.points, self.tangents, self.angles, self.dents, first, size, step)
