"""A second generator of objects and scenes, which shares nothing with ``core.samples``.

Its pieces have straight sides and round tabs cut by one die, so different pieces share
near-identical parts. Some are symmetric. Scenes hold one or two clumps, and may repeat an object.
"""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

FINE = 3
"""Scenes are drawn this many times too large, and then reduced."""

STROKE = 0.12
"""Pixels by which Pillow would draw a polygon too large, since it paints the edge as well."""


class Trial(NamedTuple):
    """Images, and for each the (object number, outline in its pixels) of all that it holds."""

    images: list
    truth: list


def pieces(count, random, *, alike=False):
    """Jigsaw pieces of one puzzle, as complex outlines 80 to 400 pixels across.

    Pieces that are ``alike`` have the same square body, and the same tab in the middle of a side.
    None is another's mirror image.
    """
    size = np.exp(random.uniform(np.log(80), np.log(400))) / 1.3
    made, kinds = [], set()
    while len(made) < count:
        bulges = tuple(random.choice([1, -1, 0], 4, p=[0.45, 0.4, 0.15]))
        symmetric = random.random() < 0.2
        bulges = bulges[:2] * 2 if symmetric else bulges
        faces = (bulges, bulges[::-1]) if alike else (bulges,)
        kind = min(face[k:] + face[:k] for face in faces for k in range(4))
        if kind in kinds or not any(bulges):
            continue
        kinds.add(kind)
        width, height = (size, size) if alike else size * random.uniform(0.85, 1.15, 2)
        corners = np.array([0, width, width + 1j * height, 1j * height, 0])
        tabs = [(random.uniform(0.42, 0.58), size * random.uniform(0.12, 0.135)) for _ in range(4)]
        tabs = [(0.5, size / 8)] * 4 if alike else tabs[:2] * 2 if symmetric else tabs
        sides = [_side(*corners[k : k + 2], bulges[k], *tabs[k]) for k in range(4)]
        made.append(np.concatenate(sides))
    return made


def _side(start, end, bulge, place, radius):
    if not bulge:
        return np.array([start])
    along = (end - start) / abs(end - start)
    arc = np.exp(1j * np.linspace(np.pi + 0.9, -0.9, 40))
    tab = radius * (arc.real - 1j * bulge * (arc.imag + np.sin(0.9)))
    return np.concatenate([[start], start + place * (end - start) + along * tab])


def polygons(random):
    """A triangle and a rectangle."""
    size = random.uniform(90, 300)
    apex = complex(random.uniform(0, 1), random.uniform(0.65, 1.1))
    width, height = random.uniform(0.9, 1.3), random.uniform(0.45, 0.85)
    rectangle = np.array([0, width, width + 1j * height, 1j * height])
    return [size * random.uniform(0.9, 1.3) * np.array([0, 1, apex]), size * rectangle]


def blob(random):
    """The image of one smooth, lopsided shape."""
    turns = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    waves = sum(
        random.uniform(0, 0.3) / k * np.cos(k * turns + random.uniform(0, 7)) for k in (2, 3, 4, 5)
    )
    points = 120 * (1 + waves) * np.exp(1j * turns) + 200 + 200j
    corners = np.rint(points.view(float).reshape(-1, 2)).astype(np.int32)
    return cv2.fillPoly(np.zeros((400, 400), np.uint8), [corners], 255)


def silhouettes(files, count, random):
    """The outlines of images of different classes, 150 to 300 pixels across."""
    classes = sorted({file.stem.rsplit("-", 1)[0] for file in files})
    size, made = random.uniform(150, 300), []
    for name in random.choice(classes, count, replace=False):
        file = random.choice([file for file in files if file.stem.rsplit("-", 1)[0] == name])
        mask = np.pad(np.array(Image.open(file).convert("L")) > 127, 1).astype(np.uint8)
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        points = max(contours, key=cv2.contourArea)[:, 0]
        made.append(points @ [1, 1j] * size / np.ptp(points, axis=0).max())
    return made


