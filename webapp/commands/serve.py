"""Start the app."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import NoReturn


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8501)
    parser.add_argument("--address", default="127.0.0.1")


def run(options: Namespace) -> NoReturn:
    from webapp import server

    server.run(options.address, options.port)


def _port(number: str) -> int:
    if not (number.isdecimal() and 0 < int(number) < 2**16):
        raise ArgumentTypeError(f"{number} is not a port from 1 to 65535.")
    return int(number)
