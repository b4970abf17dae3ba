"""The largest input accepted. A host changes one with ``SHAPESTRINGS_MAX_<NAME>``."""

import os
from dataclasses import dataclass

from core.errors import ShapeError

ROUGHLY = 1000  # Room for titles, or for the polygon that the outline command prints as well.


class OverLimit(ShapeError):
    """Input past a limit."""


@dataclass(frozen=True)
class Limit:
    """One limit: its name in the environment, its default, and what it counts."""

    name: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        """The limit in force."""
        return int(os.environ.get(f"SHAPESTRINGS_MAX_{self.name}", self.default))

    def check(self, amount: int) -> None:
        """Refuse an amount past the limit."""
        if amount > self.value:
            raise OverLimit(f"{amount:,} {self.unit} is over the limit of {self.value:,}.")

    def check_roughly(self, estimate: int) -> None:
        """Refuse, before it is parsed, input that is plainly past the limit."""
        if estimate > self.value + ROUGHLY:
            self.check(estimate)


BYTES = Limit("BYTES", 100_000_000, "bytes")
PIXELS = Limit("PIXELS", 128_000_000, "pixels")
POINTS = Limit("POINTS", 200_000, "points")
PRIMITIVES = Limit("PRIMITIVES", 128, "primitives")
SYMBOLS = Limit("SYMBOLS", 4_000, "symbols")
CELLS = Limit("CELLS", 100_000, "cells in a table to play")
SCENES = Limit("SCENES", 64, "scenes")
FILES = Limit("FILES", 20_000, "files")
OBJECTS = Limit(FILES.name, FILES.default, "objects")  # One file may hold many.
PAIRED = Limit("PAIRED", 5_000, "shapes to compare with each other")
UNPACKED = Limit("UNPACKED", 1_000_000_000, "unpacked bytes")
LINK = Limit("LINK", 8_000, "characters in a link")
