"""An alignment's two shapes, with matched stretches in one colour."""

import numpy as np

from core.figures import svg
from core.figures.labels import side_labels
from core.figures.svg import Drawing
from core.figures.table import table_drawing
from core.geometry import Pose
from core.matching.alignment import Alignment, Reading
from core.matching.correspondence import paired, point_at
from core.types import Points

COLOURS = ("#0b7fc7", "#e69f00", "#009e73", "#8a6fd1", "#a08f00", "#56b4e9")
"""Of matched stretches. None is near the pink of a lit side."""
MOST_STRETCHES = 16
"""A longer path is coloured in bands of several changes."""
MOST_NUMBERED = 24
"""A longer string has a number on every second side, or third, and so on."""
_TITLE = 27


def match_figure(result: Alignment, names: tuple[str, str], *, table: bool = True) -> Drawing:
    """Both shapes, and beside them the table with its path.

    The sides are numbered as in the table. Without one, matched stretches share a number.
    """
    panels = [_coloured(result, axis, name, by_side=table) for axis, name in enumerate(names)]
    if not table:
        return svg.grid(panels)
    shapes = svg.grid(panels, columns=1)
    return svg.grid([shapes, table_drawing(result, path=True).scaled(shapes.height)])


def string_drawing(reading: Reading, name: str) -> Drawing:
    """A string's symbols, numbered as in the table, for the player to light."""
    path, numbers = placed(reading)(reading.path), _side_numbers(reading)
    body = _ground(reading, path, name)
    for i in range(len(reading)):
        body += svg.line(path[i : i + 2], svg.GREY, 3.5, class_="symbol")
    for point in path[:-1]:
        body += svg.dot(point, svg.INK, 2.5 if 0 in numbers else 1)
    return Drawing(body + _marks(reading, path, numbers))


def placed(reading: Reading) -> Pose:
    """Where a string's path lies in its panel, under the title."""
    frame = svg.fit(reading.path, height=svg.PANEL - _TITLE)
    return Pose(0, frame.scale, (frame.shift[0], frame.shift[1] + _TITLE))


def band(result: Alignment) -> int:
    """How many changes in a row share a colour."""
    count = sum(op.kind == "change" for op in result.operations)
    return 1 if count <= MOST_STRETCHES else -(-count // (2 * len(COLOURS)))


def _coloured(result: Alignment, axis: int, name: str, *, by_side: bool) -> Drawing:
    reading = (result.a, result.b)[axis]
    path, together = placed(reading)(reading.path), band(result)
    body, cuts, members, changes = _ground(reading, path, name), "", dict[int, list[int]](), 0
    for op in result.operations:
        first, last = op.source[axis], op.target[axis]
        if op.kind == "change":
            stretch, changes = changes // together, changes + 1
            members.setdefault(stretch, []).extend(range(first, last))
            colour, key = COLOURS[stretch % len(COLOURS)], f"{result.method}{stretch}"
            body += svg.line(path[first : last + 1], colour, 6, data_key=key)
        elif last > first:
            body += svg.line(path[first : last + 1], svg.GREY, 3, stroke_dasharray="1 6")
        if result.move_name(*op.span) == "split" and last - first == 1:
            cuts += _cut(path, float(paired(result, op.source, op.target)[1, axis]))
    stretches = {sides[len(sides) // 2]: str(number + 1) for number, sides in members.items()}
    return Drawing(
        body + cuts + _marks(reading, path, _side_numbers(reading) if by_side else stretches)
    )


def _side_numbers(reading: Reading) -> dict[int, str]:
    once = len(np.unique(reading.indices))  # A doubled string goes round twice.
    every = -(-once // MOST_NUMBERED) or 1
    return {i: str(i + 1) for i in range(every - 1, once, every)}


def _ground(reading: Reading, path: Points, name: str) -> str:
    longest = 12 if reading.mirrored else 20
    title = (name if len(name) <= longest else f"{name[: longest - 1]}…") + (
        ", mirrored" * reading.mirrored
    )
    heading = svg.text(title, (svg.PANEL / 2, 14), 23, font_weight="bold", class_="name")
    return svg.region(path) + heading


def _marks(reading: Reading, path: Points, labels: dict[int, str]) -> str:
    """The labels, and a ring at the start."""
    ring = svg.dot(path[0], "none", 7, stroke=svg.INK, stroke_width=2)
    return side_labels(path, labels, mirrored=reading.mirrored, top=_TITLE) + ring


def _cut(path: Points, place: float) -> str:
    """A stroke across a side."""
    dx, dy = path[int(place) + 1] - path[int(place)]
    across = np.array([-dy, dx]) * 11 / np.hypot(dx, dy)
    ends = point_at(path, np.array([place])) + np.array([across, -across])
    return svg.line(ends, svg.INK, 3, class_="cut")
