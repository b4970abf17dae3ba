"""Queries beside their closest references, and a matrix of distances."""

import cv2
import numpy as np

from core.figures import svg
from core.figures.outlines import tile
from core.figures.svg import Drawing
from core.recognition.classify import Classification
from core.recognition.clusters import cluster_tree
from core.recognition.distances import Distances
from core.shapes.shape import Shape

QUERIES, HITS = 10, 4
"""How many queries are drawn, and how many references beside each."""
_SIDE, _MARGIN, _NAMED = 480, 150, 40
"""The side of the matrix, the room for its names, and the most shapes whose names fit."""


def classification_figure(found: Classification) -> Drawing:
    """A row for each of the first queries: its verdict, then the head of its ranking."""
    references = dict(zip(found.references.files, found.references.shapes, strict=True))
    panels = []
    for query, said in zip(found.queries[:QUERIES], found.results, strict=False):
        named = "none of these" if said.unknown else f"{said.label}, {said.confidence:.0%} sure"
        panels.append(_panel(query, named, font_weight="bold"))
        panels += [_panel(references[r.file], f"{r.similarity:.3f}") for r in said.ranking[:HITS]]
    figure = svg.grid(panels, 1 + min(HITS, len(references)))
    return figure.scaled(figure.height / 2)


def distances_figure(found: Distances) -> Drawing:
    """The matrix in the order of the tree of clusters, dark where shapes are close."""
    order = list(cluster_tree(found.matrix).members)[:: -(-len(found.files) // _SIDE)]
    shown = found.matrix[np.ix_(order, order)]
    levels = (255 * shown / (shown.max() or 1)).clip(0, 255).astype(np.uint8)
    url = svg.data_url(np.asarray(cv2.applyColorMap(levels, cv2.COLORMAP_CIVIDIS), np.uint8))
    body = svg.tag("image", href=url, width=_SIDE, height=_SIDE, style="image-rendering:pixelated")
    if len(order) > _NAMED:
        return Drawing(body, _SIDE, _SIDE)
    for row, number in enumerate(order):
        at = _SIDE + 6, (row + 0.5) * _SIDE / len(order)
        body += svg.text(found.files[number][-22:], at, 11, text_anchor="start")
    return Drawing(body, _SIDE + _MARGIN, _SIDE)


def _panel(shape: Shape, words: str, **style: str) -> Drawing:
    name = svg.text(shape.name[-22:], (svg.PANEL / 2, svg.PANEL + 16), 24)
    below = svg.text(words, (svg.PANEL / 2, svg.PANEL + 46), 24, **style)
    return Drawing(tile(shape).body + name + below, svg.PANEL + 20, svg.PANEL + 80, -10)
