"""Heavy work takes turns, in short blocks, so that one visitor's job never holds up a class."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from core.progress import Progress
from webapp.workers import POOL

Result = TypeVar("Result")

TURN = 0.15
"""Seconds after which a job shows its progress and goes to the back of its queue."""


class Queue:
    """First come, first served, with a few places at the front."""

    def __init__(self, places: int) -> None:
        self.places, self.tickets, self._moved = places, deque[object](), threading.Condition()

    def enter(self, ticket: object) -> None:
        """Wait for a place."""
        with self._moved:
            self.tickets.append(ticket)
            self._moved.wait_for(lambda: self.tickets.index(ticket) < self.places)

    def leave(self, ticket: object) -> None:
        """Give up the place, if the ticket holds one."""
        with self._moved:
            if ticket in self.tickets:
                self.tickets.remove(ticket)
                self._moved.notify_all()


DECODING = Queue(2)
"""Decoding needs much memory from its first moment."""
COMPUTING = Queue(1)
"""Other work queues only after its first turn. Two long jobs would just share the interpreter."""


class InTurn(Executor):
    """Runs each block on the job's own thread, so that a job never takes more than its turn."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Do the work now."""
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def job(label: str, queue: Queue = COMPUTING) -> Iterator[Progress]:
    """Give the ``progress`` callback through which a piece of work takes its turns.

    Drawing the bar is where Streamlit stops a run whose visitor has left or changed an input.
    """
    ticket, bar, since = object(), st.empty(), 0.0

    def progress(share: float) -> None:
        nonlocal since
        if time.monotonic() - since > TURN:
            queue.leave(ticket)
            bar.progress(min(share, 1.0), label)
            queue.enter(ticket)
            since = time.monotonic()

    if queue is DECODING:
        queue.enter(ticket)
    since = time.monotonic()
    try:
        yield progress
    finally:
        queue.leave(ticket)
    bar.empty()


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
