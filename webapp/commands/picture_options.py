"""The options that correct how a picture is read, and the words for a doubtful one."""

import itertools
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import core
from core.shapes.corrections import Corrections
from core.shapes.scene import Scene, load_scene

SCENE = "scene-"
"""The prefix of a scene's options, where a command also reads a shape."""
_EACH = ("object", "at", "box", "threshold")
_UNSET = "auto"


def add(parser: ArgumentParser, prefix: str = "") -> None:
    """Offer them, as ``--PREFIXat`` and so on."""
    group = parser.add_argument_group(
        f"reading the {'scene' if prefix else 'picture'}",
        f"Give a value once for all pictures, or once for each; '{_UNSET}' leaves one alone.",
    )
    for name, kind, form, words in (
        ("at", _numbers, "X,Y", "a point on the object, in the picture's pixels"),
        ("box", _numbers, "X0,Y0,X1,Y1", "a box round the object"),
        ("object", int, "N", "take this object, counting from 0"),
        ("threshold", float, "T", "how far a pixel must stand out, 0 to 1"),
    ):
        read = _or_unset(kind, form)
        group.add_argument(
            f"--{prefix}{name}", type=read, action="append", metavar=form, help=words
        )
    group.add_argument(f"--{prefix}invert", action="store_true", help="swap shape and background")


def corrections(options: Namespace, count: int, prefix: str = "") -> list[Corrections]:
    """What was asked for each of ``count`` pictures."""
    given = {name.replace("_", "-"): value for name, value in vars(options).items()}
    columns = [given[prefix + name] or [None] for name in _EACH]
    for name, values in zip(_EACH, columns, strict=True):
        if len(values) not in (1, count):
            raise core.ShapeError(f"Give --{prefix}{name} once, or once for each shape.")
    rows = itertools.islice(zip(*map(itertools.cycle, columns), strict=True), count)
    invert = given[f"{prefix}invert"]
    return [Corrections(**dict(zip(_EACH, row, strict=True)), invert=invert) for row in rows]


def shapes(options: Namespace, paths: Sequence[str]) -> list[core.Shape]:
    """Load each path with its corrections."""
    return list(map(core.load_shape, paths, corrections(options, len(paths))))


def scenes(options: Namespace, paths: Sequence[str], prefix: str = "") -> list[Scene]:
    """Load each path as a scene, with its corrections."""
    return list(map(load_scene, paths, corrections(options, len(paths), prefix)))


def doubts(read: Iterable[core.Shape | Scene]) -> list[str]:
    """A line for each shape or scene whose outline is in doubt."""
    return [f"Check the outline of {each.name}. {each.doubt}" for each in read if each.doubt]


def _numbers(text: str) -> tuple[float, ...]:
    return tuple(map(float, text.replace(",", " ").split()))


def _or_unset(kind: Callable[[str], Any], form: str) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return None if text == _UNSET else kind(text)
        except ValueError:
            raise ArgumentTypeError(f"{text} is not of the form {form}.") from None

    return read
