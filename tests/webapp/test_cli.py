import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import core
from core.geometry import Pose, overlap
from core.samples.scenes import jigsaw_scenes
from tests.benchmarks.inputs import png
from tests.server import ROOT
from webapp.cli import main


@pytest.fixture(autouse=True)
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))


@pytest.fixture
def run(capsys):
    def command(line, *more):
        main([*line.split(), *more])
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in line else out

    return command


def test_outline(run):
    found = run("outline paper/z.csv --json")
    assert found["primitives"] == [[9, 0], [2, 90], [2, 90], [2, 90], [9, 180], [6, 270]]
    assert len(run("outline fish.png --json --max-primitives 5")["polygon"]) == 5
    assert "6 primitives" in run("outline paper/z.csv")


def test_compare_runs_example_4_from_files(run):
    found = run("compare paper/x.csv paper/z.csv --method merge --starts fixed --json")
    assert (found["method"], found["similarity"]) == ("merge", pytest.approx(1))
    assert [(op["kind"], op["a"], op["b"]) for op in found["operations"]][1] == (
        "change",
        [1],
        [1, 2, 3],
    )


def test_compare_says_when_the_mirror_image_won(run, tmp_path):
    outline = np.array(run("outline references/key-1.png --json")["outline"])
    (tmp_path / "flipped.json").write_text(json.dumps((outline * [-1, 1]).tolist()))
    assert "mirror image" in run("compare references/key-1.png ../flipped.json")
    found = run("compare references/key-1.png ../flipped.json --no-mirror --json")
    assert (found["method"], found["mirrored"]) == ("context", False)


def test_each_side_picks_its_object(run, tmp_path):
    picture = np.zeros((100, 240), np.uint8)
    picture[10:90, 10:90] = picture[40:60, 130:220] = 255
    (tmp_path / "two.png").write_bytes(png(picture))
    assert run("compare ../two.png ../two.png --object 1 --json")["distance"] == 0
    assert run("compare ../two.png ../two.png --object 0 --object 1 --json")["distance"] > 1


@pytest.mark.parametrize(
    "line",
    [
        "compare fish.png clutter.png",
        "find fish.png clutter.png",
        "learn scenes/1.png scenes/2.png",
    ],
)
def test_plots(run, line, tmp_path):
    run(f"{line} --plot ../plot.SVG")
    assert len(list(ElementTree.parse(tmp_path / "plot.SVG").iter())) > 3
    run(f"{line} --plot ../plot.html")
    assert "mount(" in (tmp_path / "plot.html").read_text(encoding="utf-8")


def test_classify_and_distances_skip_a_bad_file(run, tmp_path):
    (tmp_path / "examples/references/notes-1.png").write_text("no picture")
    (result,) = run("classify fish.png --references references --json")["results"]
    assert (result["query"], result["label"], len(result["ranking"])) == ("fish.png", "fish", 6)
    for more in ([], ["--rerank"]):
        found = run("distances references --out ../d --json", *more)
        assert [entry["file"] for entry in found["skipped"]] == ["notes-1.png"]
        assert np.argsort(np.load(tmp_path / "d"))[:, 1].tolist() == [1, 0, 3, 2, 5, 4]
    assert "Skipped notes-1.png" in run("classify fish.png --references references")


def test_find(run):
    assert run("find fish.png clutter.png --json")["found"] is True
    missed = run("find paper/y.csv fish.png --json")
    assert [missed[key] for key in ("found", "outline", "seen", "copies")] == [False, [], 0, []]


def test_learned_models_are_placed_and_serve_as_references(run, tmp_path):
    truth = jigsaw_scenes(4, 2, seed=5)
    for number, image in enumerate(truth.images):
        (tmp_path / f"{number}.png").write_bytes(png(image))
    found = run("learn ../0.png ../1.png ../2.png ../3.png --out ../models --json")
    assert (len(found["models"]), found["fragments"]) == (2, [])
    for model in found["models"]:
        for p in model["placements"]:
            placed = Pose(p["angle"], p["scale"], p["shift"])(np.array(model["outline"]))
            assert max(overlap(placed, piece) for piece in truth.outlines(p["scene"])) > 0.95
    for number, piece in enumerate(truth.objects):
        (tmp_path / f"piece{number}.json").write_text(json.dumps(piece.tolist()))
    results = run("classify ../piece0.json ../piece1.json --references ../models --json")["results"]
    assert sorted(result["label"] for result in results) == ["model1", "model2"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("outline missing.png", "missing.png"),
        ("outline nginx.conf", "nginx.conf"),
        ("compare references fish.png", "references"),
        ("outline fish.png --object 3", "no object 3"),
        ("compare fish.png fish.png --method magic", "magic"),
        ("compare fish.png fish.png --max-primitives 100000", "over the limit"),
        ("compare fish.png fish.png --plot x.pdf", "x.pdf"),
        ("classify fish.png --references nowhere", "nowhere"),
        ("classify fish.png --references nginx.conf", "nginx.conf"),
        ("distances references --out nowhere/d.npy", "nowhere/d.npy"),
        ("learn fish.png --out fish.png", "fish.png"),
        ("serve --port 0", "port"),
    ],
)
def test_bad_input_is_one_line_and_status_2(line, words, capsys):
    with pytest.raises(SystemExit) as exit_:
        main(line.split())
    out, error = capsys.readouterr()
    assert (exit_.value.code, out, error.count("\n")) == (2, "", 1)
    assert words in error


def test_neither_core_nor_the_command_imports_the_web():
    code = "import sys, webapp.cli; assert not {'streamlit', 'plotly'} & sys.modules.keys()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_version_is_the_packages(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"shapestrings {core.__version__}\n"
    assert f"## {core.__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
