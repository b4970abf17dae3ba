"""The answer to "how alike are these two, and where?", as markup for ``player/overlay.js``."""

import json
from collections.abc import Iterable
from functools import partial

from core.figures.overlay import BANDS, STROKES, agreement, morph_drawing, overlay_drawing
from core.figures.svg import escape, tag
from core.matching.methods import TITLES
from core.recognition.calibration import Standing
from core.recognition.comparison import Comparison
from core.recognition.overlay import overlay
from webapp.player import standalone
from webapp.views.exports import Files
from webapp.views.naming import download_name, settings

UNCALIBRATED = "Only the usual costs and string lengths are calibrated, so this has no likeness."


def answer(pair: Comparison, *, every: int = 1) -> str:
    """The verdict, the overlay and the morph, which are smaller for a larger ``every``."""
    laid, stands = overlay(pair.result, pair.a.outline, pair.b.outline), pair.standing
    a, b = _named(pair.a.name, "a"), _named(pair.b.name, "b")
    facts = (
        f"{agreement(laid)} {'The mirror image matched best. ' * pair.result.mirrored}"
        f"Similarity {pair.result.similarity:.3f} by {TITLES[pair.result.method].lower()} matching."
    )
    words = [
        tag("h2", stands.verdict if stands else f"Similarity {pair.result.similarity:.3f}"),
        tag("p", stands.sentence if stands else UNCALIBRATED, class_="sentence"),
        scale([("Likeness", stands)]) if stands else "",
        tag("p", escape(facts), class_="facts"),
    ]
    key = (
        tag("span", tag("i", style=f"border-top:{width}px solid {colour}"), band)
        for band, (colour, width) in zip(BANDS, STROKES, strict=True)
    )
    slider = '<input type="range" max="100" value="0" aria-label="Morph">'
    overlaid = overlay_drawing(laid, every).markup(
        "The two outlines, laid over each other as matched"
    )
    morph = morph_drawing(laid, every).markup("One outline turning into the other")
    return tag(
        "div",
        tag("div", *words, class_="words"),
        tag("figure", overlaid, tag("figcaption", tag("div", "Gap, as a share of the size"), *key)),
        tag("figure", morph, tag("figcaption", slider, a, b), class_="morph"),
        class_="answer",
    )


def title(pair: Comparison) -> str:
    """What was matched, and how."""
    how = filter(None, [f"{pair.result.method} matching", settings(pair.method)])
    return f"{pair.a.name} against {pair.b.name}, by {', '.join(how)}"


def answer_files(pair: Comparison) -> Files:
    """The overlay and the whole answer, to download."""

    def figure() -> str:
        return overlay_drawing(overlay(pair.result, pair.a.outline, pair.b.outline)).file(
            title(pair)
        )

    def page() -> str:
        return standalone("answer", title(pair), json.dumps({"markup": answer(pair)}))

    name = partial(download_name, *pair.names, pair.result.method, settings(pair.method))
    return {
        "Overlay SVG": (name("overlay", suffix=".svg"), figure),
        "Answer and morph HTML": (name("answer", suffix=".html"), page),
    }


def scale(rows: Iterable[tuple[str, Standing | None]]) -> str:
    """Each named likeness as a mark on one line from 0 to 100."""
    cells = []
    for name, stands in rows:
        cells.append(tag("span", escape(name)))
        if stands:
            mark = tag("i", style=f"left:{stands.likeness}%")
            cells += [tag("span", mark, class_="track"), tag("b", str(stands.likeness))]
        else:
            cells.append(tag("span", "not calibrated for these settings", class_="off"))
    ends = tag("span", tag("span", "unrelated"), tag("span", "of one kind"), class_="ends")
    return tag("div", *cells, ends, class_="scale")


def _named(name: str, side: str) -> str:
    return tag("span", escape(name), class_=f"side-{side}")