def trial(
    objects,
    scenes,
    random,
    *,
    noise=0.0,
    scales=(1, 1),
    flipped=0.0,
    rotate=True,
    plain=False,
    twice=True,
):
    """Scenes that show every part ``twice``, or None if these objects allow none.

    ``plain`` scenes are one clump with one of each object.
    """
    objects = [_even(outline, 1.0) for outline in objects]
    objects = [outline - outline.mean() for outline in objects]
    layouts = [_layout(objects, random, rotate, plain, flipped) for _ in range(scenes)]
    shown = [_shown(objects, layout) for layout in layouts]
    for attempt in range(600):
        if not (twice and _lacking(shown)):
            spacing = random.choice([1.5, 4.0, 8.0, 14.0])
            drawn = [_draw(objects, layout, random, noise, spacing, scales) for layout in layouts]
            return Trial(*map(list, zip(*drawn, strict=True)))
        k, layout = attempt % scenes, _layout(objects, random, rotate, plain, flipped)
        other = [*shown[:k], _shown(objects, layout), *shown[k + 1 :]]
        if _lacking(other) <= _lacking(shown):
            layouts[k], shown = layout, other
    return None


def _even(outline, step):
    ring = np.append(outline, outline[0])
    walked = np.append(0, np.cumsum(np.abs(np.diff(ring))))
    return np.interp(np.arange(0, walked[-1], step), walked, ring)


def _layout(objects, random, rotate, plain, flipped):
    """A list of (object number, turn, shift, whether it lies face down)."""
    layout, reach = [], max(np.abs(outline).max() for outline in objects)
    for clump in range(1 if plain or random.random() < 0.75 else 2):
        count = len(objects) if plain else random.choice([2, 3, 4], p=[0.45, 0.4, 0.15])
        members = np.resize(random.permutation(len(objects)), count)
        centres = [clump * 6.0 * reach + 0j]
        for k in members[1:]:
            apart = np.abs(objects[k]).mean() * random.uniform(0.9, 1.7)
            centres.append(random.choice(centres) + apart * np.exp(2j * np.pi * random.random()))
        turns = np.exp(2j * np.pi * random.random(count) * rotate)
        layout += zip(members, turns, centres, random.random(count) < flipped, strict=True)
    return layout


def _placed(objects, layout):
    return [(objects[k].conj() if down else objects[k]) * t + shift for k, t, shift, down in layout]


def _shown(objects, layout):
    """For every third point of every object, whether it is on the outline of the scene."""
    placed = [outline[::3] for outline in _placed(objects, layout)]
    corner = complex(min(p.real.min() for p in placed), min(p.imag.min() for p in placed))
    cells = [np.rint((p - corner).view(float).reshape(-1, 2) / 2).astype(np.int32) for p in placed]
    width, height = np.concatenate(cells).max(axis=0) + 1
    shown = [np.zeros(len(outline[::3]), bool) for outline in objects]
    for number, (k, *_) in enumerate(layout):
        others = np.zeros((height, width), np.uint8)
        for cover in cells[:number] + cells[number + 1 :]:
            cv2.fillPoly(others, [cover], 1)
        shown[k] |= others[cells[number][:, 1], cells[number][:, 0]] == 0
    return np.concatenate(shown)


def _lacking(shown):
    return np.maximum(2 - np.sum(shown, axis=0), 0).sum()


def _draw(objects, layout, random, noise, spacing, scales):
    scale = random.uniform(*scales)
    placed = [scale * outline for outline in _placed(objects, layout)]
    every = np.concatenate(placed)
    corner = complex(every.real.min() - 15, every.imag.min() - 15)
    size = int((every - corner).real.max()) + 15, int((every - corner).imag.max()) + 15
    canvas = Image.new("L", (FINE * size[0], FINE * size[1]))
    for outline in placed:
        knots = np.arange(0, len(outline), spacing)
        wobble = noise * random.normal(size=(len(knots), 2)) @ [1, 1j]
        chords = np.roll(outline, -1) - np.roll(outline, 1)
        inward = 1j * np.sign(chords) * np.sign((outline.conj() * chords).imag.sum())
        points = outline - corner + STROKE * inward
        points += np.interp(np.arange(len(outline)), knots, wobble)
        ImageDraw.Draw(canvas).polygon((FINE * (points + 0.5 + 0.5j)).view(float).tolist(), 255)
    mask = np.array(canvas.reduce(FINE)) > 127
    image = np.where(mask ^ (random.random() < 0.5), 255, 0).astype(np.uint8)
    outlines = [(outline - corner).view(float).reshape(-1, 2) for outline in placed]
    return image, [(k, outline) for (k, *_), outline in zip(layout, outlines, strict=True)]
