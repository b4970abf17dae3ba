"""Shape recognition by string matching.

The verbs take paths, bytes, NumPy images and point arrays, and return frozen dataclasses.
Points are pixels as a viewer shows them: x to the right, y down.
"""

from core.errors import ShapeError
from core.learning.pipeline import learn
from core.matching.alignment import Alignment, Operation
from core.matching.methods import compare
from core.recognition.classify import Classification, classify
from core.recognition.distances import Distances, distances
from core.recognition.find import Finding, find
from core.shapes.shape import Shape, load_shape

__version__ = "0.2.0"
__all__ = [
    "Alignment",
    "Classification",
    "Distances",
    "Finding",
    "Operation",
    "Shape",
    "ShapeError",
    "classify",
    "compare",
    "distances",
    "find",
    "learn",
    "load_shape",
]
