"""The conventional story's table: beginnings, three offers, the fill and the path back."""

from math import comb

from core import Alignment
from core.matching.alignment import Cell
from core.samples.paper import EXAMPLE_1
from webapp.stories.frame import Beat, Panel, Picture
from webapp.stories.spelling import spelled, steps, traced, walked
from webapp.stories.tables import Table
from webapp.stories.things import (
    EDITS,
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    box,
    each,
    faded,
    label,
    tile,
)

NAMES = {"x": "square", "y": "flat", "z": "tall"}
SQUARE, FLAT, TALL = (
    steps(name, EXAMPLE_1[name], INPUT if name == "z" else REFERENCE) for name in NAMES
)


def _beginnings(cell: Cell) -> Panel:
    """The first i steps of the square and the first j of the tall box."""
    panel: Panel = {}
    for string, count, x, y in ((SQUARE, cell[0], 150, 272), (TALL, cell[1], 360, 325)):
        whole = traced(string, walked(string, (x, 110), 80), letters=False)
        whole |= spelled(string, (240, y), 42)
        begun = tuple(f"{step.key}." for step in string[:count])
        panel |= faded(whole, 0.18) | {k: v for k, v in whole.items() if k.startswith(begun)}
    return panel


def _offers(result: Alignment, cell: Cell, solved: bool) -> tuple[Panel, Panel]:
    i, j = cell
    a, b = result.a.labels[i - 1], result.b.labels[j - 1]
    heading = {
        "this": tile(a, (200, 54), REFERENCE),
        "that": tile(b, (280, 54), INPUT),
        "row": label(f"row {i}", (168, 54), REFERENCE, 20, text_anchor="end"),
        "column": label(f"column {j}", (312, 54), INPUT, 20, text_anchor="start"),
    }
    words = {"change": f"change {a} to {b}", "delete": f"delete {a}", "insert": f"insert {b}"}
    moves = {words[move.kind]: move for move in result.candidates(i, j)}
    return Table.of(result).offers(moves, heading, solved=solved)


def _last_edit(result: Alignment, cell: Cell) -> Picture:
    """Three ways to end: a smaller job and its cell, then one more edit."""
    x, y = ("".join(reading.labels) for reading in (result.a, result.b))
    right = {"job": label(f"D{cell}: {x[: cell[0]]} → {y[: cell[1]]}", (240, 34), INK, 28)}
    for move in result.candidates(*cell):
        (i, j), colour, top = move.source, EDITS[move.kind], 70 + 96 * list(EDITS).index(move.kind)
        letters = " to ".join(x[i : cell[0]] + y[j : cell[1]])
        whose = f"the last letter of {y[: cell[1]] if move.kind == 'insert' else x[: cell[0]]}"
        right |= each(
            move.kind,
            [
                box(20, top, 440, 86, colour, fill_opacity=0.07, rx=10),
                label(f"{x[:i]} → {y[:j]}", (108, top + 30), INK, 26),
                label(f"cell D{move.source}", (108, top + 62), colour, 20),
                label(f"then {move.kind} {letters}", (205, top + 30), colour, text_anchor="start"),
                label(whose, (205, top + 62), FAINT, 20, text_anchor="start"),
            ],
        )
    return _offers(result, cell, False)[0], right


def _answers(result: Alignment, cell: Cell) -> list[str]:
    right = round(result.table[cell])
    return [str(right), *(str(other) for other in range(4) if other != right)]


def filling(result: Alignment) -> list[Beat]:
    """From the pairs of beginnings to the last cell."""
    table, (n, m) = Table.of(result), result.end
    ways = sum(comb(n, k) * comb(m, k) * 2**k for k in range(m + 1))
    cells = table.cells()
    edges = [(0, j) for j in range(m + 1)] + [(i, 0) for i in range(1, n + 1)]
    first, second = (3, 2), (5, 3)

    empty = each("empty", (label("none", table.at(at), FAINT, 18) for at in ((0, -1), (-1, 0))))

    def visit(cell: Cell, filled: list[Cell]) -> Picture:
        words = (
            f"D{cell} = {result.table[cell]:g}"
            if filled
            else "first {} letters against first {}".format(*cell)
        )
        name = {"cell": label(words, (240, 226), LIT)}
        return table.drawn(filled) | empty | {"here": table.frame(cell, LIT)}, _beginnings(
            cell
        ) | name

    return [
        Beat(
            "How do we find the cheapest edits? Listing every way to edit the square takes "
            f"{ways:,} tries. Instead, compare **beginnings** of the strings, the empty one "
            f"included: {n + 1} × {m + 1} pairs, one for each [cell](lit).",
            [visit(cell, []) for cell in [(1, 1), (2, 1), (3, 2), (4, 3), (6, 4), (n, m), (4, 2)]],
            seconds=6,
        ),
        Beat(
            "Cell $D(i,j)$ holds the distance from the [reference's first $i$ letters](reference) "
            "to the [input's first $j$](input). Row 0 and column 0 are easy: from nothing, "
            "[insert](insert) every letter; to reach nothing, [delete](delete) every one.",
            [visit(cell, edges[: k + 1]) for k, cell in enumerate(edges)],
            seconds=5,
        ),
        Beat(
            f"This cell turns [{EXAMPLE_1['x'][: first[0]]}](reference) into "
            f"[{EXAMPLE_1['z'][: first[1]]}](input). The last edit must be a [change](change), a "
            "[delete](delete) or an [insert](insert). Whichever it is, what comes before it is a "
            "smaller job, whose cell is already filled.",
            _last_edit(result, first),
        ),
        Beat(
            "So three neighbours each make an **offer**: their own number, plus the cost of that "
            "last edit. What is the cheapest offer here?",
            _offers(result, first, False),
            answers=_answers(result, first),
        ),
        Beat(
            f"It is {result.table[first]:g}: both letters are b, so the [change](change) is free. "
            "Every cell keeps the least of its three offers. That one rule is the whole algorithm.",
            _offers(result, first, True),
            formula="$D(i,j)$ = the least of [$D(i-1,j-1)+\\text{quarter turns}$](change), "
            "[$D(i-1,j)+1$](delete), [$D(i,j-1)+1$](insert)",
        ),
        Beat(
            "Once more, where the letters differ: [c](reference) is left and [b](input) is up. "
            "What goes in this cell?",
            _offers(result, second, False),
            answers=_answers(result, second),
        ),
        Beat(
            f"It is {result.table[second]:g}. The [change](change) costs a quarter turn, and this "
            "time the [delete](delete) from the cell above makes the best offer.",
            _offers(result, second, True),
        ),
        Beat(
            "Fill the rest, row by row. The [last cell](lit) compares both whole strings, so it is "
            f"their distance: {result.distance:g}.",
            [visit(cell, cells[: k + 1]) for k, cell in enumerate(cells) if cell >= second],
            seconds=4,
        ),
    ]
