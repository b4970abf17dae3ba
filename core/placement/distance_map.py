"""A scene's distance map: for any point, the nearest sample and how far outside the point lies."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from core.compiled import inlined, kernel
from core.geometry import as_points
from core.placement.contour import Contour
from core.types import Complexes, Floats, Singles

MOST_CELLS = 768
"""Along a side of the raster. Short of that, a cell is half a step wide."""

MARGIN = 12
"""Empty cells round the silhouette. Points beyond them count as lying on the raster's edge."""


class DistanceMap(NamedTuple):
    """Two rasters over a contour, with their first cell at ``corner``."""

    contour: Contour
    nearest: NDArray[np.int32]
    outside: Singles
    """In steps, and 0 within the silhouette."""
    corner: complex
    cell: float


def distance_map(contour: Contour) -> DistanceMap:
    """Raster the silhouette that a contour's outlines and holes bound."""
    points = as_points(contour.points)
    cell = max(contour.step / 2, float(np.ptp(points, axis=0).max()) / MOST_CELLS)
    corner = points.min(axis=0) - MARGIN * cell
    cells = (points - corner) / cell
    columns, rows = np.rint(cells).astype(np.intp).T
    empty = np.ones((rows.max() + MARGIN, columns.max() + MARGIN), np.uint8)
    empty[rows, columns] = 0
    _, found = cv2.distanceTransformWithLabels(
        empty, cv2.DIST_L2, 5, None, None, cv2.DIST_LABEL_PIXEL
    )
    labels = np.asarray(found, np.int32)
    samples = np.zeros(len(points) + 1, np.int32)
    samples[labels[rows, columns]] = np.arange(len(points))
    rings = np.split(np.rint(cells * 16).astype(np.int32), np.unique(contour.first)[1:])
    cv2.fillPoly(empty, rings, 0, shift=4)
    outside = (cv2.distanceTransform(empty, cv2.DIST_L2, 5) * cell / contour.step).astype("f4")
    return DistanceMap(contour, samples[labels], outside, complex(*corner), cell)


@kernel
def outside(scene: DistanceMap, points: Complexes) -> Floats:
    """How many steps each point lies outside the silhouette."""
    steps, raster, zoom = np.empty(len(points)), scene.outside, 1 / scene.cell
    for k in range(len(points)):
        steps[k] = raster[cell_at((points[k] - scene.corner) * zoom, raster.shape)]
    return steps


@inlined
def cell_at(at: complex, shape: tuple[int, ...]) -> tuple[int, int]:
    """The row and column of a raster that are nearest to a point, which is counted in cells."""
    row, column = min(max(at.imag, 0), shape[0] - 1), min(max(at.real, 0), shape[1] - 1)
    return int(row + 0.5), int(column + 0.5)
