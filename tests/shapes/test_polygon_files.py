"""Polygon text as people and programs write it."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from core.errors import ShapeError
from core.shapes.formats.polygon_files import model_json
from core.shapes.shape import load_shape
from core.shapes.sources import read_source
from tests.shapes.pictures import ELL, blob

POINTS = [[0, 0], [0, 5.25], [1400.5, -3]]
GOOD = [
    "0,0\n0,5.25\n1400.5,-3",
    "x,y\r\n0,0\r\n\r\n0, 5.25\r\n,\r\n1.4005e3,−3\r\n",
    'My shape\n\n"X (px)","Y (px)"\n"0","0"\n"0","5.25"\n"1400.5","-3"',
    "sep=;\nx;y\n0;0\n0;5,25\n1400,5;-3",
    "0\t0\r0\t5,25\r1400,5\t-3",
    "# from numpy\n  0   0\n  0   5.25\n1400.5  -3 ",
    "#,y,note,x\n1,0,a,0\n2,5.25,,0\n3,-3,b,1400.5",
    "```csv\n0,0,\n0,5.25,\n1400.5,-3,\n```",
    '"x" "y"\n"1" 0 0\n"2" 0 5.25\n"3" 1400.5 -3',
    '"V1" "V2"\n"1" 0 0\n"2" 0 5.25\n"3" 1400.5 -3',
    '"","V1","V2"\n"1",0,0\n"2",0,5.25\n"3",1400.5,-3',
    "0,1\n0.0,0.0\n0.0,5.25\n1400.5,-3.0",
    ",0,1\n0,0.0,0.0\n1,0.0,5.25\n2,1400.5,-3.0",
    "# y,x\n0 0\n5.25 0\n-3 1400.5",
    "# x and y are in the other order in our notes\n0,0\n0,5.25\n1400.5,-3",
    '0,0\n0,5.25\n"1,400.5",-3',
    "0;0\n0;5,25\n1.400,5;-3",
    "0;0\n0;5,25\n1\u202f400,5;-3",
    "0;0\n0;5.25\n1'400.5;-3",
    'x,y,note\n0,0,"two\nlines"\n0,5.25,\n1400.5,-3,',
    json.dumps([list(map(str, point)) for point in POINTS]),
    "0,0,1400.5\n0,5.25,-3",
    json.dumps([[point] for point in POINTS]),
    json.dumps([{"x": x, "y": y} for x, y in POINTS]),
    json.dumps({"x": [0, 0, 1400.5], "y": [0, 5.25, -3]}),
    json.dumps([[0, 0, 1400.5], [0, 5.25, -3]]),
    '{"version": 1, "outline": [[0.0, 0.0], [0.0, 5.25], [1400.5, -3.0]], "closed": true}',
    "// saved\n" + json.dumps(POINTS, indent=2),
    json.dumps({"outline": POINTS, "polygon": [], "primitives": []}),
    model_json(np.array(POINTS), True),
]
BAD = {
    "%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj": "neither a picture",
    "hello": "neither a picture",
    "\0\1\2\3\4": "neither a picture",
    "0,0\n1,1": "three different points",
    "[]": "three different points",
    "0,0\n1,1\n0,0\n0,0": "three different points",
    "0,0\n1,1\n3,3": "one straight line",
    "0,0\nnan,1\n3,0": "Point 2 is NaN",
    "[[0,0],[1,1],[1e999,0]]": "Point 3 is NaN, infinite",
    "n/a,0\n0,0\n0,1\n1,1": "Line 1",
    "#DIV/0!,0\n0,0\n0,1\n1,1": "Line 1",
    "\n\n0,0\n0,1\n1,1\n2": "Line 6",
    "0,0,0\n0,1,0\n1,1,0": "name the columns",
    '0,0\n0,5\n"1,400",3': "two ways",
    "0;0\n0;5,250\n1.400;3": "two ways",
    "0;0.5\n0;5,25\n1.400;3": "two ways",
    "[[0,0],[1,1],[1,": "cut short",
    "[[0,0],[1,true],[1,0]]": "Point 2 is not a pair",
    "[" * 100_000: "nested too deeply",
    "x,y\n": "a header but no points",
    "My shape\n0.5 0 7\n1.5 0 7\n2.5 1 7": "name the columns",
    "x,y,class\n" + "0,0,a\n" * 8 + "0,0,A\n" + "0,0,b\n" * 8: "Line 10: the class 'A' has fewer",
    '{"dots": []}': "outline",
    '{"shapes": [{}]}': "LabelMe's should be: it lacks 'points'",
    '{"type": "Point", "coordinates": [1, 2]}': "no polygon, but of the kind 'Point'",
    model_json(np.array(POINTS), False): "open fragment",
    json.dumps({"version": 2, "outline": POINTS, "closed": True}): "version 2: upgrade",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", GOOD)
def test_every_spelling_gives_the_same_points(text, encoding):
    assert load_shape(text.encode(encoding)).outline.tolist() == POINTS


@pytest.mark.parametrize("text", BAD, ids=lambda text: ascii(text[:30]))
def test_bad_text_gets_its_cause(text):
    with pytest.raises(ShapeError, match=BAD[text]):
        load_shape(text.encode())


@pytest.mark.parametrize("count", [11, 5000])
def test_too_many_points_are_refused(monkeypatch, count):
    monkeypatch.setenv("SHAPESTRINGS_MAX_POINTS", "10")
    for text in ("1,2\n" * count, json.dumps([[1, 2]] * count)):
        with pytest.raises(ShapeError, match="over the limit of 10"):
            load_shape(text.encode())


BLOB = blob(np.random.default_rng(0), 80) * 900 + 1000


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("points", [BLOB, BLOB.astype(int), BLOB.astype(int) - 1000, ELL])
def test_the_header_that_pandas_writes_is_no_vertex(points, index):
    text = pd.DataFrame(points).to_csv(index=index)
    assert np.array_equal(load_shape(text.encode()).outline, points)


@pytest.mark.parametrize(
    "text", ["0,1\n1,1\n1,0\n0,0", "0,1\n0,50\n99,50\n99,1", "0,1\n0.7,0.7\n1,0\n0,0"]
)
def test_an_outline_may_start_at_0_1(text):
    assert len(load_shape(text.encode()).outline) == 4


@pytest.mark.parametrize("delimiter", " ,\t")
@pytest.mark.parametrize("header", ["y,x", "y x", "Y (px), X (px)", "A blob\ny,x"])
def test_the_header_that_numpy_writes_names_the_columns(header, delimiter):
    file = io.BytesIO()
    np.savetxt(file, BLOB[:, ::-1], header=header, delimiter=delimiter)
    assert np.array_equal(load_shape(file.getvalue()).outline, BLOB)


def test_a_data_frames_columns_are_taken_by_name():
    frame = pd.DataFrame({"note": "a", "Y": BLOB[:, 1], "X": BLOB[:, 0]})
    assert np.array_equal(load_shape(frame).outline, BLOB)
    with pytest.raises(ShapeError, match="three coordinates"):
        load_shape(np.column_stack([BLOB, BLOB[:, 0]]))


def test_the_table_decides_what_a_mark_means():
    assert load_shape(b"0;0\n0;5,25\n1.400;3").outline[2, 0] == 1400
    assert load_shape(b"0;0\n0;5,25\n1,400;3").outline[2, 0] == 1.4
    assert load_shape(b'0,0\n0,5\n"1,400","-1,000,000"').outline[2].tolist() == [1400, -1e6]


def rows(points, more=""):
    return "".join(f"{x},{y}{more}\n" for x, y in points)


FAR = ELL + 3000


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("x,y,part\n" + rows(BLOB, ",1") + rows(FAR, ",2"), [None, None]),
        ("x,y,L2\n" + rows(BLOB, ",1") + rows(FAR, ",2"), [None, None]),
        ("x,y,Class\n" + rows(BLOB, ",blob") + rows(FAR, ",ell"), ["blob", "ell"]),
        ("x,y,id,label\n" + rows(BLOB, ",1,a") + rows(FAR, ",2,a"), ["a", "a"]),
        (
            "x,y,id,name\n" + rows(BLOB[:1], ",1,A") + rows(BLOB[1:], ",1,a") + rows(FAR, ",2,b"),
            ["a", "b"],
        ),
        (
            "x,y,name\n" + "".join(rows(r[:1], ",a") + rows(r[1:], ",") for r in (BLOB, FAR)),
            ["a", "a"],
        ),
        (rows(BLOB) + "\n" + rows(FAR), [None, None]),
        (rows([*BLOB, BLOB[0], *FAR, FAR[0]]), [None, None]),
        (json.dumps([BLOB.tolist(), FAR.tolist()]), [None, None]),
    ],
    ids=["part", "any name", "class", "id", "slip", "merged cells", "blank line", "closed", "JSON"],
)
def test_two_rings_are_two_objects(text, labels):
    stated = read_source(text.encode()).stated
    assert [each.outline.tolist() for each in stated] == [BLOB.tolist(), FAR.tolist()]
    assert [each.label for each in stated] == labels


@pytest.mark.parametrize(
    "text",
    [
        "x,y,side\n" + rows(BLOB[:40], ",top") + rows(BLOB[40:], ",bottom"),
        "x,y,id\n" + "".join(rows([point], f",{k}") for k, point in enumerate(BLOB)),
        rows(BLOB[:40]) + "\n" + rows(BLOB[40:]),
        "x,y,name\n"
        + "".join(rows([p], "," if k % 20 else f",tip {k}") for k, p in enumerate(BLOB)),
    ],
    ids=["sides", "numbered points", "blank line", "landmarks"],
)
def test_one_ring_stays_whole(text):
    (stated,) = read_source(text.encode()).stated
    assert np.array_equal(stated.outline, BLOB)


def mutated(rng):
    """A good file with a few bytes or tokens cut out, put in or repeated."""
    tokens = [
        *(bytes([b]) for b in b'\0\xff\xfe\r\n\t ,;"#[]{}-.e09xy<'),
        b"nan",
        b"1e400",
        b"9" * 400,
    ]
    data = GOOD[rng.integers(len(GOOD))].encode(rng.choice(["utf-8", "utf-8", "utf-8", "utf-16"]))
    for _ in range(rng.integers(1, 5)):
        at, cut = rng.integers(len(data) + 1), rng.integers(3)
        extra = tokens[rng.integers(len(tokens))] if rng.random() < 0.8 else data[at : at + 12]
        data = data[:at] + extra + data[at + cut :]
    return data


def test_mutated_text_gives_a_shape_or_one_sentence():
    rng = np.random.default_rng(0)
    for _ in range(2000):
        try:
            assert np.isfinite(load_shape(mutated(rng)).primitives).all()
        except ShapeError as error:
            assert len(str(error).splitlines()) == 1
