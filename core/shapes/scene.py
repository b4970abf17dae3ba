"""A scene: every clump of objects in a picture, with its holes."""

import math
from dataclasses import dataclass, replace

from core.shapes.files import file_name, naming
from core.shapes.shape import Shape, Source
from core.shapes.silhouette import separate
from core.shapes.sources import read_source
from core.types import Points


@dataclass(frozen=True, eq=False)
class Scene:
    """Closed (n, 2) outlines in a picture of ``size`` (width, height), the object on their left.

    ``outlines`` run counterclockwise round each separate clump, and ``holes`` clockwise round the
    background that clumps enclose. Those from a picture have about a point a pixel.
    """

    name: str
    size: tuple[int, int]
    outlines: tuple[Points, ...]
    holes: tuple[Points, ...] = ()


def load_scene(source: Source | Scene, *, name: str | None = None) -> Scene:
    """Load every clump in a picture. A shape or a list of points is a scene of one clump."""
    if isinstance(source, Shape):
        source = _around(source.outline, source.name)
    if isinstance(source, Scene):
        return source if name is None else replace(source, name=name)
    name = file_name(source) if name is None else name
    with naming(name):
        content = read_source(source)
        if not content.picture:
            return _around(content.stated[0].outline, name)
        silhouette = separate(content.picture)
        silhouette.outline()  # Refuses a picture that shows nothing.
    return Scene(name, content.picture.size, silhouette.objects, silhouette.holes)


def _around(outline: Points, name: str) -> Scene:
    width, height = (max(math.ceil(edge), 0) + 1 for edge in outline.max(axis=0))
    return Scene(name, (width, height), (outline,))
