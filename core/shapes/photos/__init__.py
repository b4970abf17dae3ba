"""Find the objects in a photo.

Regions are proposed on a small view, by thresholds and by the edges that wall them off from the
frame. Each is judged by how much it looks like a whole object, and the best are traced at full
resolution. The pretrained segmenter, if it is there, is asked where the user points or the best
region is in doubt.
"""

from dataclasses import replace

import numpy as np

from core.shapes import doubts, segmenter
from core.shapes.clumps import Clump, Clumps, to_working
from core.shapes.corrections import Corrections
from core.shapes.photos import edges, prompted, sheet
from core.shapes.photos.choice import Aim, Choice
from core.shapes.photos.cues import Cue, planes_of
from core.shapes.photos.merit import SURE
from core.shapes.photos.region import Region
from core.shapes.photos.verdict import doubt_of, is_real, verdict
from core.shapes.picture import Picture
from core.types import Pixels


def read_photo(picture: Picture, corrections: Corrections) -> tuple[Clumps, float]:
    """The objects, and the level at which ``photo_contrast`` would cut them out."""
    at, box = corrections.at, corrections.box
    aim = Aim(
        None if at is None else to_working(picture, np.array(at)),
        None if box is None else to_working(picture, np.reshape(box, (2, 2))),
    )
    choice = Choice.of(picture.pixels, aim)
    _, level = _best_cut(choice)
    paper = sheet.sheet_in(choice) if box is None else None
    if paper and _shows_a_thing(on_it := Choice(sheet.view_of(paper, picture.pixels), aim)):
        found = _objects(picture, on_it)
        if at is None and not sheet.is_light(paper):
            others = (*found.others, _clump(picture, paper))
            found = replace(found, others=others, rival=doubts.SHEET)
        return found, level
    return _objects(picture, choice), level


def photo_contrast(picture: Picture) -> tuple[Pixels, float]:
    """For a threshold: an image that is bright on the objects, and the level of their edge."""
    choice = Choice.of(picture.pixels, Aim())
    cue, level = _best_cut(choice)
    return cue(planes_of(picture.pixels, min(0.4 + choice.view.scale.max() / 5, 1.2))), level


def _best_cut(choice: Choice) -> tuple[Cue, float]:
    return choice.proposals.cut_like(choice.best.region if choice.best else None)


def _shows_a_thing(choice: Choice) -> bool:
    return bool(choice.best and is_real(choice.best) and choice.best.quality > SURE)


def _objects(picture: Picture, choice: Choice) -> Clumps:
    best = verdict(choice)
    is_wanted = choice.aim.is_given or (best and best.doubt)
    if is_wanted and (weights := segmenter.weights()):
        best = prompted.second_opinion(weights, picture.pixels, choice, best)
    if best is None:
        return Clumps()
    companions = choice.companions(best.judged)
    objects = [_clump(picture, each.region, doubt_of(each)) for each in companions]
    others = [_clump(picture, best.other)] if best.other else []
    rival = doubts.RIVAL if best.has_rival and companions and not choice.aim.is_given else None
    return Clumps((_clump(picture, best.region, best.doubt), *objects), tuple(others), rival)


def _clump(picture: Picture, region: Region, doubt: str | None = None) -> Clump:
    if drawn := edges.drawn_region(region):
        return Clump(picture.to_viewer(edges.rings_of(drawn, picture.pixels)[0]))
    outline, *holes = map(picture.to_viewer, edges.rings_of(region, picture.pixels))
    return Clump(outline, tuple(holes), doubt)
