"""Two shapes, their alignment, and where its similarity stands."""

from dataclasses import dataclass

from core.matching.alignment import Alignment
from core.matching.method import Method
from core.matching.starts import PolygonMethod
from core.recognition.calibration import Standing, standing
from core.shapes.segmentation import MAX_PRIMITIVES
from core.shapes.shape import Shape


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two shapes as one method matches them."""

    a: Shape
    b: Shape
    method: Method
    result: Alignment

    @classmethod
    def of(cls, a: Shape, b: Shape, method: Method) -> "Comparison":
        """Match them."""
        return cls(a, b, method, method.align(a, b))

    @property
    def names(self) -> tuple[str, str]:
        """The two shapes' names."""
        return self.a.name, self.b.name

    @property
    def standing(self) -> Standing | None:
        """None if the costs, or the cap on the polygons matched, are not those calibrated."""
        caps = {self.a.max_primitives, self.b.max_primitives} - {None, MAX_PRIMITIVES}
        if caps and isinstance(self.method, PolygonMethod):
            return None
        return standing(self.method, self.result.similarity)
