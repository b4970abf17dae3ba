"""The figure that each result shows in a notebook. Importing this module registers them."""

from core.display import as_html
from core.figures import svg
from core.figures.finding import finding_drawing
from core.figures.match import match_figure
from core.figures.models import models_figure
from core.figures.outlines import scene_ground, tile
from core.figures.recognition import QUERIES, classification_figure, distances_figure
from core.figures.study import map_drawing, tree_drawing
from core.figures.svg import Drawing
from core.learning.result import Learning
from core.matching.alignment import Alignment
from core.recognition.classify import Classification
from core.recognition.distances import Distances
from core.recognition.find import Finding
from core.recognition.study import Study
from core.shapes.scene import Scene
from core.shapes.shape import Shape


@as_html.register
def _shape(shape: Shape) -> str:
    return _figure(f"{shape.name} {shape.doubt or ''}", tile(shape))


@as_html.register
def _scene(scene: Scene) -> str:
    return _figure(f"{scene.name} {scene.doubt or ''}", Drawing(scene_ground(scene)[0]))


@as_html.register
def _alignment(result: Alignment) -> str:
    words = f"{result.method}: distance {result.distance:.3f}, similarity {result.similarity:.3f}"
    return _figure(words, match_figure(result, ("A", "B")))


@as_html.register
def _classification(found: Classification) -> str:
    count = len(found.results)
    words = f"The first {QUERIES} of {count:,} queries" if count > QUERIES else "Each query"
    return _figure(f"{words}, then its most similar references.", classification_figure(found))


@as_html.register
def _distances(found: Distances) -> str:
    words = f"{len(found.files):,} shapes in the order of their clusters. Dark is close."
    return _figure(words, distances_figure(found))


@as_html.register
def _study(study: Study) -> str:
    return _figure(study.summary, map_drawing(study), tree_drawing(study))


@as_html.register
def _finding(finding: Finding) -> str:
    words = f"Copies found in {finding.scene.name or 'the scene'}: {len(finding.copies)}."
    return _figure(words, finding_drawing(finding.scene, finding))


@as_html.register
def _learning(learning: Learning) -> str:
    return _figure(learning.explanation, models_figure(learning))


def _figure(caption: str, *drawings: Drawing) -> str:
    """In the notebook's own ink, at natural size unless the cell is narrower."""
    style = "max-width:100%;vertical-align:top"
    drawn = (d.markup(caption, style=f"width:{d.width:.0f}px;{style}") for d in drawings)
    scrolled = svg.tag("div", *drawn, style="max-height:45em;overflow:auto")
    return svg.tag("div", svg.tag("p", svg.escape(caption)), scrolled)
