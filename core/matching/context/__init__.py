"""The default method: a cyclic string edit whose symbols also describe the rest of the shape.

``method`` is the place to start. ``rings`` and ``rolling`` prepare an outline, ``inner`` and
``sights`` measure it, and ``symbols`` and ``detail`` turn the measurements into a description.
``costs`` prices the edits, and ``search`` with ``vectors`` finds the best start quickly.
"""

from core.matching.context.method import Context

__all__ = ["TYPICAL_RELATED", "TYPICAL_UNRELATED", "Context"]

TYPICAL_RELATED, TYPICAL_UNRELATED = 0.67, 0.39
"""The median similarity of two MPEG-7 shapes of one class, and of two different classes."""
