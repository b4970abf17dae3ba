import base64
import json
import random
import zlib
from contextlib import suppress
from urllib.parse import parse_qsl

import numpy as np
import pytest

import core
from core.shapes.compact import MOST_POINTS, compact
from tests.polygons import L, moved, random_polygon
from webapp.parts.link import Link, decode, encode, migrated

# Made by each version of the format. They must open in every later release.
VERSION_1 = (
    "v=1&s=eJwli8EKwyAQRP9lzlo21gbrr5QeTLFEWlSipYfgv3e3YWCZ2Xmz41Fy38q7we-oIW3wKN8MhRc8nc5Doa2h"
    "xn8fuHymtuol5s7IIs9PTl1QIrLOGTeZC296rDy5kRLNk7XHkaQNg0pbus5HFncfY_wAgMcmSA&at=table.40.1_c"
    "onflicts.3"
)
VERSION_2 = (
    "v=2&s=eJwljdEKgCAMRf_lPlsssTB_JXqwMgoiJe0p_PdmMRg742z3wezPdPkjwjyYbYCRlAXiZoP7dhYG6x43CEyF"
    "73NPMFQTkdJa6ka2rCcX2B5IlOoapf5WqJIsikpR3_1cpjFzyOLvKbmF7_j1mF8D_iYN&at=table.40.1.2.4_story.3"
)
VERSION_3 = VERSION_2.replace("v=2", "v=3")


def opened(query):
    return decode(dict(parse_qsl(query)))


def carrying(text):
    return {"v": "1", "s": base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()}


def test_a_version_1_link_opens():
    link = opened(VERSION_1)
    assert link.controls == {"pair": "own", "k": 0.3}
    assert link.positions == {"table": [40, 1], "conflicts": [3]}
    assert link.shapes["a"] == "fish-bent"
    assert link.shapes["b"].tolist() == L.tolist()


@pytest.mark.parametrize(
    ("page", "cap", "vertices", "expected"),
    [
        ("compare", {"cap": 20}, 40, {"cap": 20, "given": True}),
        ("compare", {"cap": 19}, 40, {"cap": 19, "given": False}),
        ("picture", {"cap": 20}, 40, {"cap": 20, "given": False}),
        ("merging", {}, 40, {"cap": 20, "given": True}),
        ("merging", {}, 6, {"cap": 20}),
    ],
)
def test_a_version_1_link_keeps_the_primitives_that_it_had(page, cap, vertices, expected):
    polygon = random_polygon(np.random.default_rng(0), vertices)
    link = opened(encode(Link(cap, {"a": polygon}, version=1)))
    assert migrated(link, page).controls == expected


@pytest.mark.parametrize("query", [VERSION_2, VERSION_3])
def test_a_later_link_opens(query):
    link = migrated(opened(query), "compare")
    assert (link.controls, link.doubted) == ({"cap": 20}, ["b"])
    assert link.positions == {"table": [40, 1, 2, 4], "story": [3]}
    assert link.shapes["b"].tolist() == L.tolist()


@pytest.mark.parametrize("ending", [".", ")", ").", ",", "%3E", "%22", "”", "…", "。", "%20"])
@pytest.mark.parametrize("query", [VERSION_1, VERSION_1.split("&at=")[0]], ids=["steps", "none"])
def test_punctuation_after_a_link_is_no_part_of_it(query, ending):
    link, clean = opened(query + ending), opened(query)
    assert (link.controls, link.positions) == (clean.controls, clean.positions)


@pytest.mark.parametrize("seed", range(10))
def test_the_roughest_outlines_fit_and_come_back_exactly(seed):
    rng = np.random.default_rng(seed)
    rough = moved(random_polygon(rng, MOST_POINTS * (1 + seed % 2)), 10, 10 ** rng.uniform(-3, 5))
    shapes = {"a": compact(rough), "b": compact(rough[::-1]) if seed % 3 else rough[:64]}
    query = encode(Link({}, shapes))
    assert len(query) < 7800
    assert all(np.array_equal(opened(query).shapes[side], shapes[side]) for side in "ab")


@pytest.mark.parametrize(
    "query",
    [
        carrying("[" * 5000),
        carrying(" " * 5_000_000 + '{"controls":{},"shapes":{}}'),
        carrying('{"controls":[],"shapes":{}}'),
        carrying('{"controls":{},"shapes":{"a":{"unit":1e308,"steps":[1e308,1]}}}'),
        carrying('{"controls":{},"shapes":{"a":{"points":[1' + "0" * 400 + ",1]}}}"),
        {**carrying('{"controls":{},"shapes":{}}'), "at": "table.x"},
        {"v": "1", "s": "é"},
        {"v": "1", "s": "A" * 9000},
    ],
)
def test_bad_links_are_refused(query):
    with pytest.raises(core.ShapeError):
        decode(query)


def mutations(count, seed=0):
    rng = random.Random(seed)
    shapes = {"a": {"points": L.tolist()}, "b": {"unit": 0.5, "steps": [0, 0, 0, 9, 9, 0]}}
    words = [
        "null",
        "[]",
        "{}",
        '"x"',
        "NaN",
        "-Infinity",
        "1e999",
        "true",
        "[[1]]",
        *'[]{},:"-.e09',
    ]
    for _ in range(count):
        text = json.dumps({"controls": {"k": 0.5}, "shapes": shapes})
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(words) + text[at + rng.randint(0, 4) :]
        yield carrying(text)


def open_whole(query):
    with suppress(core.ShapeError):
        return [core.load_shape(s) for s in decode(query).shapes.values() if not isinstance(s, str)]


def test_a_changed_link_opens_or_gives_our_own_error():
    outcomes = [open_whole(query) is None for query in mutations(3000)]
    assert 0 < sum(outcomes) < len(outcomes)
