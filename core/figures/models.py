"""Learned models, alone and over their scenes."""

from core.errors import ShapeError
from core.figures import svg
from core.figures.outlines import scene_ground
from core.figures.svg import Drawing
from core.geometry import Pose
from core.learning.result import Learning, Model


def models_figure(learning: Learning) -> Drawing:
    """The models and fragments, then every scene with the models on it."""
    return svg.grid([*model_drawings(learning), *scene_drawings(learning)], columns=4)


def model_drawings(learning: Learning) -> list[Drawing]:
    """Each model, then each open fragment."""
    drawings = []
    for number, model in enumerate((*learning.models, *learning.fragments)):
        body = traced(model, number, svg.fit(model.outline, margin=32), label=False)
        drawings.append(Drawing(body + svg.text(title(learning, number), (svg.PANEL / 2, 11), 22)))
    return drawings


def scene_drawings(learning: Learning) -> list[Drawing]:
    """Each scene with the models placed in it."""
    drawings = []
    for number, scene in enumerate(learning.scenes):
        heading = f"Scene {number + 1}: {learning.explained[number]:.0%} explained"
        body, frame = scene_ground(scene, heading)
        placed = (placed_in(model, k, number, frame) for k, model in enumerate(learning.models))
        drawings.append(Drawing(body + "".join(placed)))
    return drawings


def title(learning: Learning, number: int) -> str:
    """The name of a model or, counting on, of a fragment."""
    beyond = number - len(learning.models)
    return f"Model {number + 1}" if beyond < 0 else f"Open fragment {beyond + 1}"


def placed_in(model: Model, number: int, scene: int, frame: Pose) -> str:
    """Every placement of a model in one scene."""
    poses = (placement.pose for placement in model.placements if placement.scene == scene)
    return "".join(traced(model, number, pose, frame) for pose in poses)


def traced(model: Model, number: int, *poses: Pose, label: bool = True) -> str:
    """A model's outline after each of the poses in turn."""
    points = model.outline
    for pose in poses:
        points = pose(points)
    if not model.closed:
        ends = (svg.dot(end, svg.colour(number), 6) for end in points[[0, -1]])
        return svg.line(points, svg.colour(number), 4, stroke_dasharray="7 7") + "".join(ends)
    shape = svg.region(points, svg.colour(number), 3, data_key=f"model{number}")
    return shape + (svg.text(str(number + 1), points.mean(axis=0), 22) if label else "")


def model_file(model: Model, name: str) -> str:
    """A model alone as an SVG file, filled so that it can be read back as a shape."""
    if not model.closed:
        raise ShapeError("A picture of an open fragment would be read as a shape: save it as JSON.")
    points = svg.fit(model.outline)(model.outline)
    return Drawing(svg.region(points, svg.INK, fill_opacity=1)).file(name)
