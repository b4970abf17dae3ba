import csv
import json

import cv2
import numpy as np
import pytest

import core
from core.geometry import rasterise
from core.matching.methods import METHODS, matcher
from core.recognition import judging
from core.recognition.classify import held_out
from core.recognition.index import Index
from core.samples import gallery
from core.shapes.collection import load_collection
from webapp.cli import main

TURNS = np.linspace(0, 2 * np.pi, 900, endpoint=False)
COIN = np.column_stack([np.cos(TURNS), -np.sin(TURNS)]) * 80
SPECIES = {"smooth": (1, 0), "fine": (90, 0.012), "coarse": (45, 0.02)}


def leaf(rng, teeth, depth):
    """Every species has the same range of forms: only the margin tells them apart."""
    form = 1 + sum(
        rng.normal(0, 0.12 / k) * np.cos(k * TURNS + rng.uniform(0, 7)) for k in (2, 3, 4)
    )
    margin = 1 + depth * np.sin((teeth + rng.integers(4)) * TURNS)
    return COIN * (form * margin)[:, None] * [4, rng.uniform(1.4, 2.6)]


def herbarium(seed, each):
    rng = np.random.default_rng(seed)
    return {f"{k}-{n}": leaf(rng, *margin) for k, margin in SPECIES.items() for n in range(each)}


def test_it_learns_to_weigh_detail_where_that_tells_the_kinds_apart():
    found = core.classify(herbarium(1, 10), herbarium(0, 4)).results
    truth = [result.query.split("-")[0] for result in found]
    assert [result.label for result in found] == truth
    assert [result.ranking[0].label for result in found] != truth
    assert all(result.match.label == result.label for result in found)
    assert sum(result.unknown for result in found) <= 3


@pytest.mark.parametrize("each", [1, 2, 6])
def test_a_coin_is_no_leaf(each):
    leaves = herbarium(0, each)
    coin, known = core.classify({"coin": COIN, "leaf": leaves["fine-0"]}, leaves).results
    assert (coin.unknown, known.unknown, known.label) == (True, False, "fine")
    assert 0 <= coin.confidence < 0.5 < known.confidence <= 1


def test_references_of_one_kind_or_of_copies_still_know_their_kind():
    fish = [core.load_shape(gallery.picture("fish", variant)) for variant in range(6)]
    for references in (fish[1:], [fish[1]] * 5):
        named = {f"fish-{k}": shape for k, shape in enumerate(references)}
        own, coin = core.classify([fish[0], COIN], named).results
        assert (own.unknown, coin.unknown) == (False, True)


@pytest.mark.parametrize("method", METHODS)
def test_held_out_is_classify_without_the_shape(method, monkeypatch):
    monkeypatch.setattr(judging, "NEIGHBOURS", 9)
    leaves = load_collection(herbarium(2, 4) | {"coin": COIN})
    index = Index.of(leaves, matcher(method))
    judged = held_out(index, leaves.labels, index.distances())
    for own in (0, 5, 12):
        others = leaves.select(k for k in range(len(index)) if k != own)
        (result,) = core.classify(leaves.shapes[own], others, method=method).results
        assert (judged[own].label, judged[own].unknown) == (result.label, result.unknown)
        assert judged[own].confidence == pytest.approx(result.confidence)
        assert leaves.files[judged[own].nearest] == result.match.file


def test_a_verdict_does_not_depend_on_the_other_queries():
    queries, references = herbarium(3, 2), herbarium(4, 22)
    together = core.classify(queries, references).results[3]
    (alone,) = core.classify(queries[together.query], references).results
    assert (alone.label, alone.confidence) == (together.label, pytest.approx(together.confidence))


def test_a_bad_query_is_an_error_unless_it_lies_in_a_folder(tmp_path):
    references = herbarium(0, 1)
    with pytest.raises(core.ShapeError, match="bad"):
        core.classify({"bad": b"\x89PNG"}, references)
    with pytest.raises(core.ShapeError, match="at least one"):
        core.classify([], references)
    with pytest.raises(core.ShapeError, match=r"^0: "):
        core.classify([b"\x89PNG", COIN], references)
    (tmp_path / "bad").write_bytes(b"\x89PNG")
    (tmp_path / "good").write_text("[[0, 0], [4, 0], [4, 3]]")
    found = core.classify(tmp_path, references)
    assert [len(found.results), found.skipped[0].file] == [1, "bad"]


def test_the_command_names_each_object_and_a_folder_into_a_table(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "known").mkdir()
    for kind in ("fish", "key", "cat"):
        cv2.imwrite(f"known/{kind}-1.png", gallery.picture(kind, 1))
    outlines = [core.load_shape(gallery.picture(kind, 2)).outline for kind in ("fish", "cat")]
    cv2.imwrite("=two.png", 255 - rasterise([outlines[0] + 20, outlines[1] + 420], 900, 900))
    words = ["classify", "=two.png", "known", "--references", "known", "--each-object"]
    assert not main([*words, "--out", "named.csv", "--json"])
    results = json.loads(capsys.readouterr().out)["results"]
    with (tmp_path / "named.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["query"] for row in rows[:3]] == ["'=two.png#0", "'=two.png#1", "known/cat-1.png"]
    assert [row["label"] for row in rows] == [result["label"] for result in results]
    assert {row["label"] for row in rows[:2]} == {"fish", "cat"}
    assert {"confidence", "unknown", "doubt"} < results[0].keys() & rows[0].keys()
