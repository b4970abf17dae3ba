"""Ending a command on Ctrl-C, also while a kernel keeps Python from noticing it."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

STATUS = 130
GRACE = 0.5
"""Seconds in which the command may tidy up and end by itself."""
_SHOW_CURSOR = "\x1b[?25h"  # A progress bar hides it.


@contextmanager
def interruptible() -> Iterator[None]:
    """End the process quietly, and within a second, when the user interrupts this block."""
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    threading.Thread(target=_watch, args=(signals,), daemon=True).start()
    before = signal.set_wakeup_fd(sender.fileno())
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(STATUS)
    finally:
        signal.set_wakeup_fd(before)
        sender.close()


def _watch(signals: socket.socket) -> None:
    """Kernels release the interpreter's lock, so this thread runs while one does."""
    with signals:
        while arrived := signals.recv(16):
            if signal.SIGINT in arrived:
                time.sleep(GRACE)
                if sys.stderr.isatty():
                    print(_SHOW_CURSOR, file=sys.stderr, flush=True)
                os._exit(STATUS)
