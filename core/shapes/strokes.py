"""From the strokes of a pen, as lists of points, to the outline that they mean."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from core.errors import ShapeError
from core.geometry import side_lengths
from core.limits import POINTS
from core.shapes.boundary import borders, follow
from core.shapes.pen import inside
from core.types import Points

SIDE = 700  # Pixels across the raster on which strokes are drawn.
WIDEST_GAP = 0.6  # Of a line's length: a wider gap is not closed. A half circle has 0.64.
LONGEST = 3  # So many strokes are tried alone.


def enclosed(strokes: Sequence[Points]) -> Points:
    """The counterclockwise outline of what (n, 2) strokes enclose, without their loose ends.

    >>> halves = [[[0, 0], [0, 9], [9, 9]], [[0, 0], [9, 0], [9, 9]]]
    >>> np.ptp(enclosed(np.array(halves, float)), axis=0).round().tolist()
    [9.0, 9.0]
    """
    POINTS.check(sum(map(len, strokes)))
    lines = [line for line in strokes if len(line) > 1 and np.isfinite(line).all()]
    for chosen in _readings([line for line in lines if np.ptp(line, axis=0).any()]):
        points = np.concatenate(chosen)
        origin, scale = points.min(axis=0), SIDE / np.ptp(points, axis=0).max()
        drawn = [np.rint(((line - origin) * scale + 3) * 16).astype(np.int32) for line in chosen]
        ink = np.zeros((SIDE + 7, SIDE + 7), np.uint8)
        cv2.polylines(ink, drawn, False, 1, 1, shift=4)
        if (region := inside(ink)) is not None:
            chain = max(borders(region)[0], key=cv2.contourArea)
            _, breadth = sorted(cv2.minAreaRect(chain)[1], reverse=True)
            if breadth > SIDE / 40:
                outline: Points = (follow(chain, region, 0.5) - 3) / scale + origin
                return outline
    raise ShapeError("The line encloses no shape: draw all the way round one.")


def _readings(lines: list[Points]) -> Iterator[list[Points]]:
    """All the lines; then the longest alone, each with its ends joined if they are near."""
    if lines:
        yield lines
    for line in sorted(lines, key=lambda line: -side_lengths(line)[:-1].sum())[:LONGEST]:
        lengths = side_lengths(line)
        if lengths[-1] < WIDEST_GAP * lengths[:-1].sum():
            yield [np.concatenate([line, line[:1]])]
