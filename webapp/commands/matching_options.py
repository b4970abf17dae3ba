"""The options that choose a matching method and set its costs."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any, get_args

from core.matching.method import Starts
from core.matching.methods import DEFAULT, METHODS


def add(parser: ArgumentParser) -> None:
    """Offer them all."""
    parser.add_argument("--method", choices=METHODS, default=DEFAULT, type=str.lower)
    parser.add_argument("--starts", choices=get_args(Starts), type=str.lower)
    parser.add_argument("--mirror", action=BooleanOptionalAction, help="try mirror images")
    for name, edit in (("--delete", "a delete"), ("--insert", "an insert")):
        parser.add_argument(name, type=float, metavar="K", help=f"the constant cost of {edit}")
    parser.add_argument("--steps", type=int, metavar="N", help="the conventional string's length")
    add_cap(parser)


def add_cap(parser: ArgumentParser) -> None:
    """Offer the cap alone."""
    parser.add_argument("--max-primitives", type=int, metavar="N", help="cap each string's length")


def chosen(options: Namespace) -> dict[str, Any]:
    """The options as the keywords of ``core.compare``."""
    names = ("method", "starts", "mirror", "max_primitives", "delete", "insert", "steps")
    return {name: getattr(options, name) for name in names}
