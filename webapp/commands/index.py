"""Save a collection, read and described, as one file that stands in for it."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from core.recognition.index import index
from webapp.commands import output, picture_options
from webapp.terminal import Report, progress_bar


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    parser.add_argument("folder", metavar="DIR", help="a folder, a ZIP or an older index")
    parser.add_argument("--out", required=True, type=output.place, metavar="FILE")


def run(options: Namespace) -> Report:
    with progress_bar("Indexing") as progress, output.writing(options.out) as file:
        found = index(options.folder, out=file, progress=progress)
    return Report(
        {
            "files": found.files,
            "labels": found.labels,
            "skipped": list(map(asdict, found.skipped)),
            "doubts": list(map(asdict, found.doubts)),
        },
        [
            f"Wrote the index of {len(found.files):,} shapes to {options.out}.",
            *picture_options.doubts(found.shapes),
            *output.skips(found.skipped),
        ],
    )
