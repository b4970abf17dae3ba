"""Rank labelled references for each query."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

import core
from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report, progress_bar

RANKS_SHOWN = 5


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    picture_options.add(parser)
    parser.add_argument("queries", nargs="+", metavar="QUERY")
    parser.add_argument("--references", required=True, metavar="DIR", help="a folder or a ZIP")


def run(options: Namespace) -> Report:
    loaded = zip(picture_options.shapes(options, options.queries), options.queries, strict=True)
    queries = [core.load_shape(shape, name=path) for shape, path in loaded]
    with progress_bar("Classifying") as progress:
        found = core.classify(
            queries, options.references, progress=progress, **matching_options.chosen(options)
        )
    results = [{**vars(r), "ranking": [vars(entry) for entry in r.ranking]} for r in found.results]
    rows = [
        [result.query if rank == 1 else "", rank, entry.label, entry.file, entry.similarity]
        for result in found.results
        for rank, entry in enumerate(result.ranking[:RANKS_SHOWN], 1)
    ]
    return Report(
        {"results": results, "skipped": list(map(asdict, found.skipped))},
        [
            *(f"{result.query}: {result.label}" for result in found.results),
            *output.skips(found.skipped),
        ],
        [["query", "rank", "label", "file", "similarity"], *rows],
    )
