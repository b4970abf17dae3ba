"""A command's files are written whole or not at all, and never over what it reads."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.server import ROOT
from webapp.cli import main
from webapp.commands import output

SVG = '<svg width="60" height="40"><path d="M9 9V30H50V20H20V9z"/></svg>'
FULL_DISK = """
import resource, signal, sys
from webapp.cli import main
main(["distances", "references", "--out", "warm.npy", "--json"])
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
main(sys.argv[1:])
"""


@pytest.fixture(autouse=True)
def beside_the_references(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/references", tmp_path / "references")
    shutil.make_archive(tmp_path / "set", "zip", tmp_path / "references")
    (tmp_path / "ell.svg").write_text(SVG)
    monkeypatch.chdir(tmp_path)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "compare ell.svg references/key-1.png --plot ell.svg",
        "compare ell.svg references/key-1.png --plot references/../ell.svg",
        "compare ell.svg references/key-1.png --plot twin.svg",
        "find references/key-1.png ell.svg --plot ell.svg",
        "learn references/key-1.png ell.svg --plot ell.svg",
        "distances set.zip --out set.zip",
        "distances references --out references/key-1.png",
    ],
)
def test_an_input_is_never_overwritten(line, capsys):
    os.link("ell.svg", "twin.svg")
    before = everything()
    with pytest.raises(SystemExit) as exit_:
        main(line.split())
    assert (exit_.value.code, everything()) == (2, before)
    assert "would overwrite an input" in capsys.readouterr().err


def test_a_matrix_left_among_the_shapes_is_no_shape_and_may_be_replaced():
    for _ in range(2):
        main(["distances", "references", "--out", "references/d.npy"])
        assert np.load("references/d.npy").shape == (6, 6)


@pytest.mark.skipif(sys.platform == "win32", reason="no way to cap a file's size")
@pytest.mark.parametrize("name", ["d.npy", "d.csv"])
def test_a_full_disk_is_named_and_the_old_file_kept(name):
    Path(name).write_text("earlier")
    command = [sys.executable, "-c", FULL_DISK, "distances", "references", "--out", name]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, f"shapestrings: {name}: File too large.\n")
    assert Path(name).read_text() == "earlier"
    assert not list(Path().glob(".*"))


def test_an_interrupted_write_leaves_nothing():
    before = everything()
    with pytest.raises(KeyboardInterrupt), output.writing(Path("ell.svg")) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert everything() == before


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_a_link_and_a_mode_outlast_the_write():
    Path("link.svg").symlink_to("ell.svg")
    Path("ell.svg").chmod(0o640)
    output.write(Path("link.svg"), "new")
    assert (Path("ell.svg").read_text(), Path("ell.svg").stat().st_mode & 0o777) == ("new", 0o640)


def test_distances_as_csv_have_names():
    Path("references/key-1.png").rename("references/żółć-1.png")
    for name in ("d.npy", "d.CSV"):
        main(["distances", "references", "--out", name])
    text = Path("d.CSV").read_bytes().decode()
    header, *rows = csv.reader(text.splitlines())
    assert (header[0], header[-1]) == ("\ufefffile", "żółć-1.png")
    assert [row[0] for row in rows] == header[1:]
    assert np.array([row[1:] for row in rows], float) == pytest.approx(np.load("d.npy"), abs=1e-6)


def test_distances_list_the_outlines_in_doubt(capsys):
    pieces = [[0, 0, 0, 4, 3, 4], [9, 0, 9, 2, 12, 2]]
    Path("references/z.json").write_text(json.dumps({"annotations": [{"segmentation": pieces}]}))
    main(["distances", "references", "--out", "d.npy", "--json"])
    doubts = json.loads(capsys.readouterr().out)["doubts"]
    assert [each["file"] for each in doubts] == ["z.json#0", "z.json#1"]


def test_any_name_prints_under_cp1252():
    Path("references/key-1.png").rename("references/żółć.png")
    line = ["classify", "references/żółć.png", "--references", "references"]
    command = [sys.executable, "-c", "from webapp.cli import main; main()", *line]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, capture_output=True, env=environment, check=True)
    assert "\\u017có\\u0142\\u0107.png" in done.stdout.decode("cp1252")
