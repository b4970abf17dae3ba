"""Name each query after labelled references, or say that it is none of their kinds."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict, replace
from pathlib import Path

import core
from core.progress import Progress, stage
from core.recognition.classify import Verdict, load_queries
from core.shapes.collection import Collection, Skipped
from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report, progress_bar
from webapp.views.exports import to_csv

RANKS_SHOWN = 5
COLUMNS = ("query", "label", "confidence", "unknown", "nearest", "similarity", "doubt")


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    picture_options.add(parser)
    parser.add_argument("queries", nargs="+", metavar="QUERY", help="a shape, or a collection")
    parser.add_argument(
        "--references", required=True, metavar="DIR", help="a folder, a ZIP or a saved index"
    )
    parser.add_argument(
        "--each-object", action="store_true", help="name every object in a query's picture"
    )
    parser.add_argument("--out", type=_table, metavar="FILE.csv", help="write a row for each query")


def run(options: Namespace) -> Report:
    with progress_bar("Classifying") as progress:
        found = core.classify(
            _queries(options, stage(progress, 0, 0.1)),
            options.references,
            progress=stage(progress, 0.1, 1),
            **matching_options.chosen(options),
        )
    if options.out:
        output.write(options.out, to_csv([COLUMNS, *map(_row, found.results)]))
    results = [{**vars(r), "ranking": list(map(vars, r.ranking))} for r in found.results]
    rows = [
        [result.query if rank == 1 else "", rank, entry.label, entry.file, entry.similarity]
        for result in found.results
        for rank, entry in enumerate(result.ranking[:RANKS_SHOWN], 1)
    ]
    matches = {result.match.file for result in found.results}
    relied_on = (shape for shape in found.references.shapes if shape.name in matches)
    return Report(
        {"results": results, "skipped": list(map(asdict, found.skipped))},
        [
            *map(_sentence, found.results),
            *picture_options.doubts([*found.queries, *relied_on]),
            *output.skips(found.skipped),
            *([f"Wrote {options.out}."] if options.out else []),
        ],
        () if options.out else [["query", "rank", "label", "file", "similarity"], *rows],
    )


def _queries(options: Namespace, progress: Progress) -> Collection:
    """Every shape of every path. A lone file keeps its path as it was typed."""
    paths, shapes, skipped = options.queries, list[core.Shape](), list[Skipped]()
    corrections = picture_options.corrections(options, len(paths))
    for k, path in enumerate(paths):
        reading = stage(progress, k / len(paths), (k + 1) / len(paths))
        found = load_queries({path: path}, corrections[k], options.each_object, reading)
        inside = "" if len(paths) == 1 or found.filled().files[0].startswith(path) else f"{path}/"
        shapes += [replace(shape, name=inside + shape.name) for shape in found.shapes]
        skipped += [replace(skip, file=inside + skip.file) for skip in found.skipped]
    names = tuple(shape.name for shape in shapes)
    return Collection(names, names, tuple(shapes), tuple(skipped))


def _sentence(result: Verdict) -> str:
    if result.unknown:
        return f"{result.query}: probably none of these kinds (nearest: {result.label})"
    return f"{result.query}: {result.label} (confidence {result.confidence:.2f})"


def _row(result: Verdict) -> list[object]:
    verdict = [result.query, result.label, round(result.confidence, 4), result.unknown]
    return [*verdict, result.match.file, round(result.match.similarity, 4), result.doubt or ""]


def _table(name: str) -> Path:
    if Path(name).suffix.lower() != ".csv":
        raise ArgumentTypeError(f"{name} must end in .csv.")
    return output.place(name)
