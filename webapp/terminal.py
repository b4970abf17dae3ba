"""What a command shows a person: a few lines, a table, a progress bar."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from core.progress import Progress, unwatched


@dataclass(frozen=True)
class Report:
    """A command's result as a JSON document, and as lines over a table whose first row heads it."""

    document: dict[str, Any]
    lines: Sequence[str]
    table: Sequence[Sequence[object]] = ()


def show(report: Report) -> None:
    """Print a report for people. A letter that the stream's encoding lacks is escaped."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print(*map(one_line, report.lines), sep="\n")
    if len(report.table) > 1:
        from rich import box, console, table, text

        header, *rows = ([text.Text(_cell(cell)) for cell in row] for row in report.table)
        drawn = table.Table(
            *(table.Column(h, overflow="fold") for h in header), box=box.SIMPLE_HEAD
        )
        for row in rows:
            drawn.add_row(*row)
        console.Console().print(drawn)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)


def one_line(words: str) -> str:
    """Text with no line breaks or terminal codes, which a file's name could hold."""
    return "".join(letter if letter.isprintable() else " " for letter in words)


def _cell(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else one_line(str(value))
