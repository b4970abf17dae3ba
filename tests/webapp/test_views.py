import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest

import core
from core.figures.match import match_figure
from core.matching.methods import METHODS
from core.samples.scenes import jigsaw_scenes
from tests.polygons import L, random_polygon
from webapp.player import standalone
from webapp.views import exports, graph
from webapp.views.layout import layout
from webapp.views.learning import learning_film
from webapp.views.playback import UNIT, block, playback

NAME = '</script><b a="&">\\x_$%\x07'


@pytest.mark.parametrize("method", METHODS)
def test_the_player_gets_the_candidates_that_core_gives(method):
    rng = np.random.default_rng(4)
    result = core.compare(random_polygon(rng, 6), random_polygon(rng, 8), method=method)
    data = playback(result, ("a", "b"))
    for i, j in [(0, 0), (0, 3), (4, 0), (1, 1), (5, 7), (6, 8)]:
        sent, ranked = data["candidates"][i][j], result.candidates(i, j)
        assert len(sent) >= min(5, len(ranked))
        for (k, q, optimal, total, *terms), op in zip(sent, ranked, strict=False):
            assert (i - k, j - q) == op.source
            assert optimal == (op.total < result.table[i, j] + 1e-9)
            assert np.divide([total, *terms], UNIT) == pytest.approx(
                [op.total, *op.terms.values()], abs=6e-4
            )


def test_a_block_holds_every_merge():
    result = core.compare(L, random_polygon(np.random.default_rng(0), 7), method="merge")
    totals = {op.source: op.total for op in result.candidates(3, 4)}
    expected = [[totals[3 - k, 4 - q] for q in (1, 2, 3, 4)] for k in (1, 2, 3)]
    for found in (block(result, 3, 4), playback(result, ("a", "b"))["blocks"][3][4]):
        np.testing.assert_allclose(np.divide(found, UNIT), expected, atol=6e-4)


def test_names_stay_text_in_every_export():
    result, names = core.compare(L, L, method="merge"), (NAME[:12], NAME[12:])
    figure = ElementTree.fromstring(match_figure(result, names).file(NAME))
    assert NAME[:12] in figure.itertext()
    page = standalone("table", NAME, json.dumps(playback(result, names)))
    assert (page.count("</script>"), page.count("<b ")) == (1, 0)
    assert r"\textbackslash{}x\_\$\%" in exports.table_latex(result, names)
    row = ["=1+1", "@x", "-a", 'a,"b\n', -1.5]
    assert next(csv.reader(io.StringIO(exports.to_csv([row])))) == [
        "'=1+1",
        "'@x",
        "'-a",
        row[3],
        "-1.5",
    ]


def test_the_graph_has_a_place_for_each_node_and_a_caption_for_each_step():
    learning = core.learn(jigsaw_scenes(8, 3, seed=2).images)
    places = layout(learning, graph.SIDE)
    apart = np.hypot(*(places[:, None] - places).T) + 99 * np.eye(len(places))
    assert np.median(apart.min(axis=0)) > 2 * graph.node_radius(learning)
    film = learning_film(learning)
    assert film.chapters["Models"] - film.chapters["Search"] == len(learning.steps)
    assert film.captions[-1] == learning.explanation
