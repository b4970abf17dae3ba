"""Show a shape's outline, polygon and primitives."""

from argparse import ArgumentParser, Namespace

import numpy as np

from core.shapes.shape import load_objects
from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add_cap(parser)
    picture_options.add(parser)
    parser.add_argument("shape")


def run(options: Namespace) -> Report:
    reading = load_objects(options.shape, *picture_options.corrections(options, 1))
    shape = reading.shape.capped(options.max_primitives)
    parts = {key: getattr(shape, key).tolist() for key in ("outline", "polygon", "primitives")}
    rows = [[k, *row] for k, row in enumerate(np.hstack([shape.polygon, shape.primitives]))]
    summary = f"{shape.name}: {len(shape.outline)} outline points, {len(rows)} primitives."
    objects = [
        {"outline": each.outline.tolist(), "doubt": each.doubt, "label": each.label}
        for each in reading.objects
    ]
    document = {**parts, "doubt": shape.doubt, "objects": objects}
    return Report(
        document,
        [summary, *picture_options.doubts([shape])],
        [["side", "from x", "from y", "length", "direction"], *rows],
    )
