"""Moved to ``core.placement``."""

from core.placement.curvature import curvature_string

__all__ = ["curvature_string"]
