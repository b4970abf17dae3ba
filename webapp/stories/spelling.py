"""Strings of the four steps a, b, c and d, drawn as outlines and as words, and edited."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core import Alignment
from core.figures import svg
from core.matching.conventional import ALPHABET
from core.shapes.strings import polygon_of
from core.types import Points
from webapp.stories.frame import Panel
from webapp.stories.things import (
    EDITS,
    FAINT,
    LIT,
    Point,
    arrow,
    beside,
    group,
    label,
    tile,
    towards,
)

WAYS = dict(zip(ALPHABET, ("right", "up", "left", "down"), strict=True))


class Step(NamedTuple):
    """One letter. Its key stays with it as the string is edited."""

    key: str
    letter: str
    colour: str


def steps(key: str, letters: str, colour: str) -> list[Step]:
    """A string in one colour."""
    return [Step(f"{key}{k}", letter, colour) for k, letter in enumerate(letters)]


def walked(string: list[Step], centre: Point, unit: float) -> Points:
    """The points that a string visits, in steps of ``unit``, centred."""
    moves = [(unit, 90 * ALPHABET.index(step.letter)) for step in string]
    path = polygon_of(np.array(moves, float).reshape(-1, 2))
    centred: Points = path - (path.min(axis=0) + path.max(axis=0)) / 2 + centre
    return centred


def traced(string: list[Step], path: Points, *, letters: bool = True, width: float = 4) -> Panel:
    """Each step as an arrow along a path, with its letter outside."""
    panel = {}
    for step, start, end in zip(string, path, path[1:], strict=False):
        panel[f"{step.key}.arrow"] = arrow(start, end, step.colour, width)
        if letters:
            panel[f"{step.key}.letter"] = label(step.letter, beside(start, end), step.colour)
    return panel


def spelled(string: list[Step], centre: Point, size: float = 46) -> Panel:
    """The string as a row of tiles."""
    xs = centre[0] + 1.1 * size * (np.arange(len(string)) - (len(string) - 1) / 2)
    return {
        f"{step.key}.tile": tile(step.letter, (x, centre[1]), step.colour, size)
        for step, x in zip(string, xs, strict=True)
    }


def compass(centre: Point, lit: str = "", reach: float = 58) -> Panel:
    """The four steps and their letters."""
    panel = {}
    for turns, letter in enumerate(ALPHABET):
        way, colour = towards(90 * turns), LIT if letter == lit else FAINT
        name = label(letter, centre + (reach + 18) * way, colour, 26)
        panel[f"compass.{letter}"] = group(arrow(centre, centre + reach * way, colour), name)
    return panel


def walking(string: list[Step], path: Points, word: Panel) -> Iterator[tuple[Panel, Panel]]:
    """A dot walks along a path. Each step leaves a tile, which flies to its place in ``word``."""
    tiles = list(word.items())
    for k, point in enumerate(path):
        walked_so_far = traced(string[:k], path) | {"walker": svg.dot(point, LIT, 10)}
        fresh = spelled(string[k - 1 : k], beside(path[k - 1], point), 30) if k else {}
        yield walked_so_far | fresh, dict(tiles[: max(k - 1, 0)])
    yield walked_so_far, word


def editing(result: Alignment, string: list[Step]) -> Iterator[tuple[list[Step], list[str], float]]:
    """A's ``string`` as the edits turn it into B, with the edits made so far and their cost.

    Each edit is two stages: its letter takes the edit's colour, and then it is carried out.
    """
    done: list[Step] = []
    made: list[str] = []
    yield string, [], 0
    for edit in result.operations:
        (i, j), rest = edit.source, string[edit.target[0] :]
        old, colour = string[i : edit.target[0]], EDITS[edit.kind]
        new = [
            Step(old[0].key if old else f"new{j}", letter, colour)
            for letter in result.b.labels[j : edit.target[1]]
        ]
        if edit.cost:
            if old:
                yield [*done, old[0]._replace(colour=colour), *rest], made, result.table[i, j]
            letters = " to ".join(step.letter for step in (*old, *new))
            made = [*made, f"{edit.kind} {letters}"]
            yield [*done, *new, *rest], made, edit.total
        done += new if edit.cost else old
