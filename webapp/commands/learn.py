"""Recover objects from scenes in which they overlap."""

import itertools
from argparse import ArgumentParser, Namespace
from pathlib import Path

import core
from core import limits
from core.figures import models
from core.shapes.formats.polygon_files import model_json
from webapp.commands import output, picture_options
from webapp.commands.find import add_mirror
from webapp.terminal import Report, progress_bar
from webapp.views import exports
from webapp.views.learning import learning_film


def arguments(parser: ArgumentParser) -> None:
    output.add_json(parser)
    output.add_plot(parser)
    parser.add_argument("scenes", nargs="+", metavar="SCENE")
    parser.add_argument("--out", type=Path, metavar="DIR", help="save the models there")
    add_mirror(parser)
    picture_options.add(parser)


def run(options: Namespace) -> Report:
    limits.SCENES.check(len(options.scenes))
    scenes = picture_options.scenes(options, options.scenes)
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)
    with progress_bar("Learning") as progress:
        found = core.learn(scenes, mirror=options.mirror, progress=progress)
    rows = []
    for number, model in enumerate((*found.models, *found.fragments)):
        places = sorted((each.scene + 1, "m" * each.mirrored) for each in model.placements)
        saved = _save(options.out, model_json(model.outline, model.closed), model.closed)
        rows.append([models.title(found, number), " ".join(f"{k}{m}" for k, m in places), saved])
    output.plot(
        options.plot,
        "Learned models",
        lambda: models.models_figure(found),
        lambda: ("film", vars(learning_film(found))),
    )
    shares = zip(found.scenes, found.explained, strict=True)
    lines = [
        f"Scene {k}, {s.name}: {share:.0%} explained." for k, (s, share) in enumerate(shares, 1)
    ]
    lines += picture_options.doubts(found.scenes)
    header = ["found", "in scenes (m: mirrored)", "saved as" if options.out else ""]
    return Report(exports.learning_json(found), [found.explanation, *lines], [header, *rows])


def _save(folder: Path | None, text: str, closed: bool) -> str:
    """Write under the first free name, which is also a label: model1, model2, fragment1."""
    if folder is None:
        return ""
    kind = "model" if closed else "fragment"
    names = (folder / f"{kind}{number}-1.json" for number in itertools.count(1))
    path = next(name for name in names if not name.exists())
    output.write(path, text)
    return str(path)
