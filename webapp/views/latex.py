"""An alignment's table as LaTeX that needs no package, compiles anywhere and fits the page."""

import math
import unicodedata

import numpy as np

from core.figures.table import decimals
from core.matching.alignment import Alignment

ROWS = 36
"""So many rows fit an article's page, at any of its type sizes."""
EMS = {r"\normalsize": 32, r"\footnotesize": 38}
"""The width of an article's text in each size of type."""
_DIGIT, _GAP = 0.6, 0.3  # In ems: a bold digit, and the space on each side of a column.

_SIGNS = {
    **{special: f"\\{special}" for special in "&%$#_{}"},
    **{letter: rf"\{name}{{}}" for letter, name in zip("łŁøØ", "lLoO", strict=True)},
    "ß": r"\ss{}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "°": r"$^\circ$",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def table_latex(result: Alignment, names: tuple[str, str]) -> str:
    """The names, then the table with its path in bold: in several ``tabular``, if it is large."""
    path, places = {result.end, *(op.source for op in result.operations)}, decimals(result)
    values = [[f"{value:.{places}f}" for value in row] for row in result.table]
    labels_a, labels_b = (["", *reading.labels] for reading in (result.a, result.b))
    rows, columns = result.table.shape
    margin = _width([str(rows)]) + _width(labels_a)
    each = _width([*labels_b, str(columns), *(value for row in values for value in row)])
    size = next((s for s, ems in EMS.items() if margin + columns * each <= ems), r"\footnotesize")
    lines = [
        rf"\begin{{flushleft}}{size}\setlength{{\tabcolsep}}{{{_GAP}em}}",
        f"Down: {_text(names[0])}. Across: {_text(names[1])}.",
    ]
    for down in _parts(rows, ROWS):
        for across in _parts(columns, max(1, int((EMS[size] - margin) / each))):
            lines += [
                rf"\par\medskip\begin{{tabular}}{{rr|{'r' * len(across)}}}",
                _line("", "", *map(str, across)),
                _line("", "", *(_text(labels_b[j]) for j in across)) + r" \hline",
            ]
            for i in down:
                cells = (
                    rf"\textbf{{{values[i][j]}}}" if (i, j) in path else values[i][j]
                    for j in across
                )
                lines.append(_line(str(i), _text(labels_a[i]), *cells))
            lines.append(r"\end{tabular}")
    return "\n".join([*lines, r"\end{flushleft}", ""])


def _parts(count: int, most: int) -> list[list[int]]:
    return [part.tolist() for part in np.array_split(np.arange(count), math.ceil(count / most))]


def _width(column: list[str]) -> float:
    return _DIGIT * max(map(len, column)) + 2 * _GAP


def _line(*cells: str) -> str:
    return " & ".join(cells) + r" \\"


def _text(words: str) -> str:
    """Any text, in Latin letters: LaTeX's own fonts have no others. Long words may break."""
    written = [_character(c) for c in unicodedata.normalize("NFC", " ".join(words.split()))]
    pieces = ("".join(written[first : first + 20]) for first in range(0, len(written), 20))
    return r"\allowbreak{}".join(pieces)


def _character(character: str) -> str:
    from anyascii import anyascii

    if character in _SIGNS:
        return _SIGNS[character]
    parts = unicodedata.normalize("NFD", character)
    letter, accent = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and accent in _ACCENTS:
        dotless = r"\i" if letter == "i" else letter
        return rf"\{_ACCENTS[accent]}{{{dotless}}}"
    return "".join(_SIGNS.get(c, c) for c in anyascii(character) if c.isprintable())
