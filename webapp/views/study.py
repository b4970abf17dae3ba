"""A study's sections, and a search's hits, as markup for ``player/study.js``."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from core import Shape
from core.figures import svg
from core.figures.outlines import shape_drawing, tile
from core.figures.study import colour_key, map_drawing, tree_drawing
from core.figures.svg import Drawing, escape, tag
from core.progress import Progress, unwatched
from core.recognition.classify import Ranked
from core.recognition.comparison import Comparison
from core.recognition.study import Study
from core.shapes.collection import Collection
from webapp.player import standalone
from webapp.views.answer import answer
from webapp.views.cards import sheet
from webapp.views.naming import method_name, settings

TILES, ROWS = 12, 6
"""How many small tiles, and how many wide ones, show before the rest are folded away."""


def hits(ranking: Sequence[Ranked], likenesses: Sequence[str], known: Collection) -> str:
    """The head of a ranking. A hit's pick is its number in the collection."""
    numbers = [known.files.index(entry.file) for entry in ranking]
    buttons = (
        _button(k, [_plain(known.shapes[k])], f"{rank}. {entry.label}", words, entry.file)
        for rank, (k, entry, words) in enumerate(zip(numbers, ranking, likenesses, strict=True), 1)
    )
    return tag("div", *buttons, class_="tiles hits")


def left_out(shapes: Sequence[Shape]) -> str:
    """Shapes to put back."""
    buttons = [_button(k, [tile(_coarse(shape))], "", shape.name) for k, shape in enumerate(shapes)]
    return _section("Left out", "Click one to put it back.", _folded(buttons, TILES))


def sections(study: Study) -> list[str]:
    """The summary, the outlines, any mistakes, the map and the tree."""
    drawn = map_drawing(study, pickable=True).markup("Map of the collection")
    tree = tree_drawing(study, pickable=True).markup("Tree of clusters")
    return [
        tag("p", escape(study.summary), class_="summary"),
        _outlines(study.collection.shapes),
        *([_mistakes(study), _confusions(study)] if study.mistakes else []),
        _section(
            "Map",
            f"Each shape lies near its like; long distances mean little. {colour_key(study)}",
            tag("div", drawn, class_="scroller"),
            style=f"--columns:{study.map[:, 0].max() + 1}",
        ),
        _section(
            "Tree",
            "The further right two branches part, the more alike their shapes.",
            tag("div", tree, class_="scroller"),
        ),
    ]


def whole(study: Study, progress: Progress = unwatched) -> dict[str, Any]:
    """All that a file of its own needs: the sections, the skipped files and every match."""
    matches, shapes = [], study.collection.shapes
    for number, shape in enumerate(shapes):
        shown = [
            tag("h3", escape(words))
            + answer(Comparison.of(shape, shapes[other], study.method), every=4)
            for other, words in partners(study, number).items()
        ]
        matches.append(tag("div", *shown or ["There is no other shape to match it with."]))
        progress(len(matches) / len(shapes))
    skipped = [tag("li", escape(f"{s.file}: {s.reason}")) for s in study.collection.skipped]
    lost = [_section("Skipped", "These files gave no shape.", tag("ul", *skipped))] * bool(skipped)
    return {"sections": [*sections(study), *lost], "matches": matches}


def document(study: Study) -> str:
    """The whole study as one HTML file."""
    return standalone("study", title(study), json.dumps(whole(study)))


def title(study: Study) -> str:
    """What was studied, and how."""
    how = [f"{method_name(study.method)} matching", settings(study.method)]
    how += ["re-ranked"] * study.reranked
    return f"{len(study.answers):,} shapes by {', '.join(filter(None, how))}"


def partners(study: Study, number: int) -> dict[int, str]:
    """The shapes that explain a shape's answer, each with a sentence on why."""
    said, files = study.answers[number], study.collection.files
    reasons = [f"{said.file} was taken for {said.predicted}. The closest of those is"]
    reasons += [f"The closest of its own label, {said.label}, is"]
    if not said.wrong:
        named = f"was rightly named {said.label}. The closest of those is"
        reasons = [f"{said.file} {named if said.predicted else 'is closest to'}"]
    others = zip(study.partners(number), reasons, strict=False)
    return {other: f"{reason} {files[other]}." for other, reason in others}


def _outlines(shapes: Sequence[Shape]) -> str:
    numbered = list(enumerate(shapes))
    doubtful = [_button(k, [tile(_coarse(s))], s.name, s.doubt) for k, s in numbered if s.doubt]
    others = [_button(k, [tile(_coarse(s))], "", s.name) for k, s in numbered if not s.doubt]
    doubts = f"In doubt, and shown first: {len(doubtful):,}." if doubtful else "None is in doubt."
    return _section(
        "Outlines",
        f"{doubts} Click any shape, here or below, to open its match.",
        _folded(doubtful, ROWS, "wide") + _folded(others, TILES),
    )


def _mistakes(study: Study) -> str:
    shapes = study.collection.shapes
    buttons = [
        _button(
            number,
            [_plain(shapes[number]), _plain(shapes[study.partners(number)[0]], svg.ORANGE)],
            said.file,
            f"taken for {said.predicted}",
        )
        for number, said in enumerate(study.answers)
        if said.wrong
    ]
    words = "Each beside the closest shape of the label that it was given."
    return _section("Mistakes", words, _folded(buttons, 2 * ROWS, "wide"))


def _confusions(study: Study) -> str:
    rows = []
    for label, given in study.confusion.items():
        wrong = [f"{other} ×{count}" for other, count in given.items() if other != label]
        right, scored = given.get(label, 0), sum(given.values())
        rows += [(right / scored, [label, f"{right} of {scored}", ", ".join(wrong)])] * bool(wrong)
    perfect = len(study.confusion) - len(rows)
    table = sheet(["label", "right", "taken for"], [row for _, row in sorted(rows)])
    return _section("Confusions", f"The worst first. Labels with no mistake: {perfect:,}.", table)


def _section(heading: str, words: str, body: str, **attributes: str) -> str:
    head = tag("h3", heading) + tag("p", escape(words))
    return tag("section", head, body, class_=heading.lower().replace(" ", "-"), **attributes)


def _folded(buttons: Sequence[str], shown: int, kind: str = "") -> str:
    first, rest = (
        tag("div", *some, class_=f"tiles {kind}") for some in (buttons[:shown], buttons[shown:])
    )
    more = tag("details", tag("summary", f"{len(buttons) - shown:,} more"), rest)
    return first * bool(buttons) + more * (len(buttons) > shown)


def _button(number: int, drawings: Iterable[Drawing], heading: str, *lines: str) -> str:
    words = [tag("b", _wrapping(heading))] * bool(heading) + [
        tag("span", _wrapping(s)) for s in lines
    ]
    pictures = (drawing.markup("", aria_hidden="true") for drawing in drawings)
    return tag("button", *pictures, tag("span", *words), type="button", data_pick=number)


def _plain(shape: Shape, colour: str = svg.BLUE) -> Drawing:
    return shape_drawing(_coarse(shape).outline, colour)


def _coarse(shape: Shape) -> Shape:
    """Without detail under half a pixel of a tile, which would be most of a study's bytes."""
    low, span = shape.outline.min(axis=0), np.ptp(shape.outline, axis=0).max()
    kept = cv2.approxPolyDP(((shape.outline - low) / span).astype(np.float32), 0.004, True)
    return replace(shape, outline=kept[:, 0] * span + low)


def _wrapping(name: str) -> str:
    """Text that may break after a slash or an underscore."""
    return re.sub("(?<=[/_])", "<wbr>", escape(name))
