"""List the files in a folder or a ZIP, as their owner sees them, without reading them."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.errors import ShapeError
from core.limits import BYTES, FILES
from core.shapes.files import read_bytes, readable

SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_RECORD = b"PK\x01\x02"
RECORDS_A_FILE = 4  # macOS adds a hidden twin of each file, and both may have a folder.
UTF8_FLAG = 0x800


@dataclass(frozen=True)
class Member:
    """A file's relative name, a way to read it, and its size if it has to be unpacked.

    ``wrapper`` is the one folder that a ZIP holds everything in, which the name leaves out.
    """

    name: str
    read: Callable[[], bytes]
    unpacked: int = 0
    wrapper: str = ""


def members(source: object) -> list[Member] | None:
    """The visible files in order of name; None if the source is neither a folder nor a ZIP."""
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112
        found = list(_in_folder(Path(source)))
    elif isinstance(source, str | os.PathLike | bytes) and _start(source) in ZIP_STARTS:
        found = _in_zip(read_bytes(source))
    else:
        return None
    return sorted(found, key=lambda member: member.name)


def files_under(root: Path) -> Iterator[Path]:
    """The visible files in a folder and its subfolders."""
    count, seen = 0, set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        here = Path(folder)
        is_new = here.resolve() not in seen  # Links may lead in a circle.
        seen.add(here.resolve())
        subfolders[:] = sorted(name for name in subfolders if is_new and not _is_hidden(name))
        for path in (here / name for name in names if is_new and not _is_hidden(name)):
            if not path.is_fifo():
                FILES.check(count := count + 1)
                yield path


def _start(file: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(file, bytes):
        return file[:4]
    with suppress(OSError, ValueError), Path(file).open("rb") as stream:
        return stream.read(4)
    return b""


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in SYSTEM_FILES


def _in_folder(root: Path) -> Iterator[Member]:
    for path in files_under(root):
        yield Member(readable(path.relative_to(root).as_posix()), partial(read_bytes, path))


def _in_zip(data: bytes) -> list[Member]:
    if (records := data.count(ZIP_RECORD)) > RECORDS_A_FILE * FILES.value + 100:
        FILES.check(records)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise ShapeError("The ZIP is damaged or cut short.") from error
    paths = [(_parts(info), info) for info in archive.infolist()]
    paths = [
        (parts, info) for parts, info in paths if parts[-1] and not any(map(_is_hidden, parts))
    ]
    is_wrapped = all(len(parts) > 1 and parts[0] == paths[0][0][0] for parts, _ in paths)
    wrapper = paths[0][0][0] if paths and is_wrapped else ""
    return [
        Member(
            "/".join(parts[is_wrapped:]), partial(_unpack, archive, info), info.file_size, wrapper
        )
        for parts, info in paths
    ]


def _parts(info: zipfile.ZipInfo) -> list[str]:
    """A record's path. macOS writes UTF-8 without saying so; PowerShell writes backslashes.

    An older program writes its local code page and does not say which. Japanese and Chinese ones
    have letters of two bytes, whose second may be that of a backslash.
    """
    name, separator = info.orig_filename.partition("\0")[0], r"[/\\]"
    if not info.flag_bits & UTF8_FLAG:
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            separator = r"/|(?<=[ -~])\\"
    *folders, last = re.split(separator, readable(name))
    return [*(folder for folder in folders if folder not in ("", ".", "..")), last]


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """No more than the size that the record states, which only Deflate can be held to."""
    BYTES.check(info.file_size)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ShapeError("The file is packed in an unusual way: make the ZIP with Deflate.")
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)
    except Exception as error:  # zipfile and zlib raise half a dozen types.
        raise ShapeError("The file is damaged or needs a password.") from error
