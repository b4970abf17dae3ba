"""Input past a limit is refused before it is allocated: here, with little memory to spare."""

import io
import os
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from core import compiled
from tests.server import ROOT

CAPPED = """
import resource, sys, psutil
import core, webapp.commands.output
from webapp.cli import main
room = psutil.Process().memory_info().data + 150_000_000
resource.setrlimit(resource.RLIMIT_DATA, (room, room))
main(sys.argv[1:])
"""
FISH = str(ROOT / "examples/fish.png")


def huge_png(file):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 6, 0, 0, 0))
    file.write(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99))))


def swelling_zip(file):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(11):
            archive.writestr(f"{number}.csv", bytes(95_000_000))
    file.write(packed.getvalue())


def crowded_zip(file):
    with zipfile.ZipFile(file, "w") as archive:
        for number in range(20_001):
            archive.writestr(f"{number}.csv", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this cap")
@pytest.mark.parametrize(
    ("write", "line", "unit"),
    [
        (lambda file: file.truncate(2_000_000_000), "outline input", "bytes"),
        (huge_png, "outline input", "pixels"),
        (lambda file: file.write(b"1,2\n" * 10_000_000), "outline input", "points"),
        (
            lambda file: file.write(b"[" + b"[1,2]," * 10_000_000 + b"[0,0]]"),
            "outline input",
            "points",
        ),
        (swelling_zip, "distances input --out out", "unpacked bytes"),
        (crowded_zip, "distances input --out out", "files"),
        (id, f"compare {FISH} {FISH} --method merge --max-primitives 99999", "primitives"),
        (id, f"compare {FISH} {FISH} --method conventional --steps 9999999", "symbols"),
        (id, "learn" + f" {FISH}" * 65, "scenes"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_refused_under_a_memory_cap(write, line, unit, tmp_path):
    with (tmp_path / "input").open("wb") as file:
        write(file)
    command = [sys.executable, "-c", CAPPED, *line.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert unit in done.stderr


def test_the_spare_kernel_folder_is_private(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    folder = tmp_path / f"shapestrings-{os.getuid()}"
    assert compiled._private_folder() == compiled._private_folder() == str(folder)
    folder.chmod(0o777)
    assert compiled._private_folder() != str(folder)
