"""The paper's three jigsaw experiments, and the visitor's own scenes."""

import json
from functools import partial

import streamlit as st

from core.figures import models
from core.learning.result import Learning
from core.samples.scenes import EXPERIMENTS, Experiment
from core.shapes.formats.polygon_files import model_json
from webapp.parts import components, controls, earlier, jobs
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.uploads import own_scenes
from webapp.parts.visitor import visitor
from webapp.views import exports
from webapp.views.film import Film
from webapp.views.jigsaw import OVERLAP, experiment, title
from webapp.views.learning import learnt

SETS = {str(k): title(size) for k, size in enumerate(EXPERIMENTS, 1)}


def show() -> None:
    """Draw the page."""
    with controls.row():
        chosen = controls.choice("set", "Scenes", {**SETS, "own": "Your scenes"})
        if chosen != "own":
            share = controls.slider("overlap", "Overlap", OVERLAP, (0.0, 0.95), 0.05)
            seed = controls.seed()
    if chosen == "own":
        scenes = own_scenes("Silhouettes of overlapping objects. Each part should show in two.")
        if not scenes:
            return
        doubt_notice(*scenes)
        work = partial(jobs.run, "Learning", learnt, scenes)
        learning, film = visitor().remember("learn", scenes, work)
        st.text("; ".join(f"Scene {k} is {scene.name}" for k, scene in enumerate(scenes, 1)))
    else:
        learning, film, summary = _experiment(EXPERIMENTS[int(chosen) - 1], share, seed)
        st.markdown(summary)
        earlier.follow_link("jigsaw", film, chosen, share, seed)
    components.film("jigsaw", film)
    _results(learning)


@shared(12)
def _experiment(size: Experiment, share: float, seed: int) -> tuple[Learning, Film, str]:
    """Shared by all visitors, since a class tends to try the same settings."""
    return jobs.run("Learning", experiment, size, share, seed)


def _results(learning: Learning) -> None:
    def cards() -> Film:
        drawings = *models.model_drawings(learning), *models.scene_drawings(learning)
        return Film([drawing.markup("A model or a scene") for drawing in drawings], layout="cards")

    st.header("What was learnt", anchor=False)
    components.film("models", visitor().remember("models", learning, cards))
    files = {
        "Figure SVG": ("models.svg", lambda: models.models_figure(learning).file("Learned models")),
        "Result JSON": ("learning.json", lambda: json.dumps(exports.learning_json(learning))),
    }
    for number, model in enumerate((*learning.models, *learning.fragments)):
        name = models.title(learning, number)
        stem = f"{name.lower().replace(' ', '')}-1"
        if model.closed:
            files[f"{name} SVG"] = f"{stem}.svg", partial(models.model_file, model, name)
        files[f"{name} JSON"] = f"{stem}.json", partial(model_json, model.outline, model.closed)
    components.downloads("models", files)
