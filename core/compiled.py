"""How kernels are compiled: cached on disk, and free of the GIL so that threads share the cores."""

import os
import re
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

_ROOT = Path(__file__).parent.parent
_FROM = re.compile(r"^from (core[\w.]*) import", re.M)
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
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename)):08x}"
    compile_ = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    try:
        return cast(Function, compile_(function))
    except RuntimeError:  # numba can write neither beside the source nor in the user's home.
        numba.config.CACHE_DIR = _private_folder()
        return cast(Function, compile_(function))


@cache
def _digest(file: Path) -> int:
    """A checksum of a file of kernels, and of the files of kernels that it imports from."""
    source = file.read_text(encoding="utf-8") if file.is_file() else ""
    if not re.search(r"^from (core.compiled|numba)\b", source, re.M):
        return 0
    imported = (
        _ROOT.joinpath(*name.split(".")).with_suffix(".py") for name in _FROM.findall(source)
    )
    return zlib.crc32(f"{source}{[*map(_digest, imported)]}".encode())


def _private_folder() -> str:
    """A lasting temporary folder that no other user can fill, since its files are run."""
    if sys.platform == "win32":  # There each user has a temporary folder of their own.
        return str(Path(tempfile.gettempdir(), "shapestrings"))
    folder = Path(tempfile.gettempdir(), f"shapestrings-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    private = status.st_uid == os.getuid() and status.st_mode == stat.S_IFDIR | 0o700
    return str(folder) if private else tempfile.mkdtemp()
