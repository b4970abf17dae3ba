"""A shape: one closed outline, from a picture, a polygon file or an array."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias, Unpack

from numpy.typing import NDArray

from core.display import Displayed
from core.limits import PRIMITIVES
from core.shapes.clumps import Clump
from core.shapes.compact import compact
from core.shapes.corrections import UNCORRECTED, Corrections, Keywords
from core.shapes.files import File, file_name, naming
from core.shapes.picture import Picture
from core.shapes.pointing import pointed_first
from core.shapes.segmentation import Segmentation, check_cap, segment
from core.shapes.silhouette import Silhouette, check_choice, separate
from core.shapes.sources import Contents, Stated, read_source
from core.shapes.strings import primitives
from core.shapes.thumbnail import Thumbnail
from core.types import Floats, Points


@dataclass(frozen=True, eq=False, repr=False)
class Shape(Displayed):
    """A named outline: (n, 2) points, counterclockwise on screen, in the viewer's pixels.

    ``doubt`` is None, or a sentence on why this may be the wrong outline. ``label`` is what the
    file calls the object, if it does. ``thumbnail`` shows its picture, unless that is a plain
    silhouette and nothing is in doubt. The polygon is worked out when first asked for.
    """

    name: str
    outline: Points
    max_primitives: int | None = None
    doubt: str | None = None
    label: str | None = None
    thumbnail: Thumbnail | None = field(default=None, repr=False)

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


Source: TypeAlias = File | NDArray[Any] | Contents | Shape
"""A path, a file's bytes, a NumPy image, (n, 2) points, what ``read_source`` gave, or a shape."""


@dataclass(frozen=True, eq=False, repr=False)
class Reading(Displayed):
    """All that was found in one source, which may be nothing.

    ``distinct`` are its separate objects, the likeliest first. ``others`` are other ways to read
    the first, such as two parts taken as one. ``rival`` says why the first may not be the one
    that is meant. ``silhouette`` is None where the file states its objects. ``clumps`` are
    the ``objects`` with every point of their outlines, and with their holes.
    """

    name: str
    distinct: tuple[Shape, ...]
    others: tuple[Shape, ...] = ()
    rival: str | None = None
    chosen: int = 0
    picture: Picture | None = None
    silhouette: Silhouette | None = None
    clumps: tuple[Clump | Stated, ...] = ()

    @cached_property
    def objects(self) -> tuple[Shape, ...]:
        """Everything that ``object`` can pick, in its order."""
        shapes = [*self.distinct, *self.others]
        if self.rival and not shapes[0].doubt:
            shapes[0] = replace(shapes[0], doubt=self.rival)
        return tuple(shapes)

    @property
    def shape(self) -> Shape:
        """The chosen object. Raises ShapeError if there is none."""
        with naming(self.name):
            check_choice(self.chosen, len(self.objects))
        return self.objects[self.chosen]


def load_shape(
    source: Source,
    corrections: Corrections = UNCORRECTED,
    *,
    name: str | None = None,
    max_primitives: int | None = None,
    **keywords: Unpack[Keywords],
) -> Shape:
    """Load one shape. The fields of ``corrections`` may also be given as keywords.

    >>> load_shape(b"[[0, 0], [4, 0], [4, 3]]").primitives[:, 0].tolist()
    [5.0, 3.0, 4.0]
    """
    return load_objects(source, corrections, name=name, **keywords).shape.capped(max_primitives)


def load_objects(
    source: Source,
    corrections: Corrections = UNCORRECTED,
    *,
    name: str | None = None,
    as_scene: bool = False,
    **keywords: Unpack[Keywords],
) -> Reading:
    """Load every object of a source. One that is pointed at comes first.

    ``as_scene`` asks for a scene's clumps: no pile is taken apart, and no parts are joined.
    """
    corrections = corrections.updated(keywords)
    if isinstance(source, Shape):
        shape = source if name in (None, source.name) else replace(source, name=name or "")
        return Reading(shape.name, (shape,), clumps=(Clump(shape.outline, doubt=shape.doubt),))
    name = file_name(source) if name is None else name
    chosen = corrections.object or 0
    with naming(name):
        content = source if isinstance(source, Contents) else read_source(source)
        if content.stated or not content.picture:
            order = pointed_first([each.outline for each in content.stated], corrections)
            stated = tuple(content.stated[number] for number in order)
            shapes = tuple(Shape(name, s.outline, doubt=s.doubt, label=s.label) for s in stated)
            return Reading(name, shapes, chosen=chosen, picture=content.picture, clumps=stated)
        silhouette = separate(content.picture, corrections, as_scene=as_scene)
    found = silhouette.found
    clumps, count = found.objects + found.others, len(found.objects)
    is_evident = silhouette.is_drawing and not found.rival
    thumbnail = None if is_evident else Thumbnail.of(content.picture)
    shapes = tuple(Shape(name, compact(c.outline), None, c.doubt, None, thumbnail) for c in clumps)
    rival = found.rival if corrections.object is None and not as_scene else None
    return Reading(
        name, shapes[:count], shapes[count:], rival, chosen, content.picture, silhouette, clumps
    )
