"""The paper's three jigsaw experiments, and the visitor's own scenes."""

import json
from collections.abc import Sequence
from functools import partial

import streamlit as st

import core
from core import ShapeError, limits
from core.figures import models
from core.geometry import overlap
from core.learning.result import Learning
from core.samples.scenes import EXPERIMENTS, Experiment, SceneSet, jigsaw_scenes
from core.shapes.polygon_files import model_json
from core.shapes.scene import Scene, load_scene
from webapp.parts import components, controls
from webapp.parts.caching import shared
from webapp.parts.inputs import uploads
from webapp.parts.jobs import DECODING, job
from webapp.parts.visitor import visitor
from webapp.parts.words import check, problem
from webapp.views import exports
from webapp.views.film import Film
from webapp.views.learning import learning_film

SETS = {str(k): f"{e.scenes} scenes, {e.models} pieces" for k, e in enumerate(EXPERIMENTS, 1)}
RECOVERED = 0.95


def show() -> None:
    """Draw the page."""
    with controls.row():
        chosen = controls.choice("set", "Scenes", {**SETS, "own": "Your scenes"})
        if chosen != "own":
            share = controls.slider("overlap", "Overlap", 0.25, (0.0, 0.95), 0.05)
            seed = controls.seed()
    if chosen == "own":
        files = uploads("Silhouettes of overlapping objects. Each part should show in two of them.")
        if not files:
            return
        scenes, faults = visitor().remember("scenes", files, lambda: _read(files))
        for fault in faults:
            problem(f"{fault} It is left out.")
        learning, film = visitor().remember("learn", scenes, lambda: _learn(scenes))
        st.text(learning.explanation)
    else:
        learning, film, summary = _experiment(EXPERIMENTS[int(chosen) - 1], share, seed)
        st.markdown(summary)
    components.film("jigsaw", film)
    _results(learning)
    st.markdown(
        "The paper's three experiments had graphs of 85, 96 and 613 nodes, and took 24 seconds, "
        "26 seconds and 743 minutes, because it listed every cycle. Carrying each object's pose "
        "along the walk rules out nearly all of them. The pieces here are our own drawings.\n\n"
        "Raise the **overlap** to see where the method breaks. Once a part of a piece no longer "
        "shows in two scenes, no cycle can close. What is known of it comes back as an open "
        "fragment, drawn dashed, and never as an invented model."
    )
    check(
        "One tab of a piece is hidden in every scene. What should learning return?",
        ("An open fragment", "The scenes say nothing of the gap, so it stays a gap."),
        ("A piece closed by a straight line", "That would be a model that no scene supports."),
        ("Nothing at all", "The rest of the piece was seen, and is worth having."),
    )


@shared(12)
def _experiment(size: Experiment, share: float, seed: int) -> tuple[Learning, Film, str]:
    """Shared by all visitors, since a class tends to try the same settings."""
    truth = jigsaw_scenes(size.scenes, size.models, seed=seed, overlap=share)
    learning, film = _learn([load_scene(image) for image in truth.images])
    summary = (
        f"**{_recovered(learning, truth)} of {size.models} pieces recovered**, from a graph of "
        f"{len(learning.graph.nodes)} nodes; {truth.seen_twice:.0%} of their outline shows twice."
    )
    return learning, film, summary


def _read(files: dict[str, bytes]) -> tuple[list[Scene], list[str]]:
    limits.SCENES.check(len(files))
    scenes, faults = list[Scene](), []
    with job("Reading the scenes", DECODING) as progress:
        for name, data in files.items():
            progress(len(scenes) / len(files))
            try:
                scenes.append(load_scene(data, name=name))
            except ShapeError as error:
                faults.append(str(error))
    return scenes, faults


def _learn(scenes: Sequence[Scene]) -> tuple[Learning, Film]:
    with job("Learning") as progress:
        learning = core.learn(scenes, progress=progress)
        return learning, learning_film(learning)


def _recovered(learning: Learning, truth: SceneSet) -> int:
    """How many pieces some model covers, where the model was first placed."""
    found = set()
    for model in learning.models:
        scene, outline = model.placements[0].scene, model.placements[0].pose(model.outline)
        pieces = zip(truth.layouts[scene], truth.outlines(scene), strict=True)
        found |= {piece for (piece, _), drawn in pieces if overlap(outline, drawn) >= RECOVERED}
    return len(found)


def _results(learning: Learning) -> None:
    st.header("Models, and what they explain", anchor=False)
    drawings = models.model_drawings(learning)
    panels = [d.markup("A model or a scene") for d in (*drawings, *models.scene_drawings(learning))]
    components.film("models", Film(panels, layout="cards"))
    files = {
        "Figure SVG": ("models.svg", lambda: models.models_figure(learning).file("Learned models")),
        "Result JSON": ("learning.json", lambda: json.dumps(exports.learning_json(learning))),
    }
    for number, model in enumerate((*learning.models, *learning.fragments)):
        title = models.title(learning, number)
        stem = f"{title.lower().replace(' ', '')}-1"
        if model.closed:
            files[f"{title} SVG"] = f"{stem}.svg", partial(models.model_file, model, title)
        files[f"{title} JSON"] = f"{stem}.json", partial(model_json, model.outline, model.closed)
    components.downloads("models", files)
