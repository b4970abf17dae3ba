"""Importing this readies a process for any job, so that workers forked from it start at once."""

import gc
import pkgutil
import signal
from importlib import import_module

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer.


def _prepare() -> None:
    import cv2

    from webapp import views, warmup

    cv2.setNumThreads(0)  # A pool of threads does not survive a fork.
    warmup.prepare()
    for view in pkgutil.iter_modules(views.__path__, "webapp.views."):
        import_module(view.name)
    import_module("webapp.parts.batches")
    gc.freeze()  # A collection would make each worker copy the memory that they all share.


_prepare()
