"""Where a command writes its results."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from core.figures.svg import Drawing
from core.shapes.collection import Skipped
from webapp.player import standalone


def add_json(parser: ArgumentParser) -> None:
    """Offer ``--json``."""
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def add_plot(parser: ArgumentParser) -> None:
    """Offer ``--plot``."""
    parser.add_argument(
        "--plot", type=_figure, metavar="FILE", help="draw the result, as .svg or .html"
    )


def skips(skipped: Sequence[Skipped]) -> list[str]:
    return [f"Skipped {entry.file}: {entry.reason}" for entry in skipped]


def plot(
    path: Path | None,
    title: str,
    still: Callable[[], Drawing],
    moving: Callable[[], tuple[str, dict[str, Any]]],
) -> None:
    """Write the still drawing as SVG, or a component and its content as HTML."""
    if path and path.suffix.lower() == ".svg":
        path.write_text(still().file(title), encoding="utf-8")
    elif path:
        component, content = moving()
        path.write_text(standalone(component, title, json.dumps(content)), encoding="utf-8")


def place(name: str) -> Path:
    """A place to write, checked before the work rather than after it."""
    if Path(name).is_dir() or not Path(name).parent.is_dir():
        raise ArgumentTypeError(f"{name} must be a file in a folder that exists.")
    return Path(name)


def _figure(name: str) -> Path:
    if Path(name).suffix.lower() not in (".svg", ".html"):
        raise ArgumentTypeError(f"{name} must end in .svg or .html.")
    return place(name)
