"""An SVG gives its shape in its own pixels, reads no other file, and cannot run on."""

import base64

import numpy as np
import pytest

from core.errors import ShapeError
from core.shapes.formats import svg
from core.shapes.picture import read_picture
from core.shapes.shape import load_shape
from tests.shapes.pictures import saved

BOX = '<rect x="10" y="10" width="40" height="20"/>'
BLACK = saved(np.zeros((8, 8), np.uint8))


def drawing(body, size='width="100" height="50"', prologue=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prologue}<svg {spaces} {size}>{body}</svg>".encode()


def image(link, attribute="href"):
    return BOX.replace("rect", f'image preserveAspectRatio="none" {attribute}="{link}"')


def embedded(data, kind):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


@pytest.mark.parametrize(
    ("data", "scale"),
    [
        (drawing(BOX), 1),
        (drawing(BOX, ""), 1),
        (drawing(BOX, 'viewBox="0,0,100,50" width="100%"'), 1),
        (drawing(BOX, 'viewBox="0 0 100 50" width="1in"'), 0.96),
        (drawing(BOX, 'viewBox="0 0 100 50" width="1e5" height="5e4"'), 1000),
        (drawing('<rect width="100" height="50" fill="white"/>' + BOX), 1),
        (drawing(f'<defs><g id="a">{BOX}</g></defs><use xlink:href="#a"/>'), 1),
        (drawing("&box;", prologue=f"<!DOCTYPE svg [<!ENTITY box '{BOX}'>]>"), 1),
        (drawing(image(embedded(BLACK, "png"))), 1),
        (f'<svg width="100" height="50">{BOX}</svg>'.encode("utf-16"), 1),
    ],
)
def test_the_outline_is_in_the_viewers_pixels(data, scale):
    outline = (load_shape(data).outline + 0.5) / scale
    assert [*outline.min(axis=0), *outline.max(axis=0)] == pytest.approx([10, 10, 50, 30], abs=0.2)


DRAW_IO = (
    'fill="#000" style="fill: light-dark(rgb(0, 0, 0), var(--ge-dark-color, #fff));'
    ' stroke: light-dark(none, rgb(255, 255, 255));"'
)


@pytest.mark.parametrize(
    ("before", "paint"),
    [
        ("", DRAW_IO),
        ("", 'fill="var(--ink, var(--other, black))"'),
        ("", 'style="--ink: navy; fill: var(--ink)"'),
        (
            "<style>:root { --ink: light-dark(#123, #fff) }</style>",
            'style="fill: var(--ink, #fff)"',
        ),
        (
            "<style>svg { --ink: #000 } @media (prefers-color-scheme: dark) { * { --ink: #fff } }"
            " .a { --unused: 1; fill: var(--ink) }</style>",
            'class="a" fill="white"',
        ),
    ],
)
def test_colours_are_those_of_a_browser_in_its_light_theme(before, paint):
    page = '<rect width="100" height="50" style="fill: light-dark(#fff, #000)"/>'
    outline = load_shape(drawing(before + page + BOX.replace("/>", f" {paint}/>"))).outline + 0.5
    assert [*outline.min(axis=0), *outline.max(axis=0)] == pytest.approx([10, 10, 50, 30], abs=0.2)


FIXED = '<rect x="1" y="1" width="4" height="2" stroke="#000" vector-effect="non-scaling-stroke"/>'


@pytest.mark.parametrize(
    "data",
    [
        drawing(f'<g stroke-width="2">{FIXED}</g>', 'width="100" height="50" viewBox="0 0 10 5"'),
        drawing(
            f'<g transform="scale(5) matrix(2,0,0,2,0,0)" style="stroke-width:2px">{FIXED}</g>'
        ),
    ],
)
def test_a_non_scaling_stroke_keeps_its_width(data):
    outline = load_shape(data).outline + 0.5
    assert [*outline.min(axis=0), *outline.max(axis=0)] == pytest.approx([9, 9, 51, 31], abs=0.2)


GROWING = "".join(f"--v{k}: {f'var(--v{k + 1})' * 9};" for k in range(15))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f'<g transform="scale(20, 2)">{FIXED}</g>', "non-scaling-stroke"),
        (f"<style>rect {{ vector-effect: non-scaling-stroke }}</style>{BOX}", "non-scaling-stroke"),
        (
            "<style>.a { --c: red } .b { --c: none } rect { fill: var(--c) }</style>",
            "several values",
        ),
        (f'<g style="{GROWING} fill: var(--v0)"/>', "great length"),
    ],
    ids=["stretched", "sheet", "rules", "growing"],
)
def test_what_cannot_be_drawn_is_named(body, cause):
    with pytest.raises(ShapeError, match=cause):
        read_picture(drawing(body))


def test_no_other_file_is_loaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("own.png", "#own.png"):
        (tmp_path / name).write_bytes(BLACK)
    path = tmp_path / "own.png"
    nested = embedded(drawing(image(path)), "svg+xml")
    links = [path, path.as_uri(), "own.png", "#own.png", nested]
    body = "".join(image(link, key) for link in links for key in ("href", "xlink:href"))
    body += f'<filter id="f"><feImage href="{path}"/></filter><g filter="url(#f)">{BOX}</g>'
    assert not read_picture(drawing(body)).alpha.any()
    with pytest.raises(ShapeError):
        read_picture(drawing(image(embedded(drawing(image(path)), "png"))))


def test_entities_reach_no_file_and_cannot_multiply(tmp_path):
    (tmp_path / "box.xml").write_text(BOX)
    outside = f'<!ENTITY e9 SYSTEM "{(tmp_path / "box.xml").as_uri()}">'
    growing = '<!ENTITY e0 "aaaaaaaaaa">' + "".join(
        f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)
    )
    for entities in (outside, growing):
        with pytest.raises(ShapeError, match="damaged"):
            read_picture(drawing("&e9;", prologue=f"<!DOCTYPE svg [{entities}]>"))


def test_slow_drawings_are_stopped(monkeypatch):
    monkeypatch.setattr(svg, "SECONDS", 0.3)
    slow = '<filter id="f"><feTurbulence baseFrequency="0.1" numOctaves="100000"/></filter>'
    with pytest.raises(ShapeError, match="too complex"):
        read_picture(drawing(f'{slow}<g filter="url(#f)">{BOX}</g>'))


@pytest.mark.parametrize(
    "data",
    [
        b"<html><body/></html>",
        drawing(BOX)[:-9],
        drawing(BOX, 'viewBox="0 0 0 0"'),
        drawing(BOX, 'viewBox="0 0 nan 1e999"'),
        drawing("<g>" * 5000 + "</g>" * 5000),
    ],
    ids=["html", "cut short", "no size", "nan", "deep"],
)
def test_bad_drawings_are_refused(data):
    with pytest.raises(ShapeError):
        read_picture(data)
