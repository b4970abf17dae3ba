"""Getting at a source's bytes, and naming it in errors."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from core.errors import ShapeError
from core.limits import BYTES

File: TypeAlias = str | os.PathLike[str] | bytes
"""A path, or a file's contents."""


def read_bytes(file: File) -> bytes:
    """The contents of a file that is neither empty nor past the limit."""
    if not isinstance(file, bytes):
        file = _read_path(Path(file))
    BYTES.check(len(file))
    if not file:
        raise ShapeError("The file is empty.")
    return file


def file_name(source: object) -> str:
    """The last part of a path; empty for any other source."""
    return Path(source).name if isinstance(source, str | os.PathLike) else ""


def readable(name: str) -> str:
    """A name in one spelling. macOS stores an accent apart, and a Linux name may be any bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any ShapeError with the name, if there is one."""
    try:
        yield
    except ShapeError as error:
        if not name:
            raise
        raise ShapeError(f"{name}: {error}") from error


def _read_path(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise ShapeError("This is a folder, where one file is needed.")
        BYTES.check(path.stat().st_size)
        with path.open("rb") as stream:
            return stream.read() if path.is_file() else stream.read(BYTES.value + 1)  # A pipe.
    except OSError as error:
        raise ShapeError(f"The file cannot be read ({error.strerror}).") from error
