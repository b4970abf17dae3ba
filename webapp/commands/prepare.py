"""Compile the kernels and fetch the photo model now, so that nothing later waits for them."""

from argparse import ArgumentParser, Namespace

from core.shapes import segmenter
from webapp import warmup
from webapp.commands import output
from webapp.terminal import Report


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)


def run(options: Namespace) -> Report:
    warmup.prepare()
    return Report({"prepared": True}, ["The kernels are ready.", segmenter.fetch()])
