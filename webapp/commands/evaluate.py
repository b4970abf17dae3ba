"""Study a collection: its leave-one-out accuracy, its mistakes, a map and a tree."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from core.figures.study import study_figure
from core.progress import stage
from core.recognition.study import evaluate
from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report, progress_bar
from webapp.views import study as views
from webapp.views.exports import to_csv
from webapp.views.study_tables import TABLES, mistakes_table, study_json


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    output.add_plot(parser)
    parser.add_argument("folder", metavar="DIR", help="a folder or a ZIP")
    parser.add_argument("--rerank", action="store_true", help="use the neighbourhood graph")
    parser.add_argument("--out", type=output.place, metavar="FILE.csv", help="write a table")
    parser.add_argument(
        "--table", choices=TABLES, default="shapes", help="which; shapes has the sizes in pixels"
    )
    parser.add_argument(
        "--without", action="append", default=[], metavar="FILE", help="leave this shape out"
    )


def run(options: Namespace) -> Report:
    with progress_bar("Studying") as progress:
        share = 0.6 if options.plot else 1
        study = evaluate(
            options.folder,
            rerank=options.rerank,
            without=[_within(options.folder, file) for file in options.without],
            progress=stage(progress, 0, share),
            **matching_options.chosen(options),
        )
        if options.out:
            output.write(options.out, to_csv(TABLES[options.table](study)))
        output.plot(
            options.plot,
            views.title(study),
            lambda: study_figure(study),
            lambda: ("study", views.whole(study, stage(progress, share, 1))),
        )
    known = study.collection
    lines = [study.summary, *picture_options.doubts(known.shapes), *output.skips(known.skipped)]
    return Report(study_json(study), lines, mistakes_table(study))


def _within(folder: str, file: str) -> str:
    """A file as the collection names it, whether or not it was typed with its folder."""
    path = Path(file)
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
