"""Learning shape models from cluttered scenes: the stages in order, from images to the answer."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from core import limits
from core.errors import ShapeError
from core.geometry import Pose, perimeter
from core.learning.fragments import fragments
from core.learning.graph import Graph, segmentation_graph
from core.learning.matches import match_scenes, without_conflicts
from core.learning.result import Learning, Model
from core.learning.scale import sample_scenes
from core.learning.select import Candidate, Selection
from core.learning.synthesis import Synthesis
from core.learning.walk import Walk
from core.placement.contour import RAGGED
from core.placement.evidence import Placement
from core.placement.locate import STRAIGHT
from core.progress import Progress, stage, unwatched
from core.shapes.named import named_sources
from core.shapes.scene import Scene, load_scene
from core.shapes.shape import Source

BUDGET = 10_000
"""Steps of the search, each a run along one scene's outline. An object usually takes a few."""

MOST_OUTLINES = 128
"""In one scene. Any more are the smallest specks."""

APART = 24
"""Samples. No part of an object comes again so soon."""


def learn(
    scenes: Source | Scene | Iterable[Source | Scene] | Mapping[str, Source | Scene],
    *,
    mirror: bool = True,
    progress: Progress = unwatched,
    budget: int = BUDGET,
) -> Learning:
    """Recover the objects from silhouettes in which they overlap.

    Each part of an object should show in two scenes. The scenes may differ in scale, by up to a
    factor of two. With ``mirror`` an object may lie either way up. After ``budget`` steps the
    search returns what it has, and says so.
    """
    if budget < 0:
        raise ShapeError("The budget cannot be negative.")
    loaded = _load(named_sources(scenes), stage(progress, 0, 0.1))
    outlines = [sorted(s.outlines + s.holes, key=perimeter)[::-1][:MOST_OUTLINES] for s in loaded]
    sampled = sample_scenes(outlines, mirror, stage(progress, 0.1, 0.3))
    every, repeats = match_scenes(sampled, stage(progress, 0.3, 0.55))
    sampled = replace(sampled, repeats=repeats)
    matches = without_conflicts(every, sampled.contours, stage(progress, 0.55, 0.6))
    sizes = [contour.size[np.unique(contour.first)].tolist() for contour in sampled.contours]
    graph = segmentation_graph(
        sizes, matches, tolerance=RAGGED - 1, apart=APART, progress=stage(progress, 0.6, 0.65)
    )
    synthesis = Synthesis(sampled, graph)
    synthesis.run(matches, budget, stage(progress, 0.65, 0.9))
    chosen, steps = synthesis.conclude(every, stage(progress, 0.9, 0.95)), synthesis.steps
    models = [
        _model(each, chosen.won(each), steps[each.step].cycle, graph, closed=True)
        for each in chosen.candidates
    ]
    pieces = [
        _model(each, each.placements, walk, graph, closed=False)
        for each, walk in fragments(synthesis.paths, steps, chosen, stage(progress, 0.95, 1))
    ]
    progress(1.0)
    return Learning(
        scenes=tuple(loaded),
        contours=tuple(sampled.contours),
        matches=tuple(matches),
        graph=graph,
        steps=tuple(steps),
        verdicts=tuple(synthesis.verdicts),
        models=tuple(models),
        fragments=tuple(pieces),
        explained=tuple(float(mask.mean()) for mask in chosen.claimed),
        exhausted=synthesis.exhausted,
        gave_up=synthesis.gave_up,
        explanation=_explanation(chosen, len(pieces), synthesis.exhausted),
    )


def _load(sources: list[tuple[str, Source | Scene]], progress: Progress) -> list[Scene]:
    limits.SCENES.check(len(sources))
    if not sources:
        raise ShapeError("Learning needs at least one scene.")
    loaded: list[Scene] = []
    for name, source in sources:
        progress(len(loaded) / len(sources))
        loaded.append(load_scene(source, name=name or None))
    return loaded


def _model(
    candidate: Candidate, placements: list[Placement], walk: Walk, graph: Graph, *, closed: bool
) -> Model:
    """A candidate, moved to where its first placement lies."""
    home = placements[0].pose
    moved = [replace(each, pose=each.pose.after(home.inverse())) for each in placements[1:]]
    nodes = graph.node_of[walk.stretches[[visit.start for visit in walk.visits]]].tolist()
    if closed and len(nodes) > 1 and not walk.enters[0]:
        nodes.pop()  # The cycle ends in the node in which it began.
    outline = home(candidate.outline)
    first = replace(placements[0], pose=Pose())
    return Model(
        outline[::-1] if home.mirrored else outline,
        closed,
        tuple(nodes),
        (first, *moved),
        candidate.step,
    )


def _explanation(chosen: Selection, fragments: int, exhausted: bool) -> str:
    """One true sentence on what was found, or else on why nothing was."""
    models, scenes = _count(len(chosen.candidates), "model"), len(chosen.claimed)
    pieces = _count(fragments, "open fragment")
    if exhausted:
        return f"The search used up its budget after finding {models}, so there may be more."
    if chosen.candidates:
        share = np.mean([mask.mean() for mask in chosen.claimed])
        rest = f", and {pieces}" if fragments else ""
        return f"Found {models}, explaining {share:.0%} of the outlines of {scenes} scenes{rest}."
    if scenes == 1:
        return "One scene cannot tell where one object ends and the next begins: add more scenes."
    if len(chosen.scenes.repeats) == scenes - 1:
        return (
            "All the scenes show the same silhouette, "
            "so nothing tells whether it is one object or several."
        )
    if all(np.abs(contour.angles).max() < 3 * STRAIGHT for contour in chosen.scenes.contours):
        return (
            "The outlines are plain circular arcs or other gentle curves, "
            "so no stretch can be told from another."
        )
    hint = "" if chosen.scenes.mirror else " Mirror images were not tried."
    if fragments:
        return f"The scenes share {pieces}, but no whole outline is certain.{hint}"
    return (
        "No two scenes share a stretch of outline long enough to rule out chance: they may have no "
        f"object in common, or show too little of each.{hint}"
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
