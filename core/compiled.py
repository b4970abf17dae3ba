"""How kernels are compiled: cached on disk, and free of the GIL so that threads share the cores."""

import os
import stat
import sys
import tempfile
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered so that loops vectorise; infinities keep their meaning.
_REORDER = {"reassoc", "contract", "nsz", "nnan", "arcp"}


def kernel(function: Function) -> Function:
    """Compile a function with exact floating-point arithmetic."""
    return _compiled(function)


def vector_kernel(function: Function) -> Function:
    """Compile a function whose sums and minima may be reordered. It must never meet a NaN."""
    return _compiled(function, fastmath=_REORDER)


def inlined(function: Function) -> Function:
    """Compile a function into each kernel that calls it, where a call would cost more than it."""
    return _compiled(function, inline="always")


def _compiled(function: Function, **options: Any) -> Function:
    # numba names a cache after the function, and would miss a change to a callee in another file.
    function.__qualname__ += f"_{_kernels_digest(Path(function.__code__.co_filename).parent)}"
    compile_ = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    try:
        return cast(Function, compile_(function))
    except RuntimeError:  # numba can write neither beside the source nor in the user's home.
        numba.config.CACHE_DIR = _private_folder()
        return cast(Function, compile_(function))


@cache
def _kernels_digest(folder: Path) -> str:
    sources = (file.read_bytes() for file in sorted(folder.glob("*.py")))
    kernels = (source for source in sources if b"core.compiled" in source or b"numba" in source)
    return f"{zlib.crc32(b''.join(kernels)):08x}"


def _private_folder() -> str:
    """A lasting temporary folder that no other user can fill, since its files are run."""
    if sys.platform == "win32":  # There each user has a temporary folder of their own.
        return str(Path(tempfile.gettempdir(), "shapestrings"))
    folder = Path(tempfile.gettempdir(), f"shapestrings-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    private = status.st_uid == os.getuid() and status.st_mode == stat.S_IFDIR | 0o700
    return str(folder) if private else tempfile.mkdtemp()
