"""A shape as ``context`` reads it, and the pictures of its symbols."""

from dataclasses import dataclass

import numpy as np

from core import Shape
from core.figures import svg
from core.geometry import resample
from core.matching.context import Context, detail, symbols
from core.matching.context.rings import Outline, as_points, as_ring, canonical_start
from core.matching.context.sights import tangents_of
from core.matching.context.vectors import SATURATION, SYMBOLS
from core.matching.context.views import VIEWS, View
from core.types import Floats, Points
from webapp.stories.frame import Panel
from webapp.stories.things import (
    FAINT,
    INK,
    LIT,
    Box,
    Point,
    arrow,
    box,
    each,
    group,
    label,
    levels,
    placed,
    shape,
)

CHART = (55, 40, 400, 260)


@dataclass(frozen=True, eq=False)
class Beaded:
    """An outline in a panel, with a bead in the middle of each symbol's stretch."""

    outline: Points
    beads: Points
    bars: Floats
    """Shape (beads, bars): the heights that each bead's symbol holds."""

    @classmethod
    def of(cls, points: Points, view: View) -> "Beaded":
        """Read an outline that is in its place already."""
        traced = view.trace(own_outline(points))
        string = Context().describe(Shape("", points)).strings[VIEWS.index(view)]
        heights = ["height" in kind for kind in view.kinds]
        return cls(points, traced.polygon(2 * SYMBOLS)[1::2], string[heights].T.astype(float))

    def drawn(self, key: str, colour: str, radius: float = 3.5) -> Panel:
        """The outline and its beads."""
        beads = group(*(svg.dot(bead, colour, radius) for bead in self.beads))
        return shape(key, self.outline, colour, width=1.5) | {f"{key}.beads": beads}

    def stood_on(self, key: str, colour: str, bead: int) -> Panel:
        """The same, with one bead lit."""
        return self.drawn(key, colour, 2.5) | {f"{key}.lit": svg.dot(self.beads[bead], LIT, 9)}

    def nearest(self, place: Point) -> int:
        """The number of the bead nearest to a place."""
        return int(np.hypot(*(self.beads - place).T).argmin())


def own_outline(points: Points) -> Outline:
    """The outline as the method first samples it."""
    ring = as_ring(points)
    return Outline.of(ring, detail.SAMPLES, canonical_start(ring))


def measured(points: Points, place: Point, part: int) -> tuple[Panel, Panel, Floats]:
    """The tangent at a place with the heights above it, and one part of the way round, lit.

    Then, shape (2, parts), each part's mean height from here, and its average from everywhere.
    """
    ring = as_ring(resample(points, symbols.POINTS))
    here, tangents = int(abs(ring - complex(place[0], -place[1])).argmin()), tangents_of(ring)
    others = np.roll(ring, -here)[4::4]
    feet = ring[here] + ((others - ring[here]) * tangents[here].conj()).real * tangents[here]
    drops = (
        svg.line(as_points(np.array(ends)), LIT, 1.5) for ends in zip(others, feet, strict=True)
    )
    ends = as_points(ring[here] + np.array([-200, 235]) * tangents[here])
    panel = {
        "heights": group(*drops, opacity=0.6),
        "tangent": arrow(ends[0], ends[1], INK, 3),
        "ahead": label("ahead", ends[1] + [-5, 26], size=20),
        "tangent.name": label("tangent", ends[0] + [45, 22], size=20),
    }
    heights = symbols.mean_heights(ring, tangents).astype(float)
    first, last = symbols.parts_ahead(len(heights))[part : part + 2] * (len(ring) - 1) + 1
    stretch = as_points(np.roll(ring, -here)[round(first) : round(last)])
    lit = {"part": svg.line(stretch, LIT, 9, opacity=0.7)}
    return panel, lit, np.array([heights[:, here], heights.mean(axis=1)])


def bars(key: str, values: Floats, colour: str, where: Box = CHART, *, reach: float = 36) -> Panel:
    """Bars up and down from a line across the middle of a box, whose top stands for ``reach``."""
    return paired(key, [(values, colour)], where, reach=reach)


def paired(key: str, sets: list[tuple[Floats, str]], where: Box, *, reach: float = 36) -> Panel:
    """The bars of one symbol, or of two side by side."""
    left, top, width, height = where
    zero, panel = top + height / 2, Panel()
    for number, (values, colour) in enumerate(sets):
        pitch, tops = width / len(values), zero - values * height / 2 / reach
        wide = 0.8 * pitch / len(sets)
        lefts = left + pitch * (np.arange(len(values)) + 0.1) + number * wide
        drawn = (
            box(x, min(y, zero), wide, abs(y - zero), colour, rx=2)
            for x, y in zip(lefts, tops, strict=True)
        )
        panel |= each(f"{key}.{number}", drawn)
    return panel | {key: svg.line(np.array([[left, zero], [left + width, zero]]), FAINT, 1.5)}


def axis(where: Box = CHART, reach: float = 36) -> Panel:
    """The scale of a row of bars."""
    return levels("axis", {20: "20", 0: "0", -20: "−20"}, -reach, reach, where)


def ends(where: Box = CHART, below: float = 24) -> Panel:
    """What the two ends of a row of bars stand for."""
    left, top, width, height = where
    words = {"just ahead": (0, "start"), "far side": (0.5, "middle"), "just behind": (1, "end")}
    return {
        name: label(
            name, (left + share * width, top + height + below), FAINT, 19, text_anchor=anchor
        )
        for name, (share, anchor) in words.items()
    }


def differences(a: Floats, b: Floats, colours: tuple[str, str]) -> Panel:
    """Two symbols' bars, and under each pair what it adds to a change."""
    where = left, _, width, _ = (55, 5, 415, 230)
    panel = axis(where, 40) | paired(
        "bars", list(zip((a, b), colours, strict=True)), where, reach=40
    )
    for k, amount in enumerate(abs(a - b)):
        x, y = left + width * (k + 0.5) / len(a), 255 + 32 * (k % 2)
        if amount > SATURATION:
            panel[f"capped.{k}"] = box(x - 17, y - 15, 34, 30, LIT, fill_opacity=0.2)
        panel[f"apart.{k}"] = label(f"{min(amount, SATURATION):.0f}", (x, y), LIT, 20)
    return panel | {"sum": label(f"sum of the differences: {summed(a, b):.0f}", (260, 335))}


def summed(a: Floats, b: Floats) -> float:
    """The capped differences of two symbols' bars, added up."""
    return float(np.minimum(abs(a - b), SATURATION).sum())


def beaded(points: Points, view: View, centre: Point, size: float) -> Beaded:
    """Place an outline, and read it."""
    return Beaded.of(placed(points, centre, size), view)
