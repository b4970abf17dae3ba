"""The default method: a cyclic string edit whose symbols also describe the rest of the shape.

``method`` is the place to start. ``rings`` and ``rolling`` prepare an outline, ``inner`` and
``sights`` measure it, and ``symbols`` and ``detail`` turn the measurements into a description.
``costs`` prices the edits, and ``search`` with ``vectors`` finds the best start quickly.
"""

from core.matching.context.method import Context

__all__ = ["Context"]
