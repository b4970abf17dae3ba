"""Points in a table of text, as spreadsheets, R, pandas and NumPy write it."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from core.errors import ShapeError
from core.limits import POINTS
from core.shapes.formats import NOT_A_SHAPE
from core.shapes.formats.numerals import is_number, numbers
from core.shapes.formats.stated import Listed
from core.shapes.formats.table_parts import parts
from core.types import Points

LONGEST_LINE = 100_000
BLANK = ',;|" \t\x1a'  # All that an empty spreadsheet row holds.
# A remark or a Markdown fence; not a spreadsheet's error (#N/A, #REF!) or a column named "#".
REMARK = r"(?:#(?!N/A|[A-Z/0]+[!?]|[,;\t])|//|```)"
QUOTED = r'(?<![^\r\n,;\t])"[^"]*"(?![^\r\n,;\t])'  # A cell, which may span lines.
SMALL_GRID = 16  # Among whole numbers up to this, (0, 1) is a likely vertex.

Rows: TypeAlias = Mapping[int, Sequence[str]]
"""The cells of each line, by its number."""


def read_table(text: str) -> list[Listed]:
    """Each outline in a table, which may have titles and a header above it."""
    text = re.sub(QUOTED, lambda cell: " ".join(cell[0].splitlines()), text)
    every = dict(enumerate(text.replace("−", "-").splitlines(), 1))
    lines = {n: line for n, line in every.items() if line.strip(BLANK)}
    body = [n for n, line in lines.items() if not re.match(REMARK, line)]
    if not body or max(map(len, lines.values())) > LONGEST_LINE:
        raise ShapeError(NOT_A_SHAPE)
    POINTS.check_roughly(len(body))
    delimiter = _delimiter(lines[body[len(body) // 2]].strip())
    header, rows = _header_and_rows(lines, {n: _cells(lines[n], delimiter) for n in body})
    cells = _coordinates(header, rows, lines)
    points = np.array(numbers(cells, comma_is_usual=delimiter == ";"))
    if len(points) == 2 < points.shape[1]:
        return [Listed([points.T])]
    if not header and _starts_with_column_numbers(list(cells.values()), points):
        rows, points = dict(list(rows.items())[1:]), points[1:]
    filled = zip(*rows.values(), strict=False)  # The columns that every row has.
    columns = dict(zip(header, filled, strict=False))
    return parts(points, list(rows), columns)


def _delimiter(row: str) -> str:
    """A comma parts the columns only if nothing else does, as it may be the decimal mark."""
    if re.fullmatch(r"-?\d+,\d+ +-?\d+,\d+", row):
        return " "
    unquoted = re.sub(r'"[^"]*"', "", row)
    return next((mark for mark in ";\t|," if mark in unquoted), " ")


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.strip() if delimiter == " " else line
    try:
        reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        return [cell.strip() for cell in next(reader)]
    except csv.Error as error:
        raise ShapeError(NOT_A_SHAPE) from error


def _header_and_rows(lines: Mapping[int, str], rows: Rows) -> tuple[list[str], Rows]:
    """The name of each column, if the table has a header, and the rows from the first point on."""
    header: list[str] = []
    start, width = 0, len(rows[max(rows)])
    for number, line in lines.items():
        if number not in rows:  # NumPy writes its header as a remark.
            names = _names(re.split(r"\s*[,;\t|]\s*| +(?![(\[])", line.lstrip("#/ ").strip()))
            header = names if {"x", "y"} <= set(names) and len(names) == width else header
            continue
        names = _names(rows[number])
        if {"x", "y"} <= set(names) or names == ["", "0", "1"]:
            header = names
        elif any(map(is_number, _picked(header, rows[number]))):
            start = number
            break
        elif not {"x", "y"} <= set(header) and len(names) > 1:
            header = names
    if not start:
        raise ShapeError("The table has a header but no points." if "x" in header else NOT_A_SHAPE)
    rows = {n: cells for n, cells in rows.items() if n >= start}
    return ([""] if _lacks_corner(header, list(rows.values())) else []) + header, rows


def _lacks_corner(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether each row starts with a name of its own that has no cell above it, as R writes."""
    if not header or not all(len(cells) == len(header) + 1 and cells[-1] for cells in rows):
        return False
    names = {cells[0] for cells in rows}
    return len(names) == len(rows) and all(
        name.isdecimal() or not is_number(name) for name in names
    )


def _names(cells: Sequence[str]) -> list[str]:
    """Each cell's first word, without a unit as in "X (px)"; "Y_coord" is y, "part_id" is part."""
    return [re.split(r"[ (\[_]", cell.lower(), maxsplit=1)[0] for cell in cells]


def _picked(header: Sequence[str], cells: Sequence[str]) -> list[str]:
    """A row's x and y: by name, or else all that it holds besides a row name."""
    if "x" in header and "y" in header:
        return [cells[k] for k in (header.index("x"), header.index("y")) if k < len(cells)]
    has_row_names = len(header) == 3 == len(cells) and not header[0]
    return [cell for cell in cells[has_row_names:] if cell]


def _coordinates(header: Sequence[str], rows: Rows, lines: Mapping[int, str]) -> Rows:
    """Two numbers from each row; or, from just two rows, all the xs and all the ys."""
    picked = {number: _picked(header, cells) for number, cells in rows.items()}
    widths = [len(cells) for cells in picked.values()]
    width = max(widths[0], 2) if widths == widths[:1] * 2 else 2
    for number, cells in picked.items():
        if len(cells) != width or not all(map(is_number, cells)):
            pairs = sum(sum(map(is_number, row)) >= 2 for row in picked.values())
            if "x" not in header and 2 * pairs <= len(picked):
                raise ShapeError(NOT_A_SHAPE)
            advice = " (name the columns x and y in a header)" if len(cells) > 2 else ""
            line = lines[number].strip()[:40]
            raise ShapeError(f"Line {number} is not two numbers{advice}: {line!r}.")
    return picked


def _starts_with_column_numbers(cells: Sequence[Sequence[str]], points: Points) -> bool:
    """Whether the first row is the header "0,1" that pandas writes, rather than a point.

    pandas gives every float a decimal mark. Among whole numbers the row is a point where one is
    likely to lie there: on a small grid, or as the corner between a level and an upright side.
    """
    if list(cells[0]) != ["0", "1"] or len(cells) < 4:
        return False
    whole = [cell.lstrip("-").isdecimal() for row in cells[1:] for cell in row]
    if not all(whole):
        return not any(whole[::2]) or not any(whole[1::2])
    is_corner = (points[[1, -1]] == points[0]).any(axis=1).all()
    return bool(abs(points).max() > SMALL_GRID and not is_corner)
