"""A small table of distances, as a story draws it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core import Alignment
from core.matching.alignment import Cell, Operation
from core.types import Floats, Points
from webapp.stories.frame import HEIGHT, WIDTH, Panel
from webapp.stories.things import (
    EDITS,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    arrow,
    box,
    each,
    group,
    label,
)


@dataclass(frozen=True, eq=False)
class Table:
    """A table that fills a panel: the reference's symbols down, and the input's across."""

    values: Floats
    rows: Sequence[str]
    columns: Sequence[str]
    decimals: int = 0
    key: str = "table"

    @classmethod
    def of(cls, result: Alignment, decimals: int = 0) -> "Table":
        """The table of an alignment."""
        return cls(result.table, result.a.labels, result.b.labels, decimals)

    @property
    def pitch(self) -> Points:
        """A cell's width and height."""
        rows, columns = self.values.shape
        widest = 60 + 10 * self.decimals
        return np.array(
            [min((WIDTH - 8) / (columns + 1), widest), min((HEIGHT - 8) / (rows + 1), 60)]
        )

    def cells(self) -> list[Cell]:
        """Every cell, in the order of filling."""
        return [(i, j) for i, j in np.ndindex(self.values.shape)]

    def at(self, cell: Cell) -> Points:
        """The centre of a cell. Row −1 and column −1 are the margins."""
        middle = np.array(self.values.shape[::-1]) / 2 - 1
        centre: Points = [WIDTH / 2, HEIGHT / 2] + self.pitch * (cell[::-1] - middle)
        return centre

    def drawn(self, filled: Container[Cell] | None = None) -> Panel:
        """The grid, its margins, and the values of the ``filled`` cells, or of all."""
        digits = len(self.written(self.values.max())) - 0.5 * bool(self.decimals)
        size = min(22, 0.7 * self.pitch[1], 1.35 * self.pitch[0] / digits)
        grid = [self.mark(cell, "var(--wash)", 1) for cell in self.cells()]
        panel = {self.key: group(*grid)}
        for i, symbol in enumerate(self.rows, 1):
            panel[f"{self.key}.row.{i}"] = _heading(symbol, self.at((i, -1)), REFERENCE, size)
        for j, symbol in enumerate(self.columns, 1):
            panel[f"{self.key}.column.{j}"] = _heading(symbol, self.at((-1, j)), INPUT, size)
        for cell in self.cells():
            if filled is None or cell in filled:
                value = self.written(self.values[cell])
                panel[f"{self.key}{cell}"] = label(value, self.at(cell), INK, size, font_weight=500)
        return panel

    def mark(self, cell: Cell, colour: str = LIT, opacity: float = 0.25) -> str:
        """A cell, tinted."""
        (x, y), (width, height) = self.at(cell) - self.pitch / 2 + 1.5, self.pitch - 3
        return box(x, y, width, height, colour, fill_opacity=opacity)

    def frame(self, cell: Cell, colour: str = INK) -> str:
        """A line round a cell."""
        (x, y), (width, height) = self.at(cell) - self.pitch / 2 + 1.5, self.pitch - 3
        return box(x, y, width, height, "none", stroke=colour, stroke_width=2.5)

    def move(self, move: Operation) -> str:
        """An offer: its source cell, and an arrow that stops at the edge of its target."""
        start, end, colour = self.at(move.source), self.at(move.target), EDITS[move.kind]
        way = np.sign(end - start)
        tip = end - way * (self.pitch / 2 - 4)
        return group(
            self.mark(move.source, colour), arrow(start + way * self._clear, tip, colour, 2, 0)
        )

    def path(self, moves: Iterable[Operation]) -> Panel:
        """Moves traced back: each tints the cell that it filled, and points to its source."""
        panel = {}
        for move in moves:
            start, end, colour = self.at(move.target), self.at(move.source), EDITS[move.kind]
            clear = np.sign(end - start) * self._clear
            back = arrow(start + clear, end - clear, colour, 2, 0)
            panel[f"{self.key}.move{move.target}"] = group(self.mark(move.target, colour), back)
        return panel

    @property
    def _clear(self) -> Points:
        """How far from a cell's centre its number reaches."""
        return np.array(
            [min(0.4 * self.pitch[0], 12 + 8 * self.decimals), min(0.4 * self.pitch[1], 12)]
        )

    def offers(
        self, moves: Mapping[str, Operation], heading: Panel, *, solved: bool
    ) -> tuple[Panel, Panel]:
        """The named moves into one cell: as arrows in the table, and as sums under a heading."""
        cell, cells = next(iter(moves.values())).target, self.cells()
        left = self.drawn(cells[: cells.index(cell) + solved]) | {"here": self.frame(cell)}
        right = dict(heading)
        for words, move in moves.items():
            y, colour = 140 + 72 * list(EDITS).index(move.kind), EDITS[move.kind]
            before, cost, total = map(
                self.written, (self.values[move.source], move.cost, move.total)
            )
            best = solved and np.isclose(move.total, self.values[cell])
            sum_ = f"{before} + {cost} = {total}" if solved else f"{before} + ?"
            tail, head = np.outer([-13, 13], np.subtract(cell, move.source)[::-1]) + np.array(
                [55, y]
            )
            left[f"offer.{move.kind}"] = self.move(move)
            right |= each(
                move.kind,
                [
                    box(20, y - 29, 440, 58, colour, fill_opacity=0.22 if best else 0.07, rx=10),
                    arrow(tail, head, colour, 3, 0),
                    label(words, (88, y), colour, text_anchor="start"),
                    label(sum_, (445, y), colour, 24, text_anchor="end"),
                ],
            )
        return left, right

    def written(self, value: float) -> str:
        """A number as the cells show it."""
        return f"{value:.{self.decimals}f}"


def _heading(symbol: str, at: Points, colour: str, size: float) -> str:
    """A margin's symbol, which may have a second line."""
    first, _, second = symbol.partition("\n")
    if not second:
        return label(first, at, colour, size)
    lower = label(second, (at[0], at[1] + 11), colour, 18, font_weight=400)
    return group(label(first, (at[0], at[1] - 11), colour, 19), lower)
