"""Show a shape's outline, polygon and primitives, or check the outlines of a collection."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from core.figures.outlines import contact_sheet, doubtful_first, reading_drawing, tile
from core.shapes.collection import Collection, load_collection
from core.shapes.folders import members
from core.shapes.saved import is_saved
from core.shapes.segmenter import advice
from core.shapes.shape import Reading, Shape, load_objects
from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report, progress_bar
from webapp.views.cards import card
from webapp.views.film import Film


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add_cap(parser)
    picture_options.add(parser)
    output.add_plot(parser)
    parser.add_argument("shape", metavar="SHAPE_OR_DIR", help="one file, a folder or a ZIP")


def run(options: Namespace) -> Report:
    (corrections,) = picture_options.corrections(options, 1)
    if not is_saved(options.shape) and members(options.shape) is None:
        reading = load_objects(options.shape, corrections)
        report = _of_one(reading, options.max_primitives)
        title, drawn = f"The outline in {reading.name}", partial(reading_drawing, reading)
        output.plot(
            options.plot, title, drawn, lambda: ("film", vars(Film([drawn().markup(title)])))
        )
        return report
    with progress_bar("Reading") as progress:
        collection = load_collection(options.shape, corrections, progress=progress).filled()
    shapes, title = collection.shapes, f"The outlines in {Path(options.shape).name}"
    output.plot(
        options.plot, title, lambda: contact_sheet(shapes), lambda: ("film", _cards(shapes))
    )
    return _of_many(collection)


def _of_one(reading: Reading, max_primitives: int | None) -> Report:
    shape, count = reading.shape.capped(max_primitives), len(reading.objects)
    parts = {key: getattr(shape, key).tolist() for key in ("outline", "polygon", "primitives")}
    rows = [[k, *row] for k, row in enumerate(np.hstack([shape.polygon, shape.primitives]))]
    lines = [f"{shape.name}: {len(shape.outline)} outline points, {len(rows)} primitives."]
    if count > 1:
        lines.append(f"This is object {reading.chosen}; --object takes any of 0 to {count - 1}.")
    lines += picture_options.doubts([shape])
    if shape.doubt and reading.silhouette and not reading.silhouette.is_drawing:
        lines += filter(None, ["--plot shows it; --at or --box corrects it.", advice()])
    document = {**parts, "doubt": shape.doubt, "objects": list(map(_listed, reading.objects))}
    return Report(document, lines, [["side", "from x", "from y", "length", "direction"], *rows])


def _of_many(collection: Collection) -> Report:
    rows = zip(collection.files, collection.labels, collection.shapes, strict=True)
    shapes = [{"file": file, **_listed(shape), "label": label} for file, label, shape in rows]
    summary = f"Outlines read: {len(shapes)}. In doubt: {len(collection.doubts)}."
    return Report(
        {"shapes": shapes, "skipped": list(map(asdict, collection.skipped))},
        [summary, *picture_options.doubts(collection.shapes), *output.skips(collection.skipped)],
    )


def _listed(shape: Shape) -> dict[str, Any]:
    return {"outline": shape.outline.tolist(), "doubt": shape.doubt, "label": shape.label}


def _cards(shapes: Sequence[Shape]) -> dict[str, Any]:
    cards = [card(tile(shape), shape.name, shape.doubt or "") for shape in doubtful_first(shapes)]
    return vars(Film(cards, layout="results"))
