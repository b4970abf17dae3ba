import json
import struct

import numpy as np
import pytest

import core
from core.matching.context import Context, stored
from core.recognition import memory
from core.recognition.index import index
from core.samples import gallery
from core.shapes.collection import load_collection
from tests.polygons import random_polygon
from webapp.cli import main

FIRST_VERSION = (
    b"shapestrings index\n"
    b'{"version": 1, "shapes": [["a/wedge.csv", 3, "It touches the edge.", null]], "labels": ["a"],'
    b' "skipped": [["b.png", "The file is empty."]], "method": "context 00000000",'
    b' "arrays": [["points", "<f4", [3, 2]]], "checksum": 4629700418019000320}\n'
) + struct.pack("<6f", 0, 0, 0, 3, 4, 0)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("shapes"), np.random.default_rng(0)
    for k in range(12):
        np.savetxt(folder / f"{'abż'[k % 3]}-{k}.csv", random_polygon(rng, 7), delimiter=",")
    (folder / "broken.png").write_bytes(b"\x89PNG")
    return folder


@pytest.fixture
def saved(folder, tmp_path, capsys):
    assert not main(["index", str(folder), "--out", str(tmp_path / "saved"), "--json"])
    assert len(json.loads(capsys.readouterr().out)["files"]) == 12
    return tmp_path / "saved"


@pytest.mark.parametrize(
    "options", [{}, {"mirror": False}, {"starts": "fixed"}, {"method": "merge"}]
)
def test_an_index_stands_in_for_its_collection(folder, saved, options):
    query = gallery.drawing("fish")
    assert core.classify(query, saved, **options) == core.classify(query, folder, **options)
    found, expected = (core.distances(s, **options) for s in (saved.read_bytes(), folder))
    assert np.array_equal(found.matrix, expected.matrix)
    assert (found.files, found.labels) == (expected.files, expected.labels)


def test_among_other_sources_it_keeps_its_labels(folder, saved):
    both = load_collection([saved, folder])
    assert both.labels == 2 * load_collection(folder).labels


def test_shapes_are_described_again_only_when_the_method_has_changed(saved, monkeypatch):
    described, describe = [], Context.describe
    monkeypatch.setattr(
        Context, "describe", lambda m, s: described.extend(s.name and [s]) or describe(m, s)
    )
    before = core.distances(saved).matrix
    assert not described
    monkeypatch.setattr(stored, "stamp", lambda: "context 2")
    assert np.array_equal(core.distances(saved).matrix, before)
    assert len(described) == 12


def test_descriptions_of_another_layout_are_rebuilt(saved):
    data = saved.read_bytes()
    other = data.replace(b"[12, 2, 24, 64]", b"[12, 2, 48, 32]")
    assert other != data
    assert np.array_equal(core.distances(other).matrix, core.distances(data).matrix)


def test_traced_outlines_come_back_exactly(tmp_path):
    known = index(gallery.collection(1), tmp_path / "saved")
    for shape, back in zip(known.shapes, load_collection(tmp_path / "saved").shapes, strict=True):
        assert np.array_equal(shape.outline, back.outline)


def test_the_first_version_opens():
    (found,) = core.classify([[0, 0], [0, 6], [8, 0]], FIRST_VERSION).results
    assert (found.label, found.match.similarity) == ("a", pytest.approx(1))
    assert found.match.doubt == "It touches the edge."
    assert load_collection(FIRST_VERSION).skipped[0].file == "b.png"


def test_a_damaged_or_later_index_is_refused(saved):
    data = saved.read_bytes()
    flipped = data[:-900] + bytes([data[-900] ^ 1]) + data[-899:]
    for damaged in (
        data[:40],
        data[:-8],
        data[:-3],
        flipped,
        data.replace(b'"labels"', b'"libels"'),
    ):
        with pytest.raises(core.ShapeError, match="damaged"):
            load_collection(damaged)
    with pytest.raises(core.ShapeError, match="later release"):
        load_collection(data.replace(b'"version": 1', b'"version": 9'))


def test_too_large_a_matrix_is_refused_before_any_file_is_read(folder, monkeypatch):
    monkeypatch.setattr(memory, "SMALL", 0)
    monkeypatch.setattr(memory, "_free", lambda: 1000)
    shares = []
    with pytest.raises(core.ShapeError, match="more memory"):
        core.distances(folder, progress=shares.append)
    assert not shares
