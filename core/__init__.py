"""Shape recognition by string matching.

The verbs take paths, bytes, NumPy images and point arrays, and return frozen dataclasses.
Points are pixels as a viewer shows them: x to the right, y down.
"""

from core.errors import ShapeError
from core.figures import notebook as _notebook  # noqa: F401  Lets results draw themselves.
from core.geometry import Pose
from core.learning.pipeline import learn
from core.learning.result import Learning, Model
from core.matching.alignment import Alignment, Operation
from core.matching.methods import compare
from core.placement.evidence import Placement
from core.recognition.calibration import Standing, standing
from core.recognition.classify import Classification, Ranked, Verdict, classify
from core.recognition.distances import Distances, distances
from core.recognition.find import Copy, Finding, find
from core.recognition.index import index
from core.recognition.study import Answer, Study, evaluate
from core.shapes.collection import Collection, Doubted, Skipped, load_collection
from core.shapes.scene import Scene, load_scene
from core.shapes.shape import Reading, Shape, load_objects, load_shape

__version__ = "0.3.0"
__all__ = [
    "Alignment",
    "Answer",
    "Classification",
    "Collection",
    "Copy",
    "Distances",
    "Doubted",
    "Finding",
    "Learning",
    "Model",
    "Operation",
    "Placement",
    "Pose",
    "Ranked",
    "Reading",
    "Scene",
    "Shape",
    "ShapeError",
    "Skipped",
    "Standing",
    "Study",
    "Verdict",
    "classify",
    "compare",
    "distances",
    "evaluate",
    "find",
    "index",
    "learn",
    "load_collection",
    "load_objects",
    "load_scene",
    "load_shape",
    "standing",
]
