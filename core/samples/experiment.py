"""Tsai and Yu's experiment: recognise one of three similar shapes from a small noisy picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.matching.methods import matcher
from core.matching.starts import PolygonMethod, Start
from core.progress import Progress, unwatched
from core.samples.distortions import centred, photograph, ripple
from core.samples.pliers import KINDS, pliers
from core.shapes.shape import Shape, load_shape
from core.types import Floats, Ints, Pixels, Points

PIXELS, PRIMITIVES, TRIALS, EARLY_STOP = 128, 10, 50, 0.95
"""The paper's picture size, cap, number of trials, and the similarity that ends a trial."""
NOISE = 0.6
"""The usual boundary noise, in pixels."""
NOISES = (0.0, NOISE, 1.2, 1.8)

_POLYGONS = {
    "trapezium": [(0, 60), (100, 60), (78, 0), (22, 0)],
    "pentagon": [(8, 70), (92, 70), (100, 24), (50, 0), (0, 24)],
    "notched": [(0, 64), (100, 64), (100, 0), (50, 22), (0, 0)],
}


@dataclass(frozen=True, eq=False)
class Experiment:
    """References, and inputs that each show reference number ``truth``."""

    references: tuple[Shape, ...]
    inputs: tuple[Shape, ...]
    truth: Ints
    pictures: tuple[Pixels, ...]
    """The picture from which each input was read."""

    def similarities(self, method: str) -> Floats:
        """Shape (inputs, references)."""
        chosen = matcher(method)
        rows, columns = (
            [chosen.describe(s) for s in side] for side in (self.inputs, self.references)
        )
        return chosen.similarities(rows, columns)

    def winning_starts(self, method: str) -> list[list[tuple[Start, Start]]]:
        """For each input and reference, where one of the paper's methods opens them."""
        chosen = matcher(method)
        if not isinstance(chosen, PolygonMethod):
            return []
        return [[chosen.best_starts(a, b) for b in self.references] for a in self.inputs]

    def confusion(self, answers: Ints) -> Ints:
        """How often each reference (row) was answered as each reference (column)."""
        count = len(self.references)
        return np.bincount(self.truth * count + answers, minlength=count**2).reshape(count, count)


def experiment(
    *,
    objects: str = "pliers",
    trials: int = TRIALS,
    noise: float = NOISE,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Experiment:
    """Photograph ``pliers`` or ``polygons`` at random angles and scales, and read them back."""
    outlines: dict[str, Points] = {kind: pliers(kind) for kind in KINDS}
    if objects == "polygons":
        outlines = {name: np.array(polygon, float) for name, polygon in _POLYGONS.items()}
    drawn = list(outlines.values())
    rng, truth = np.random.default_rng(seed), np.arange(trials) % len(drawn)
    pictures, inputs = [], []
    for number, shown in enumerate(truth):
        placed = centred(
            drawn[shown], PIXELS, angle=rng.uniform(0, 360), fill=rng.uniform(0.7, 0.92)
        )
        pictures.append(photograph(ripple(placed, noise, rng), PIXELS))
        inputs.append(_seen(pictures[-1], f"trial {number + 1}"))
        progress((number + 1) / trials)
    references = (
        _seen(photograph(centred(outline, PIXELS, fill=0.85), PIXELS), name)
        for name, outline in outlines.items()
    )
    return Experiment(tuple(references), tuple(inputs), truth, tuple(pictures))


def accuracies(
    methods: Sequence[str], objects: str = "pliers", seed: int = 0, progress: Progress = unwatched
) -> Floats:
    """The share of right answers: shape (2, methods, ``NOISES``), with the early stop second."""
    shares = np.empty((2, len(methods), len(NOISES)))
    for column, noise in enumerate(NOISES):
        run = experiment(objects=objects, noise=noise, seed=seed)
        for row, method in enumerate(methods):
            similarities = run.similarities(method)
            answers = [similarities.argmax(axis=1), early_stops(similarities)[0]]
            shares[:, row, column] = np.equal(answers, run.truth).mean(axis=1)
        progress((column + 1) / len(NOISES))
    return shares


def early_stops(similarities: Floats) -> tuple[Ints, Ints]:
    """Each trial's answer, and how many references it tried, stopping as the paper does."""
    good = similarities > EARLY_STOP
    stopped, first = good.any(axis=1), good.argmax(axis=1)
    tried = np.where(stopped, first + 1, similarities.shape[1])
    return np.where(stopped, first, similarities.argmax(axis=1)), tried


def _seen(picture: Pixels, name: str) -> Shape:
    return load_shape(picture, name=name, max_primitives=PRIMITIVES)
