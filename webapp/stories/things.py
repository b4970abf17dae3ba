"""What a story's pictures are made of, besides the lines, dots and arrows of ``core.figures.svg``.

A function that takes a ``key`` returns a panel, and panels join with ``|``. The others return one
element. On a phone a panel shrinks to 0.6, so no text should be smaller than 18.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from core.figures import svg
from core.types import Floats, Points
from webapp.stories.frame import HEIGHT, WIDTH, Panel
from webapp.views.prose import COLOURS

REFERENCE, INPUT, LIT, CHANGE, DELETE, INSERT = (f"var(--{name})" for name in COLOURS)
INK, FAINT, PAPER = svg.INK, "var(--faint)", "var(--paper)"
EDITS = {"change": CHANGE, "delete": DELETE, "insert": INSERT}
CENTRE = (WIDTH / 2, HEIGHT / 2)

Point = Sequence[float] | Floats
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def each(key: str, elements: Iterable[str]) -> Panel:
    """Elements keyed by their number."""
    return {f"{key}.{number}": element for number, element in enumerate(elements)}


def group(*elements: str, **attributes: Any) -> str:
    """Elements that come and go together. With ``class_="draw"``, its lines are drawn in."""
    return svg.tag("g", *elements, **attributes)


def faded(panel: Panel, opacity: float = 0.25) -> Panel:
    """The same things, in the background."""
    return {
        key: element.replace(" ", f' opacity="{opacity}" ', 1)
        if not element.startswith("<g>")
        else f'<g opacity="{opacity}">{element[3:]}'
        for key, element in panel.items()
    }


def label(words: str, at: Point, colour: str = INK, size: float = 22, **more: Any) -> str:
    """Text centred on a point, unless ``text_anchor`` is ``start`` or ``end``."""
    return svg.text(words, at, size, **{"fill": colour, "font_weight": 600, **more})


def placed(points: Points, centre: Point = CENTRE, size: float = 260) -> Points:
    """Points moved to a centre, and scaled so that their longer extent is ``size``."""
    moved: Points = svg.fit(points, size, size, 0)(points) - size / 2 + np.asarray(centre)
    return moved


def shape(key: str, points: Points, colour: str, name: str = "", **more: Any) -> Panel:
    """A filled outline, with its name beneath."""
    outline = {key: svg.region(points, colour, **{"width": 3, "fill_opacity": 0.14, **more})}
    (left, _), (right, bottom) = points.min(axis=0), points.max(axis=0)
    named = {f"{key}.name": label(name, ((left + right) / 2, bottom + 26), colour)}
    return outline | named if name else outline


def ring(polygon: Points) -> Points:
    """A closed polygon as a path that returns to its first vertex."""
    return np.concatenate([polygon, polygon[:1]])


def arrow(start: Point, end: Point, colour: str, width: float = 4, gap: float = 4) -> str:
    """An arrow that stops ``gap`` short of both ends, so that those of a chain stand apart."""
    a, b = np.asarray(start, float), np.asarray(end, float)
    trim = (b - a) * min(gap / max(float(np.hypot(*(b - a))), 1e-9), 0.2)
    return svg.arrow(a + trim, b - trim, colour, width)


def arrows(key: str, path: Points, colour: str | Sequence[str], width: float = 4) -> Panel:
    """An arrow along each step of a path, in one colour or one each."""
    colours = [colour] * (len(path) - 1) if isinstance(colour, str) else colour
    steps = zip(pairwise(path), colours, strict=True)
    return each(key, (arrow(a, b, c, width) for (a, b), c in steps))


def beside(start: Points, end: Points, distance: float = 20) -> Points:
    """A place for a step's label: off its middle, outside a counterclockwise outline."""
    x, y = (end - start) / max(float(np.hypot(*(end - start))), 1e-9)
    place: Points = (start + end) / 2 + distance * np.array([-y, x])
    return place


