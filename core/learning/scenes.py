"""The scenes' outlines, resampled so that an object has as many samples in one as in another.

A scene that shows the objects twice as large gets steps twice as long.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.placement.contour import Contour, sampled
from core.placement.distance_map import DistanceMap
from core.placement.evidence import Placement
from core.placement.fit import fit, seeds_at
from core.placement.locate import matched
from core.types import Complexes, Ints, Points

POINTS_A_STEP = 3
"""How finely a model is drawn."""


@dataclass(frozen=True, eq=False)
class SampledScenes:
    """Each scene's outlines and distance map, and the terms on which they are compared."""

    outlines: list[list[Points]]
    maps: list[DistanceMap]
    blur: float
    tolerance: float
    """Both in steps. Two outlines agree where they lie within the tolerance."""
    mirror: bool
    repeats: frozenset[int] = frozenset()
    """Scenes with the silhouette of an earlier one, which are no second witness to anything."""

    @cached_property
    def contours(self) -> list[Contour]:
        """Those of the scenes."""
        return [scene.contour for scene in self.maps]

    @cached_property
    def finely(self) -> list[tuple[Complexes, Ints]]:
        """Each scene's points with hardly any smoothing, and for each the nearest sample."""
        pairs = zip(self.outlines, self.contours, strict=True)
        fine = [(sampled(o, c.step / POINTS_A_STEP / 1.5, 0.7), c) for o, c in pairs]
        return [(f.points, c.nearest(f.points, f.tangents, c.step / 2)) for f, c in fine]

    def place(self, contour: Contour, leeway: float = 1.0) -> list[Placement]:
        """Every placement of a contour that scores above 0, at ``leeway`` times the tolerance."""
        found, least = list[Placement](), len(contour.points) / 8
        for k, scene in enumerate(self.maps):
            seeds = matched(contour, scene.contour, 6, mirror=self.mirror)
            found += fit(contour, scene, seeds, leeway * self.tolerance, number=k, least=least)
        return [placement for placement in found if placement.score > 0]

    def refit(
        self, contour: Contour, placements: Sequence[Placement], leeway: float = 1.0
    ) -> list[Placement]:
        """The same, but only near the placements of an earlier draft of the contour."""
        found = list[Placement]()
        for k, scene in enumerate(self.maps):
            seeds = seeds_at(contour, [each.pose for each in placements if each.scene == k])
            found += fit(contour, scene, seeds, leeway * self.tolerance, number=k, grow=False)
        return [placement for placement in found if placement.score > 0]
