"""What ``learn`` returns: the models, the open fragments, and a record of every stage."""

from dataclasses import dataclass, field

import numpy as np

from core.display import Displayed
from core.geometry import as_points
from core.learning.cycles import Step
from core.learning.graph import Graph
from core.learning.matches import Match, Stretch
from core.learning.synthesis import Verdict
from core.placement.contour import Contour
from core.placement.evidence import Placement
from core.shapes.scene import Scene
from core.types import Points


@dataclass(frozen=True, eq=False)
class Model:
    """An object's whole outline, or, unless ``closed``, an open fragment of one."""

    outline: Points = field(repr=False)
    """In pixels of the scene of the first placement, which is the clearest."""
    closed: bool
    nodes: tuple[int, ...] = field(repr=False)
    """Its cycle in the graph, or a fragment's path. A symmetric object passes a node repeatedly."""
    placements: tuple[Placement, ...]
    step: int
    """The step of the search that gave it."""


@dataclass(frozen=True, eq=False, repr=False)
class Learning(Displayed):
    """The objects found in some scenes, and every stage on the way to them."""

    scenes: tuple[Scene, ...] = field(repr=False)
    contours: tuple[Contour, ...] = field(repr=False)
    matches: tuple[Match, ...] = field(repr=False)
    """Those that the graph is built from, in that order, which is best first."""
    graph: Graph = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    verdicts: tuple[Verdict, ...] = field(repr=False)
    """One for each step."""
    models: tuple[Model, ...]
    fragments: tuple[Model, ...]
    explained: tuple[float, ...]
    """For each scene, the share of its outline that the models explain."""
    exhausted: bool
    """Whether the search ran out of budget."""
    gave_up: bool = field(repr=False)
    """Whether it left weak matches untried, after many starts in a row that gave nothing."""
    explanation: str

    @property
    def scales(self) -> tuple[float, ...]:
        """How large each scene shows the objects, beside a typical scene."""
        steps = np.array([contour.step for contour in self.contours])
        return tuple((steps / np.sort(steps)[len(steps) // 2]).tolist())

    @property
    def doubts(self) -> tuple[str | None, ...]:
        """For each scene, why its silhouette may have been misread."""
        return tuple(scene.doubt for scene in self.scenes)

    def points(self, stretch: Stretch) -> Points:
        """A stretch of a match or of the graph, in the pixels of its scene."""
        contour = self.contours[stretch.scene]
        return as_points(contour.points[contour.run(stretch.start, stretch.length + 1)])
