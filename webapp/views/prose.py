"""Our own prose as HTML. It is never given a user's text.

It is Markdown with tables, and two additions. ``$x^2$`` is a formula, set as MathML so that it
needs no script or font. ``[words](input)`` takes the colour of that name in ``COLOURS``.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from core.figures.svg import tag

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

COLOURS = ("reference", "input", "lit", "change", "delete", "insert")
"""Each has one meaning throughout the course, and is a variable of the style sheet."""

_FORMULA = re.compile(r"\$([^$]+)\$")
_COLOURED = re.compile(rf'<a href="({"|".join(COLOURS)})">(.*?)</a>', re.DOTALL)


def inline(source: str) -> str:
    """A sentence or two, with no paragraph round them."""
    return _coloured(_markdown().renderInline(source))


def blocks(source: str) -> str:
    """Paragraphs, headings, lists and tables."""
    return _coloured(_markdown().render(source))


def check(question: str, right: tuple[str, str], wrong: Sequence[tuple[str, str]]) -> str:
    """A question whose answers, each (text, feedback), are shown in alphabetical order."""
    answers = ""
    for answer in sorted([right, *wrong]):
        kind, verdict = ("right", "Right.") if answer == right else ("wrong", "Not quite.")
        label = tag("label", '<input type="radio" name="check">', tag("span", inline(answer[0])))
        answers += label + tag("p", inline(f"**{verdict}** {answer[1]}"), class_=f"feedback {kind}")
    asked = tag("fieldset", tag("legend", inline(question)), answers, aria_live="polite")
    return tag("h2", "Check") + asked


def folded(summary: str, source: str) -> str:
    """Blocks that show when their summary is clicked."""
    return tag("details", tag("summary", inline(summary)), blocks(source))


def _coloured(html: str) -> str:
    return _COLOURED.sub(r'<b class="named" style="color:var(--\1)">\2</b>', html)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    reader = MarkdownIt().enable("table")
    reader.inline.ruler.before("escape", "formula", _formula)
    return reader


def _formula(state: "StateInline", silent: bool) -> bool:
    from latex2mathml.converter import convert

    if found := _FORMULA.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("html_inline", "", 0).content = convert(found[1])
        state.pos = found.end()
    return bool(found)
