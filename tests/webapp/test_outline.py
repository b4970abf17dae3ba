"""The outline command on photos and collections."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest

from core.geometry import overlap
from core.shapes import doubts
from tests.shapes.pictures import saved
from tests.shapes.test_photos import BLUE, LEFT, RIGHT, STEEL, shot
from webapp.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "all").mkdir()
    (tmp_path / "all/clear.png").write_bytes(saved(shot((LEFT, BLUE))))
    (tmp_path / "all/pair.png").write_bytes(saved(shot((LEFT, BLUE), (RIGHT, STEEL))))

    def command(line):
        main(line.split())
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in line else " ".join(out.split())

    return command


def drawn(name, kind):
    return ElementTree.parse(name).findall(f".//{{*}}{kind}")


def test_objects_are_listed_drawn_and_pointed_at(run):
    found = run("outline all/pair.png --json --plot pair.svg")
    assert found["doubt"] == doubts.RIVAL
    assert [each["doubt"] for each in found["objects"]] == [doubts.RIVAL, None]
    assert len(drawn("pair.svg", "image")) == 1
    assert {"0", "1"} < {text.text for text in drawn("pair.svg", "text")}
    assert doubts.RIVAL in run("outline all/pair.png")
    for aim in ("--at 310,180", "--box 280,95,420,265"):
        pointed = run(f"outline all/pair.png --json {aim}")
        assert pointed["doubt"] is None
        assert overlap(np.array(pointed["outline"]), RIGHT) > 0.95


def test_each_shape_may_have_its_own_point(run):
    same = run("compare all/clear.png all/pair.png --json --at auto --at 130,180")
    unlike = run("compare all/clear.png all/pair.png --json --at auto --at 310,180")
    assert same["similarity"] > 0.95 > unlike["similarity"]


def test_a_collection_gives_a_contact_sheet_with_the_doubtful_first(run):
    found = run("outline all --json --plot sheet.svg")
    assert [(each["file"], each["doubt"]) for each in found["shapes"]] == [
        ("clear.png", None),
        ("pair.png", doubts.RIVAL),
    ]
    names = [text.text for text in drawn("sheet.svg", "text") if text.text.endswith(".png")]
    assert names == ["pair.png", "clear.png"]
    assert len(drawn("sheet.svg", "image")) == 2
