"""Moved to ``core.placement``."""

from core.placement.partial import partial_match

__all__ = ["partial_match"]
