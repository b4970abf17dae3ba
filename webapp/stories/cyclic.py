"""Cyclic matching: a symbol is a turn, and one table against a doubled string tries every start."""

from functools import partial
from itertools import permutations

import numpy as np

from core.figures import svg
from core.geometry import Pose, headings, resample
from core.placement.curvature import INDEL, CurvatureString, curvature_string, turns
from core.placement.cyclic import cyclic_distance, cyclic_match, recurrence
from core.samples import gallery
from core.shapes.strings import polygon_of
from core.types import Ints, Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.tables import Table
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    arrow,
    box,
    each,
    label,
    levels,
    placed,
    shape,
    towards,
    wedge,
    word,
)
from webapp.views.playback import playback
from webapp.views.steering import signed, started, steering_drawing

PLOT = (90, 40, 370, 260)
_CORNERS = polygon_of(np.array([[1.0, heading] for heading in (0, 90, 120, 240, 270)]))[:-1]
HOUSE = CurvatureString(_CORNERS, np.rint(turns(_CORNERS)).astype(int))
CUT = 2
"""The symbol at which the input house is cut open."""


def story() -> Story:
    """The lesson."""
    pairs = [("boot", "boot"), ("tree", "bottle")]
    return Story(
        [*_steering(), *_cutting(), *_doubling(), *_inexact()],
        explore="### Reading the player\n\nUnder each outline is its string as bars, and a cell "
        "lights its two turns in both. A bump is a left turn, and positive; a dent is negative. "
        "Once round, they total 360°. B is written twice across the table, and its first row is "
        "all zeros. A change costs the larger turn minus the smaller, so 90° against −40° costs "
        f"130, and a delete or an insert {INDEL}.",
        examples={f"{a.capitalize()} and {b}": partial(_example, a, b) for a, b in pairs},
        check=Check(
            "How does the doubled string's distance compare with the best of all cuts?",
            ("It is never greater", "Every cut is a stretch of the doubled string, among others."),
            [
                ("It is always equal", "The path may use less or more than one lap."),
                ("It is never smaller", "It takes the least over more choices, not fewer."),
            ],
        ),
        paper="The paper on learning from cluttered scenes calls a turn a *curvature angle*, and "
        "matches $x$ against $yy$. For strings of $n$ and $m$ symbols that takes about $nm$ steps. "
        "The best of all cuts is the *cyclic edit distance*, and a table for each takes $nm^2$.",
    )


def _example(a: str, b: str) -> Example:
    x, y = (curvature_string(gallery.drawing(name), 10) for name in (a, b))
    return Example("table", playback(cyclic_match(x, y, start=3), (a, b), draw=steering_drawing))


def _bars(angles: Ints, order: Ints, colours: list[str]) -> Panel:
    """The turns of the symbols in ``order``. A bar keeps its symbol's key, and so slides."""
    left, top, width, height = PLOT
    pitch, zero = width / len(angles), top + height * 2 / 3
    panel = levels("level", {120: "left 120°", 0: "straight", -60: "right 60°"}, -60, 120, PLOT)
    for place, k in enumerate(order):
        rise = angles[k] * height / 180
        x, y = left + pitch * place + 2, zero - max(rise, 0)
        panel[f"bar{k}"] = box(x, y, pitch - 4, max(abs(rise), 2), colours[k], rx=2)
    return panel


