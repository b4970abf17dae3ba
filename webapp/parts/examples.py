"""The pair of shapes that a matching lesson plays: a worked example, or the visitor's own."""

from collections.abc import Sequence

import core
from webapp.parts import components, controls, jobs
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.stories import sides

_matched = shared(256)(sides.matched)


def lesson_player(method: str, pairs: Sequence[str]) -> None:
    """The choice of pair, the fee, and the player. Worked examples keep their starts."""
    with controls.row():
        pair = example_or_own({name: sides.title(name) for name in pairs})
        k = controls.slider("k", "K, the fee", sides.FEE, (0.0, 1.0), 0.05)
    if pair != "own":
        components.table_player(_matched(pair, method, k), sides.names(pair))
        return
    a, b = shape_pair()
    doubt_notice(a, b)
    result = visitor().remember(
        "lesson",
        (a, b, method, k),
        lambda: jobs.run("Matching", core.compare, a, b, method=method, delete=k, insert=k),
    )
    components.table_player(result, (a.name, b.name))
