"""Polygons as strings of sides, and the contest that attributed matching loses and merging wins."""

import math
from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

import core
from core import Alignment, Shape
from core.figures import svg
from core.geometry import perimeter, side_lengths
from core.matching.alignment import Operation
from core.matching.merge import merge_run
from core.samples import paper
from core.types import Floats, Points
from webapp.stories.frame import Example, Panel
from webapp.stories.things import (
    CENTRE,
    EDITS,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    Point,
    arrows,
    each,
    label,
    labelled,
    placed,
    receipt,
    ring,
    shape,
)

NAMES = {
    "2": {"x": "square", "y": "flat", "z": "tall"},
    "3": {"x": "rectangle", "y": "notched", "z": "broken"},
    "f": {"x": "rough", "y": "rougher"},
}
"""What the course calls the shapes of the paper's Examples 2 and 3 and its Figure 7."""
FEE = 0.5


def pair(name: str) -> tuple[Shape, Shape]:
    """``2x`` is x and z of Example 2, and so on; ``figure-7`` is that figure's two squares."""
    shapes = paper.figure_7() if name[0] == "f" else paper.example(int(name[0]))
    a, b = (
        core.load_shape(shapes[letter], name=called)
        for letter, called in zip(_letters(name), names(name), strict=True)
    )
    return a, b


def names(name: str) -> tuple[str, str]:
    """The names of a ``pair``."""
    a, b = _letters(name)
    return NAMES[name[0]][a], NAMES[name[0]][b]


def _letters(name: str) -> tuple[str, str]:
    return ("x", "y") if name == "figure-7" else (name[1], "z")


def title(name: str) -> str:
    """A ``pair`` as a choice offers it."""
    return " and ".join(names(name)).capitalize()


def matched(name: str, method: str, fee: float = FEE) -> Alignment:
    """A ``pair``, matched from its given starts."""
    return core.compare(*pair(name), method=method, starts="fixed", delete=fee, insert=fee)


def examples(pairs: Sequence[str], method: str) -> dict[str, Callable[[], Example]]:
    """The tables of some pairs, for the static site."""
    return {title(n): partial(Example.table, matched(n, method), names(n)) for n in pairs}


def sided(
    key: str,
    polygon: Points,
    colour: str,
    lit: Container[int] = (),
    *,
    labels: Sequence[str] | None = None,
    glow: str = LIT,
) -> Panel:
    """A polygon with an arrow along each side. The sides are numbered, unless given ``labels``."""
    path, count = ring(polygon), len(polygon)
    colours = [glow if k in lit else colour for k in range(count)]
    words = [f"#{k + 1}" for k in range(count)] if labels is None else labels
    places = np.array(labelled(pairwise(path), 25))
    outward = (places - (path[:-1] + path[1:]) / 2) * [1 / 25, 0]
    texts = (  # A long label stands further off an upright side.
        label(text, places[k] + 5 * max(len(text) - 2, 0) * outward[k], colours[k], 19)
        for k, text in enumerate(words)
    )
    inside = shape(key, polygon, colour, width=0, fill_opacity=0.1)
    return inside | arrows(f"{key}.side", path, colours) | each(f"{key}.label", texts)


def merged(key: str, polygon: Points, run: Sequence[int]) -> Panel:
    """The one side that a run of a polygon's sides merges into, dashed."""
    path = polygon[[*run, (run[-1] + 1) % len(polygon)]]
    return {key: svg.line(merge_run(path).line, INK, 3, stroke_dasharray="7 8")}


def contestants(lit: Container[int] = ()) -> tuple[Panel, Panel]:
    """The two references of Example 3, and its input."""
    references: Panel = {}
    for name, x in (("3x", 120), ("3y", 360)):
        one = pair(name)[0]
        polygon = placed(one.polygon, (x, 170), 195)
        references |= sided(one.name, polygon, REFERENCE, labels=())
        references |= shape(
            one.name, polygon, REFERENCE, one.name, width=0, fill_opacity=0.1, data_answer=one.name
        )
    broken = placed(pair("3x")[1].polygon, (CENTRE[0], 170), 195)
    drawn = sided("broken", broken, INPUT, lit, labels=())
    return references, drawn | shape("broken", broken, INPUT, "broken", width=0, fill_opacity=0.1)


def bill(name: str, result: Alignment, *, spare: bool = False) -> Panel:
    """A pair over the receipt of its edits. With ``spare``, the inserted sides are lit."""
    (a, b), edits = pair(name), result.operations
    inserted = [edit.b[0] for edit in edits if edit.kind == "insert" and spare]
    rows = [
        (named(edit).removeprefix("change "), f"{edit.cost:.2f}", EDITS[edit.kind])
        for edit in edits
    ]
    rows.append(("distance", f"{result.distance:.2f}", INK))
    rows.append(("similarity", f"{result.similarity:.2f}", INK))
    return (
        sided(a.name, placed(a.polygon, (118, 92), 135), REFERENCE)
        | sided(f"broken{name}", placed(b.polygon, (118, 262), 135), INPUT, inserted)
        | receipt(f"bill{name}", a.name, rows, (240, 30, 222, 300))
        | {f"weight{name}": label(weight(result), (351, 14), FAINT, 18)}
    )


def named(edit: Operation) -> str:
    """An edit and the numbers of its sides: ``change #2 → #2–4``."""
    runs = ("–".join(dict.fromkeys([f"{r[0] + 1}", f"{r[-1] + 1}"])) for r in (edit.a, edit.b) if r)
    return f"{edit.kind} #{' → #'.join(runs)}"


def weight(result: Alignment) -> str:
    """How a pair's weight is worked out."""
    n, m = result.end
    return f"w = √({n} × {m}) = {math.sqrt(n * m):.2g}"


def shares(polygon: Points) -> Floats:
    """Each side's share of the perimeter."""
    return side_lengths(polygon) / perimeter(polygon)


def two(
    result: Alignment,
    edit: Operation | None,
    centres: Sequence[Point],
    size: float,
    *,
    by_share: bool = False,
) -> Panel:
    """Both shapes at one scale, with an edit's sides in its colour, and numbers or shares."""
    panel: Panel = {}
    scale = size / max(np.ptp(reading.path, axis=0).max() for reading in (result.a, result.b))
    runs = (edit.a, edit.b) if edit else ((), ())
    for key, reading, colour, centre, run in zip(
        "ab", (result.a, result.b), (REFERENCE, INPUT), centres, runs, strict=True
    ):
        polygon = placed(reading.path[:-1], centre, scale * np.ptp(reading.path, axis=0).max())
        labels = [
            f"{share:.3f}"[1:] if by_share and k in run else f"#{k + 1}"
            for k, share in enumerate(shares(polygon))
        ]
        panel |= sided(
            key, polygon, colour, run, labels=labels, glow=EDITS[edit.kind] if edit else LIT
        )
    return panel
