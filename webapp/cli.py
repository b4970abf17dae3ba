"""The ``shapestrings`` command: which verb runs, and how it ends."""

import argparse
import json
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from webapp.commands import VERBS
from webapp.interrupts import interruptible


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from webapp import terminal

        self.exit(2, f"shapestrings: {terminal.one_line(message)}\n")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command. Bad input ends it with status 2 and one line on stderr."""
    with interruptible():
        _run((sys.argv[1:] if arguments is None else arguments) or ["serve"])


def _run(arguments: Sequence[str]) -> None:
    # These imports take most of a short command's time, so Ctrl-C must be expected during them.
    import core
    from webapp import terminal
    from webapp.commands import output

    logging.getLogger("PIL").addHandler(logging.NullHandler())  # A bad file gets one line only.
    parser = _parser(arguments[:1] if arguments[0] in VERBS else VERBS)
    parser.add_argument("--version", action="version", version=f"shapestrings {core.__version__}")
    options = parser.parse_args(arguments)
    try:
        output.spare_inputs(options)
        report = options.run(options)
        print(json.dumps(report.document)) if options.json else terminal.show(report)
    except core.ShapeError as error:
        parser.error(str(error))
    except MemoryError:
        parser.error("There is not enough memory for this.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        parser.error(f"{error.filename or 'output'}: {error.strerror}.")


def _parser(verbs: Sequence[str]) -> _Parser:
    parser = _Parser(prog="shapestrings", description="Shape recognition by string matching.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for verb in verbs:
        module = import_module(f"webapp.commands.{verb}")
        subparser = subparsers.add_parser(verb, help=module.__doc__, description=module.__doc__)
        subparser.set_defaults(run=module.run)
        module.arguments(subparser)
    return parser
