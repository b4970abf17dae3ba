"""Numbers as spreadsheets write them, with either decimal mark and with thousands set apart."""

import re
from collections.abc import Mapping, Sequence

from core.errors import ShapeError

_SPACERS = " \u00a0\u202f'’"  # These can only part thousands.
_PLAIN = r"[-+]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)"
_GROUPED = rf"[-+]?[1-9]\d{{0,2}}([.,{_SPACERS}])\d{{3}}(?:\1\d{{3}})*(?:(?!\1)([.,])\d+)?"
_NUMBER = re.compile(f"{_PLAIN}|{_GROUPED}", re.I | re.A)
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # Such as 1,400 and 1.400.
_OTHER = {".": ",", ",": "."}
_TO_PYTHON = {mark: str.maketrans(mark, ".", _SPACERS + _OTHER[mark]) for mark in _OTHER}


def is_number(cell: str) -> bool:
    """Whether a cell is a number under some convention."""
    return _NUMBER.fullmatch(cell) is not None


def numbers(rows: Mapping[int, Sequence[str]], *, comma_is_usual: bool) -> list[list[float]]:
    """The values of a table's cells, given by line. The whole table decides what 1,400 means.

    >>> numbers({1: ["1,400", "2.5"]}, comma_is_usual=False)
    [[1400.0, 2.5]]
    """
    cells = [(line, cell) for line, row in rows.items() for cell in row]
    doubtful = [(line, cell) for line, cell in cells if _TWO_WAYS.fullmatch(cell)]
    plain = {cell for _, cell in cells} - {cell for _, cell in doubtful}
    shown = set(map(_decimal_mark, plain)) - {""}
    marks = shown or {cell[-4] for _, cell in doubtful}
    if doubtful and (len(marks) > 1 or not (shown or comma_is_usual or marks == {"."})):
        line, cell = next((item for item in doubtful if "," in item[1]), doubtful[0])
        raise ShapeError(
            f"Line {line}: {cell} can be read in two ways; "
            "write numbers with a decimal point and no thousands separator."
        )
    decimal = next(iter(marks), ".")
    return [[_value(cell, decimal) for cell in row] for row in rows.values()]


def _decimal_mark(cell: str) -> str:
    """The decimal mark that a number shows or implies, if it does."""
    last = cell[max(cell.rfind("."), cell.rfind(","))]
    if last not in _OTHER:
        return ""
    return last if cell.count(last) == 1 else _OTHER[last]


def _value(cell: str, decimal: str) -> float:
    if not _TWO_WAYS.fullmatch(cell):
        decimal = _decimal_mark(cell) or decimal
    return float(cell.translate(_TO_PYTHON[decimal]))
