"""The options that correct how a picture is read."""

import itertools
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

import core


def add(parser: ArgumentParser) -> None:
    """Offer them."""
    parser.add_argument(
        "--object",
        type=int,
        action="append",
        metavar="N",
        help="take this object of a picture, counting from 0; compare takes one for each shape",
    )
    parser.add_argument("--threshold", type=float, metavar="T", help="0 to 1; chosen if not given")
    parser.add_argument("--invert", action="store_true", help="swap shape and background")


def shapes(options: Namespace, paths: Sequence[str]) -> list[core.Shape]:
    """Load each path. One ``--object`` serves all; several go to the paths in order."""
    objects = options.object or [0]
    if len(objects) not in (1, len(paths)):
        raise core.ShapeError("Give --object once, or once for each shape.")
    return [
        core.load_shape(path, object=number, threshold=options.threshold, invert=options.invert)
        for path, number in zip(paths, itertools.cycle(objects))
    ]
