"""Words for what was matched and how, and the names of downloads that are made of them."""

import re
from dataclasses import fields
from pathlib import PurePosixPath
from typing import Any

from core import Shape
from core.matching.method import Method
from core.matching.methods import METHODS

_LONGEST = 60
"""Bytes in one part of a name, so that the whole stays within a file system's 255."""


def download_name(*parts: str, suffix: str) -> str:
    """The parts joined into a name that any system accepts. Files lose their own suffixes.

    >>> download_name("my key.png", "fish, bent", "merge", "", "k0.3", "table", suffix=".csv")
    'my-key_fish-bent_merge_k0.3_table.csv'
    """
    bare = (re.sub(r"\.[A-Za-z]\w{1,6}$", "", PurePosixPath(part).name) for part in parts)
    safe = (re.sub(r"[^\w.]+", "-", part).encode()[:_LONGEST] for part in bare)
    return "_".join(filter(None, (p.decode(errors="ignore").strip("-.") for p in safe))) + suffix


def method_name(method: Method) -> str:
    """The name under which ``matcher`` makes this method."""
    return next(name for name, kind in METHODS.items() if type(method) is kind)


def settings(method: Method, *shapes: Shape) -> str:
    """A method's options that are not at their defaults, and any cap on the shapes.

    >>> settings(METHODS["merge"](starts="all", mirror=True, delete=0.3))
    'starts all, mirror on, delete 0.3'
    """
    options: Any = method
    given = ((field, getattr(method, field.name)) for field in fields(options))
    changed = {field.name: value for field, value in given if value != field.default}
    if caps := [shape.max_primitives for shape in shapes if shape.max_primitives]:
        changed["cap"] = max(caps)
    words = {"True": "on", "False": "off"}
    return ", ".join(f"{name} {words.get(str(value), value)}" for name, value in changed.items())
