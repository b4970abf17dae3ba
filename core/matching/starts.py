"""Where a closed string is opened, and what the paper's methods share because of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.matching.alignment import Alignment
from core.matching.equations import similarity
from core.matching.method import Starts
from core.rounding import TIE
from core.shapes.shape import Shape
from core.shapes.sharpness import by_sharpness
from core.types import Floats, Ints, Points

CORNERS = 3
"""The paper starts each string at its three sharpest corners."""


class Start(NamedTuple):
    """A vertex of a polygon, and whether the walk from it goes backwards."""

    vertex: int
    mirrored: bool = False


class View(NamedTuple):
    """A polygon or its mirror image as a method encodes it, with the vertices to start from."""

    data: NDArray[Any]
    starts: Ints


Views = tuple[View, ...]
"""A shape's view, then its mirror image's if that is wanted."""


def start_vertices(polygon: Points, starts: Starts) -> Ints:
    """The first vertex, the three sharpest corners, or every vertex."""
    if starts == "corners":
        return np.array(by_sharpness(polygon)[:CORNERS])
    return np.arange(len(polygon) if starts == "all" else 1)


def mirror_image(polygon: Points) -> Points:
    """The reflection, counterclockwise again: its vertex v is the original's vertex −v."""
    return np.roll(polygon[::-1], 1, axis=0) * [-1, 1]


def facing(polygon: Points, start: Start) -> tuple[Points, int]:
    """The polygon that a start reads forwards, and the start's number in it."""
    if start.mirrored:
        return mirror_image(polygon), -start.vertex % len(polygon)
    return polygon, start.vertex


@dataclass(frozen=True, kw_only=True)
class PolygonMethod(ABC):
    """A method that opens two polygons at several starts and keeps the best pair."""

    name: ClassVar[str]
    starts: Starts = "corners"
    mirror: bool = False
    max_primitives: int | None = None

    def polygon(self, shape: Shape) -> Points:
        """The polygon that is matched."""
        return shape.capped(self.max_primitives).polygon

    def describe(self, shape: Shape) -> Views:
        """The shape's views."""
        polygon = self.polygon(shape)
        polygons = [polygon, mirror_image(polygon)] if self.mirror else [polygon]
        return tuple(self._view(p, start_vertices(p, self.starts)) for p in polygons)

    def similarities(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        """The best similarity over the starts, for each pair."""
        distances = self._distances([views[:1] for views in rows], columns)
        return similarity(distances, self._scales(rows, columns))

    def align(self, a: Shape, b: Shape) -> Alignment:
        """The table of the best pair of starts."""
        a, b = a.capped(self.max_primitives), b.capped(self.max_primitives)  # Segment once.
        return self.align_at(a, b, *self.best_starts(a, b))

    def best_starts(self, a: Shape, b: Shape) -> tuple[Start, Start]:
        """Of equally good pairs the first, which is unmirrored if any is."""
        starts_a, starts_b, distances = self.start_map(a, b)
        j, i = np.argwhere(distances.min() + TIE >= distances.T)[0]
        return starts_a[i], starts_b[j]

    def start_map(self, a: Shape, b: Shape) -> tuple[list[Start], list[Start], Floats]:
        """The starts of A, the starts of B, and the distance for each pair of them."""
        (starts_a, rows), (starts_b, columns) = (
            self._each_start(shape, count) for shape, count in ((a, 1), (b, 2))
        )
        return starts_a, starts_b, self._distances(rows, columns)

    def _each_start(self, shape: Shape, views: int) -> tuple[list[Start], list[Views]]:
        n = len(self.polygon(shape))
        starts, alone = [], list[Views]()
        for mirrored, view in enumerate(self.describe(shape)[:views]):
            for vertex in view.starts.tolist():
                starts.append(Start(-vertex % n if mirrored else vertex, bool(mirrored)))
                alone.append((View(view.data, np.array([vertex])),))
        return starts, alone

    @abstractmethod
    def align_at(self, a: Shape, b: Shape, start_a: Start, start_b: Start) -> Alignment:
        """The table for one pair of starts."""

    @abstractmethod
    def _view(self, polygon: Points, starts: Ints) -> View:
        """Encode a polygon."""

    @abstractmethod
    def _distances(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        """The least distance over the views and starts, for each pair."""

    @abstractmethod
    def _scales(self, rows: Sequence[Views], columns: Sequence[Views]) -> Floats:
        """The distance at which each pair has similarity 0."""
