"""All that the Compare page shows of two shapes, worked out in one go."""

from collections.abc import Mapping
from dataclasses import dataclass

from core import Shape
from core.figures.match import match_figure
from core.matching.method import Method
from core.matching.methods import DEFAULT, TITLES
from core.recognition.comparison import Comparison
from webapp.views.answer import answer, scale
from webapp.views.cards import card


@dataclass(frozen=True, eq=False)
class Compared:
    """Each method's match; then as markup the default's answer, the scale and a card for each."""

    pairs: dict[str, Comparison]
    answer: str
    scale: str
    cards: list[str]


def compared(a: Shape, b: Shape, methods: Mapping[str, Method]) -> Compared:
    """Match the shapes by every one of ``methods``, which include the default."""
    pairs = {name: Comparison.of(a, b, method) for name, method in methods.items()}
    likenesses = scale((TITLES[name], pair.standing) for name, pair in pairs.items())
    return Compared(pairs, answer(pairs[DEFAULT]), likenesses, [*map(_card, pairs.values())])


def answered(a: Shape, b: Shape, method: Method) -> tuple[Comparison, str]:
    """One method's match, and its answer as markup."""
    pair = Comparison.of(a, b, method)
    return pair, answer(pair)


def _card(pair: Comparison) -> str:
    result = pair.result
    title = f"{TITLES[result.method]}: similarity {result.similarity:.3f}"
    figure = match_figure(result, ("A", "B"), table=False)
    return card(figure, title, f"distance {result.distance:.3f}")
