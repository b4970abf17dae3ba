"""Every page, control, option and step that an older link can name still opens as it says."""

import pytest
from playwright.sync_api import expect

from tests.polygons import L
from webapp.parts.link import Link, encode

OWN = {"a": "duck-bent", "b": L}
RUN = [[60, 180], [180, 150], [290, 175], [420, 100]]
LINKS = [
    ("", {"noise": 5.5}, {}),
    ("compare", {"method": "attributed", "starts": "all", "mirror": "on", "k": 0.3, "cap": 9}, OWN),
    ("search", {"collection": "built-in", "method": "merge", "rerank": True}, {"a": L}),
    ("picture", {"reach": 6.0, "tolerance": 0.5, "cap": 33, "level": 0.2}, {"a": "key"}),
    ("conventional", {"pair": "typed", "gap": 2.0, "turn": 0.5, "a": "abc", "b": "abd"}, {}),
    ("conventional", {"pair": "own", "gap": 2.0, "turn": 0.5, "steps": 11}, OWN),
    ("attributed", {"pair": "own", "k": 0.25}, OWN),
    ("merging", {"pair": "figure-7", "k": 0.25, "run": RUN}, {}),
    ("starts", {"pair": "ducks", "method": "merge", "a": 3, "b": 2}, {}),
    ("practice", {"method": "attributed", "task": "cell", "seed": 7}, {}),
    (
        "experiment",
        {"objects": "polygons", "method": "attributed", "noise": 1.0, "seed": 3, "trial": 4},
        {},
    ),
    ("beyond", {"topic": "context", "case": 2}, {}),
    ("beyond", {"topic": "find", "seed": 2, "part": "own"}, {"a": L}),
    ("cyclic", {"pair": "own", "symbols": 12, "start": 5, "shortest": 12, "rate": 6.0}, OWN),
    ("learning", {"scenes": "2", "rotated": True}, {}),
    ("jigsaw", {"set": "1", "overlap": 0.1, "seed": 2}, {}),
]


@pytest.mark.parametrize(("page", "controls", "shapes"), LINKS, ids=[row[0] for row in LINKS])
def test_a_version_1_link_opens_whole(visit, page, controls, shapes):
    me = visit(f"{page}?{encode(Link(controls, shapes, version=1))}")
    expect(me.alert).to_have_count(0)
    now = me.linked()
    assert {name: now.controls.get(name) for name in controls} == controls
    assert {side: repr(shape) for side, shape in now.shapes.items()} == {
        side: repr(shape) for side, shape in shapes.items()
    }


@pytest.mark.parametrize(("version", "search"), [(1, 11), (2, 10)])
def test_an_older_step_of_a_learning_film_opens_on_its_chapter(visit, version, search):
    link = f"learning?{encode(Link(version=version))}&at=learning."
    me = visit(f"{link}{search}")
    expect(me.text("A walk starts at node")).to_be_visible()
    expect(me.text("This search has changed")).to_have_count(0)
    me = visit(f"{link}{search + 2}")
    expect(me.text("A walk starts at node")).to_be_visible()
    expect(me.text("This search has changed")).to_be_visible()
