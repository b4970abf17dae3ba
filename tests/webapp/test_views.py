import csv
import io
import itertools
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import core
from core.figures.match import match_figure, string_drawing
from core.matching.alignment import Features
from core.matching.conventional import Conventional
from core.matching.edit import Edit
from core.matching.methods import METHODS
from core.samples import gallery
from core.samples.scenes import jigsaw_scenes
from tests.polygons import L, random_polygon
from webapp.player import standalone
from webapp.views import exports, graph
from webapp.views.latex import table_latex
from webapp.views.learning import learning_film
from webapp.views.playback import block, playback
from webapp.views.worksheet import worksheet

NAME = '</script><b a="&">\\x_$%\x07'


@pytest.mark.parametrize("method", METHODS)
def test_the_player_gets_the_candidates_that_core_gives(method):
    rng = np.random.default_rng(4)
    result = core.compare(random_polygon(rng, 6), random_polygon(rng, 8), method=method)
    data = playback(result, ("a", "b"))
    for i, j in [(0, 0), (0, 3), (4, 0), (1, 1), (5, 7), (6, 8)]:
        sent, ranked = data["candidates"][i][j], result.candidates(i, j)
        assert len(sent) >= min(5, len(ranked))
        for (k, q, optimal, *costs), op in zip(sent, ranked, strict=False):
            assert (i - k, j - q) == op.source
            assert optimal == (op.total < result.table[i, j] + 1e-9)
            assert np.divide(costs, 10 ** data["places"][i][j]) == pytest.approx(
                [op.total, result.table[op.source], *op.terms.values()], abs=6e-4
            )


@pytest.mark.parametrize("method", METHODS)
def test_offers_look_tied_only_where_they_are(method):
    rng = np.random.default_rng(9)
    result = core.compare(random_polygon(rng, 12), random_polygon(rng, 11), method=method)
    data = playback(result, ("a", "b"))
    for i, j in np.ndindex(result.table.shape):
        sent = data["candidates"][i][j]
        assert all((total == sent[0][3]) == optimal for _, _, optimal, total, *_ in sent)
        if totals := data["blocks"].get(f"{i},{j}", {}).get("totals"):
            best = {(k - 1, q - 1) for k, q, optimal, *_ in sent if optimal and k and q}
            assert not best or best == {*map(tuple, np.argwhere(totals == np.min(totals)))}


def test_symbols_with_features_are_sent_as_bars():
    class Described(Edit):
        def features(self):
            return Features(("near", "near", "far"), np.array([[1, -4, 3]]), np.array([[2, 0, 6]]))

    plain = Conventional().align_strings("a", "b")
    result = replace(plain, recurrence=Described(**vars(plain.recurrence)))
    assert playback(result, ("a", "b"))["features"] == [
        {"kind": "near", "bars": [[[25, -100]], [[50, 0]]], "signed": True},
        {"kind": "far", "bars": [[[50]], [[100]]], "signed": False},
    ]


@pytest.mark.parametrize("picture", [gallery.picture("duck"), *jigsaw_scenes(2, 2, seed=1).images])
def test_every_side_has_a_number_and_no_two_collide(picture):
    reading = core.compare(picture, picture, method="merge").a
    figure = ElementTree.fromstring(string_drawing(reading, "a").file("a"))
    numbers = [text for text in figure.iter() if text.get("class") == "number"]
    assert sorted(int(text.text) for text in numbers) == list(range(1, len(reading) + 1))
    for one, two in itertools.combinations(numbers, 2):
        size = float(one.get("font-size"))
        dx, dy = (abs(float(one.get(axis)) - float(two.get(axis))) / size for axis in "xy")
        assert dx > 0.28 * len(one.text + two.text) or dy > 0.75


def test_a_block_holds_every_merge():
    result = core.compare(L, random_polygon(np.random.default_rng(0), 7), method="merge")
    totals = {op.source: op.total for op in result.candidates(3, 4)}
    expected = [[totals[3 - k, 4 - q] for q in (1, 2, 3, 4)] for k in (1, 2, 3)]
    for found in (block(result, 3, 4), playback(result, ("a", "b"))["blocks"]["3,4"]):
        shown = np.divide(found["totals"], 10 ** found["places"])
        np.testing.assert_allclose(shown, expected, atol=6e-3)


def test_names_stay_text_in_every_export():
    result, names = core.compare(L, L, method="merge"), (NAME[:12], NAME[12:])
    figure = ElementTree.fromstring(match_figure(result, names).file(NAME))
    assert NAME[:12] in figure.itertext()
    page = standalone("table", NAME, json.dumps(playback(result, names)))
    assert (page.count("</script>"), page.count("<b ")) == (1, 0)
    assert r"\textbackslash{}x\_\$\%" in table_latex(result, names)
    row = ["=1+1", "@x", "-a", 'a,"b\n', -1.5]
    assert next(csv.reader(io.StringIO(exports.to_csv([row])))) == [
        "'=1+1",
        "'@x",
        "'-a",
        row[3],
        "-1.5",
    ]


def test_the_graph_has_a_place_for_each_node_and_its_film_three_chapters():
    learning = core.learn(jigsaw_scenes(8, 3, seed=2).images)
    places, radius = graph.Placed.of(learning)
    apart = np.hypot(*(places[:, None] - places).T) + 99 * np.eye(len(places))
    assert np.median(apart.min(axis=0)) > 2 * radius
    film = learning_film(learning)
    assert 0 < film.chapters["Search"] < film.chapters["Models"] < len(film.captions)
    assert film.captions[-1].startswith(learning.explanation)


def test_a_worksheet_has_the_merge_equations_and_only_its_key_has_the_working():
    sheet, key = (worksheet(1, answers=answers) for answers in (False, True))
    for page in (sheet, key):
        assert "Sides merge two at a time" in page
        assert "or is it a tie?" in page
    merging = "(6, 180°) (4, 270°) of x into (10, 216°): 2·(36/180·6/10 + 54/180·4/10) = 0.48"
    assert (merging in sheet, merging in key) == (False, True)


def test_a_table_too_large_to_play_is_refused_with_advice():
    with pytest.raises(core.ShapeError, match=r"160,801 cells .* limit of 100,000.*\.svg"):
        playback(Conventional().align_strings("ab" * 200, "ba" * 200), ("a", "b"))
