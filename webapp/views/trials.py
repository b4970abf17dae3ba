"""The experiment's trials: their scores as a sheet, and one of them opened."""

from dataclasses import dataclass

import numpy as np

from core import Alignment
from core.figures import svg
from core.figures.match import match_figure
from core.figures.svg import Drawing
from core.progress import Progress, unwatched
from core.rounding import telling_places
from core.samples.experiment import PIXELS, Experiment, early_stops, experiment
from core.types import Floats, Ints
from webapp.views.cards import card, sheet
from webapp.views.film import Film


@dataclass(frozen=True, eq=False)
class Trials:
    """An experiment, scored by one method."""

    run: Experiment
    similarities: Floats
    entries: list[list[str]]
    """Each similarity written out, with its pair of starts if the method has corners."""

    def answers(self, stop: bool) -> tuple[Ints, Ints]:
        """Each trial's answer and how many references it tried, with or without the early stop."""
        if stop:
            return early_stops(self.similarities)
        trials, references = self.similarities.shape
        return self.similarities.argmax(axis=1), np.full(trials, references)

    def right(self, stop: bool) -> int:
        """How many answers are right."""
        return int((self.answers(stop)[0] == self.run.truth).sum())

    def film(self, stop: bool, trial: int, match: Alignment, against: str) -> Film:
        """The sheet of all trials, beside one trial's picture and its ``match``."""
        names, truth = [reference.name for reference in self.run.references], self.run.truth
        answers, tried = self.answers(stop)
        rows = [
            [
                str(t + 1),
                names[truth[t]],
                *(entry if r < tried[t] else "stopped" for r, entry in enumerate(row)),
                "✓" if answers[t] == truth[t] else f"✗ {names[answers[t]]}",
            ]
            for t, row in enumerate(self.entries)
        ]
        shown = self.run.inputs[trial]
        image = svg.data_url(self.run.pictures[trial])
        picture = svg.tag("image", href=image, width=PIXELS, height=PIXELS)
        picture += svg.region(shown.polygon + 0.5, svg.INPUT, 1.5)
        panels = [
            sheet(["trial", "shows", *names, "answer"], rows, trial),
            card(Drawing(picture, PIXELS, PIXELS), f"Trial {trial + 1}", names[truth[trial]]),
            card(
                match_figure(match, (shown.name, against), table=False),
                f"Against {against}",
                f"similarity {match.similarity:.3f}",
            ),
        ]
        return Film(panels, layout="trials")


def scored(
    objects: str, noise: float, seed: int, method: str, progress: Progress = unwatched
) -> Trials:
    """Run the trials, and score each against every reference."""
    run = experiment(objects=objects, noise=noise, seed=seed, progress=progress)
    similarities = run.similarities(method)
    places = telling_places(similarities, 3)
    entries = [[f"{s:.{p}f}" for s in row] for row, p in zip(similarities, places, strict=True)]
    for trial, pairs in enumerate(run.winning_starts(method)):
        for reference, (a, b) in enumerate(pairs):
            entries[trial][reference] += f" ({a.vertex + 1},{b.vertex + 1})"
    return Trials(run, similarities, entries)
