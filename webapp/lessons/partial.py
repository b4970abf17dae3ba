"""Partial matching: the candidates of two outlines, and how their conflicts are settled."""

from core import Shape
from webapp.parts import components, controls, earlier, jobs
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.views.film import Film
from webapp.views.partial import RATE, SHORTEST, clumps, film_of


def show() -> None:
    """Draw the page."""
    own = example_or_own({"example": "Two clumps"}) == "own"
    pair = shape_pair(cap=False) if own else None
    doubt_notice(*pair or ())
    explore(pair)


def explore(pair: tuple[Shape, Shape] | None) -> None:
    """The two thresholds and the film, on the visitor's shapes or else on the two clumps."""
    with controls.row():
        shortest = controls.slider("shortest", "Long enough: symbols", SHORTEST, (6, 60), 1)
        rate = controls.slider("rate", "Cheap enough: cost a symbol", RATE, (1.0, 20.0), 0.5)
    if pair:
        work = *pair, shortest, rate
        film = visitor().remember("partial", work, lambda: jobs.run("Matching", film_of, *work))
    else:
        film = _example(shortest, rate)
    earlier.follow_link("conflicts", film, *(pair or ()), shortest, rate)
    components.film("conflicts", film)


@shared(64)
def _example(shortest: int, rate: float) -> Film:
    return film_of(*clumps(), shortest, rate)