def _steering() -> list[Beat]:
    count = 16
    boot = started(curvature_string(placed(gallery.drawing("boot"), size=270), count), 1)
    points, angles, everything = boot.points, boot.angles, np.arange(count)

    def driving(k: int) -> Picture:
        heading = headings(points[[k]] - points[[k - 1]])[0]
        straight = np.array([points[k], points[k] + towards(heading, 48)])
        car = {
            "turn": wedge(points[k], 44, heading, heading + angles[k]),
            "straight": svg.line(straight, FAINT, 2, stroke_dasharray=5),
            "car": svg.dot(points[k], LIT, 8),
        }
        colours = [LIT if n == k else REFERENCE for n in range(count)]
        plot = _bars(angles, everything[: k + 1], colours)
        plot["says"] = label(f"this turn: {signed(angles[k])}°", (275, 335), LIT)
        stops = each("stop", (svg.dot(point, REFERENCE, 4) for point in points))
        return shape("boot", points, REFERENCE) | stops | car, plot

    def spun(angle: float) -> Picture:
        turned = Pose(angle, 0.95, (240, 180))(points - [240, 180])
        first = int(turned[:, 1].argmin())
        colours = [LIT if n == first else REFERENCE for n in range(count)]
        plot = _bars(angles, np.roll(everything, -first), colours)
        return shape("boot", turned, REFERENCE) | {"car": svg.dot(turned[first], LIT, 8)}, plot

    return [
        Beat(
            "For half-hidden shapes, a symbol must describe only its own spot. So drive round this "
            "boot in equal steps, and note how far you [steer](lit) at each. Left counts up, right "
            "counts down. A symbol is a **turn**.",
            [driving(k) for k in range(count)],
            seconds=8,
            dial="Drive",
            formula=f"once round, the turns add up to {angles.sum()}°",
        ),
        Beat(
            "Suppose we always start at the [topmost point](lit). Now spin the boot. What will "
            "happen to the bars?",
            spun(0),
            answers=("they slide", "they grow", "they shuffle"),
        ),
        Beat(
            "They only slide, and wrap round. A turn is the same however the shape lies. All "
            "that spinning changes is [where the string starts](lit).",
            [spun(angle) for angle in range(0, 241, 15)],
            seconds=5,
            dial="Spin the boot",
        ),
    ]


def _necklace(key: str, x: float, start: int, colour: str) -> Panel:
    """The house with a bead for each turn, and an arrow at the one where it is cut open."""
    points: Points = placed(HOUSE.points, (x, 170), 215)
    panel = shape(key, points, colour)
    for k, point in enumerate(points):
        panel[f"{key}.bead{k}"] = svg.dot(point, "var(--paper)", 24, stroke=colour, stroke_width=3)
        panel[f"{key}.turn{k}"] = label(str(HOUSE.angles[k]), point, colour, 20)
    inward = points.mean(axis=0) - points[start]
    tail, head = points[start] + np.outer([66, 27], inward / np.hypot(*inward))
    return panel | {f"{key}.cut": arrow(tail, head, LIT, 4, 0)}


def _symbols(start: int, laps: int = 1) -> list[str]:
    return [str(angle) for angle in np.tile(np.roll(HOUSE.angles, -start), laps)]


def _plain(start: int) -> float:
    return float(recurrence(HOUSE.angles, np.roll(HOUSE.angles, -start)).fill()[-1, -1])


def _words(start: int) -> Panel:
    return word("a", _symbols(0), (240, 60), REFERENCE, 58) | word(
        "b", _symbols(start), (240, 130), INPUT, 58
    )


def _cutting() -> list[Beat]:
    n = len(HOUSE)

    def necklaces(start: int) -> Panel:
        return _necklace("first", 125, 0, REFERENCE) | _necklace("second", 355, start, INPUT)

    def tried(cuts: int, shown: int) -> Picture:
        starts = [(CUT + k) % n for k in range(cuts)]
        tables: Panel = {}
        for k, start in enumerate(starts):
            x, colour = 70 + 85 * k, FAINT if _plain(start) else LIT
            grid = "".join(f"M{x - 30 + t} 200v60M{x - 30} {200 + t}h60" for t in range(0, 61, 10))
            tables[f"grid{k}"] = svg.tag("path", d=grid, stroke=colour, stroke_width=1)
            tables[f"least{k}"] = label(f"{_plain(start):g}", (x, 288), colour, 26)
        return necklaces(shown), _words(shown) | tables

    return [
        Beat(
            "So an outline is a necklace of turns, which we must [cut](lit) somewhere to get a "
            "string. Two identical houses, cut at different beads, come out far apart.",
            (
                necklaces(CUT),
                _words(CUT) | {"far": label(f"distance {_plain(CUT):g}", (240, 240), INK, 30)},
            ),
            formula="[change](change): larger turn minus smaller; [delete](delete) or "
            f"[insert](insert): a fixed fee of {INDEL}",
        ),
        Beat(
            "We could try every cut of the [input](input), and keep the [least distance](lit). But "
            "that is a whole table for each bead, and a real outline has hundreds.",
            [*(tried(k + 1, (CUT + k) % n) for k in range(n)), tried(n, min(range(n), key=_plain))],
            seconds=4,
        ),
    ]


