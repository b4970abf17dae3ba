"""Where a command writes its results: whole or not at all, and never over what it reads."""

import json
import os
import secrets
import shutil
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from core.errors import ShapeError
from core.figures.svg import Drawing
from core.shapes.collection import Skipped
from core.shapes.folders import files_under
from core.shapes.sources import is_distances
from webapp.player import standalone
from webapp.views import exports

_DESTINATIONS = ("out", "plot")
_WORDS = ("method", "starts")  # Any other option that names an existing file is taken to read it.


def add_json(parser: ArgumentParser) -> None:
    """Offer ``--json``."""
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def add_plot(parser: ArgumentParser) -> None:
    """Offer ``--plot``."""
    parser.add_argument(
        "--plot", type=_figure, metavar="FILE", help="draw the result, as .svg or .html"
    )


def skips(skipped: Sequence[Skipped]) -> list[str]:
    """A line for each file that gave no shape."""
    return [f"Skipped {entry.file}: {entry.reason}" for entry in skipped]


def plot(
    path: Path | None,
    title: str,
    still: Callable[[], Drawing],
    moving: Callable[[], tuple[str, dict[str, Any]]],
) -> None:
    """Write the still drawing as SVG, or a component and its content as HTML."""
    if path and path.suffix.lower() == ".svg":
        write(path, still().file(title))
    elif path:
        component, content = moving()
        write(path, standalone(component, title, json.dumps(content)))


def write(path: Path, contents: str | bytes) -> None:
    """Write bytes, or text as a download of the same name would hold it."""
    with writing(path) as file:
        file.write(exports.encoded(path.name, contents))


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` once it is complete. An OSError names ``path``."""
    try:
        is_device = path.exists() and not path.is_file()
        with path.open("wb") if is_device else _replacing(path.resolve()) as file:
            yield file
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def spare_inputs(options: Namespace) -> None:
    """Refuse, before the work starts, an ``--out`` or a ``--plot`` that would destroy a file."""
    given = dict(vars(options))
    places = {key: Path(value) for key in _DESTINATIONS if (value := given.pop(key, None))}
    if len({path.resolve() for path in places.values()}) < len(places):
        raise ShapeError("--out and --plot name the same file.")
    inputs = [value for key, value in given.items() if key not in _WORDS]
    for key, path in places.items():
        if path.is_file() and any(map(path.samefile, _files(inputs))) and not _is_result(path):
            raise ShapeError(f"--{key} {path} would overwrite an input: choose another name.")


def place(name: str) -> Path:
    """A place to write, checked before the work rather than after it."""
    if Path(name).is_dir() or not Path(name).parent.is_dir():
        raise ArgumentTypeError(f"{name} must be a file in a folder that exists.")
    return Path(name)


def _figure(name: str) -> Path:
    if Path(name).suffix.lower() not in (".svg", ".html"):
        raise ArgumentTypeError(f"{name} must end in .svg or .html.")
    return place(name)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a hidden neighbour, since only a rename within one folder happens all at once."""
    draft = path.with_name(f".shapestrings-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # A rename would get round a write protection.
                with suppress(OSError):  # A memory stick has no permissions to set.
                    shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _files(values: Iterable[object]) -> Iterator[Path]:
    """The existing files that the options' values name, and those in the folders they name."""
    for value in values:
        if isinstance(value, list):
            yield from _files(value)
        elif isinstance(value, str | Path) and os.access(value, os.F_OK):
            yield from filter(Path.exists, [Path(value), *files_under(Path(value))])


def _is_result(path: Path) -> bool:
    """Whether this is the matrix that an earlier run left among the shapes."""
    with suppress(ValueError, EOFError):
        return is_distances(np.lib.format.open_memmap(path, "r"))
    return False
