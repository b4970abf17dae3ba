"""The experiment: three similar pliers, fifty pictures, and how often each method is right."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

import core
from core.figures import svg
from core.samples.experiment import (
    EARLY_STOP,
    NOISES,
    PIXELS,
    PRIMITIVES,
    TRIALS,
    Experiment,
    accuracies,
    early_stops,
    experiment,
)
from core.types import Bools, Floats, Ints, Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.tables import Table
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    box,
    each,
    faded,
    group,
    label,
    levels,
    placed,
    plotted,
    shape,
)
from webapp.views.playback import playback

METHODS = {"conventional": "conventional", "attributed": "attributed", "merge": "merging"}
SEED, SHOWN = 1, 1
"""The run that Explore opens on, and the trial that the story follows."""
PHOTO = 300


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


def _references(run: Experiment, *, polygons: bool, y: float = 160, size: float = 215) -> Panel:
    panel: Panel = {}
    for k, one in enumerate(run.references):
        frame = svg.fit(one.outline, size, size, 0)
        points = (
            frame(one.polygon if polygons else one.outline) + np.array([80 + 160 * k, y]) - size / 2
        )
        key = f"{one.name}{polygons}"
        panel |= shape(key, points, REFERENCE, data_answer=one.name)
        panel[one.name] = label(one.name, (80 + 160 * k, y + size / 2 + 22), REFERENCE)
    return panel


def _photo(run: Experiment, trial: int, *, polygon: bool = False) -> Panel:
    left, top = 240 - PHOTO / 2, 15
    size = {"x": left, "y": top, "width": PHOTO, "height": PHOTO}
    picture = svg.data_url(run.pictures[trial])
    image = {
        f"photo{trial}": svg.tag("image", href=picture, style="image-rendering:pixelated", **size)
    }
    name = {"trial": label(f"trial {trial + 1}", (240, 340), INPUT)}
    if not polygon:
        return image | name
    points: Points = (run.inputs[trial].polygon + 0.5) * PHOTO / PIXELS + [left, top]
    outline = shape(f"polygon{trial}", points, INPUT, width=4)
    return (
        faded(image, 0.2) | outline | each("vertex", (svg.dot(p, INPUT, 5) for p in points)) | name
    )


def _scored(run: Experiment, similarities: Floats, winner: int, tried: int = 3) -> Panel:
    """The references' polygons, each over its similarity."""
    panel = _references(run, polygons=True, y=120, size=190)
    panel["chosen"] = box(4 + 160 * winner, 8, 152, 315, LIT, fill_opacity=0.12, rx=12)
    for k, value in enumerate(similarities):
        colour = LIT if k == winner else INK if k < tried else FAINT
        panel[f"score{k}"] = label(f"{value:.3f}", (80 + 160 * k, 285), colour, 30)
    return panel | {"what": label("similarity to the input", (240, 343), FAINT, 20)}


def _one_trial(run: Experiment, scores: Floats) -> list[Beat]:
    names = [reference.name for reference in run.references]
    truth, winner = names[run.truth[SHOWN]], int(scores[SHOWN].argmax())
    known = _references(run, polygons=False)
    return [
        Beat(
            "So far we chose our examples. Now a fair test. The [references](reference) are three "
            "kinds of pliers, and the [input](input) is a small picture of one of them. Which?",
            (known, _photo(run, SHOWN)),
            answers=(truth, *(name for name in names if name != truth)),
        ),
        Beat(
            f"The {truth} pliers: look at the jaws. One such question is a **trial**. Each trial "
            "takes one kind, turns it, scales it, and roughens its edge with **noise**.",
            [(known, _photo(run, trial)) for trial in (SHOWN, 2, 3, 4, 5, SHOWN)],
            seconds=5,
        ),
        Beat(
            f"The matcher never sees the picture. It gets a polygon of at most {PRIMITIVES} sides, "
            "for the [input](input) and for each [reference](reference). Much of the jaws' form "
            "is already lost.",
            (_references(run, polygons=True), _photo(run, SHOWN, polygon=True)),
        ),
        Beat(
            "Match the [input](input) with each [reference](reference), by merging, from the nine "
            f"pairs of starts. The [highest similarity](lit) is the answer: {names[winner]}.",
            (_scored(run, scores[SHOWN], winner), _photo(run, SHOWN, polygon=True)),
        ),
    ]


