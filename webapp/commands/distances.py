"""Write the distance between every two shapes of a collection."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

import numpy as np

import core
from core.types import Floats
from webapp.commands import matching_options, output
from webapp.terminal import Report, progress_bar
from webapp.views.exports import to_csv
from webapp.views.study_tables import matrix_rows


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    parser.add_argument("folder", metavar="DIR", help="a folder or a ZIP")
    parser.add_argument(
        "--out", required=True, type=output.place, metavar="FILE", help=".npy, or .csv with names"
    )
    parser.add_argument("--rerank", action="store_true", help="use the neighbourhood graph")


def run(options: Namespace) -> Report:
    with progress_bar("Matching") as progress:
        found = core.distances(
            options.folder,
            rerank=options.rerank,
            progress=progress,
            **matching_options.chosen(options),
        )
    if options.out.suffix.lower() == ".csv":
        output.write(options.out, to_csv(matrix_rows(found.files, found.matrix)))
    else:
        _save(options.out, found.matrix)
    return Report(
        {
            "files": found.files,
            "skipped": list(map(asdict, found.skipped)),
            "doubts": list(map(asdict, found.doubts)),
        },
        [
            f"Wrote the distances of {len(found.files)} shapes to {options.out}.",
            *output.skips(found.skipped),
            *(f"Check the outline of {each.file}. {each.doubt}" for each in found.doubts),
        ],
        [["row", "file"], *enumerate(found.files)],
    )


def _save(path: Path, matrix: Floats) -> None:
    """As ``np.save`` does, which would not say why a write fell short."""
    matrix = np.ascontiguousarray(matrix)
    with output.writing(path) as file:
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(matrix))
        file.write(matrix.data)
