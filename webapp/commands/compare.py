"""Match two shapes."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from core.figures import svg
from core.figures.match import match_figure
from core.figures.overlay import overlay_drawing
from core.matching.methods import matcher
from core.recognition.comparison import Comparison
from core.recognition.overlay import overlay
from webapp.commands import matching_options, output, picture_options
from webapp.player import standalone
from webapp.terminal import Report
from webapp.views import exports
from webapp.views.answer import UNCALIBRATED, answer, title
from webapp.views.playback import playback_json


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    picture_options.add(parser)
    output.add_plot(parser)
    parser.add_argument("a")
    parser.add_argument("b")


def run(options: Namespace) -> Report:
    a, b = picture_options.shapes(options, [options.a, options.b])
    pair = Comparison.of(a, b, matcher(**matching_options.chosen(options)))
    result, stands = pair.result, pair.standing
    if options.plot:
        output.write(options.plot, _plot(pair, options.plot))
    scores = f"{result.method}: distance {result.distance:.4f}, similarity {result.similarity:.4f}"
    lines = [scores, UNCALIBRATED]
    told = None
    if stands:
        lines = [f"{stands.verdict}. {stands.sentence}", f"{scores}, likeness {stands.likeness}"]
        told = asdict(stands) | {"likeness": stands.likeness, "verdict": stands.verdict}
    lines += [f"The mirror image of {b.name} matched best."] * result.mirrored
    return Report(
        exports.alignment_json(result) | {"standing": told},
        lines + picture_options.doubts([a, b]),
        exports.operation_rows(result),
    )


def _plot(pair: Comparison, path: Path) -> str:
    """The overlay, then the table: still in an SVG file, and to be moved in an HTML file."""
    if path.suffix.lower() == ".svg":
        figure = match_figure(pair.result, pair.names)
        laid = overlay_drawing(overlay(pair.result, pair.a.outline, pair.b.outline))
        return svg.grid([laid.scaled(figure.height), figure]).file(title(pair))
    table = "table", playback_json(pair.result, pair.names)
    return standalone("answer", title(pair), json.dumps({"markup": answer(pair)}), table)
