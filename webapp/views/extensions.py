"""The paper's open questions, each on cases that its own method gets wrong."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import core
from core import Alignment, Shape
from core.figures import svg
from core.figures.finding import finding_drawing
from core.figures.match import match_figure
from core.figures.outlines import shape_drawing
from core.matching.alignment import Cell
from core.recognition.evaluation import nearest_others
from core.samples import gallery
from core.samples.clutter import hidden_in_clutter
from core.shapes.collection import Collection, load_collection
from core.shapes.scene import load_scene
from webapp.views.cards import card
from webapp.views.film import Film

TOPICS = {
    "context": "Better costs",
    "split": "Splitting",
    "starts": "Orientation",
    "find": "Occlusion",
    "rerank": "Re-ranking",
}
OPTIONS: dict[str, dict[str, Any]] = {
    "paper": {"method": "merge"},
    "context": {"method": "context"},
    "split": {"method": "split"},
    "starts": {"method": "merge", "starts": "all"},
}
STRENGTH = 2
"""The built-in collection is too easy for the paper's method, so here it is bent much more."""
_CAPTIONS = {
    "context": "A side knows only its own length and direction. In the context method each symbol "
    "also describes the rest of the shape as seen from there. It is still an edit distance, with "
    "a table and a path.",
    "split": "Merging mends a broken side by straightening it, and pays for that. Splitting may "
    "instead cut one side, in proportion, to match two: a stroke marks each cut. Each piece then "
    "pays only for its own angle. It wins some cases and loses about as many: merging already "
    "covers the idea.",
    "starts": "The three sharpest corners of two copies are not always the same three. Trying "
    "every pair of starts cannot miss the best.",
    "find": "Whole-shape matching takes the clump for one object. Finding matches short stretches "
    "of outline as strings; each proposes an angle, a scale and a place. A placement stands if "
    "enough of the part lies on the scene's outline, and the rest inside the silhouette.",
    "rerank": "Each row is an input and its nearest shapes by merging. Two shapes of one kind may "
    "be far apart and yet share their neighbours. Re-ranking measures that overlap, and uses no "
    "labels.",
}


@dataclass(frozen=True, eq=False)
class Contest:
    """One input, as the paper's merging and an extension each answer it."""

    film: Film
    match: Alignment
    """The extension's."""
    names: tuple[str, str]

    @property
    def first_split(self) -> Cell | None:
        """The cell at which the match first splits a side, if it does."""
        splits = (op for op in self.match.operations if self.match.move_name(*op.span) == "split")
        return next((op.target for op in splits), None)


def contests(topic: str) -> list[Contest]:
    """The shapes on which the extension gains."""
    labels, old, new = np.array(_bent().labels), _answers("paper"), _answers(topic)
    found = []
    for case in _cases((old != labels) & (new == labels)):
        cards, matches = [], []
        for name, said, who in (
            ("paper", old, "The paper's merging"),
            (topic, new, "The extension"),
        ):
            answer, names = said[case], (str(labels[case]), str(said[case]))
            matches.append(core.compare(_bent().shapes[case], reference(answer), **OPTIONS[name]))
            cards.append(
                card(
                    match_figure(matches[-1], names, table=False),
                    f"{who} says {answer} {'✓' if answer == labels[case] else '✗'}",
                    f"right on {(said == labels).sum()} of {len(labels)} bent shapes",
                )
            )
        found.append(Contest(Film(cards, [_CAPTIONS[topic]], layout="results"), matches[1], names))
    return found


def hidden(seed: int) -> str:
    """The name of the shape that a scene hides."""
    return gallery.NAMES[seed % len(gallery.NAMES)]


def occlusion(seed: int, part: Shape | None = None) -> Film:
    """A ``part``, or else the hidden shape, looked for in a scene."""
    picture, part = hidden_in_clutter(hidden(seed), seed), part or reference(hidden(seed))
    scene, clump = load_scene(picture), core.load_shape(picture)
    (whole,) = core.classify(clump, _references(), method="merge").results
    found = core.find(part, scene)
    outcome = f"Found, with {found.seen_share:.0%} in sight" if found.found else "Not found"
    cards = [
        card(shape_drawing(part.outline), f"The part: {part.name}"),
        card(shape_drawing(clump.outline, svg.GREY), f"Merging takes the clump for: {whole.label}"),
        card(finding_drawing(scene, found), outcome),
    ]
    return Film(cards, [_CAPTIONS["find"]])


def rerankings() -> list[Film]:
    """The shapes whose neighbours re-ranking improves by two or more: a row before, one after."""
    known = _bent()
    labels, shown = np.array(known.labels), len(known.labels) // len(gallery.NAMES) - 1
    nearest = [
        nearest_others(core.distances(known, method="merge", rerank=rerank).matrix, shown)
        for rerank in (False, True)
    ]
    hits = [(labels[rows] == labels[:, None]).sum(axis=1) for rows in nearest]
    films = []
    for case in _cases(hits[1] > hits[0] + 1):
        cards = []
        for rows, right, name in zip(nearest, hits, ("By pairs", "Re-ranked"), strict=True):
            query = shape_drawing(known.shapes[case].outline, svg.INPUT)
            cards.append(card(query, name, f"{right.mean() / shown:.0%} right in all"))
            cards += [
                card(
                    shape_drawing(known.shapes[k].outline, svg.REFERENCE),
                    f"{labels[k]} {'✓' if labels[k] == labels[case] else '✗'}",
                )
                for k in rows[case]
            ]
        films.append(Film(cards, [_CAPTIONS["rerank"]], layout="ranks short"))
    return films


@cache
def reference(name: str) -> Shape:
    """The upright drawing of that name."""
    return core.load_shape(gallery.picture(name), name=name)


def _references() -> dict[str, Shape]:
    return {name: reference(name) for name in gallery.NAMES}


@cache
def _bent() -> Collection:
    return load_collection(gallery.collection(strength=STRENGTH))


@cache
def _answers(name: str) -> Any:
    """What one setting calls each bent shape, given the upright drawings."""
    found = core.classify(_bent().shapes, _references(), **OPTIONS[name])
    return np.array([result.label for result in found.results])


def _cases(gains: Any) -> list[int]:
    return np.flatnonzero(gains).tolist() or [0]