def _sheet(run: Experiment, right: Bools, judged: int = TRIALS) -> Panel:
    """Every trial's polygon, with those of the first ``judged`` that went wrong lit."""
    panel = {}
    for trial, one in enumerate(run.inputs):
        centre = np.array([24 + 48 * (trial % 10), 50 + 62 * (trial // 10)])
        wrong = trial < judged and not right[trial]
        outline = svg.region(placed(one.polygon, centre, 40), INPUT, 1.5)
        if wrong:
            panel[f"wrong{trial}"] = box(
                centre[0] - 23, centre[1] - 29, 46, 58, LIT, fill_opacity=0.35
            )
        panel |= faded({f"small{trial}": outline}, 1 if trial < judged else 0.2)
    return panel


def _bars(rows: Mapping[str, int | None], lit: str = "") -> Panel:
    """How many trials each got right, as bars."""
    panel: Panel = {}
    for k, (name, count) in enumerate(rows.items()):
        y, colour = 190 + 95 * (k - (len(rows) - 1) / 2), LIT if name == lit else INK
        words = "?" if count is None else f"{count} of {TRIALS}: {count / TRIALS:.0%}"
        panel |= {
            f"{name}.track": box(30, y, 420, 30, "var(--wash)", data_answer=name),
            f"{name}.bar": box(30, y, 420 * (count or 0) / TRIALS, 30, colour, fill_opacity=0.6),
            f"{name}.name": label(name, (30, y - 20), colour, text_anchor="start"),
            f"{name}.count": label(words, (450, y - 20), colour, text_anchor="end"),
        }
    return panel


def _all_trials(run: Experiment, scores: Mapping[str, Floats]) -> list[Beat]:
    right = {name: scores[method].argmax(axis=1) == run.truth for method, name in METHODS.items()}
    counts = {name: int(marks.sum()) for name, marks in right.items()}
    best, *_, worst = ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    marks = right["merging"]
    running: list[Picture] = [
        (_sheet(run, marks, done), _bars({"merging": int(marks[:done].sum())}))
        for done in range(0, TRIALS + 1, 5)
    ]
    return [
        Beat(
            f"One trial proves little, so run {TRIALS}. The [mistakes](lit) are marked. The "
            "fraction of right answers is the **accuracy**. Guessing would get about a third.",
            running,
        ),
        Beat(
            "Give the same polygons to all three methods: conventional with its four letters, "
            "attributed with its sides, and merging. Which will be right most often?",
            (_sheet(run, marks, 0), _bars(dict.fromkeys(counts))),
            answers=ranked,
        ),
        Beat(
            f"{best.capitalize()}. Noise breaks the sides differently in each picture, and only "
            f"merging can mend that. [Marked](lit) are the {TRIALS - counts[worst]} mistakes of "
            f"{worst} matching.",
            (_sheet(run, right[worst]), _bars(counts, worst)),
        ),
    ]


def _confusions(run: Experiment, answers: Ints) -> Panel:
    counts = run.confusion(answers)
    table = Table(counts.astype(float), (), (), key="confusion")
    panel = table.drawn()
    for k, one in enumerate(run.references):
        name = label(one.name, np.add(table.at((k, -1)), [24, 0]), INPUT, 20, text_anchor="end")
        x, y = np.add(table.at((-1, k)), [-8, 18])
        slanted = f"rotate(-35 {x:g} {y:g})"
        answer = label(one.name, (x, y), REFERENCE, 20, text_anchor="start", transform=slanted)
        panel[f"confusion.{one.name}"] = group(name, answer)
    wrong = (cell for cell in table.cells() if counts[cell] and cell[0] != cell[1])
    return panel | each("confused", (table.mark(cell, LIT, 0.3) for cell in wrong))


def _mistake(run: Experiment, scores: Floats, trial: int) -> Sequence[Beat]:
    answers = scores.argmax(axis=1)
    truth, said = (run.references[k].name for k in (run.truth[trial], answers[trial]))
    lead = scores[trial].max() - scores[trial, run.truth[trial]]
    return [
        Beat(
            "Back to merging. What does it confuse? Count the trials: a row for the "
            "[true kind](input), and a column for the [answer](reference). Right answers lie on "
            "the diagonal, and [mistakes](lit) off it.",
            (_sheet(run, answers == run.truth), _confusions(run, answers)),
        ),
        Beat(
            f"Here is one. Trial {trial + 1} shows the {truth} pliers, but [{said}](lit) wins by "
            f"{lead:.3f}. With so few sides, the polygon hardly keeps what tells the two apart.",
            (_scored(run, scores[trial], answers[trial]), _photo(run, trial, polygon=True)),
        ),
    ]


def _stopping(run: Experiment, scores: Mapping[str, Floats]) -> list[Beat]:
    letters = scores["conventional"]
    answers, tried = early_stops(letters)
    spoilt = np.flatnonzero((answers != run.truth) & (letters.argmax(axis=1) == run.truth))
    trial = int(spoilt[0])
    counts = {
        "trying all three": int((letters.argmax(axis=1) == run.truth).sum()),
        "stopping early": int((answers == run.truth).sum()),
    }
    first = _scored(run, letters[trial], answers[trial], tried[trial])
    untried = {
        f"score{k}": label("?", (80 + 160 * k, 285), FAINT, 30) for k in range(tried[trial], 3)
    }
    return [
        Beat(
            f"To save time, we could **stop early**: accept the first reference that scores above "
            f"{EARLY_STOP}. Here conventional matching [does so](lit). Can that change an answer?",
            (first | untried, _photo(run, trial, polygon=True)),
            answers=("yes", "no"),
        ),
        Beat(
            f"Yes: the true kind came later, and scored {letters[trial].max():.3f}. Conventional "
            "matching finds all pliers much alike, so it often stops too soon. A limit that suits "
            "one method can ruin another.",
            (first, _bars(counts, "stopping early")),
        ),
    ]


def _noise() -> Beat:
    shares, where = accuracies(list(METHODS), seed=SEED)[0], (70, 25, 255, 265)
    axes = levels("level", {0.5: "50%", 0.75: "75%", 1: "100%"}, 0.45, 1, where)
    xs = plotted(np.zeros(len(NOISES)), 0, 1, where)[:, 0]
    axes |= each(
        "tick", (label(f"{n:g}", (x, 308), FAINT, 18) for n, x in zip(NOISES, xs, strict=True))
    )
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
        photo = {f"{key}.{noise}": thing for key, thing in _photo(noisy, SHOWN).items()}
        pictures.append((panel, photo))
    return Beat(
        "Add more noise, and every method's accuracy falls: all three depend on a few vertices, "
        "which noise moves. The next lesson's method needs no corners at all.",
        pictures,
        dial="Add noise",
    )
