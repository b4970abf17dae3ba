"""Regions from the pretrained segmenter, for what colours and edges cannot tell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.shapes import doubts
from core.shapes.photos.choice import Aim, Choice
from core.shapes.photos.merit import Judged
from core.shapes.photos.region import Region, extents_of, largest, likeness
from core.shapes.photos.verdict import Verdict, flaw_of
from core.shapes.photos.view import View
from core.shapes.segmenter.decoder import BOTTOM_RIGHT, OBJECT, TOP_LEFT, decode
from core.shapes.segmenter.encoder import encode
from core.shapes.segmenter.layers import Weights
from core.types import Pixels, Points

SIDE = 448
LEADS = 6  # So many of the best proposals are put to the model.
TRUST = 30  # The merit of a unit of the IoU that the model predicts.
SURE = 0.85  # Under this prediction, the model's region is in doubt.


@dataclass(frozen=True, eq=False)
class Answer:
    """A region, and the IoU with the true object that the model predicts for it."""

    region: Region
    confidence: float


class Segmenter:
    """The model, having looked at one view."""

    def __init__(self, weights: Weights, view: View) -> None:
        self._weights, self.view = weights, view
        self._features = encode(weights, np.asarray(cv2.resize(view.pixels, (SIDE, SIDE))))

    def answers(self, aim: Aim) -> list[Answer]:
        """The regions that a point or a box, or both, may mean."""
        prompt: list[tuple[Points, int]] = []
        if aim.box is not None:
            prompt += zip(aim.box, (TOP_LEFT, BOTTOM_RIGHT), strict=True)
        if aim.at is not None:
            prompt.append((aim.at, OBJECT))
        size = self.view.shape[::-1]
        points = (self.view.from_photo(np.array([point for point, _ in prompt])) + 0.5) / size
        masks, confidences = decode(
            self._weights, self._features, points.clip(0, 1), [k for _, k in prompt]
        )
        fields = (
            (128 + 16 * cv2.resize(mask, size)).clip(0, 255).astype(np.uint8) for mask in masks
        )
        regions = (largest(self.view, field, 127) for field in fields)
        return [Answer(r, float(c)) for r, c in zip(regions, confidences, strict=True) if r]


def second_opinion(
    weights: Weights, photo: Pixels, choice: Choice, before: Verdict | None
) -> Verdict | None:
    """The model's object: found on the whole view unless it is boxed, then outlined on a crop."""
    aim, has_rival = choice.aim, False
    if aim.box is None:
        pairs = search(weights, choice)
        if not pairs:
            return before
        box = pairs[0][1].region.box
        aim = replace(aim, box=box + np.outer([-0.03, 0.03], box[1] - box[0]))
    answer = closer_look(weights, photo, aim)
    judged = answer and choice.judged(answer.region)
    if not answer or not judged:
        return before
    doubt = flaw_of(judged) or (None if answer.confidence > SURE else doubts.WEAK_EDGE)
    other = before.region if before and doubt else None
    return Verdict(answer.region, judged, doubt, other, has_rival)


def closer_look(weights: Weights, photo: Pixels, aim: Aim) -> Answer | None:
    """The object in a box, seen on a crop round it."""
    assert aim.box is not None
    answers = Segmenter(weights, View.around(photo, aim.box, 0.25, SIDE)).answers(aim)
    return max(answers, key=lambda answer: answer.confidence, default=None)


def search(weights: Weights, choice: Choice) -> list[tuple[Judged, Answer]]:
    """The model's regions for the view's leads, judged as proposals are; the best first."""
    segmenter = Segmenter(weights, choice.view)
    answers = (answer for aim in _leads(choice) for answer in segmenter.answers(aim))
    pairs = [(judged, a) for a in answers if (judged := choice.judged(a.region))]
    return sorted(pairs, key=lambda pair: -pair[0].merit - TRUST * pair[1].confidence)


def _leads(choice: Choice) -> Iterator[Aim]:
    """The user's tap or the middle of the view, and the best proposals that differ."""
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
