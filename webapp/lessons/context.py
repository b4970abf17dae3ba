"""Context matching: the story's pairs or the visitor's own, on few beads or on all."""

import core
from core.matching.context.vectors import SYMBOLS
from webapp.parts import components, controls
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import example_or_own, shape_pair
from webapp.parts.visitor import visitor
from webapp.stories.context import PAIRS, READABLE, matched, names, title

_matched = shared(64)(matched)


def show() -> None:
    """Draw the page."""
    with controls.row():
        pair = example_or_own({name: title(name) for name in PAIRS})
        beads = controls.slider("beads", "Beads", READABLE, (4, SYMBOLS), 4)
    settings = f"{beads} beads"
    if pair != "own":
        components.table_player(_matched(pair, beads), names(pair), settings=settings)
        return
    a, b = shape_pair(cap=False)
    doubt_notice(a, b)
    result = visitor().remember(
        "lesson", (a, b, "context", beads), lambda: core.compare(a, b, max_primitives=beads)
    )
    components.table_player(result, (a.name, b.name), settings=settings)
