"""Room for a matrix of scores, refused before any matching if the machine has too little."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from core.limits import OverLimit
from core.types import Floats

SMALL = 50_000_000
"""Bytes that are taken without asking."""
_CONTAINER = Path("/sys/fs/cgroup/memory.max")


def empty_matrix(rows: int, columns: int) -> Floats:
    """An array of that shape, not yet filled.

    A system may grant more than it has, and end the process only when the array fills up. So the
    free memory is asked for too.
    """
    size = 8 * rows * columns
    if size <= SMALL or size <= _free():
        with suppress(MemoryError):
            return np.empty((rows, columns))
    raise OverLimit(
        f"Scores for {rows:,} by {columns:,} shapes take {size / 1e9:.1f} GB, which is more memory "
        "than is free. Use fewer shapes at a time."
    )


def _free() -> int:
    import psutil

    free: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # There is no container, or it has no limit.
        free = min(free, int(_CONTAINER.read_bytes()) - psutil.Process().memory_info().rss)
    return free
