"""Practice on the static site: exercises to work on paper, each with its key folded away."""

from functools import partial

from core.figures.svg import tag
from core.matching.methods import TITLES
from core.samples.exercises import METHODS, exercise
from webapp.stories.frame import Example, Story
from webapp.views.worksheet import key, questions

SEEDS = (1, 2, 3)


def story() -> Story:
    """The page, which has no beats."""
    return Story(
        [],
        examples={
            f"{TITLES[method]} {seed}": partial(_example, method, seed)
            for method in METHODS
            for seed in SEEDS
        },
    )


def _example(method: str, seed: int) -> Example:
    task = exercise(method, seed)
    folded = tag("details", tag("summary", "Show the answers and the working"), key(task))
    return Example.page(questions(method, task) + folded)
