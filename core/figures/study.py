"""A collection's map and its tree of clusters, with each shape drawn as itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.recognition.clusters import Cluster, cluster_tree
from core.recognition.study import Study

CELL = 40
"""The side of the square that one shape is drawn in."""
_BRANCHES, _ACROSS, _HEADING = 120, 6, 22
"""The width of the tree's branches; the shapes in a row of a leaf; the room for its words."""


def map_drawing(study: Study, *, pickable: bool = False) -> Drawing:
    """Every shape in its cell. A ``pickable`` one sends its number when clicked."""
    marks = _marks(study, pickable)
    body = "".join(_at(mark, *corner) for mark, corner in zip(marks, CELL * study.map, strict=True))
    width, height = (CELL * (study.map.max(axis=0) + 1)).tolist()
    return Drawing(body, width, height)


def tree_drawing(study: Study, *, pickable: bool = False) -> Drawing:
    """The root on the left. Two branches fork at the mean distance between their shapes."""
    marks, root = _marks(study, pickable), study.tree
    parts, height = [], float(_HEADING)

    def x_of(distance: float) -> float:
        return _BRANCHES - (_BRANCHES - 14) * distance / (root.distance or 1)

    def draw(cluster: Cluster) -> tuple[float, float]:
        """Add a cluster below those drawn so far, and give the point that its branch joins."""
        nonlocal height
        x = x_of(cluster.distance)
        if cluster.parts:
            (x1, y1), (x2, y2) = map(draw, cluster.parts)
            parts.append(svg.line(np.array([[x1, y1], [x, y1], [x, y2], [x2, y2]]), svg.INK, 1))
            return x, (y1 + y2) / 2
        top, height = height + _HEADING, height + _HEADING + CELL * _rows(cluster)
        words = _census(study, cluster.members)
        parts.append(svg.text(words, (_BRANCHES + 5, top - 5), 12, text_anchor="start"))
        for place, number in enumerate(cluster.members):
            row, column = divmod(place, _ACROSS)
            parts.append(_at(marks[number], _BRANCHES + CELL * column, top + CELL * row))
        wedge = [[x, (top + height) / 2], [_BRANCHES, top + 6], [_BRANCHES, height - 6]]
        if len(cluster.members) > 1:
            parts.append(svg.region(np.array(wedge), svg.GREY, 1))
        return x, (top + height) / 2

    draw(root)
    for distance in np.unique([0, root.distance / 2, root.distance]).tolist():
        x = x_of(distance)
        parts.append(svg.text(f"{distance:.2f}", (x, 8), 12))
        parts.append(svg.line(np.array([[x, 17], [x, 23]]), svg.INK, 1))
    parts.append(svg.text("mean distance", (_BRANCHES + 24, 8), 12, text_anchor="start"))
    return Drawing("".join(parts), _BRANCHES + _ACROSS * CELL, height)


def study_figure(study: Study) -> Drawing:
    """The map beside the tree."""
    tree = tree_drawing(study)
    whole = map_drawing(study)
    tall = max(tree.height, whole.height)
    return svg.grid([Drawing(whole.body, whole.width + CELL, tall), tree])


def colour_key(study: Study) -> str:
    """What the colours of the map and the tree mean."""
    if not study.scored:
        return "Colours mark the tree's main branches."
    repeats = len(set(study.collection.labels)) > len(svg.PALETTE)
    return (
        f"Shapes of one label share a colour{', and the colours repeat' * repeats}."
        + " A mistake is framed." * bool(study.mistakes)
    )


def _marks(study: Study, pickable: bool) -> list[str]:
    """Each shape in a cell at the origin."""
    marks = []
    shapes, colours = study.collection.shapes, _colours(study)
    for number, (shape, answer) in enumerate(zip(shapes, study.answers, strict=True)):
        points = svg.fit(shape.outline, CELL, CELL, margin=3)(shape.outline)
        name = answer.file + f", taken for {answer.predicted}" * answer.wrong
        frame: dict[str, Any] = {"stroke": svg.INK, "stroke_width": 1.5} if answer.wrong else {}
        side = CELL - 2
        body = svg.tag("rect", x=1, y=1, width=side, height=side, rx=5, fill_opacity=0, **frame)
        body += svg.tag("polygon", points=svg.coordinates(points), fill=colours[number])
        more = svg.pickable(number, name) if pickable else {}
        marks.append(svg.tag("g", svg.tag("title", svg.escape(name)), body, **more))
    return marks


def _colours(study: Study) -> list[str]:
    """By label, in the tree's order so that like labels differ; else by the main branches."""
    groups: Sequence[object] = study.collection.labels
    if not study.scored:
        most = min(len(svg.PALETTE), round(len(groups) ** 0.5))
        branches = enumerate(_leaves(cluster_tree(study.matrix, most)))
        branch_of = {number: k for k, branch in branches for number in branch.members}
        groups = [branch_of[number] for number in range(len(groups))]
    in_order = dict.fromkeys(groups[number] for number in study.tree.members)
    places = {group: place for place, group in enumerate(in_order)}
    return [svg.colour(places[group]) for group in groups]


def _leaves(cluster: Cluster) -> Iterator[Cluster]:
    if not cluster.parts:
        yield cluster
    for part in cluster.parts:
        yield from _leaves(part)


def _rows(cluster: Cluster) -> int:
    return -(-len(cluster.members) // _ACROSS)


def _census(study: Study, members: Sequence[int]) -> str:
    """A leaf's labels, the commonest first; without labels, its files. Cut to one line."""
    names = study.collection.labels if study.scored else study.collection.files
    counts = Counter(names[number] for number in members).most_common()
    words = ", ".join(name + f" ×{count}" * (count > 1) for name, count in counts)
    return words if len(words) <= 36 else f"{words[:35]}…"


def _at(mark: str, x: float, y: float) -> str:
    return svg.tag("g", mark, transform=f"translate({x:g} {y:g})")