def _window(symbols: list[str], first: int, length: int, y: float, size: float) -> Panel:
    """A doubled string, with a frame round some of it."""
    pitch = 1.1 * size
    left = 240 - pitch * len(symbols) / 2 + pitch * first
    frame = box(
        left, y - pitch / 2 - 2, pitch * length, pitch + 4, "none", stroke=LIT, stroke_width=3
    )
    return word("b", symbols, (240, y), INPUT, size) | {"window": frame}


def _doubling() -> list[Beat]:
    n, twice = len(HOUSE), _symbols(CUT, 2)
    result = cyclic_match(HOUSE, started(HOUSE, CUT))
    table, begin = Table.of(result), result.operations[0].source[1]

    def window(first: int) -> Panel:
        above = word("a", _symbols(0), (240 + 46.2 * (first - n / 2), 145), REFERENCE, 42)
        return above | _window(twice, first, n, 205, 42)

    top, bottom = ([(i, j) for j in range(2 * n + 1)] for i in (0, n))
    free = each("free", (table.mark(cell) for cell in top))
    ends = each("end", (table.mark(cell) for cell in bottom))
    return [
        Beat(
            "A trick: write the [input](input) twice. Slide a [window](lit) along it, and every "
            "cut appears. We need only the stretch of this long string that best matches the "
            "[reference](reference).",
            [(_necklace("second", 240, (CUT + k) % n, INPUT), window(k)) for k in range(n + 1)],
            rest=begin,
            dial="Slide the window",
        ),
        Beat(
            "One table can find it. The [top row](lit) used to charge for inserting the input's "
            "first symbols. Make it all zeros, and a match may begin anywhere for free.",
            (table.drawn(top) | free, window(begin)),
        ),
        Beat(
            "Fill the table as usual. A match may also end anywhere, so take the least cell of the "
            f"[bottom row](lit): {result.distance:g}. Its [path](change) leads back to the right "
            "cut.",
            [
                (table.drawn(table.cells()[: len(top) * rows]), window(begin))
                for rows in range(1, n + 2)
            ]
            + [
                (
                    table.drawn()
                    | ends
                    | table.path(result.operations)
                    | {"least": table.frame(result.end, LIT)},
                    window(begin),
                )
            ],
        ),
    ]


def _inexact() -> list[Beat]:
    strings = {name: curvature_string(gallery.drawing(name), 8) for name in gallery.NAMES[:8]}

    def shortfall(pair: tuple[str, str]) -> float:
        a, b = (strings[name] for name in pair)
        return cyclic_distance(a, b).distance - cyclic_match(a, b).distance

    first, second = max(permutations(strings, 2), key=shortfall)
    a, b = strings[first], strings[second]
    result, true = cyclic_match(a, b), cyclic_distance(a, b)
    begin, end = result.operations[0].source[1], result.end[1]
    shapes: Panel = {}
    for name, x, colour in ((first, 125, REFERENCE), (second, 355, INPUT)):
        outline = placed(gallery.drawing(name), (x, 160), 195)
        shapes |= shape(name, outline, colour, name)
        shapes |= each(f"{name}.bead", (svg.dot(at, colour, 7) for at in resample(outline, len(b))))

    def lap(start: int, length: int, y: float, words: str) -> Panel:
        beads = _window([str(k % len(b) + 1) for k in range(2 * len(b))], start, length, y, 26.5)
        return {f"{key}.{y}": thing for key, thing in beads.items()} | {
            f"says{y}": label(words, (240, y - 45))
        }

    every = lap(
        true.rotation, len(b), 120, f"best cut: {len(b)} symbols, distance {true.distance:g}"
    )
    once = lap(
        begin, end - begin, 260, f"one table: {end - begin} symbols, distance {result.distance:g}"
    )
    return [
        Beat(
            f"Walk each of these in {len(b)} steps. The tiles number the [star's](input) beads, "
            f"twice round. Trying every cut puts the shapes {true.distance:g} apart. "
            "Must the single table give the same distance?",
            (shapes, every),
            answers=("no", "yes"),
        ),
        Beat(
            f"No: it gives {result.distance:g}. Nothing makes its [window](lit) exactly one lap "
            "long, so it can come out lower. Matching only part of an outline is just what we need "
            "next.",
            (shapes, every | once),
        ),
    ]
