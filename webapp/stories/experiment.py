"""The experiment: three similar pliers, fifty pictures, and how often each method is right."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

import core
from core.figures import svg
from core.matching.conventional import Conventional
from core.samples.experiment import (
    EARLY_STOP,
    NOISE,
    NOISES,
    PIXELS,
    PRIMITIVES,
    TRIALS,
    Experiment,
    accuracies,
    early_stops,
    experiment,
)
from core.types import Floats
from webapp.stories.experiment_pictures import (
    all_trials,
    bars,
    confusions,
    photo_of,
    references,
    scored,
)
from webapp.stories.frame import Beat, Check, Example, Picture, Story
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    each,
    group,
    label,
    levels,
    plotted,
)
from webapp.views.playback import playback

METHODS = {"conventional": "conventional", "attributed": "attributed", "merge": "merging"}
SEED, SHOWN = 1, 1
"""The run that Explore opens on, and the trial that the story follows."""


def story() -> Story:
    """The lesson."""
    run = experiment(seed=SEED)
    scores = {method: run.similarities(method) for method in METHODS}
    answers = scores["merge"].argmax(axis=1)
    mistakes = np.flatnonzero(answers != run.truth).tolist()
    cases = {f"Trial {SHOWN + 1}, by merging": (SHOWN, answers[SHOWN], "merge")}
    for trial in mistakes[:1]:
        cases[f"Trial {trial + 1}: the wrong winner"] = trial, answers[trial], "merge"
        cases[f"Trial {trial + 1}: the true kind"] = trial, run.truth[trial], "merge"
    cases[f"Trial {SHOWN + 1}, by letters"] = SHOWN, answers[SHOWN], "conventional"
    return Story(
        [
            *_one_trial(run, scores["merge"]),
            *_all_trials(run, scores),
            *(beat for trial in mistakes[:1] for beat in _mistake(run, scores["merge"], trial)),
            *_stopping(run, scores),
            _noise(),
        ],
        explore="In these tables A is a trial's polygon, and B a reference's. The pliers are our "
        "own drawings. Each trial turns one, scales it, roughens its edge and reads it back from "
        f"{PIXELS}×{PIXELS} pixels.",
        examples={name: partial(_example, run, *case) for name, case in cases.items()},
        check=Check(
            "What can stopping early get wrong?",
            (
                "A later reference may be better",
                f"Similar objects can both pass {EARLY_STOP}, and then the first one wins.",
            ),
            [
                ("Nothing: it only saves time", "It never sees the references that come after."),
                ("It misses the best start", "All nine pairs of starts are still tried."),
            ],
        ),
        paper="Tsai and Yu (1985) photographed three pliers, and report 82% right by merging, at "
        f"20 to 40 seconds a trial. The picture's size, the {PRIMITIVES} primitives, the {TRIALS} "
        "trials and the early stop are theirs. The drawings are ours, so the accuracies cannot be "
        "compared. Since an early stop makes the answer depend on the order of the references, "
        "only this lesson uses it.",
    )


def _example(run: Experiment, trial: int, reference: int, method: str) -> Example:
    a, b = run.inputs[trial], run.references[reference]
    result = core.compare(a, b, method=method)
    return Example("table", playback(result, (a.name, b.name), input_first=True))


def _one_trial(run: Experiment, scores: Floats) -> list[Beat]:
    names = [reference.name for reference in run.references]
    truth, winner = names[run.truth[SHOWN]], int(scores[SHOWN].argmax())
    known = references(run, polygons=False)
    return [
        Beat(
            "So far we chose our examples. Now a fair test. The [references](reference) are three "
            "kinds of pliers, and the [input](input) is a small picture of one of them. Which?",
            (known, photo_of(run, SHOWN) | {"trial": label("the input", (240, 340), INPUT)}),
            answers=(truth, *(name for name in names if name != truth)),
        ),
        Beat(
            f"The {truth} pliers: look at the jaws. One such question is a **trial**. Each trial "
            "takes one kind, turns it, scales it, and roughens its edge with **noise**.",
            [(known, photo_of(run, trial)) for trial in (SHOWN, 2, 3, 4, 5, SHOWN)],
            seconds=5,
        ),
        Beat(
            "A method sees only polygons, of the [input](input) and of each "
            f"[reference](reference). To make the test hard, we cap them at {PRIMITIVES} sides. "
            "Much of the jaws' form is already lost.",
            (references(run, polygons=True), photo_of(run, SHOWN, polygon=True)),
        ),
        Beat(
            "Match the [input](input) with each [reference](reference), by merging, from the nine "
            f"pairs of starts. The [highest similarity](lit) is the answer: {names[winner]}.",
            (scored(run, scores[SHOWN], winner), photo_of(run, SHOWN, polygon=True)),
        ),
    ]


def _all_trials(run: Experiment, scores: Mapping[str, Floats]) -> list[Beat]:
    right = {name: scores[method].argmax(axis=1) == run.truth for method, name in METHODS.items()}
    counts = {name: int(marks.sum()) for name, marks in right.items()}
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    marks = right["merging"]
    running: list[Picture] = [
        (all_trials(run, marks, done), bars({"merging": int(marks[:done].sum())}))
        for done in range(0, TRIALS + 1, 5)
    ]
    return [
        Beat(
            f"One trial proves little, so run {TRIALS}. The [mistakes](lit) are marked. The "
            "fraction of right answers is the **accuracy**. Guessing would get about a third.",
            running,
        ),
        Beat(
            "Give all three methods the same polygons. For conventional matching, each is turned "
            f"until its first side points right, and walked in {Conventional.steps} steps. Which "
            "method will be right most often?",
            (all_trials(run, marks, 0), bars(dict.fromkeys(counts))),
            answers=ranked,
        ),
        Beat(
            "[Merging](lit). The vertices fall in different places in each picture, and merging "
            "mends that. Attributed matching cannot, as it pairs single sides. It even trails "
            "conventional.",
            (all_trials(run, np.ones(TRIALS, bool)), bars(counts, ranked[0])),
        ),
    ]


def _mistake(run: Experiment, scores: Floats, trial: int) -> Sequence[Beat]:
    answers = scores.argmax(axis=1)
    truth, said = (run.references[k].name for k in (run.truth[trial], answers[trial]))
    lead = scores[trial].max() - scores[trial, run.truth[trial]]
    return [
        Beat(
            "What does merging confuse? Count the trials: a row for the "
            "[true kind](input), and a column for the [answer](reference). Right answers lie on "
            "the diagonal, and [mistakes](lit) off it.",
            (all_trials(run, answers == run.truth), confusions(run, answers)),
        ),
        Beat(
            f"Here is one. Trial {trial + 1} shows the {truth} pliers, but [{said}](lit) wins by "
            f"{lead:.3f}. The [input's](input) vertices fell in other places than those of the "
            f"{truth} reference.",
            (scored(run, scores[trial], answers[trial]), photo_of(run, trial, polygon=True)),
        ),
    ]


def _stopping(run: Experiment, scores: Mapping[str, Floats]) -> list[Beat]:
    letters = scores["conventional"]
    answers, tried = early_stops(letters)
    spoilt = np.flatnonzero((answers != run.truth) & (letters.argmax(axis=1) == run.truth))
    trial = int(spoilt[0])
    answer, truth = (run.references[k].name for k in (answers[trial], run.truth[trial]))
    counts = {
        "conventional": int((letters.argmax(axis=1) == run.truth).sum()),
        "conventional, stopping early": int((answers == run.truth).sum()),
        "merging, stopping early": int((early_stops(scores["merge"])[0] == run.truth).sum()),
    }
    first = scored(run, letters[trial], answers[trial], tried[trial])
    untried = {
        f"score{k}": label("?", (80 + 160 * k, 285), FAINT, 30) for k in range(tried[trial], 3)
    }
    return [
        Beat(
            f"To save time, we could **stop early**: accept the first reference that scores above "
            f"{EARLY_STOP}. Here conventional matching stops at [{answer}](lit). Can that change "
            "an answer?",
            (first | untried, photo_of(run, trial, polygon=True)),
            answers=("yes", "no"),
        ),
        Beat(
            f"Yes. The true kind, [{truth}](lit), came later and scored "
            f"{letters[trial].max():.3f}. Four letters are so coarse that all pliers spell nearly "
            "the same string, or even the very same.",
            (scored(run, letters[trial], run.truth[trial]), photo_of(run, trial, polygon=True)),
        ),
        Beat(
            f"So conventional matching often [stops too soon](lit). Merging seldom scores a wrong "
            f"kind above {EARLY_STOP}, and may stop safely. A limit that suits one method can ruin "
            "another.",
            (all_trials(run, answers == run.truth), bars(counts, "conventional, stopping early")),
        ),
    ]


def _noise() -> Beat:
    shares, where = accuracies(list(METHODS), seed=SEED)[0], (70, 25, 255, 265)
    axes = levels("level", {0.5: "50%", 0.75: "75%", 1: "100%"}, 0.45, 1, where)
    xs = plotted(np.zeros(len(NOISES)), 0, 1, where)[:, 0]
    axes |= each(
        "tick", (label(f"{n:g}", (x, 308), FAINT, 18) for n, x in zip(NOISES, xs, strict=True))
    )
    usual = xs[NOISES.index(NOISE)]
    rule = svg.line(np.array([[usual, 25], [usual, 295]]), FAINT, 1.5, stroke_dasharray="4 5")
    axes["usual"] = group(rule, label("so far", (usual + 32, 250), FAINT, 18))
    axes["axis"] = label("noise, in pixels", (197, 338), FAINT, 20)
    order, pictures = np.argsort(-shares[:, -1], kind="stable"), list[Picture]()
    for count, noise in enumerate(NOISES, 1):
        panel, below = dict(axes), 0.0
        for k in order.tolist():
            name, line = list(METHODS.values())[k], plotted(shares[k], 0.45, 1, where)[:count]
            colour, below = LIT if name == "merging" else INK, max(line[-1, 1], below + 22)
            dashes = "2 8" if name == "attributed" else None
            panel[f"{name}.curve"] = svg.line(line, colour, 3, stroke_dasharray=dashes)
            panel[f"{name}.end"] = svg.dot(line[-1], colour, 5)
            panel[f"{name}.tag"] = label(
                name, (line[-1, 0] + 12, below), colour, 20, text_anchor="start"
            )
        noisy = experiment(trials=SHOWN + 1, noise=noise, seed=SEED)
        photo = {f"{key}.{noise}": thing for key, thing in photo_of(noisy, SHOWN).items()}
        pictures.append((panel, photo))
    return Beat(
        "Add more noise, and every method's accuracy falls: all three depend on a few vertices, "
        "which noise moves. The next lesson's method needs no corners at all.",
        pictures,
        dial="Add noise",
    )
