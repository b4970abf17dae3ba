"""The partial matches between two outlines, and how their conflicts are settled."""

from functools import cache
from itertools import groupby

from core import Shape, limits, load_shape
from core.figures import svg
from core.figures.match import COLOURS
from core.figures.svg import Drawing
from core.geometry import perimeter
from core.placement.curvature import FEWEST_SYMBOLS, curvature_string
from core.placement.partial import PartialMatching, partial_match
from core.samples.scenes import jigsaw_scenes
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


def conflicts_film(matching: PartialMatching) -> Film:
    """All candidates, then what each winner drops, then the matches that are left."""
    found = matching.candidates
    rounds = [(by, list(lost)) for by, lost in groupby(matching.conflicts, lambda c: c.by)]
    end = len(rounds) + 1
    gone = {c.dropped: step for step, (_, lost) in enumerate(rounds, 1) for c in lost}
    panels = []
    for side, string in enumerate((matching.a, matching.b)):
        frame, colour = svg.fit(string.points, margin=22), (svg.REFERENCE, svg.INPUT)[side]
        paths = [frame(matching.paths(match)[side]) for match in found]
        body = svg.region(frame(string.points), colour, 1)
        body += svg.text("AB"[side], (14, 14), 20, font_weight="bold")
        for k, path in enumerate(paths):
            body += svg.line(path, svg.LIT, 12, opacity=0.08, data_on=between(0, gone.get(k, end)))
        for step, (by, lost) in enumerate(rounds, 1):
            dropped = (svg.line(paths[c.dropped], svg.DELETE, 3) for c in lost)
            kept = svg.line(paths[by], svg.CHANGE, 14, opacity=0.45)
            body += svg.tag("g", kept, *dropped, data_on=between(step, step + 1))
        for number, k in enumerate((k for k in range(len(found)) if k not in gone), 1):
            say = f"Match {number}: {found[k].a.length} symbols of A, at a cost of {found[k].cost}."
            lit = svg.line(
                paths[k], COLOURS[number % len(COLOURS)], 6, data_key=f"m{k}", data_say=say
            )
            label = svg.text(str(number), (paths[k][len(paths[k]) // 2] + [12, -12]), 18)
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
            f"The broad candidate, of {found[by].a.length} symbols, drops "
            f"{counted(len(lost), 'thin one')}: {inside} inside it, {len(lost) - inside} "
            "overlapping."
        )
    return Film(panels, [*captions, f"Matches left: {len(matching.matches)}."])


def film_of(a: Shape, b: Shape, shortest: int, rate: float) -> Film:
    """Match two outlines' stretches, and make the film."""
    return conflicts_film(matching_of(a, b, shortest, rate))
