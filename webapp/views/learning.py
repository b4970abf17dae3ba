"""The film of learning: the graph grows, the search walks it, the models settle."""

import math
from collections import defaultdict

import numpy as np

from core.figures import models, svg
from core.figures.outlines import scene_ground
from core.figures.svg import Drawing
from core.geometry import as_points
from core.learning.result import Learning
from core.types import Points
from webapp.views import graph
from webapp.views.film import Film, between, during
from webapp.views.layout import layout

SINGLY, MOST_FRAMES = 16, 30
"""The first matches get a step each; the rest come in groups, to make this many steps at most."""


def learning_film(learning: Learning) -> Film:
    """Three panels: the graph, the current match or candidate outline, and the scenes."""
    total = len(learning.matches)
    later = np.linspace(min(total, SINGLY), total, MOST_FRAMES - SINGLY).round().astype(int)
    counts = sorted({*range(min(total, SINGLY) + 1), *later.tolist()})
    searching = len(counts)
    settling = searching + len(learning.steps)
    places = layout(learning, graph.SIDE)
    grown, keys, sizes = graph.growth(learning, places, counts)
    visits, candidates = _search(learning, places, searching)
    work = _matches(learning, counts) + candidates + _results(learning, settling)
    panels = [
        Drawing(visits + grown, graph.SIDE, graph.SIDE).markup("The segmentation graph"),
        Drawing(work, 2 * svg.PANEL).markup("The current match or candidate outline"),
        _scenes(learning, keys, searching, settling).markup("The scenes"),
    ]
    chapters = {"Graph": 0, "Search": searching, "Models": settling}
    return Film(panels, _captions(learning, counts, sizes), chapters, "board")


def _captions(learning: Learning, counts: list[int], sizes: list[int]) -> list[str]:
    captions = ["Before any match, each outline is one node."]
    for count, size in zip(counts[1:], sizes[1:], strict=True):
        match = learning.matches[count - 1]
        captions.append(
            f"Match {count} of {counts[-1]}, between scenes {match.a.scene + 1} and "
            f"{match.b.scene + 1}: its ends split nodes, and its stretches join. {size} nodes."
        )
    for step, verdict in zip(learning.steps, learning.verdicts, strict=True):
        verb = "The search goes back, and on" if step.fork.parent else "A new walk starts"
        captions.append(f"{verb} along scene {step.fork.scene + 1}. {verdict.reason}")
    for number, model in enumerate(learning.models):
        captions.append(f"Model {number + 1} settles into {len(model.placements)} places.")
    return [*captions, learning.explanation]


def _matches(learning: Learning, counts: list[int]) -> str:
    """The newest match at each step of the graph's growth, on its two scenes."""
    grounds = [scene_ground(s, f"Scene {k + 1}") for k, s in enumerate(learning.scenes)]
    body = ""
    for step, count in enumerate(counts[1:], 1):
        halves = []
        for stretch in (learning.matches[count - 1].a, learning.matches[count - 1].b):
            ground, frame = grounds[stretch.scene]
            halves.append(Drawing(ground + svg.line(frame(learning.points(stretch)), svg.RED, 7)))
        body += svg.tag("g", svg.grid(halves).body, data_on=between(step, step + 1))
    return body


def _search(learning: Learning, places: Points, first: int) -> tuple[str, str]:
    """Halos on the nodes of the current walk, and its candidate outline."""
    halos, outline, radius = "", "", graph.node_radius(learning)
    for number, step in enumerate(learning.steps, first):
        on, points = between(number, number + 1), as_points(step.walk.points[::2])
        nodes = np.unique(learning.graph.node_of[step.walk.stretches])
        dots = (svg.dot(place, svg.ORANGE, 1.5 * radius + 3) for place in places[nodes])
        halos += svg.tag("g", *dots, data_on=on)
        frame = svg.fit(points, 2 * svg.PANEL, margin=16)
        outline += svg.line(frame(points), svg.colour(step.fork.scene), 5, data_on=on)
    return halos, outline


def _results(learning: Learning, first: int) -> str:
    drawings = models.model_drawings(learning)
    if not drawings:
        return ""
    for number, drawing in enumerate(drawings):
        appears = first + min(number, len(learning.models))
        drawings[number] = Drawing(svg.tag("g", drawing.body, data_on=between(appears)))
    columns = max(2, math.ceil(math.sqrt(2 * len(drawings))))
    shelf = svg.grid(drawings, columns)
    return shelf.scaled(shelf.height * 2 / columns).body


def _scenes(learning: Learning, keys: list[str], searching: int, settling: int) -> Drawing:
    grounds = [scene_ground(s, f"Scene {k + 1}") for k, s in enumerate(learning.scenes)]
    bodies = [ground for ground, _ in grounds]
    walked = defaultdict[int, list[int]](list)
    for number, step in enumerate(learning.steps, searching):
        for visited in np.unique(step.walk.stretches).tolist():
            walked[visited].append(number)
    for number, stretch in enumerate(learning.graph.stretches):
        points = grounds[stretch.scene][1](learning.points(stretch))
        if number in walked:
            bodies[stretch.scene] += svg.line(
                points, svg.ORANGE, 14, data_on=during(walked[number])
            )
        bodies[stretch.scene] += svg.line(points, svg.RED, 8, class_="hint", data_key=keys[number])
    for scene, (_, frame) in enumerate(grounds):
        legend = {"d": "M20 12h70", "stroke_width": 5, **graph.scene_style(scene)}
        placed = (
            svg.tag(
                "g",
                models.placed_in(model, k, scene, frame),
                data_on=between(settling + k),
                pointer_events="none",
            )
            for k, model in enumerate(learning.models)
        )
        bodies[scene] += svg.tag("path", **legend) + "".join(placed)
    return svg.grid([Drawing(body) for body in bodies], math.ceil(math.sqrt(3 * len(bodies))))
