"""Partial matching: the stretches that two outlines share, and the conflicts among them."""

from functools import partial

import numpy as np

from core.figures import svg
from core.matching.correspondence import fitted, point_at
from core.placement.curvature import Span
from core.placement.cyclic import cyclic_match
from core.placement.partial import Conflict, PartialMatch, PartialMatching
from core.types import Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.things import (
    CHANGE,
    DELETE,
    INPUT,
    LIT,
    PAPER,
    REFERENCE,
    box,
    group,
    label,
    placed,
    plotted,
    shape,
)
from webapp.views.partial import RATE, SHORTEST, clumps, conflicts_film, matching_of

TABLE = (50, 34, 420, 300)


def story() -> Story:
    """The lesson."""
    matching = matching_of(*clumps(), SHORTEST, RATE)
    best = max(matching.matches, key=lambda match: match.a.length)
    return Story(
        [*_sharing(matching, best), *_scanning(matching, best), *_sifting(matching, best)],
        explore="### Reading the film\n\nEach start on A gives at most one candidate. The longest "
        "candidate that is left drops all that share a symbol with it, on either outline. Both "
        "outlines are read with the same step, so they must be at one scale.",
        examples={
            "Strict": partial(_example, SHORTEST, RATE),
            "Loose": partial(_example, SHORTEST // 2, 2 * RATE),
        },
        check=Check(
            "Why is the table scanned from the bottom upwards?",
            (
                "To find the longest match",
                "Row $i$ ends matches of $i$ symbols, so the first is longest.",
            ),
            [
                ("To find the cheapest match", "That would be a single symbol, near the top."),
                ("The top row is all zeros", "It is, but so that a match may begin anywhere."),
            ],
        ),
        paper="The paper fills the doubled table for each rotation of one string, about $n^2m$ "
        "steps in all, and settles conflicts as here. It gives no values for “long enough” and "
        "“cheap enough”; those here are our own. The program that learns also lays the two "
        "stretches together, and keeps a match only as far as their points agree.",
    )


def _example(shortest: int, rate: float) -> Example:
    return Example.film(conflicts_film(matching_of(*clumps(), shortest, rate)))


def _stretch(matching: PartialMatching, side: int, span: Span, size: float = 320) -> Points:
    points = placed((matching.a, matching.b)[side].points, size=size)
    return points[Span(span.start, span.length + 1).indices(len(points))]


def _clumps(
    matching: PartialMatching, *marks: tuple[PartialMatch, str, float]
) -> tuple[Panel, Panel]:
    """Both outlines, with each (match, colour, width) drawn along them."""
    a, b = (
        shape(f"clump{side}", placed(string.points, size=320), colour, width=2)
        | {
            f"{side}{match.a}{match.b}": svg.line(
                _stretch(matching, side, (match.a, match.b)[side]),
                paint,
                width,
                class_="draw",
                opacity=0.45 if width > 10 else None,
            )
            for match, paint, width in marks
        }
        for side, (string, colour) in enumerate(((matching.a, REFERENCE), (matching.b, INPUT)))
    )
    return a, b


def _plots(matching: PartialMatching, best: PartialMatch, shift: int, lit: bool) -> Panel:
    """A from a little before the match, over B from ``shift`` symbols off its partner."""
    shown, lead = 3 * best.a.length // 2, best.a.length // 4
    pitch, panel = 440 / (shown - 1), {}
    if lit:
        panel["band"] = box(
            20 + pitch * lead, 20, pitch * best.a.length, 320, LIT, fill_opacity=0.15
        )
    for key, string, start, colour, top in (
        ("a", matching.a, best.a.start - lead, REFERENCE, 25),
        ("b", matching.b, best.b.start - lead + shift, INPUT, 185),
    ):
        angles = string.angles[Span(start, shown).indices(len(string))].astype(float)
        curve = plotted(angles, -70, 70, (20, top, 440, 150))
        panel[f"plot.{key}.{start}"] = svg.line(curve, colour, 3)
    return panel


def _both(matching: PartialMatching, match: PartialMatch) -> Panel:
    """The two clumps in one panel, with a match lit."""
    panel: Panel = {}
    for side, (colour, shift) in enumerate(((REFERENCE, (-115, -60)), (INPUT, (115, 60)))):
        string, span = (matching.a, matching.b)[side], (match.a, match.b)[side]
        panel |= shape(f"clump{side}", placed(string.points, size=230) + shift, colour, width=2)
        panel[f"lit{side}"] = svg.line(_stretch(matching, side, span, 230) + shift, LIT, 6)
    return panel


def _badge(name: str, points: Points, colour: str) -> str:
    """A stretch's name, on its middle."""
    middle = points[len(points) // 2]
    disc = svg.dot(middle, PAPER, 17, stroke=colour, stroke_width=2)
    return group(disc, label(name, middle, colour))


def _sharing(matching: PartialMatching, best: PartialMatch) -> list[Beat]:
    unknown, m = _clumps(matching)[1], len(matching.b)
    lit = _clumps(matching, (best, LIT, 7))
    length, rest = (m - best.b.length) * 2 // 5, best.b.length + (m - best.b.length) // 15
    asked = PartialMatch(Span(best.a.start, length), Span(best.b.start, length), 0, (0, 0))
    for name, offset in (("B", 0), ("A", rest), ("C", rest + length + (m - best.b.length) // 15)):
        points = _stretch(matching, 1, Span(best.b.start + offset, length))
        choice = svg.line(points, INPUT, 7), _badge(name, points, INPUT)
        unknown[f"choice{name}"] = group(*choice, data_answer=name)
    whole = cyclic_match(matching.a, matching.b, start=best.a.start)
    return [
        Beat(
            "Each of these clumps is two overlapping jigsaw pieces. The [lit stretch](lit) of the "
            "[first](reference) shows in the [second](input) too, turned. Which stretch is it?",
            (_clumps(matching, (asked, LIT, 7))[0], unknown),
            answers=("B", "A", "C"),
        ),
        Beat(
            f"B, and the likeness runs on. Matching this [stretch](lit) costs only {best.cost}. "
            f"Matching the whole clumps costs {whole.distance:,.0f}, since all the rest must be "
            "paid for. So we want **partial matches**.",
            lit,
        ),
        Beat(
            "Plot each outline's turns, and slide [one plot](input) along the [other](reference). "
            "A shared stretch is [where they agree](lit), however the pieces are turned.",
            [(_both(matching, best), _plots(matching, best, k, k == 0)) for k in range(-16, 5)],
            rest=16,
            seconds=4,
            dial="Slide",
        ),
    ]


def _scanning(matching: PartialMatching, best: PartialMatch) -> list[Beat]:
    table = cyclic_match(matching.a, matching.b, start=best.a.start).table
    rows, (row, column) = 3 * best.a.length // 2, best.cell
    first = max(column - rows, 0)
    shown = table[: rows + 1, first : first + round(1.4 * rows)]
    left, top, width, height = TABLE
    tint = np.zeros((*shown.shape, 4), np.uint8)
    tint[..., :3] = list(bytes.fromhex(svg.CHANGE[1:])[::-1])
    tint[..., 3] = 255 * (1 - shown / (2 * best.cost)).clip(0) ** 2
    place = {"x": left, "y": top, "width": width, "height": height}
    ground = {
        "ground": box(*TABLE, "var(--wash)", rx=0),
        "heat": svg.tag(
            "image",
            href=svg.data_url(tint),
            preserveAspectRatio="none",
            **place,
            style="image-rendering:pixelated",
        ),
        "across": label("the doubled input (part shown) →", (260, 16), INPUT, 20),
        "down": label(
            "← the reference", (0, 0), REFERENCE, 20, transform="translate(28 184) rotate(-90)"
        ),
    }

    def scan(i: int) -> Picture:
        y, least = top + height * (i + 0.5) / len(shown), table[i].min()
        panel = ground | {"scan": svg.line(np.array([[left, y], [left + width, y]]), LIT, 2.5)}
        verdict = "cheap enough" if i == row else "too dear"
        panel["says"] = label(f"{i} symbols cost {least:.0f}: {verdict}", (260, 349), LIT, 20)
        if i == row:
            x = left + width * (column - first + 0.5) / shown.shape[1]
            panel["end"] = svg.dot((x, y), "none", 10, stroke=LIT, stroke_width=4)
        span = Span(best.a.start, i)
        return panel, _both(matching, PartialMatch(span, Span(best.b.start, i), 0, (0, 0)))

    return [
        Beat(
            "The last lesson's table does the sliding. Start the [reference](reference) where the "
            "stretch begins. The lower a cell's cost, the [greener](change). The match is a long "
            "diagonal, which fades where the outlines part.",
            (ground, _both(matching, best)),
        ),
        Beat(
            "To find its end, [scan](lit) up from the bottom, and stop at the first row with a "
            "cheap enough cell. If the match is also long enough, we have a **candidate**.",
            [scan(i) for i in range(rows, row - 1, -1)],
            seconds=5,
            formula=f"cheap: at most {RATE:g} per symbol; long: at least {SHORTEST} symbols",
        ),
    ]


def _laid(matching: PartialMatching, match: PartialMatch) -> Points:
    """B, turned and shifted so that its stretch lies on A's."""
    a, b = matching.paths(match)
    return fitted(matching.b.points, point_at(b, np.linspace(0, len(b) - 1, len(a))), a)


def _lookalikes(matching: PartialMatching, length: int) -> list[PartialMatch]:
    """The places on B, apart from each other, of the short stretch of A that fits the most."""
    m, most = len(matching.b), list[PartialMatch]()
    for start in range(0, len(matching.a), length):
        row = cyclic_match(matching.a, matching.b, start=start).table[length, length : length + m]
        fits: list[PartialMatch] = []
        for j in np.argsort(row)[: np.count_nonzero(row <= RATE * length)].tolist():
            if all(length < (j - fit.b.start) % m < m - length for fit in fits):
                fits.append(PartialMatch(Span(start, length), Span(j, length), row[j], (length, j)))
        most = max(most, fits, key=len)
    return most


def _sifting(matching: PartialMatching, best: PartialMatch) -> list[Beat]:
    found = matching.candidates
    short = _lookalikes(matching, SHORTEST // 4)
    crowd = _clumps(matching)
    for side, panel in enumerate(crowd):
        lines = (_stretch(matching, side, (m.a, m.b)[side]) for m in found)
        panel["all"] = group(*(svg.line(line, LIT, 10, opacity=0.06) for line in lines))

    def shared(clash: Conflict) -> float:
        """How far the two stretches of A coincide, from 0 to 1."""
        winner, loser = (found[k].a.indices(len(matching.a)) for k in (clash.by, clash.dropped))
        return len(np.intersect1d(winner, loser)) / len(np.union1d(winner, loser))

    def conflict(kind: str) -> Picture:
        like = [c for c in matching.conflicts if (c.kind, c.side) == (kind, "a")]
        chosen = min(like, key=lambda c: abs(shared(c) - 0.35))
        return _clumps(matching, (found[chosen.by], CHANGE, 18), (found[chosen.dropped], DELETE, 4))

    kept = [(match, CHANGE, 7.0) for match in matching.matches]
    survivors = _clumps(matching, *kept)
    for number, match in enumerate(matching.matches, 1):
        for side, span in enumerate((match.a, match.b)):
            survivors[side][f"match{number}"] = _badge(
                str(number), _stretch(matching, side, span), CHANGE
            )
    scraps = _clumps(matching, *((match, LIT, 8.0) for match in short))
    laid = _laid(matching, best)
    frame = svg.fit(np.concatenate([matching.a.points, laid]), 480, 360, 14)
    together = shape("clump0", frame(matching.a.points), REFERENCE, width=2)
    together |= shape("clump1", frame(laid), INPUT, width=2)
    together["lit0"] = svg.line(frame(matching.paths(best)[0]), LIT, 7)
    return [
        Beat(
            "We do not know where a stretch begins, so we try every start on the "
            f"[reference](reference). That gives {len(found)} [candidates](lit), heaped on top of "
            "each other.",
            crowd,
        ),
        Beat(
            "Most only repeat part of another. A [candidate](delete) that lies inside a "
            "[longer one](change), on either outline, is dropped.",
            conflict("contained"),
        ),
        Beat(
            "Where two overlap, keep the [longer](change) and drop the [shorter](delete). One "
            "stretch of outline can have only one partner.",
            conflict("overlapping"),
        ),
        Beat(
            f"Of {len(found)} candidates, that leaves {len(kept)}. These are the "
            "[partial matches](change) of the two clumps.",
            survivors,
        ),
        Beat(
            f"Why insist on long ones? Take this [stretch](lit) of only {short[0].a.length} "
            "symbols. In how many places does it fit the [input](input) cheaply enough?",
            (scraps[0], _clumps(matching)[1]),
            answers=("several", "none", "one"),
        ),
        Beat(
            f"Several: [{len(short)} places](lit), of which at most one can be right. A short "
            "stretch looks like many others, by accident. Only a long one is evidence.",
            scraps,
        ),
        Beat(
            "A match also says how to lay one clump on the other. Line up the [stretch](lit), and "
            "the piece that they share falls into place. Next, we use that to discover the pieces.",
            [_both(matching, best), together],
            seconds=1,
        ),
    ]
