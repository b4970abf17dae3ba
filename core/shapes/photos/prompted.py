"""Regions from the pretrained segmenter, for what colours and edges cannot tell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.shapes import doubts
from core.shapes.photos.choice import Aim, Choice
from core.shapes.photos.merit import Judged, Place
from core.shapes.photos.region import Region, extents_of, largest, likeness
from core.shapes.photos.verdict import Verdict, are_different, flaw_of
from core.shapes.photos.view import View
from core.shapes.segmenter.decoder import BOTTOM_RIGHT, OBJECT, TOP_LEFT, decode
from core.shapes.segmenter.encoder import encode
from core.shapes.segmenter.layers import Weights
from core.types import Floats, Pixels, Points

SIDE = 448  # Pixels of the model's input. At 224, thin things are lost.
MARGIN = 0.25  # Of a box's longer side: how far a crop reaches beyond it.
LEADS = 6  # So many of the best proposals are put to the model.
LOGIT = 16  # Levels of a field to one of the model's logits.
SURE = 0.85  # Under this predicted IoU, the model's region is in doubt.
CLOSE = 1  # So it is if a different region comes within this much of its score.


@dataclass(frozen=True, eq=False)
class Answer:
    """A region of the model's, the IoU that the model predicts for it, and how it is judged."""

    region: Region
    confidence: float
    judged: Judged


def second_opinion(
    weights: Weights, photo: Pixels, choice: Choice, before: Verdict | None
) -> Verdict | None:
    """The model's object: found on the whole view unless it is boxed, then outlined on a crop."""
    box, rival = choice.aim.box, None
    if box is None:
        found = _answers(weights, choice.view, list(_leads(choice)), choice)
        if not found:
            return before
        first, rival = _first_and_rival(found)
        box = first.region.box + np.outer([-0.03, 0.03], np.ptp(first.region.box, axis=0))
    crop = View.around(photo, box, MARGIN, SIDE)
    closer = _answers(weights, crop, [replace(choice.aim, box=box)], choice)
    if not closer:
        return before
    best = max(closer, key=lambda answer: answer.confidence)
    is_here = bool(rival and (rival.judged.region.filled & best.judged.region.filled).any())
    doubt = flaw_of(best.judged) or (doubts.WEAK_EDGE if best.confidence < SURE else None)
    doubt = doubt or (doubts.OTHER_OUTLINE if is_here else None)
    other = rival.region if rival and is_here else before.region if before and doubt else None
    return Verdict(best.region, best.judged, doubt, other, bool(rival), is_rough=False)


def _answers(weights: Weights, view: View, aims: list[Aim], choice: Choice) -> list[Answer]:
    """Every region that the model takes the aims to mean, after one look at a view."""
    features, size = (
        encode(weights, np.asarray(cv2.resize(view.pixels, (SIDE, SIDE)))),
        view.shape[::-1],
    )
    answers = []
    for aim in aims:
        prompt: list[tuple[Points, int]] = []
        if aim.box is not None:
            prompt += zip(aim.box, (TOP_LEFT, BOTTOM_RIGHT), strict=True)
        if aim.at is not None:
            prompt.append((aim.at, OBJECT))
        points = (view.from_photo(np.array([point for point, _ in prompt])) + 0.5) / size
        masks, confidences = decode(weights, features, points.clip(0, 1), [k for _, k in prompt])
        for mask, confidence in zip(masks, confidences.tolist(), strict=True):
            field = (128 + LOGIT * cv2.resize(mask, size)).clip(0, 255).astype(np.uint8)
            if (region := largest(view, field, 127)) and (judged := choice.judged(region)):
                answers.append(Answer(region, confidence, judged))
    return answers


def _first_and_rival(answers: list[Answer]) -> tuple[Answer, Answer | None]:
    scores = _scores(answers)
    first, *close = (answers[k] for k in np.argsort(-scores) if scores[k] > scores.max() - CLOSE)
    differing = are_different([answer.region for answer in close], first.region)
    return first, close[differing.argmax()] if differing.any() else None


def _scores(answers: list[Answer]) -> Floats:
    """For each answer, a log of odds that it is the object meant, fitted on the tuning photos."""
    masks = np.array([answer.region.filled[::3, ::3].ravel() for answer in answers], np.float32)
    shared, areas = masks @ masks.T, masks.sum(axis=1)
    confidences = np.array([answer.confidence for answer in answers])
    place = Place(*np.transpose([answer.judged.place for answer in answers]))
    is_same = shared > 0.8 * (areas[:, None] + areas - shared)
    is_part = (shared > 0.85 * areas[:, None]) & (areas > 1.3 * areas[:, None]) & (place.cut < 0.1)
    votes = np.log(is_same @ confidences + 0.1)
    partness = ((is_part * confidences).max(axis=1) - 0.5).clip(0)
    where = 0.6 * place.size - 6.3 * place.off_centre - 3.1 * place.touching - 5.5 * place.cut
    return np.asarray(np.array(list(map(_looks, answers))) + where + 0.7 * votes - 3.9 * partness)


def _looks(answer: Answer) -> float:
    """High if the model's edge is decided, and the region looks like an object on plain ground."""
    field, judged = answer.region.field, answer.judged
    stability = np.sum(field > 128 + LOGIT) / np.sum(field > 128 - LOGIT)
    return float(4.9 * stability + 0.1 * judged.quality - 2.3 * judged.looks.texture)


def _leads(choice: Choice) -> Iterator[Aim]:
    """The user's tap or the view's middle; a box and a point for the best proposals that differ."""
    middle = choice.view.to_photo(np.array(choice.view.shape[::-1]) / 2)
    yield Aim(middle) if choice.aim.at is None else choice.aim
    regions = [judged.region for judged in choice.ranking]
    extents, taken = extents_of(regions), list[int]()
    for number, region in enumerate(regions):
        if len(taken) < LEADS and not (likeness(extents[taken], extents[number]) > 0.6).any():
            taken.append(number)
            yield replace(choice.aim, box=region.box)
            depth = cv2.distanceTransform(region.filled, cv2.DIST_L2, 3)
            yield Aim(choice.view.to_photo(np.array(cv2.minMaxLoc(depth)[3])))
