"""The paper's three jigsaw experiments."""

from functools import partial

from core.samples.scenes import EXPERIMENTS, Experiment
from webapp.stories.frame import Check, Example, Story
from webapp.views.jigsaw import experiment, title


def story() -> Story:
    """The page's prose and examples. It has no beats."""
    return Story(
        [],
        explore="### Where learning breaks\n\nThe more that objects overlap, the less of each "
        "shows twice. Once some part no longer does, its cycle cannot be trusted. What is known of "
        "the object comes back as an open fragment, and not as an invented model.",
        examples={title(size): partial(_example, size) for size in EXPERIMENTS},
        check=Check(
            "One tab of a piece is hidden in every scene. What should learning return?",
            ("An open fragment", "The scenes say nothing of the gap, so it stays a gap."),
            [
                ("A piece closed by a straight line", "No scene supports that line."),
                ("Nothing at all", "The rest of the piece was seen, and is worth having."),
            ],
        ),
        paper="The paper's three experiments had graphs of 85, 96 and 613 nodes. They took 24 "
        "seconds, 26 seconds and 743 minutes on the computer of the day, because the paper lists "
        "every cycle. Laying the scenes over each walk rules out nearly all of them. The pieces "
        "here are our own drawings.",
    )


def _example(size: Experiment) -> Example:
    return Example.film(experiment(size)[1])
