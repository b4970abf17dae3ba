"""The pliers experiment."""

from functools import partial

import streamlit as st

import core
from core.figures import svg
from core.figures.outlines import shape_drawing
from core.matching.methods import TITLES
from core.samples.experiment import EARLY_STOP, NOISE, NOISES, TRIALS, accuracies
from core.types import Floats
from webapp.parts import components, controls, jobs
from webapp.parts.caching import shared
from webapp.views import charts
from webapp.views.cards import card
from webapp.views.film import Film
from webapp.views.trials import Trials, scored

OBJECTS = {"pliers": "Pliers", "polygons": "Polygons"}
RULES = {True: "stopping early", False: "trying every reference"}


def show() -> None:
    """Draw the page."""
    with controls.row():
        objects = controls.choice("objects", "Objects", OBJECTS)
        method = controls.choice("method", "Method", TITLES, "merge")
        noise = controls.slider("noise", "Noise, pixels", NOISE, (0.0, 2.0), 0.1)
        seed = controls.seed()
        stop = controls.toggle("stop", f"Stop early, above {EARLY_STOP}", True)
    trials = _trials(objects, noise, seed, method)
    run, (answers, _) = trials.run, trials.answers(stop)
    names = [reference.name for reference in run.references]
    left, right = st.columns([1, 2], vertical_alignment="center")
    with left:
        panels = [card(shape_drawing(r.outline, svg.REFERENCE), r.name) for r in run.references]
        components.film("references", Film(panels, layout="row"))
    with right:
        count, other = trials.right(stop), trials.right(not stop)
        st.markdown(
            f"**{TITLES[method]} is right in {count} of {TRIALS} trials ({count / TRIALS:.0%}), "
            f"{RULES[stop]}.** {RULES[not stop].capitalize()}, it is right in "
            f"{'as many' if other == count else other}. Each entry below is a similarity"
            f"{', with the pair of starts that gave it' * (method != 'context')}. Click a trial to "
            "open it."
        )
        choices = {"answer": "Its answer", **{str(k): name for k, name in enumerate(names)}}
        against = controls.choice("against", "Match the trial against", choices)
    trial = controls.held("trial", "Trial", 0, lambda t: type(t) is int and 0 <= t < TRIALS)
    reference = int(answers[trial] if against == "answer" else against)
    a, b = run.inputs[trial], run.references[reference]
    match = _match(objects, noise, seed, method, trial, reference)
    components.film(
        "trials", trials.film(stop, trial, match, b.name), partial(controls.put, "trial")
    )
    components.table_player(match, (a.name, b.name), input_first=True)
    left, right = st.columns(2)
    with left:
        st.header("Confusions", anchor=False)
        components.chart(charts.confusion(run.confusion(answers), names), "Confusion matrix")
    with right:
        st.header(f"Accuracy, {RULES[stop]}", anchor=False)
        percents = (100 * _accuracies(objects, seed)[int(stop)]).round().tolist()
        lines = dict(zip(TITLES.values(), percents, strict=True))
        components.chart(
            charts.curves(NOISES, lines, "noise, pixels", "right, %"), "Accuracy against noise"
        )


@shared(32)
def _trials(objects: str, noise: float, seed: int, method: str) -> Trials:
    return jobs.run("Running the trials", scored, objects, noise, seed, method)


@shared(64)
def _match(
    objects: str, noise: float, seed: int, method: str, trial: int, reference: int
) -> core.Alignment:
    run = _trials(objects, noise, seed, method).run
    return core.compare(run.inputs[trial], run.references[reference], method=method)


@shared(32)
def _accuracies(objects: str, seed: int) -> Floats:
    return jobs.run("Trying other noise", accuracies, list(TITLES), objects, seed)
