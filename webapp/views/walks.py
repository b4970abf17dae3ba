"""The search of the segmentation graph, as frames of a film: what is said, and what is drawn."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from core.figures import svg
from core.figures.svg import PANEL
from core.geometry import as_points
from core.learning.cycles import Step
from core.learning.result import Learning
from core.learning.synthesis import Verdict
from webapp.views import graph
from webapp.views.scenes import silhouette
from webapp.views.words import counted

SINGLY = 12
"""So many steps get a frame each. After them, a run of steps that give no model is one frame."""


class Frame(NamedTuple):
    """A caption and its markup."""

    caption: str
    edges: str
    """Those that the walk took, lit."""
    node: str
    """The one that the caption names, enlarged."""
    walk: str


def frames(learning: Learning, placed: graph.Placed) -> Iterator[Frame]:
    """A frame for each step, or for each run of steps that gave nothing."""
    steps = list(zip(learning.steps, learning.verdicts, strict=True))
    runs = [[step] for step in steps[:SINGLY]]
    for is_model, group in groupby(steps[SINGLY:], lambda step: step[1].outcome == "model"):
        like = list(group)
        runs += [[step] for step in like] if is_model else [like]
    for *skipped, (step, verdict) in runs:
        before = f"{counted(len(skipped), 'more walk')} gave no model. " * bool(skipped)
        caption = f"{before}{_opening(learning, step)} {verdict.reason}"
        node = _fork_node(learning, step)
        named = graph.bead(learning, node, placed.places[node], 1.15 * graph.LARGEST, svg.LIT)
        yield Frame(caption, _edges(learning, step, placed), named, _walk(learning, step, verdict))


def ending(learning: Learning) -> str:
    """Why the search stopped, if that was not for lack of places to start."""
    if learning.gave_up:
        return " The search stopped early, as many starts in a row gave nothing."
    return ""


def _fork_node(learning: Learning, step: Step) -> int:
    return int(learning.graph.node_of[step.walk.stretches[min(step.fork.kept, len(step.walk) - 1)]])


def _opening(learning: Learning, step: Step) -> str:
    node, scene = _fork_node(learning, step) + 1, step.fork.scene + 1
    if parent := step.fork.parent:
        left = int(learning.graph.node_of[parent.walk.stretches[step.fork.kept]]) + 1
        across = f", crosses to node {node}, which lies on it though no match joined them"
        back = f"The walk goes back to node {left}{across * (left != node)}"
        return f"{back}, and follows scene {scene} from there."
    again = "" if step is learning.steps[0] else " afresh"
    return f"A walk starts{again} at node {node}, and follows scene {scene}."


def _edges(learning: Learning, step: Step, placed: graph.Placed) -> str:
    stretches, nodes = learning.graph.stretches, learning.graph.node_of.tolist()
    walked = pairwise(step.walk.stretches.tolist())
    edges = {(nodes[a], nodes[b], stretches[b].scene) for a, b in walked if nodes[a] != nodes[b]}
    path = "".join(placed.edge(*edge) for edge in sorted(edges))
    return svg.tag("path", d=path, fill="none", stroke=svg.LIT, stroke_width=2 + placed.radius / 9)


def _walk(learning: Learning, step: Step, verdict: Verdict) -> str:
    """The walk over the scene that rejects it, or else over the one in which it began."""
    points, scene = as_points(step.walk.points), step.forks[0].scene
    if verdict.scene is not None and verdict.pose:
        points, scene = verdict.pose(points), verdict.scene
    outlines = learning.scenes[scene].outlines
    frame = svg.fit(np.concatenate([points, *outlines]), 2 * PANEL, PANEL, margin=22)
    colour = {"model": svg.CHANGE, "rejected": svg.DELETE, "open": svg.LIT}[verdict.outcome]
    fork = frame(points)[min(step.fork.kept, len(points) - 1)]
    return (
        silhouette(learning.scenes[scene], frame)
        + svg.text(f"Scene {scene + 1}", (8, 14), 22, text_anchor="start")
        + svg.line(frame(points), colour, 5)
        + svg.dot(fork, "var(--paper)", 17, stroke=svg.LIT, stroke_width=2)
        + svg.text(str(_fork_node(learning, step) + 1), fork, 19, font_weight=600)
    )
