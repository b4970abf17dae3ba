"""Place a known part in a scene that may hide some of it."""

from argparse import ArgumentParser, Namespace

import core
from core.figures.finding import finding_drawing
from core.shapes.scene import load_scene
from webapp.commands import output, picture_options
from webapp.terminal import Report
from webapp.views.film import Film


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    picture_options.add(parser)
    output.add_plot(parser)
    parser.add_argument("part")
    parser.add_argument("scene")


def run(options: Namespace) -> Report:
    (part,), scene = picture_options.shapes(options, [options.part]), load_scene(options.scene)
    found = core.find(part, scene)
    words = f"{part.name} is not in {scene.name}."
    if found.pose:
        words = (
            f"{part.name} is in {scene.name}, turned by {found.pose.angle:.1f}° and scaled by "
            f"{found.pose.scale:.3g}, with {found.seen_share:.0%} of its outline in sight."
        )
    output.plot(
        options.plot,
        words,
        lambda: finding_drawing(scene, found),
        lambda: ("film", vars(Film([finding_drawing(scene, found).markup(words)]))),
    )
    document = {"found": found.found, "outline": found.outline.round(3).tolist()}
    pose = vars(found.pose) if found.pose else {}
    return Report({**document, **pose, "seen": found.seen_share}, [words])
