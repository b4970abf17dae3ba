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
from core.shapes.photos.merit import PLAIN, SURE, is_real
from core.shapes.photos.region import Region
from core.shapes.photos.verdict import Verdict, doubt_of, verdict
from core.shapes.picture import Picture
from core.shapes.pointing import depth
from core.types import Pixels

RIVAL = 2.5  # A clear object within this much merit of the first may be the one that is meant.


def read_photo(
    picture: Picture, corrections: Corrections, *, as_scene: bool
) -> tuple[Clumps, float]:
    """The objects, and the level at which ``photo_contrast`` would cut them out."""
    at, box = corrections.at, corrections.box
    aim = Aim(
        None if at is None else to_working(picture, np.array(at)),
        None if box is None else to_working(picture, np.reshape(box, (2, 2))),
    )
    choice = Choice.of(picture.pixels, aim)
    _, level = _best_cut(choice)
    paper = sheet.sheet_in(choice) if box is None or as_scene else None
    if paper and _shows_a_thing(on_it := Choice(sheet.view_of(paper, picture.pixels), aim)):
        found = _objects(picture, on_it, as_scene=as_scene)
        if at is None and not sheet.is_light(paper):
            others = (*found.others, _clumps(picture, paper)[0])
            found = replace(found, others=others, rival=doubts.SHEET)
        return found, level
    return _objects(picture, choice, as_scene=as_scene), level


def photo_contrast(picture: Picture) -> tuple[Pixels, float]:
    """For a threshold: an image that is bright on the objects, and the level of their edge."""
    choice = Choice.of(picture.pixels, Aim())
    cue, level = _best_cut(choice)
    return cue(planes_of(picture.pixels, min(0.4 + choice.view.scale.max() / 5, 1.2))), level


def _best_cut(choice: Choice) -> tuple[Cue, float]:
    return choice.proposals.cut_like(choice.best.region if choice.best else None)


def _shows_a_thing(choice: Choice) -> bool:
    return bool(choice.best and is_real(choice.best.region) and choice.best.quality > SURE)


def _objects(picture: Picture, choice: Choice, *, as_scene: bool) -> Clumps:
    best = verdict(choice)
    if _needs_help(choice, best, as_scene=as_scene) and (weights := segmenter.weights()):
        best = prompted.second_opinion(weights, picture.pixels, choice, best)
    if best is None:
        return Clumps()
    companions = choice.companions(best.judged)
    is_close = any(c.merit > best.judged.merit - RIVAL and not doubt_of(c) for c in companions)
    if is_close and best.is_rough:  # Like things rob each other of uniqueness; none is the worse.
        best = replace(best, doubt=doubt_of(best.judged), other=None)
    doubt, rival = best.doubt, None
    if companions and (best.has_rival or is_close) and not choice.aim.is_given:
        rival = doubts.RIVAL
    elif best.has_rival:
        doubt = doubt or doubts.OTHER_OUTLINE
    first = _clumps(picture, best.region, doubt, is_rough=best.is_rough)
    rest = [c for each in companions for c in _clumps(picture, each.region, doubt_of(each))]
    others = _clumps(picture, best.other, is_rough=best.is_rough)[:1] if best.other else []
    if len(first) > 1 and choice.aim.at is not None:
        at = picture.to_viewer(choice.aim.at)
        first.sort(key=lambda piece: -depth(piece.outline, at))
    elif len(first) > 1:
        rival = doubts.RIVAL
    return Clumps((*first, *rest), tuple(others), rival)


def _needs_help(choice: Choice, best: Verdict | None, *, as_scene: bool) -> bool:
    """The model takes one object out of a pile, so a scene asks it only if no clump is clear."""
    if best is None:
        return choice.aim.is_given
    if as_scene:
        return best.judged.quality < SURE
    is_in_doubt = bool(best.doubt or best.has_rival) and best.judged.quality < PLAIN
    return is_in_doubt or choice.aim.is_given


def _clumps(
    picture: Picture, region: Region, doubt: str | None = None, *, is_rough: bool = True
) -> list[Clump]:
    """The region's outline at full resolution; several if it proves to be separate things."""
    if is_rough and (drawn := edges.drawn_region(region)):
        outline = edges.pieces_of(drawn, picture.pixels, is_rough=False)[0][0]
        return [Clump(picture.to_viewer(outline), (), None if doubt == doubts.SLIVER else doubt)]
    pieces = edges.pieces_of(region, picture.pixels, is_rough=is_rough)
    return [
        Clump(picture.to_viewer(outline), tuple(map(picture.to_viewer, holes)), doubt)
        for outline, *holes in pieces
    ]
