"""A part sought in some scenes, as cards."""

from collections.abc import Sequence

import core
from core import Shape
from core.figures.finding import finding_drawing
from core.progress import Progress, stage, unwatched
from core.recognition.find import Finding
from core.samples.clutter import hidden_in_clutter
from core.shapes.scene import Scene, load_scene
from webapp.views.cards import card
from webapp.views.film import Film


def clutter(name: str, seed: int) -> Scene:
    """A scene in which a built-in shape is partly hidden."""
    return load_scene(hidden_in_clutter(name, seed), name=f"A {name} under two other shapes")


def sought(
    part: Shape, scenes: Sequence[Scene], mirror: bool = True, progress: Progress = unwatched
) -> tuple[list[Finding], Film]:
    """What is found in each scene, and a card for each."""
    findings = [
        core.find(
            part,
            scene,
            mirror=mirror,
            progress=stage(progress, *(x / len(scenes) for x in (k, k + 1))),
        )
        for k, scene in enumerate(scenes)
    ]
    cards = [
        card(
            finding_drawing(found.scene, found),
            found.scene.name,
            found.explanation,
            *_copies(found),
        )
        for found in findings
    ]
    return findings, Film(cards, layout="results large")


def _copies(found: Finding) -> list[str]:
    return [
        f"Copy {number}: {copy.seen_share:.0%} of its outline shows, at {copy.pose.scale:.2f} "
        f"times the size{', mirrored' * copy.mirrored}."
        for number, copy in enumerate(found.copies, 1)
    ]
