"""The format of what a browser tab keeps: records named by slot, each ``1.`` and packed JSON.

=============  ====================================================================================
``settings``   ``controls`` that are not at their defaults, and a checksum of the ``link`` opened
``side.a``     the shape in ``use``, the ``earlier`` one that it replaced, and the pad's ``strokes``
``files.ID``   a page's uploads, each ``[name, checksum, packed outlines or null]``
=============  ====================================================================================

A picture is never part of one. Whatever is read back is checked, as a link is.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from core import Shape, ShapeError
from core.shapes.rings import ring
from core.shapes.scene import Scene
from core.types import Points
from webapp.parts.packing import if_damaged, pack, pack_outline, unpack, unpack_outline

Value = TypeVar("Value")

VERSION = "1"
ROOM = 1_800_000
"""Characters in all of a tab's records. They return in one message, of at most 2 MB."""
INFLATED = 20  # A record may unpack to this many times its length,
SMALLEST = 100_000  # or to this many bytes if that is more.


def write(state: Any) -> str:
    """A record that holds ``state``."""
    return f"{VERSION}.{pack(state)}"


def read(record: str, build: Callable[[Any], Value]) -> Value:
    """What ``build`` makes of a record's state. Raises ShapeError if either cannot be read."""
    version, _, token = record.partition(".")
    if version != VERSION:
        raise ShapeError("this tab could not keep it, or kept it for a later release")
    with if_damaged("what this tab kept of it is damaged"):
        return build(unpack(token, max(INFLATED * len(token), SMALLEST)))


def shape_state(shape: Shape) -> dict[str, Any]:
    """A shape without its thumbnail."""
    outline = pack_outline(shape.outline)
    return {"name": shape.name, "outline": outline, "doubt": shape.doubt, "label": shape.label}


def shape_from(state: Any) -> Shape:
    """The shape of ``shape_state``."""
    doubt, label = (None if state[key] is None else text(state[key]) for key in ("doubt", "label"))
    outline = ring(unpack_outline(state["outline"]))
    return Shape(text(state["name"]), outline, doubt=doubt, label=label)


def scene_state(scene: Scene) -> dict[str, Any]:
    """A scene as JSON."""
    outlines, holes = ([*map(pack_outline, rings)] for rings in (scene.outlines, scene.holes))
    return {
        "name": scene.name,
        "size": scene.size,
        "outlines": outlines,
        "holes": holes,
        "doubt": scene.doubt,
    }


def scene_from(state: Any) -> Scene:
    """The scene of ``scene_state``."""
    width, height = map(int, state["size"])
    outlines, holes = (tuple(map(_checked, state[key])) for key in ("outlines", "holes"))
    if not outlines or min(width, height) < 1:
        raise ValueError("an empty scene")
    doubt = None if state["doubt"] is None else text(state["doubt"])
    return Scene(text(state["name"]), (width, height), outlines, holes, doubt)


def text(value: object) -> str:
    """A value that has to be a string."""
    if not isinstance(value, str):
        raise TypeError("not text")
    return value


def _checked(packed: Any) -> Points:
    """An outline that keeps its own winding, as a hole must."""
    points = unpack_outline(packed)
    ring(points)
    return points
