"""From cluttered scenes to models: matches, the segmentation graph, its cycles."""

from core.learning.pipeline import learn
from core.learning.result import Learning, Model
from core.placement.evidence import Placement

__all__ = ["Learning", "Model", "Placement", "learn"]
