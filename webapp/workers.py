"""Worker processes, in which work can be ended at any moment, even inside a kernel."""

import inspect
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from core import ShapeError
from core.limits import Limit
from webapp import warmup

Result = TypeVar("Result")
Outcome = tuple[Any, Exception | None]
Watch = Callable[[float | None], None]
"""Told the share done, or None while the work waits for a worker. Raise to end the work."""

WORKERS = Limit("WORKERS", 6, "workers")
FORKS = sys.platform == "linux"
"""There a worker is forked from a warm process in a moment. Elsewhere it takes seconds to start."""
KEPT = 3 if FORKS else 2
"""Workers that stay ready. More are started while long work holds these."""
TICK = 0.1
"""Seconds between two calls of a ``Watch``."""
LONG = TICK if FORKS else 1.0
"""Seconds after which work is no longer worth waiting behind."""
GRACE = 0.5
"""Seconds that unwanted work has to finish, before its worker is ended."""
PATIENT = 1.0
"""Seconds after which work gives way to quicker work, where its worker is cheap to replace."""


class Worker:
    """One process, which does one piece of work at a time."""

    def __init__(self) -> None:
        context = _context()
        self.gives_way = False
        self._pipe, other_end = context.Pipe()
        self._share = context.RawValue("d")
        self.process = context.Process(target=_serve, args=(other_end, self._share), daemon=True)
        self.process.start()
        other_end.close()

    @property
    def share(self) -> float:
        """How much of its work is done."""
        return float(self._share.value)

    def begin(self, work: bytes) -> None:
        """Hand it a pickled call."""
        self._share.value, self._began = 0, time.monotonic()
        self._pipe.send_bytes(work)

    def outcome(self, seconds: float) -> Outcome | None:
        """The result and the error, if the work ends within so many seconds."""
        if self._pipe.poll(seconds):
            return cast(Outcome, self._pipe.recv())
        if FORKS and time.monotonic() - self._began > PATIENT:
            self.gives_way = True  # Only root could raise its priority again.
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, 10)
        return None

    def end(self) -> None:
        """Stop the process, whatever it is doing."""
        self.process.kill()
        self.process.join()
        self._pipe.close()


class Workers:
    """Work is taken first come, first served, and never waits long behind other work."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy: dict[Worker, float] = {}  # Since when.
        self._waiting = deque[object]()
        self._changed = threading.Condition()

    def start(self) -> None:
        """Have the usual workers ready, and one more if long work holds them all."""
        with self._changed:
            held = sum(time.monotonic() - since > LONG for since in self._busy.values())
            wanted = min(max(KEPT, held + 1), WORKERS.value)
            while len(self._idle) + len(self._busy) < wanted:
                self._idle.insert(0, Worker())
                self._changed.notify_all()

    def run(self, watch: Watch, work: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
        """``work(*args, **kwargs)`` in a worker, with ``progress`` if it has that parameter."""
        call = pickle.dumps((work, args, kwargs))
        worker = self._take(watch)
        try:
            worker.begin(call)
            while not (outcome := worker.outcome(TICK)):
                self.start()
                watch(worker.share)
        except (EOFError, ConnectionError) as error:
            self._release(worker, usable=False)
            raise ShapeError("The work was cut off, probably for lack of memory.") from error
        except BaseException:
            threading.Thread(target=self._abandon, args=(worker,), daemon=True).start()
            raise
        self._release(worker, usable=True)
        result: Result = outcome[0]
        if outcome[1]:
            raise outcome[1]
        return result

    def _take(self, watch: Watch) -> Worker:
        ticket = object()
        self._waiting.append(ticket)
        try:
            while True:
                with self._changed:
                    self._idle = [worker for worker in self._idle if worker.process.is_alive()]
                    self.start()
                    if self._changed.wait_for(
                        lambda: self._idle and self._waiting[0] is ticket, TICK
                    ):
                        worker = self._idle.pop()
                        self._busy[worker] = time.monotonic()
                        return worker
                watch(None)
        finally:
            with self._changed:
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def _abandon(self, worker: Worker) -> None:
        try:
            finished = bool(worker.outcome(GRACE))
        except (EOFError, ConnectionError):
            finished = False
        self._release(worker, usable=finished)

    def _release(self, worker: Worker, *, usable: bool) -> None:
        with self._changed:
            del self._busy[worker]
            if usable and not worker.gives_way and len(self._idle) < KEPT:
                self._idle.append(worker)
                self._changed.notify_all()
            else:
                worker.end()
                self.start()


POOL = Workers()


@cache
def _context() -> Any:
    if not FORKS:
        return multiprocessing.get_context("spawn")
    # The template is a new interpreter, which must import this code and no namesake of it.
    paths = str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, paths)), PYTHONSAFEPATH="1")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["webapp.template"])
    return context


def _serve(pipe: Any, share: Any) -> None:
    """A worker's life. It ends with the server, and leaves Ctrl-C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    kernels = warmup.steps()
    while not warmup.ready() and not pipe.poll() and next(kernels, None):
        pass
    while True:
        try:
            call = pipe.recv_bytes()
        except EOFError:
            return
        pipe.send_bytes(_outcome(call, lambda done: setattr(share, "value", done)))
        del call  # It may hold a visitor's picture.


def _outcome(call: bytes, progress: Callable[[float], None]) -> bytes:
    try:
        work, args, kwargs = pickle.loads(call)
        if "progress" in inspect.signature(work).parameters:
            kwargs["progress"] = progress
        return pickle.dumps((work(*args, **kwargs), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
