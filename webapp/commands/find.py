"""Find every copy of a known part in a scene that may hide some of it."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

import core
from core.figures.finding import finding_drawing
from core.recognition.find import Copy
from webapp.commands import output, picture_options
from webapp.terminal import Report, progress_bar
from webapp.views.film import Film


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    output.add_plot(parser)
    parser.add_argument("part")
    parser.add_argument("scene")
    add_mirror(parser)
    picture_options.add(parser)
    picture_options.add(parser, picture_options.SCENE)


def add_mirror(parser: ArgumentParser) -> None:
    """Offer ``--no-mirror``."""
    words = "objects may lie face down (on by default)"
    parser.add_argument("--mirror", action=BooleanOptionalAction, default=True, help=words)


def run(options: Namespace) -> Report:
    (part,) = picture_options.shapes(options, [options.part])
    (scene,) = picture_options.scenes(options, [options.scene], picture_options.SCENE)
    with progress_bar("Finding") as progress:
        found = core.find(part, scene, mirror=options.mirror, progress=progress)
    words = f"{part.name} in {scene.name}: {found.explanation}"
    output.plot(
        options.plot,
        words,
        lambda: finding_drawing(scene, found),
        lambda: ("film", vars(Film([finding_drawing(scene, found).markup(words)], [words]))),
    )
    copies = [_json(copy) for copy in found.copies]
    document = {
        "found": found.found,
        **(copies[0] if copies else {"outline": [], "seen": 0}),
        "copies": copies,
        "candidate": found.candidate and _json(found.candidate),
        "explanation": found.explanation,
        "doubt": found.doubt,
        "scene_doubt": found.scene_doubt,
    }
    shown = {str(number): copy for number, copy in enumerate(found.copies, 1)}
    shown |= {"best candidate": found.candidate} if found.candidate else {}
    header = ["copy", "centre", "angle", "scale", "mirrored", "in sight"]
    rows = [[name, *_cells(copy)] for name, copy in shown.items()]
    lines = [words, *picture_options.doubts([part, scene])]
    return Report(document, lines, [header, *rows] if rows else [])


def _json(copy: Copy) -> dict[str, Any]:
    scores = {"seen": copy.seen_share, "score": copy.score, "needed": copy.needed}
    return {"outline": copy.outline.round(3).tolist(), **vars(copy.pose), **scores}


def _cells(copy: Copy) -> list[str]:
    (x, y), pose = copy.outline.mean(axis=0), copy.pose
    turned = [f"{x:.4g}, {y:.4g}", f"{pose.angle:.1f}°", f"{pose.scale:.3g}"]
    return [*turned, "yes" if pose.mirrored else "no", f"{copy.seen_share:.0%}"]
