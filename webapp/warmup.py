"""Compiling or loading every kernel once, so that no visitor waits for it."""

import threading
from collections.abc import Iterator

_lock = threading.Lock()
_done = threading.Event()


def ready() -> bool:
    """Whether ``prepare`` has finished in this process."""
    return _done.is_set()


def prepare() -> None:
    """Run each part of ``core`` on a small input. Later callers wait for the first."""
    with _lock:
        if not ready():
            list(steps())
            _done.set()


def steps() -> Iterator[str]:
    """Do one part at a time, and name it when it is ready."""
    import numpy as np

    import core
    from core.matching.methods import METHODS
    from core.placement.curvature import curvature_string
    from core.placement.cyclic import cyclic_distance
    from core.placement.partial import partial_match
    from core.samples import gallery
    from core.samples.distortions import snapshot
    from core.samples.scenes import triangle_and_rectangle

    shapes = [core.load_shape(gallery.picture("fish", variant)) for variant in range(3)]
    core.load_shape(snapshot(gallery.picture("fish"), np.random.default_rng(0)))
    yield "pictures"
    for method in METHODS:
        core.compare(*shapes[:2], method=method).candidates(1, 1)
        core.distances(shapes, method=method, rerank=True)
        yield method
    strings = [curvature_string(shape.outline, 24) for shape in shapes[:2]]
    partial_match(*strings)
    cyclic_distance(*strings)
    yield "curvature strings"
    core.find(shapes[0], shapes[0])
    yield "finding"
    core.learn(triangle_and_rectangle().images)
    yield "learning"
