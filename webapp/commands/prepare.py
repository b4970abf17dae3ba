"""Compile the kernels now, so that nothing later waits for them."""

from argparse import ArgumentParser, Namespace

from webapp.commands import output
from webapp.terminal import Report


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)


def run(options: Namespace) -> Report:
    from webapp.warmup import prepare

    prepare()
    return Report({"prepared": True}, ["The kernels are ready."])
