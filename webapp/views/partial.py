"""The partial matches between two outlines, and how their conflicts are settled."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

from core import Shape, limits, load_shape
from core.figures import svg
from core.figures.match import COLOURS
from core.figures.svg import Drawing
from core.geometry import perimeter
from core.placement.curvature import FEWEST_SYMBOLS, Span, curvature_string
from core.placement.partial import PartialMatching, partial_match
from core.samples.scenes import jigsaw_scenes
from core.types import Points
from webapp.views.film import Film, between
from webapp.views.words import counted

SYMBOLS = 240
"""The longer outline has this many."""
SHORTEST, RATE = 24, 4.0


@cache
def clumps() -> tuple[Shape, Shape]:
    """Two scenes of the same two jigsaw pieces."""
    first, second = jigsaw_scenes(2, 2, seed=1).images
    return load_shape(first, name="first clump"), load_shape(second, name="second clump")


def matching_of(a: Shape, b: Shape, shortest: int, rate: float) -> PartialMatching:
    """Read two outlines with one step, and match their stretches."""
    lengths = [perimeter(shape.outline) for shape in (a, b)]
    step = max(lengths) / min(SYMBOLS, limits.SYMBOLS.value)
    x, y = (
        curvature_string(shape.outline, max(FEWEST_SYMBOLS, round(length / step)), blur=1)
        for shape, length in zip((a, b), lengths, strict=True)
    )
    return partial_match(x, y, shortest=shortest, rate=rate, ceiling=round(rate * len(x)))


def _stretches(name: str, points: Points) -> tuple[str, Callable[..., str]]:
    """An outline, defined once, and a function that draws any stretch of it as one dash."""
    twice = np.concatenate([points, points, points[:1]])
    walked = np.cumsum([0, *np.hypot(*np.diff(twice, axis=0).T)]).tolist()

    def along(span: Span, **attributes: Any) -> str:
        start, end = walked[span.start], walked[span.start + span.length]
        dash = {"stroke_dasharray": f"{end - start:.0f} 99999", "stroke_dashoffset": round(-start)}
        return svg.tag("use", href=f"#{name}", **dash, **attributes)

    line = " ".join(map(str, twice.round(1).ravel().tolist()))
    return svg.tag("defs", svg.tag("polyline", id=name, points=line, fill="none")), along


def conflicts_film(matching: PartialMatching) -> Film:
    """All candidates, then what each winner drops, then the matches that are left."""
    found = matching.candidates
    rounds = [(by, list(lost)) for by, lost in groupby(matching.conflicts, lambda c: c.by)]
    end = len(rounds) + 1
    gone = {c.dropped: step for step, (_, lost) in enumerate(rounds, 1) for c in lost}
    panels = []
    for side, string in enumerate((matching.a, matching.b)):
        frame, colour = svg.fit(string.points, margin=22), (svg.REFERENCE, svg.INPUT)[side]
        spans = [(match.a, match.b)[side] for match in found]
        body, along = _stretches(f"outline-{side}", frame(string.points))
        body += svg.region(frame(string.points), colour, 1)
        body += svg.text("AB"[side], (14, 14), 20, font_weight="bold")
        heap = (along(span, data_on=between(0, gone.get(k, end))) for k, span in enumerate(spans))
        body += svg.tag("g", *heap, stroke=svg.LIT, stroke_width=12, stroke_opacity=0.08)
        for step, (by, lost) in enumerate(rounds, 1):
            kept = along(spans[by], stroke=svg.CHANGE, stroke_width=14, opacity=0.45)
            dropped = (along(span) for span in dict.fromkeys(spans[c.dropped] for c in lost))
            now = {"stroke": svg.DELETE, "stroke_width": 3, "data_on": between(step, step + 1)}
            body += svg.tag("g", kept, *dropped, **now)
        for number, k in enumerate((k for k in range(len(found)) if k not in gone), 1):
            path = frame(string.path(spans[k]))
            say = f"Match {number}: {found[k].a.length} symbols of A, at a cost of {found[k].cost}."
            lit = svg.line(path, COLOURS[number % len(COLOURS)], 6, data_key=f"m{k}", data_say=say)
            label = svg.text(str(number), (path[len(path) // 2] + [12, -12]), 18)
            body += svg.tag("g", lit, label, data_on=between(end))
        panels.append(Drawing(body).markup(f"Shape {'AB'[side]}"))
    if not found:
        return Film(panels, ["No stretch is both long enough and cheap enough."])
    captions = [
        f"{counted(len(found), 'start')} on A gave a candidate. Stronger colour means more."
    ]
    for by, lost in rounds:
        inside = sum(conflict.kind == "contained" for conflict in lost)
        captions.append(
            f"The green candidate, of {found[by].a.length} symbols, drops "
            f"{counted(len(lost), 'thin red one')}: {inside} inside it, {len(lost) - inside} "
            "overlapping."
        )
    return Film(panels, [*captions, f"Matches left: {len(matching.matches)}."])


def film_of(a: Shape, b: Shape, shortest: int, rate: float) -> Film:
    """Match two outlines' stretches, and make the film."""
    return conflicts_film(matching_of(a, b, shortest, rate))
