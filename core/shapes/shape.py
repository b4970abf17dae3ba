"""A shape: one closed outline, from a picture, a polygon file or an array."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from numpy.typing import NDArray

from core.errors import ShapeError
from core.limits import PRIMITIVES
from core.shapes.compact import compact
from core.shapes.files import File, file_name, naming
from core.shapes.segmentation import Segmentation, check_cap, segment
from core.shapes.silhouette import separate
from core.shapes.sources import read_source
from core.shapes.strings import primitives
from core.types import Floats, Points


@dataclass(frozen=True, eq=False)
class Shape:
    """A named outline: (n, 2) points, counterclockwise on screen, in the viewer's pixels.

    The polygon is worked out when first asked for.
    """

    name: str
    outline: Points
    max_primitives: int | None = None

    @cached_property
    def segmentation(self) -> Segmentation:
        """Each stage from the outline to the polygon."""
        with naming(self.name):
            return segment(self.outline, max_primitives=self.max_primitives)

    @cached_property
    def polygon(self) -> Points:
        """The (n, 2) vertices, counterclockwise from the one nearest to the outline's start."""
        polygon = self.segmentation.polygon
        with naming(self.name):
            PRIMITIVES.check(len(polygon))
        return polygon

    @cached_property
    def primitives(self) -> Floats:
        """The polygon's sides as (n, 2) length and direction."""
        return primitives(self.polygon)

    def capped(self, max_primitives: int | None) -> "Shape":
        """The same shape with at most so many primitives; None leaves it as it is."""
        if max_primitives in (None, self.max_primitives):
            return self
        check_cap(max_primitives)
        return replace(self, max_primitives=max_primitives)


Source: TypeAlias = File | NDArray[Any] | Shape
"""A path, a file's bytes, a NumPy image, (n, 2) points, or a shape."""


def load_shape(
    source: Source,
    *,
    name: str | None = None,
    object: int = 0,
    threshold: float | None = None,
    invert: bool = False,
    max_primitives: int | None = None,
) -> Shape:
    """Load one shape.

    In a picture, ``object`` picks among those found, counting from 0 with the likeliest first,
    and ``threshold`` and ``invert`` correct the silhouette as in ``separate``.

    >>> load_shape(b"[[0, 0], [4, 0], [4, 3]]").primitives[:, 0].tolist()
    [5.0, 3.0, 4.0]
    """
    if isinstance(source, Shape):
        shape = source if name in (None, source.name) else replace(source, name=name or "")
        return shape.capped(max_primitives)
    name = file_name(source) if name is None else name
    with naming(name):
        content = read_source(source)
        if content.picture:
            found = separate(content.picture, threshold=threshold, invert=invert)
            outline = compact(found.outline(object))
        elif object:
            raise ShapeError(f"There is no object {object}: a list of points is one object, 0.")
        else:
            outline = content.stated[0].outline
    return Shape(name, outline).capped(max_primitives)
