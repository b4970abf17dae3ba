"""The format of shared links: ``?v=3&s=STATE&at=STEPS``.

STATE is packed JSON. It holds ``controls``, by stable id; ``shapes``, by side, each a sample's id
or a packed outline; and ``doubted``, the sides whose outline may be wrong. STEPS says where each
player stands, such as ``table.step.path.row.column`` or ``story.beat``, joined by underscores.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from core import ShapeError, limits
from core.types import Points
from webapp.parts.packing import if_damaged, pack, pack_outline, unpack, unpack_outline

VERSION = 3
_INFLATED = 20  # A link's state may unpack to this many times the longest link.
_POSITION = re.compile(r"([a-z][a-z0-9-]*)((?:\.\d{1,200}){1,8})")
_PUNCTUATION = re.compile(r"(?<![^\w-])[^\w-]+$", re.ASCII)


@dataclass
class Link:
    """A page's state."""

    controls: dict[str, Any] = field(default_factory=dict)
    shapes: dict[str, str | Points] = field(default_factory=dict)
    positions: dict[str, list[int]] = field(default_factory=dict)
    doubted: list[str] = field(default_factory=list)
    version: int = VERSION


def encode(link: Link) -> str:
    """The query string, without the steps, which only the browser knows."""
    shapes = {
        side: shape if isinstance(shape, str) else pack_outline(shape)
        for side, shape in link.shapes.items()
    }
    state = {"controls": link.controls, "shapes": shapes, "doubted": link.doubted}
    return f"v={link.version}&s={pack(state)}"


def decode(query: Mapping[str, str]) -> Link:
    """Read a query's parameters. The values are still to be checked by whatever uses them.

    A link that ended a sentence may have taken a full stop or a bracket with it.
    """
    limits.LINK.check(sum(map(len, query.values())))
    version, token, steps = (_PUNCTUATION.sub("", query.get(name, "")) for name in ("v", "s", "at"))
    if version not in ("1", "2", "3"):
        raise ShapeError("This link has no version, or one from a later release.")
    with if_damaged("This link is damaged: part of it was lost or changed."):
        state = unpack(token, _INFLATED * limits.LINK.value)
        shapes = {
            side: shape if isinstance(shape, str) else unpack_outline(shape)
            for side, shape in state["shapes"].items()
        }
        doubted = [side for side in shapes if side in state.get("doubted", [])]
        return Link({**state["controls"]}, shapes, positions(steps), doubted, int(version))


def migrated(link: Link, page: str) -> Link:
    """A link to a page as the present version would say it.

    In version 1 the cap was 20 wherever a page had no control for it, and a cap of 20 left a
    polygon's own vertices alone on every page but ``picture``. Version 2 differs from 3 only in the
    steps of the learning films, which ``earlier`` moves.
    """
    if link.version > 1 or not link.shapes:
        return link
    controls = {"cap": 20, **link.controls}
    if any(not isinstance(s, str) and 20 < len(s) <= 64 for s in link.shapes.values()):
        controls["given"] = controls["cap"] == 20 and page != "picture"
    return replace(link, controls=controls, version=VERSION)


def positions(steps: str) -> dict[str, list[int]]:
    """The numbers of each player in STEPS, in their order there."""
    if not all(matches := [_POSITION.fullmatch(part) for part in steps.split("_") if part]):
        raise ValueError("not a step")
    return {m[1]: [int(number) for number in m[2].split(".")[1:]] for m in matches if m}
