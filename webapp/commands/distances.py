"""Write the distance between every two shapes of a collection."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

import numpy as np

import core
from webapp.commands import matching_options, output
from webapp.terminal import Report, progress_bar


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    parser.add_argument("folder", metavar="DIR", help="a folder or a ZIP")
    parser.add_argument("--out", required=True, type=output.place, metavar="FILE.npy")
    parser.add_argument("--rerank", action="store_true", help="use the neighbourhood graph")


def run(options: Namespace) -> Report:
    with progress_bar("Matching") as progress:
        found = core.distances(
            options.folder,
            rerank=options.rerank,
            progress=progress,
            **matching_options.chosen(options),
        )
    with options.out.open("wb") as file:
        np.save(file, found.matrix)
    return Report(
        {"files": found.files, "skipped": list(map(asdict, found.skipped))},
        [
            f"Wrote the distances of {len(found.files)} shapes to {options.out}.",
            *output.skips(found.skipped),
        ],
        [["row", "file"], *enumerate(found.files)],
    )
