"""One source, a list of them or a mapping, as named sources."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from numbers import Real
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from core.shapes.files import readable


def named_sources(given: Any) -> list[tuple[str, Any]]:
    """Each source with its name, in order. No file or folder is opened.

    A mapping gives the names. Otherwise a path is named from the folder that all the paths share,
    a shape or a scene has its own name, and anything else has none.

    >>> [name for name, _ in named_sources(["pets/cats/1.png", "pets/ducks/1.png", b"..."])]
    ['cats/1.png', 'ducks/1.png', '']
    >>> len(named_sources([[0, 0], [4, 0], [4, 3]]))
    1
    """
    if isinstance(given, Mapping):
        return [(readable(str(name)), source) for name, source in given.items()]
    items = [given] if is_one_source(given) else list(given)
    paths = [Path(os.path.abspath(item)) for item in items if _is_path(item)]  # noqa: PTH100
    names = iter(apart(paths))
    return [(next(names) if _is_path(item) else _own_name(item), item) for item in items]


def is_one_source(given: Any) -> bool:
    """Whether this is one source, a list of points included, rather than several."""
    if isinstance(given, str | bytes) or hasattr(given, "__array__"):
        return True
    if isinstance(given, Sequence):
        return bool(given) and _is_row(given[0])
    return not isinstance(given, Iterable)


def apart(paths: Sequence[PurePath]) -> list[str]:
    """Absolute paths without the folders that all share. They may lie on different drives."""
    shared = shared_depth([path.parent.parts for path in paths])
    return [readable("/".join(part.strip("\\/") for part in path.parts[shared:])) for path in paths]


def shared_depth(folders: Sequence[Sequence[str]]) -> int:
    """How many of the outermost names all these lists of folders have in common."""
    alike = (len(set(names)) == 1 for names in zip(*folders, strict=False))
    return sum(takewhile(bool, alike))


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _own_name(item: object) -> str:
    name = getattr(item, "name", "")
    return name if isinstance(name, str) else ""


def _is_row(item: Any) -> bool:
    """Whether this is a row of numbers such as a point, perhaps alone in a list as OpenCV's are."""
    if isinstance(item, np.ndarray):
        return bool(item.shape == (2,))
    if not isinstance(item, list | tuple) or not item:
        return False
    return isinstance(item[0], Real) or (len(item) == 1 and _is_row(item[0]))
