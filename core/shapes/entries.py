"""List the files of a collection, however it was given, without reading them."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NoReturn, TypeAlias

from core.errors import ShapeError
from core.limits import FILES, UNPACKED, OverLimit
from core.shapes.files import file_name
from core.shapes.folders import members
from core.shapes.labelling import Place
from core.shapes.named import is_one_source, named_sources
from core.shapes.shape import Source


@dataclass(frozen=True)
class Entry:
    """A file's name in the collection, a way to get at it, and its size if it is in a ZIP."""

    file: str
    place: Place
    fetch: Callable[[], Source]
    unpacked: int = 0


Opener: TypeAlias = Callable[[Any], list[Entry] | None]
"""Lists an item that is a collection already; gives None for any other."""


def entries_of(source: Any, opener: Opener | None = None, *, prefixed: bool = False) -> list[Entry]:
    """Everything to load, checked against the limits before any of it is unpacked.

    A ZIP that cannot be opened is an error if it is alone, and otherwise an entry that fails.
    Names start with that of their folder or ZIP if there are several, or if ``prefixed``.
    """
    if isinstance(source, str | os.PathLike) and not os.access(source, os.F_OK):
        raise ShapeError(f"{file_name(source)}: There is no such folder or file.")
    named = named_sources(source)
    entries: list[Entry] = []
    is_alone, unpacked = len(named) == 1 and not prefixed, 0
    for number, (given, item) in enumerate(named):
        name = given or str(number)
        try:
            found = _expanded(name, item, opener, prefix="" if is_alone else f"{name}/")
        except ShapeError as error:
            if is_alone or isinstance(error, OverLimit):
                raise ShapeError(f"{given}: {error}" if given else str(error)) from error
            found = [Entry(name, Place(name), partial(_fail, str(error)))]
        entries += found
        FILES.check(len(entries))
        UNPACKED.check(unpacked := unpacked + sum(entry.unpacked for entry in found))
    return entries


def _expanded(name: str, item: Any, opener: Opener | None, prefix: str) -> list[Entry]:
    """One entry; or all in a collection, a list, a folder or a ZIP, with a prefix to each name."""
    if opener and (opened := opener(item)) is not None:
        return [replace(entry, file=prefix + entry.file) for entry in opened]
    if not is_one_source(item):  # As in {"cats": [...]}, where the name is a folder's.
        return [
            replace(e, file=f"{name}/{e.file}", place=Place(f"{name}/{PurePosixPath(e.file).name}"))
            for e in entries_of(item, opener)
        ]
    if (inside := members(item)) is None:
        return [Entry(name, Place(name), lambda: item)]
    is_zip = isinstance(item, bytes) or not os.path.isdir(item)  # noqa: PTH112
    package = re.sub(r"(?i)\.zip$", "", name) if is_zip else name
    return [
        Entry(
            prefix + member.name,
            Place(member.name, member.wrapper or package, is_bare=is_zip and not member.wrapper),
            member.read,
            member.unpacked,
        )
        for member in inside
    ]


def _fail(reason: str) -> NoReturn:
    raise ShapeError(reason)
