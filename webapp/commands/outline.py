"""Show a shape's outline, polygon and primitives."""

from argparse import ArgumentParser, Namespace

import numpy as np

from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add_cap(parser)
    picture_options.add(parser)
    parser.add_argument("shape")


def run(options: Namespace) -> Report:
    (shape,) = picture_options.shapes(options, [options.shape])
    shape = shape.capped(options.max_primitives)
    parts = {key: getattr(shape, key).tolist() for key in ("outline", "polygon", "primitives")}
    rows = [[k, *row] for k, row in enumerate(np.hstack([shape.polygon, shape.primitives]))]
    summary = f"{shape.name}: {len(shape.outline)} outline points, {len(rows)} primitives."
    return Report(parts, [summary], [["side", "from x", "from y", "length", "direction"], *rows])
