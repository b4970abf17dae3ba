"""Work for the tests of the workers, importable in their processes."""

import os
import time

from core import ShapeError


def endless(progress):
    """Reports its process, and never looks up again."""
    progress(os.getpid())
    time.sleep(600)


def refuse():
    raise ShapeError("Not this one.")


def crash():
    os._exit(1)
