"""Seeded exercises small enough to work by hand, and what a wrong answer probably got wrong."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.matching.alignment import Alignment, Cell, Operation
from core.matching.conventional import ALPHABET, Conventional
from core.matching.methods import compare
from core.rounding import TIE, telling_places, written
from core.shapes.shape import Shape, load_shape
from core.shapes.strings import polygon_of

METHODS = ("conventional", "attributed", "merge")
ROUNDING = 0.0201
"""An answer worked from a table of two decimals may be this far off."""


class Feedback(NamedTuple):
    """Whether an answer is right, and why."""

    right: bool
    reason: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """References x and y, an input z, and one cell of the table of x against z."""

    strings: dict[str, str]
    """Each string written out."""
    to_x: Alignment
    to_y: Alignment
    cell: Cell

    def judge_value(self, answer: float) -> Feedback:
        """Is this the value of ``cell``?"""
        best, *others = self.to_x.candidates(*self.cell)
        sum_ = f"{self.named(best)} offers {self.offer(best)}"
        if abs(answer - best.total) <= ROUNDING:
            return Feedback(True, f"The {sum_}, and nothing is cheaper.")
        slips = [
            *(
                (op.total, f"That is what the {self.named(op)} offers, but it is not the least.")
                for op in others
            ),
            (best.cost, "That is the cost of the move alone. Add the value of the cell it leaves."),
            (best.total - best.cost, "That is the earlier cell's value. Add the cost of the move."),
            *((best.total - v, f"You left out the {name} term.") for name, v in best.terms.items()),
        ]
        slip = next((words for value, words in slips if abs(answer - value) <= ROUNDING), None)
        hint = "No move offers that. For each, add its cost to the cell it leaves; take the least."
        return Feedback(False, slip or hint)

    def judge_step(self, cell: Cell, source: Cell) -> Feedback:
        """Does an optimal path into ``cell`` come from ``source``? Every tie is accepted."""
        value = self.to_x.table[cell]
        for op in self.to_x.candidates(*cell):
            if op.source == source:
                right = bool(op.total <= value + TIE)
                ending = (
                    "which is the cell's value" if right else f"more than {self._at(cell, value)}"
                )
                return Feedback(right, f"The {self.named(op)} offers {self.offer(op)}, {ending}.")
        reach = "any cell above and to the left" if self.to_x.method == "merge" else "the diagonal"
        return Feedback(False, f"No move leads from there. Look straight up, left, or at {reach}.")

    def judge_verdict(self, answer: str) -> Feedback:
        """Is z recognised as ``x``, as ``y``, or is it a ``tie``?"""
        distances = [self.to_x.distance, self.to_y.distance]
        to_x, to_y = (written(d, int(telling_places(distances, 2))) for d in distances)
        outcome = "a tie" if self.verdict == "tie" else f"{self.verdict} is nearer"
        return Feedback(
            answer == self.verdict,
            f"d(x, z) = {to_x} and d(y, z) = {to_y}: {outcome}.",
        )

    @property
    def verdict(self) -> str:
        """``x``, ``y`` or ``tie``: the smaller distance wins."""
        lead = self.to_y.distance - self.to_x.distance
        return "tie" if abs(lead) < TIE else "x" if lead > 0 else "y"

    def named(self, op: Operation) -> str:
        """A move, by its name and the cell that it leaves."""
        return f"{self.to_x.move_name(*op.span)} from D({op.source[0]},{op.source[1]})"

    def offer(self, op: Operation) -> str:
        """A move's offer as a sum."""
        numbers = self.to_x.table[op.source], op.cost, op.total
        before, cost, total = (self._at(op.target, number) for number in numbers)
        adds_up = abs(float(before) + float(cost) - float(total)) < TIE
        return f"{before} + {cost} {'=' if adds_up else '≈'} {total}"

    def _at(self, cell: Cell, value: float) -> str:
        """A cost, with the decimals that tell a cell's best offer from the rest."""
        totals = np.array([op.total for op in self.to_x.candidates(*cell)])
        rival = totals[totals > totals[0] + TIE][:1]
        return written(value, int(telling_places([totals[0], *rival], 2)))


def exercise(method: str, seed: int) -> Exercise:
    """The same exercise for the same method and seed, on any machine."""
    rng = np.random.default_rng([METHODS.index(method), seed])
    if method == "conventional":
        strings = {
            k: "".join(sorted(rng.choice(list(ALPHABET), rng.integers(4, 7)))) for k in "xyz"
        }
        x, y = (Conventional().align_strings(strings[k], strings["z"]) for k in "xy")
    else:
        widths = rng.permutation(7)[:3] + 2
        shapes = {
            k: _oblong(int(w), rng, broken=k == "z") for k, w in zip("xyz", widths, strict=True)
        }
        strings = {
            k: " ".join(f"({length:.0f}, {angle:.0f}°)" for length, angle in shape.primitives)
            for k, shape in shapes.items()
        }
        x, y = (compare(shapes[k], shapes["z"], method=method, starts="fixed") for k in "xy")
    inner = [op for op in x.operations if min(op.target) > 0 and op.source != (0, 0)]
    merges = [op for op in inner if len(op.a) + len(op.b) > 2]
    telling = merges or inner
    return Exercise(strings, x, y, telling[rng.integers(len(telling))].target)


def _oblong(width: int, rng: np.random.Generator, *, broken: bool) -> Shape:
    """A rectangle of perimeter 20, perhaps with one side in two pieces."""
    string = [(width, 0), (10 - width, 90), (width, 180), (10 - width, 270)]
    if broken:
        side = int(rng.integers(1, 4))
        length, angle = string[side]
        piece = int(rng.integers(1, length))
        string[side : side + 1] = [(piece, angle), (length - piece, angle)]
    return load_shape(polygon_of(np.array(string, float))[:-1].round())
