"""The paper's four open questions and re-ranking, each on a case that the original gets wrong."""

from collections.abc import Sequence
from typing import TypeVar

from webapp.parts import components, controls, jobs
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import shape_card
from webapp.parts.visitor import visitor
from webapp.views import extensions
from webapp.views.extensions import TOPICS, Contest
from webapp.views.film import Film

Case = TypeVar("Case")


def show() -> None:
    """Draw the page."""
    with (bar := controls.row()):
        topic = controls.choice("topic", "Extension", TOPICS)
    if topic == "find":
        with bar:
            seed = controls.seed(label="Scene")
            parts = {"hidden": "The hidden one", "own": "Your shape"}
            own = controls.choice("part", "Look for", parts) == "own"
        components.film("occlusion", _own_occlusion(seed) if own else _occlusion(seed))
    elif topic == "rerank":
        films = _rerankings()
        with bar:
            film = _case(films)
        components.film("reranking", film)
    else:
        contests = _contests(topic)
        with bar:
            contest = _case(contests)
        components.film("contest", contest.film)
        components.table_player(
            contest.match, contest.names, cell=contest.first_split, input_first=True
        )


def _case(cases: Sequence[Case]) -> Case:
    return cases[(controls.seed("case", f"Case, of {len(cases)}") - 1) % len(cases)]


def _own_occlusion(seed: int) -> Film:
    part = shape_card("a").shape
    doubt_notice(part)
    return visitor().remember(
        "find", (part, seed), lambda: jobs.run("Looking", extensions.occlusion, seed, part)
    )


@shared(32)
def _occlusion(seed: int) -> Film:
    return jobs.run("Looking", extensions.occlusion, seed)


@shared(len(TOPICS))
def _contests(topic: str) -> list[Contest]:
    return jobs.run("Naming the bent shapes", extensions.contests, topic)


@shared(1)
def _rerankings() -> list[Film]:
    return jobs.run("Ranking the bent shapes", extensions.rerankings)
