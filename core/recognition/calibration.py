"""One scale for every method: where a similarity stands among pairs whose truth is known.

``calibration.json`` holds, for each method and each choice of starts and mirror, the percentiles
of its similarity over pairs of one kind and over unrelated pairs. ``tests/benchmarks/calibrate.py``
measures them.
"""

import json
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import get_args

from core.matching.method import Method, Starts
from core.matching.methods import METHODS, matcher

FILE = Path(__file__).with_name("calibration.json")
PERCENTS = range(1, 100)
SETTINGS: dict[str, Method] = {
    f"{name} {starts} {'mirror' if mirror else 'plain'}": matcher(
        name, starts=starts, mirror=mirror
    )
    for name, starts, mirror in product(METHODS, get_args(Starts), (False, True))
}
"""What is calibrated. Other costs, or another cap, give similarities on another scale."""


@dataclass(frozen=True)
class Standing:
    """The percentage of pairs of one kind, and of unrelated pairs, that a pair matches better than.

    >>> Standing(related=62, unrelated=99).sentence
    'They match better than 62% of pairs of one kind, and better than 99% of unrelated pairs.'
    """

    related: int
    unrelated: int

    @property
    def likeness(self) -> int:
        """From 0 to 99: the percentile among pairs of which half are of one kind.

        At 50 the method errs as often one way as the other.
        """
        return (self.related + self.unrelated) // 2

    @property
    def verdict(self) -> str:
        """The standing in a word or two."""
        if self.likeness < 50:
            return "Not alike"
        if self.unrelated < PERCENTS[-1]:
            return "Somewhat alike"
        return "Alike" if self.related < 50 else "Very alike"

    @property
    def sentence(self) -> str:
        """The standing in full."""
        related, unrelated = (
            f"better than {share}%" if share else f"no better than the worst {PERCENTS[0]}%"
            for share in (self.related, self.unrelated)
        )
        return f"They match {related} of pairs of one kind, and {unrelated} of unrelated pairs."


def standing(method: Method, similarity: float) -> Standing | None:
    """Where a similarity by this method stands, or None if its settings are not calibrated."""
    for name, calibrated in SETTINGS.items():
        if method == calibrated:
            return Standing(*(bisect_left(kind, similarity) for kind in _percentiles()[name]))
    return None


@cache
def _percentiles() -> dict[str, list[list[float]]]:
    measured: dict[str, list[list[float]]] = json.loads(FILE.read_text(encoding="utf-8"))
    return measured