def labelled(steps: Iterable[tuple[Points, Points]], distance: float) -> list[Points]:
    """Places for the labels of (start, end) steps: outside, or inside where two would collide."""
    places: list[Points] = []
    for start, end in steps:
        tries = [beside(start, end, times * distance) for times in (1, -1, 2, -2)]
        room = min(24, 1.4 * distance)
        free = (at for at in tries if all(np.hypot(*(at - other)) > room for other in places))
        places.append(next(free, tries[0]))
    return places


def towards(degrees: float | Floats, length: float = 1) -> Points:
    """The vector, or vectors, of a direction counterclockwise from the right."""
    radians = np.radians(degrees)
    return np.stack([length * np.cos(radians), -length * np.sin(radians)], axis=-1)


def wedge(centre: Point, radius: float, start: float, end: float, colour: str = LIT) -> str:
    """The angle between two directions, filled."""
    arc = np.asarray(centre) + towards(np.linspace(start, end, 25), radius)
    return svg.region(np.vstack([centre, arc]), colour, 0, fill_opacity=0.3)


def box(left: float, top: float, width: float, height: float, colour: str, **more: Any) -> str:
    """A filled rectangle with round corners: a bar, a tile or a highlight."""
    size = {"x": left, "y": top, "width": max(width, 0), "height": max(height, 0)}
    return svg.tag("rect", **{**size, "rx": 5, "fill": colour, **more})


def tile(symbol: str, at: Point, colour: str, size: float = 44) -> str:
    """One symbol of a string."""
    x, y = np.asarray(at) - size / 2
    back = box(x, y, size, size, colour, fill_opacity=0.16)
    return group(back, label(symbol, at, colour, size * min(0.62, 1.4 / max(len(symbol), 1))))


def word(key: str, symbols: Sequence[str], centre: Point, colour: str, size: float = 44) -> Panel:
    """A string as a row of tiles."""
    xs = centre[0] + 1.1 * size * (np.arange(len(symbols)) - (len(symbols) - 1) / 2)
    return each(
        key, (tile(s, (x, centre[1]), colour, size) for s, x in zip(symbols, xs, strict=True))
    )


def receipt(key: str, title: str, rows: Sequence[tuple[str, str, str]], where: Box) -> Panel:
    """A bill whose rows are (item, amount, colour). The last row is the total."""
    left, top, width, height = where
    pitch = min(32, (height - 20) / (len(rows) + 1))
    paper = box(left, top, width, pitch * (len(rows) + 1) + 20, "var(--wash)", rx=10)
    panel = {key: paper, f"{key}.title": label(title, (left + width / 2, top + 6 + pitch / 2))}
    for number, (item, amount, colour) in enumerate(rows, 1):
        last = number == len(rows)
        y = top + 6 + pitch * (number + 0.5) + 6 * last
        style = {"size": 22 if last else 19, "font_weight": 700 if last else 500}
        panel[f"{key}.{'total' if last else number}"] = group(
            label(item, (left + 12, y), colour, text_anchor="start", **style),
            label(amount, (left + width - 12, y), colour, text_anchor="end", **style),
        )
    rule = np.array([[x, top + 9 + pitch * len(rows)] for x in (left + 12, left + width - 12)])
    return panel | {f"{key}.rule": svg.line(rule, FAINT, 1.5)}


def plotted(values: Floats, low: float, high: float, where: Box) -> Points:
    """The points of a curve of values at equal steps, from ``low`` up to ``high`` in a box."""
    left, top, width, height = where
    ys = np.interp(values, [low, high], [top + height, top])
    return np.column_stack([np.linspace(left, left + width, len(values)), ys])


def levels(key: str, marks: dict[float, str], low: float, high: float, where: Box) -> Panel:
    """Labelled rules across the box of a ``plotted`` curve."""
    panel = {}
    for value, words in marks.items():
        rule = plotted(np.array([value, value]), low, high, where)
        name = label(words, rule[0] - [8, 0], FAINT, 18, text_anchor="end", font_weight=500)
        panel[f"{key}.{words}"] = group(svg.line(rule, FAINT, 1, opacity=0.5), name)
    return panel
