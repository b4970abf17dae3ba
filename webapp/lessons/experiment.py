"""The pliers experiment."""

from functools import partial

import numpy as np
import streamlit as st

import core
from core.figures.outlines import shape_drawing
from core.samples import experiment as paper
from core.samples.experiment import Experiment, early_stops, experiment
from core.types import Floats
from webapp.parts import components, controls
from webapp.parts.caching import shared
from webapp.parts.jobs import job
from webapp.parts.words import check
from webapp.views import charts
from webapp.views.cards import card, sheet
from webapp.views.film import Film

METHODS = {name: name.capitalize() for name in ("conventional", "attributed", "merge", "context")}
OBJECTS = {"pliers": "Pliers", "polygons": "Polygons"}
NOISES = (0.0, 0.6, 1.2, 1.8)


def show() -> None:
    """Draw the page."""
    with controls.row():
        objects = controls.choice("objects", "Objects", OBJECTS)
        method = controls.choice("method", "Method", METHODS, "merge")
        noise = controls.slider("noise", "Noise, pixels", paper.NOISE, (0.0, 2.0), 0.1)
        seed = controls.seed()
    run = _experiment(objects, noise, seed)
    similarities, entries = _scores(objects, noise, seed, method)
    answers, tried = early_stops(similarities)
    names = [reference.name for reference in run.references]
    trial = controls.held("trial", "Trial", 0, lambda t: type(t) is int and 0 <= t < paper.TRIALS)
    left, right = st.columns([2, 3])
    with left:
        panels = [card(shape_drawing(r.outline), r.name) for r in run.references]
        components.film("references", Film(panels, layout="row"))
        st.markdown(
            f"**{METHODS[method]} is right in {(answers == run.truth).sum()} of {paper.TRIALS} "
            "trials.** These are our own drawings, not the paper's photographs. Each trial turns "
            f"one, scales it, adds noise and reads it back from {paper.PIXELS}×{paper.PIXELS} "
            f"pixels. The paper's methods get at most {paper.PRIMITIVES} primitives. Click a trial "
            "to open its match."
        )
    with right:
        rows = [
            [
                str(t + 1),
                names[run.truth[t]],
                *(entry if r < tried[t] else "stopped" for r, entry in enumerate(row)),
                "✓" if answers[t] == run.truth[t] else f"✗ {names[answers[t]]}",
            ]
            for t, row in enumerate(entries)
        ]
        table = sheet(["trial", "shows", *names, "answer"], rows, trial)
        components.film("trials", Film([table]), partial(controls.put, "trial"))
    st.markdown(
        "Each entry is a similarity, $S=1-D/w$, and for the paper's methods the winning start "
        f"pair. As in the paper, a trial stops once a reference scores above {paper.EARLY_STOP}. "
        "That makes the answer depend on the order of the references, so only this page does it. "
        "The paper reports 82% for its pliers, at 20 to 40 seconds a trial."
    )
    a, b = run.inputs[trial], run.references[answers[trial]]
    components.table_player(core.compare(a, b, method=method), (a.name, b.name))
    left, right = st.columns(2)
    with left:
        st.header("Confusions", anchor=False)
        components.chart(charts.confusion(run.confusion(answers), names), "Confusion matrix")
    with right:
        st.header("Accuracy against noise", anchor=False)
        components.chart(_accuracy_chart(objects), "Accuracy against noise")
    check(
        "What can the early stop get wrong?",
        (
            "A later reference may be better",
            "Similar objects can both pass 0.95; the first one wins.",
        ),
        ("Nothing: it only saves time", "It never sees the references that come after."),
        ("It misses the best start", "All nine start pairs are still tried for each reference."),
    )


@shared(32)
def _accuracy_chart(objects: str) -> charts.Chart:
    """Every method's accuracy at several levels of noise, on seed 1."""
    runs = [_experiment(objects, noise, 1) for noise in NOISES]
    lines = {
        method: [
            100 * float(np.mean(run.similarities(method).argmax(1) == run.truth)) for run in runs
        ]
        for method in METHODS
    }
    return charts.curves(NOISES, lines, "noise, pixels", "right, %")


@shared(16)
def _experiment(objects: str, noise: float, seed: int) -> Experiment:
    with job("Running the trials") as progress:
        return experiment(objects=objects, noise=noise, seed=seed, progress=progress)


@shared(16)
def _scores(objects: str, noise: float, seed: int, method: str) -> tuple[Floats, list[list[str]]]:
    """The similarities, and each written with its start pair if the method has corners."""
    run = _experiment(objects, noise, seed)
    similarities = run.similarities(method)
    entries = [[f"{value:.3f}" for value in row] for row in similarities]
    for trial, pairs in enumerate(run.winning_starts(method)):
        for reference, (a, b) in enumerate(pairs):
            entries[trial][reference] += f" ({a.vertex + 1}, {b.vertex + 1})"
    return similarities, entries
