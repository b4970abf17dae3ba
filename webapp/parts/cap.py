"""The cap on a polygon's primitives: one setting, which follows the visitor from page to page."""

from functools import partial

from core import Shape, limits
from core.shapes.segmentation import MAX_PRIMITIVES, is_polygon
from webapp.parts import controls
from webapp.parts.visitor import visitor

HIGHEST = 40


def capped(*shapes: Shape) -> tuple[Shape, ...]:
    """Draw the cap's control, and give the shapes under it: the same objects while it stays."""
    bounds = 3, min(HIGHEST, limits.PRIMITIVES.value)
    cap = controls.slider("cap", "Most primitives", MAX_PRIMITIVES, bounds, 1, scope="site")
    given = any(is_polygon(s.outline) and len(s.outline) > cap for s in shapes) and controls.toggle(
        "given", "Keep all of a polygon's own vertices", scope="site"
    )
    return tuple(
        visitor().remember(f"capped.{k}", (shape, cap, given), partial(_under, shape, cap, given))
        for k, shape in enumerate(shapes)
    )


def _under(shape: Shape, cap: int, given: bool) -> Shape:
    """Where the cap changes nothing the shape stays itself, and keeps the polygon that it has."""
    if is_polygon(shape.outline):
        return shape if given or len(shape.outline) <= cap else shape.capped(cap)
    return shape if cap == MAX_PRIMITIVES else shape.capped(cap)
