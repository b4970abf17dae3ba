"""Beyond the paper: further reading, with no beats."""

from functools import partial

from webapp.stories.frame import Check, Example, Story
from webapp.views import extensions
from webapp.views.extensions import TOPICS
from webapp.views.playback import playback


def story() -> Story:
    """The page."""
    contests = {TOPICS[topic]: partial(_contest, topic) for topic in ("context", "split", "starts")}
    return Story(
        [],
        explore="Tsai and Yu end with open questions: better costs, splitting, orientation and "
        "occlusion. Each is tried here on a case that their own method gets wrong. So is "
        "re-ranking, which came later.",
        examples={
            **contests,
            "A split in the table": _split,
            TOPICS["find"]: lambda: Example.film(extensions.occlusion(1)),
            TOPICS["rerank"]: lambda: Example.film(extensions.rerankings()[0]),
        },
        check=Check(
            "Why can no whole-shape distance find a half-hidden object?",
            (
                "The clutter adds its own outline",
                "Shares of length and starts then refer to the wrong whole.",
            ),
            [
                (
                    "The table would be too large",
                    "Size is no obstacle. What is a share a share of?",
                ),
                (
                    "Hidden sides cannot be deleted",
                    "They can, at a cost. But the rest is distorted too.",
                ),
            ],
        ),
    )


def _contest(topic: str) -> Example:
    return Example.film(extensions.contests(topic)[0].film)


def _split() -> Example:
    case = extensions.contests("split")[0]
    content = playback(case.match, case.names, cell=case.first_split, input_first=True)
    return Example("table", content)
