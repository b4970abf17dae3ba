"""Rewrite the CSS that browsers draw and resvg does not: variables, themes and fixed strokes."""

import re
from collections.abc import Mapping
from typing import TypeAlias
from xml.etree.ElementTree import Element

import numpy as np

from core.errors import ShapeError
from core.types import Floats

DEEPEST = 16  # Variables within variables.
LONGEST_VALUE = 1000
DEFINITION = r"(--[\w-]+)\s*:\s*([^;{}]*)"
CALL = re.compile(r"\b(var|light-dark)\(")
FIXED_STROKE = "non-scaling-stroke"

Variables: TypeAlias = Mapping[str, str | None]
"""The value of each custom property; None where it depends on which rules apply."""


def resolve_colours(root: Element) -> None:
    """Replace every ``var()`` and ``light-dark()`` by its value in a light theme."""
    sheets = _sheets(root)
    shared: dict[str, str | None] = {}
    for sheet in sheets:
        sheet.text = _without_at_rules(sheet.text or "")
        for name, value in re.findall(DEFINITION, sheet.text):
            shared[name] = (
                value.strip() if shared.get(name, value.strip()) == value.strip() else None
            )
    local = {name: None for each in root.iter() for name in _defined(each)}
    for sheet in sheets:
        sheet.text = _resolved(sheet.text or "", shared | local | _defined(root))
    _resolve_within(root, shared)


def scale_fixed_strokes(root: Element, zoom: Floats) -> None:
    """Give each non-scaling stroke the width that draws it as wide as a browser does.

    ``zoom`` is the 2×2 map from the root's units to the viewer's pixels.
    """
    rules = "".join(sheet.text or "" for sheet in _sheets(root))
    if FIXED_STROKE in rules:
        raise _unsupported(f"{FIXED_STROKE} in a style sheet")
    _scale_within(root, None if re.search("stroke-width|transform", rules) else zoom, "1")


def local_name(qualified: str) -> str:
    """A tag or an attribute without its namespace."""
    return qualified.rpartition("}")[2]


def _unsupported(feature: str) -> ShapeError:
    return ShapeError(f"The SVG uses {feature}, which cannot be drawn here; save it as a PNG.")


def _sheets(root: Element) -> list[Element]:
    return [element for element in root.iter() if local_name(element.tag) == "style"]


def _without_at_rules(css: str) -> str:
    """A sheet without the blocks, such as a dark theme's ``@media``, that resvg passes over."""
    kept, depth, is_passed = [], 0, False
    for token in re.split(r"([{}]|@media|@supports)", css):
        is_passed |= token in ("@media", "@supports") and not depth
        depth += (token == "{") - (token == "}")
        kept.append("" if is_passed else token)
        is_passed &= token != "}" or depth > 0
    return "".join(kept)


def _defined(element: Element) -> dict[str, str | None]:
    return dict(re.findall(DEFINITION, element.get("style", "")))


def _resolve_within(element: Element, variables: Variables) -> None:
    if own := _defined(element):
        variables = {**variables, **own}
    for key in ("style", "fill", "stroke", "color", "stop-color", "stroke-width", "opacity"):
        if key in element.attrib:
            element.set(key, _resolved(element.attrib[key], variables))
    for child in element:
        _resolve_within(child, variables)


def _resolved(css: str, variables: Variables, depth: int = 0) -> str:
    """Declarations or a value, with no definition and no call of those two functions left."""
    css, done, at = re.sub(DEFINITION + ";?", "", css), "", 0
    while call := CALL.search(css, at):
        done += css[at : call.start()]
        first, second, at = _arguments(css, call.end())
        value = variables.get(first, second or "inherit") if call[1] == "var" else first
        if value is None:
            raise _unsupported(f"var({first[:40]}) with several values")
        done += _resolved(value, variables, depth + 1) if depth < DEEPEST else "inherit"
        if depth and len(done) > LONGEST_VALUE:
            raise _unsupported("var() nested at great length")
    return done + css[at:]


def _arguments(css: str, start: int) -> tuple[str, str, int]:
    """A call's first argument, the rest, and where the call ends."""
    depth, comma = 0, 0
    for at in range(start, min(start + LONGEST_VALUE, len(css))):
        depth += (css[at] == "(") - (css[at] == ")")
        if depth < 0:
            return (
                css[start : comma or at].strip(),
                css[comma + 1 : at].strip() if comma else "",
                at + 1,
            )
        if css[at] == "," and not (depth or comma):
            comma = at
    raise _unsupported("a var() or light-dark() that is not closed")


def _scale_within(element: Element, zoom: Floats | None, width: str) -> None:
    """``zoom`` is None where it cannot be known, as in a part that is used in several places."""
    pairs = (each.partition(":") for each in element.get("style", "").split(";"))
    style = element.attrib | {key.strip(): value.strip() for key, _, value in pairs}
    width = style.get("stroke-width", width)
    zoom = None if zoom is None else zoom @ _stretch(style.get("transform", ""))
    if style.get("vector-effect") == FIXED_STROKE:
        scales = np.zeros(2) if zoom is None else np.linalg.svd(zoom, compute_uv=False)
        if not scales[1] > scales[0] / 1.1 or not re.fullmatch(r"[\d.]+(px)?", width):
            raise _unsupported(f"{FIXED_STROKE} on a stretched, reused or styled part")
        drawn = float(width.removesuffix("px")) / scales.mean()
        element.set(
            "style", f"{element.get('style', '').rstrip('; ')};stroke-width:{drawn}".lstrip(";")
        )
    for child in element:
        is_placed_anew = local_name(child.tag) in ("defs", "symbol", "pattern", "marker", "svg")
        _scale_within(child, None if is_placed_anew else zoom, width)


def _stretch(transform: str) -> Floats:
    """The 2×2 part of a list of transforms."""
    matrix = np.eye(2)
    for name, listed in re.findall(r"(matrix|scale|rotate|skew[XY])\s*\(([^()]*)\)", transform):
        a, *rest = map(float, re.findall(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", listed))
        cos, sin, tan = np.cos(np.radians(a)), np.sin(np.radians(a)), np.tan(np.radians(a))
        columns = {
            "matrix": [a, *rest[:3]],
            "scale": [a, 0, 0, *(rest[:1] or [a])],
            "rotate": [cos, sin, -sin, cos],
            "skewX": [1, 0, tan, 1],
            "skewY": [1, tan, 0, 1],
        }[name]
        matrix = matrix @ np.reshape(columns, (2, 2)).T
    return matrix
