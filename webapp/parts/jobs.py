"""Work whose cost a visitor controls runs in a worker, so that it never holds up a class."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from webapp.workers import POOL

Result = TypeVar("Result")


def run(label: str, work: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Result:
    """``work(*args, **kwargs)`` in a worker process, under a progress bar if it takes a while.

    All of it must be picklable, and ``work`` is given ``progress`` if it has that parameter.
    Drawing the bar is where Streamlit stops a run whose visitor has left or changed an input.
    """
    bar = st.empty()

    def watch(share: float | None) -> None:
        words = f"{label}: waiting for other visitors' work" if share is None else label
        bar.progress(min(share or 0.0, 1.0), words)

    try:
        return POOL.run(watch, work, *args, **kwargs)
    finally:
        bar.empty()
