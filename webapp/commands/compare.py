"""Match two shapes."""

from argparse import ArgumentParser, Namespace

import core
from core.figures.match import match_figure
from webapp.commands import matching_options, output, picture_options
from webapp.terminal import Report
from webapp.views import exports
from webapp.views.playback import playback


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    matching_options.add(parser)
    picture_options.add(parser)
    output.add_plot(parser)
    parser.add_argument("a")
    parser.add_argument("b")


def run(options: Namespace) -> Report:
    a, b = picture_options.shapes(options, [options.a, options.b])
    result, names = core.compare(a, b, **matching_options.chosen(options)), (a.name, b.name)
    output.plot(
        options.plot,
        f"{a.name} against {b.name}",
        lambda: match_figure(result, names),
        lambda: ("table", playback(result, names)),
    )
    lines = [f"{result.method}: distance {result.distance:.4f}, similarity {result.similarity:.4f}"]
    lines += [f"The mirror image of {b.name} matched best."] * result.mirrored
    return Report(exports.alignment_json(result), lines, exports.operation_rows(result))
