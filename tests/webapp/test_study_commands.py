import csv
import json
from xml.etree import ElementTree

import numpy as np
import pytest

from core.samples import gallery
from tests.polygons import moved
from webapp.cli import main

OBLONG = np.array([[0.0, 0], [0, 40], [100, 40], [100, 0]])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """In a folder with three keys, three oblongs of which one is filed as a key, and a bad file."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").mkdir()
    shapes = {f"key-{k}": moved(gallery.drawing("key"), 40 * k, k) for k in (1, 2, 3)}
    shapes |= {
        "=bar-1": OBLONG,
        "=bar-2": 2 * OBLONG,
        "key-4": OBLONG * [1.2, 1],
        "bad": OBLONG[:2],
    }
    for name, points in shapes.items():
        (tmp_path / "kept" / f"{name}.json").write_text(json.dumps(points.tolist()))

    def command(line):
        main(line.split())
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in line else out

    return command


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_evaluate_reports_accuracy_confusions_and_mistakes(run):
    found = run("evaluate kept --json")
    assert (found["accuracy"], found["scored"]) == (pytest.approx(5 / 6), 6)
    assert found["confusion"] == {"=bar": {"=bar": 2}, "key": {"key": 3, "=bar": 1}}
    assert [(m["file"], m["predicted"]) for m in found["mistakes"]] == [("key-4.json", "=bar")]
    assert [entry["file"] for entry in found["skipped"]] == ["bad.json"]
    assert "83.3%. Of 6 shapes scored" in run("evaluate kept")
    assert run("evaluate kept --json --without kept/key-4.json")["accuracy"] == 1
    alone = run("evaluate kept --json --without =bar-1.json --without =bar-2.json")
    assert (alone["accuracy"], alone["scored"]) == (None, 0)


def test_evaluate_writes_tables_and_a_figure(run, tmp_path):
    run("evaluate kept --out shapes.csv --plot study.svg")
    row = table(tmp_path / "shapes.csv")[1]
    sizes = [float(row[name]) for name in ("area_px2", "perimeter_px", "length_px", "width_px")]
    assert (row["file"], sizes) == ("'=bar-2.json", [16000, 560, 200, 80])
    titles = [t.text for t in ElementTree.parse("study.svg").iterfind(".//{*}title")]
    assert titles.count("key-4.json, taken for =bar") == 2
    run("evaluate kept --out confusion.csv --table confusion")
    assert table(tmp_path / "confusion.csv")[1] == {"label": "key", "'=bar": "1", "key": "3"}


def test_compare_answers_in_words_unless_the_costs_are_not_calibrated(run, tmp_path):
    assert run("compare kept/key-1.json kept/key-2.json").startswith("Very alike. They match")
    unlike = run("compare kept/key-1.json kept/key-4.json --json --plot match.html")["standing"]
    assert unlike["likeness"] < 60
    page = (tmp_path / "match.html").read_text(encoding="utf-8")
    assert "key-1.json against key-4.json, by context matching" in page
    changed = "compare kept/key-1.json kept/key-2.json --method merge --delete 0.1"
    assert run(f"{changed} --json")["standing"] is None
    assert "no likeness" in run(changed)
