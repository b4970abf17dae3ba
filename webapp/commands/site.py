"""Write the course as static files, which need no server and no network."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.commands import output
from webapp.terminal import Report, progress_bar


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it is missing")
    output.add_json(parser)


def run(options: Namespace) -> Report:
    from webapp.static import pages

    options.folder.mkdir(parents=True, exist_ok=True)
    names = []
    with progress_bar("Writing the course") as progress:
        for name, html in pages(progress):
            output.write(options.folder / name, html)
            names.append(name)
    start = options.folder / names[0]
    return Report({"files": names}, [f"Wrote {len(names)} pages. Open {start} in a browser."])
