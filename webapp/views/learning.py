"""The film of learning: the graph grows, the search walks it, the models settle."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

import core
from core.figures import models, svg
from core.figures.svg import PANEL, Drawing
from core.geometry import Pose
from core.learning.result import Learning
from core.progress import Progress, unwatched
from core.shapes.scene import Scene
from core.shapes.shape import Source
from webapp.views import graph, walks
from webapp.views.film import Film, between
from webapp.views.scenes import frames, silhouette
from webapp.views.words import counted

SINGLY, MOST_FRAMES = 8, 20
"""The first matches get a step each; the rest come in groups, to make this many steps at most."""


def learning_film(learning: Learning) -> Film:
    """Three panels: the graph, the current match or walk, and the scenes."""
    total, placed, poses = len(learning.matches), graph.Placed.of(learning), frames(learning.scenes)
    later = np.linspace(min(total, SINGLY), total, MOST_FRAMES - SINGLY).round().astype(int)
    counts = sorted({*range(min(total, SINGLY) + 1), *later.tolist()})
    edges, nodes, keys, sizes = graph.growth(learning, placed, counts)
    captions, work = _growing(learning, counts, sizes), _matches(learning, counts, poses)
    searching = len(captions)
    for step, frame in enumerate(walks.frames(learning, placed), searching):
        now = partial(svg.tag, "g", data_on=between(step, step + 1), class_="callout")
        captions.append(frame.caption)
        edges, nodes, work = (
            edges + now(frame.edges),
            nodes + now(frame.node),
            work + now(frame.walk),
        )
    settling = len(captions)
    for number, model in enumerate(learning.models, 1):
        captions.append(f"Model {number} settles into {counted(len(model.placements), 'place')}.")
    captions.append(learning.explanation + walks.ending(learning))
    panels = [
        Drawing(edges + nodes, graph.WIDTH, graph.HEIGHT).markup("The segmentation graph"),
        Drawing(work + _results(learning, settling), 2 * PANEL).markup("The match or the walk"),
        _scenes(learning, poses, keys, counts, settling).markup("The scenes"),
    ]
    return Film(panels, captions, {"Graph": 0, "Search": searching, "Models": settling}, "board")


def _growing(learning: Learning, counts: list[int], sizes: list[int]) -> list[str]:
    captions = ["Before any match, each outline is one node."]
    for before, count, size in zip(counts, counts[1:], sizes[1:], strict=False):
        a, b = (side.scene + 1 for side in learning.matches[count - 1][:2])
        which = f"Matches {before + 1} to {count}" if count > before + 1 else f"Match {count}"
        last = "The last" if count > before + 1 else "It"
        where = f"between scenes {a} and {b}" if a != b else f"within scene {a}"
        captions.append(
            f"{which} of {counts[-1]}. {last} lies {where}: its ends make cuts, and its stretches "
            f"join. The graph has {counted(size, 'node')}."
        )
    return captions


def _title(scene: int) -> str:
    return svg.text(f"Scene {scene + 1}", (PANEL / 2, 13), 26)


def _matches(learning: Learning, counts: list[int], poses: list[Pose]) -> str:
    """The newest match at each step of the graph's growth, on its two scenes."""
    body = ""
    for step, count in enumerate(counts[1:], 1):
        halves = []
        for stretch in (learning.matches[count - 1].a, learning.matches[count - 1].b):
            scene, frame = learning.scenes[stretch.scene], poses[stretch.scene]
            lit = svg.line(frame(learning.points(stretch)), svg.LIT, 7)
            halves.append(Drawing(silhouette(scene, frame) + _title(stretch.scene) + lit))
        body += svg.tag("g", svg.grid(halves).body, data_on=between(step, step + 1))
    return body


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


def _scenes(
    learning: Learning, poses: list[Pose], keys: list[str], counts: list[int], settling: int
) -> Drawing:
    """Every scene with its cuts so far, its stretches to light, and in the end its models."""
    bodies = [silhouette(*each) for each in zip(learning.scenes, poses, strict=True)]
    cuts = defaultdict[tuple[int, int], str](str)
    for stretch, born, key in zip(learning.graph.stretches, learning.graph.born, keys, strict=True):
        points = poses[stretch.scene](learning.points(stretch))
        bodies[stretch.scene] += svg.line(points, svg.LIT, 8, class_="hint", data_key=key)
        if born:
            made = stretch.scene, int(np.searchsorted(counts, born))
            cuts[made] += f"M{svg.coordinates(graph.tick(points, 5))}"
    for (scene, step), path in cuts.items():
        style = {"stroke": svg.INK, "stroke_width": 1.5, "class_": "callout"}
        bodies[scene] += svg.tag("path", d=path, data_on=between(step, settling), **style)
    for scene, frame in enumerate(poses):
        legend = {"d": "M20 12h60", "stroke_width": 5, **graph.scene_style(scene)}
        bodies[scene] += _title(scene) + svg.tag("path", **legend)
        for k, model in enumerate(learning.models):
            placed = models.placed_in(model, k, scene, frame)
            bodies[scene] += svg.tag("g", placed, data_on=between(settling + k), class_="callout")
    return svg.grid([Drawing(body) for body in bodies], math.ceil(math.sqrt(2.5 * len(bodies))))


def learnt(
    scenes: Sequence[Source | Scene], progress: Progress = unwatched, *, mirror: bool = True
) -> tuple[Learning, Film]:
    """Learn from scenes, and make the film."""
    learning = core.learn(scenes, mirror=mirror, progress=progress)
    return learning, learning_film(learning)
