"""Moved to ``core.placement``."""

from core.placement.cyclic import cyclic_distance

__all__ = ["cyclic_distance"]
