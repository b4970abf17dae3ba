"""Fit the weights of core/shapes/photos/merit.py: python -m tests.benchmarks.photo_weights DATA.

The photos are the tuning part of DATA/desks, generated ones, and DATA/mpeg7's shapes laid on
pieces of the desks. The last keep the weights from favouring what circuit boards look like.
The weights in force choose which regions are judged, so a new fit comes near them but not to them.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from core.geometry import Pose, rasterise
from core.shapes.photos.choice import Aim, Choice
from core.shapes.photos.merit import Looks, Place
from core.shapes.photos.view import View
from core.shapes.picture import read_picture
from core.shapes.shape import load_shape
from tests.benchmarks import desks
from tests.shapes.pictures import PHOTOS, filled, photo

SIZE = 640, 480
LAID = 130
TOLERANCE = 0.04  # So much less IoU than the best region's is a near miss.


def main():
    weights = fit([row for example in examples(Path(sys.argv[1])) for row in rows(*example)])
    for name, weight in zip(Looks._fields + Place._fields, weights, strict=True):
        print(f"{name:14}{weight:6.1f}")


def examples(data):
    """Kinds, photos and masks."""
    rng = np.random.default_rng(0)
    real = [desks.load(file) for file in desks.split(data / "desks")[0]]
    for pixels, mask in real:
        yield "real", pixels, mask
        yield "real", *nearer(pixels, mask, rng)
    for kind in PHOTOS:
        for seed in (2, 3):
            jpeg, outline = photo(kind, seed, SIZE[0])
            yield "made", read_picture(jpeg).pixels, rasterise([outline], *SIZE) > 0
    silhouettes, count = sorted((data / "mpeg7").glob("*.png")), 0
    while count < LAID:
        outline = load_shape(silhouettes[rng.integers(len(silhouettes))]).outline
        if made := laid(outline, real, rng):
            count += 1
            yield "made", *made


def nearer(pixels, mask, rng):
    """The same photo from closer by, and turned on its side."""
    (x0, y0), (x1, y1) = desks.box_round(mask, 0) * [[1], [-1]] + [[0, 0], mask.shape[::-1]]
    left, top, right, bottom = (rng.uniform(0, 0.7, 4) * [x0, y0, x1, y1]).astype(int)
    window = np.s_[top : mask.shape[0] - bottom, left : mask.shape[1] - right]
    scale = SIZE[0] / max(mask[window].shape)
    pair = (cv2.resize(np.uint8(a[window]), None, fx=scale, fy=scale) for a in (pixels, mask))
    pixels, mask = (np.rot90(image).copy() for image in pair)
    return pixels, mask > 0


def laid(outline, real, rng):
    """A shape with a shadow on a bare piece of a desk; None if the draw is no fair photo."""
    (desk, board), (source, patch) = (real[k] for k in rng.integers(len(real), size=2))
    width = rng.integers(220, 400)
    x, y = rng.integers(0, np.array(board.shape[::-1]) - [width, width * 3 // 4])
    window = np.s_[y : y + width * 3 // 4, x : x + width]
    ground = np.float32(cv2.resize(desk[window], SIZE, interpolation=cv2.INTER_CUBIC))
    outline = outline - (outline.min(axis=0) + outline.max(axis=0)) / 2
    centre = SIZE * (0.5 + rng.choice([0.07, 0.07, 0.3]) * rng.uniform(-1, 1, 2))
    scale = rng.uniform(60, 220) / np.hypot(*outline.T).max()
    outline = Pose(rng.uniform(0, 360), scale, tuple(centre))(outline)
    cover = filled(outline, *SIZE, fine=2)
    mask = cover > 127
    is_bare = cv2.GaussianBlur(ground, (0, 0), 4)[100:380, 140:500].std(axis=(0, 1)).max() < 25
    if board[window].any() or not is_bare or mask.sum() < 2500:
        return None
    (x, y), reach = desks.deepest(patch).astype(int), int(np.sqrt(patch.sum()) / 4)
    printed = source[y - reach : y + reach, x - reach : x + reach]
    shading = rng.uniform(0.7, 1.15, (12, 16, 1))
    paints = (
        printed,
        shading * rng.uniform(10, 240, 3),
        shading * np.full(3, rng.uniform(20, 230)),
    )
    paint = cv2.resize(np.float32(paints[rng.choice(3, p=[0.25, 0.5, 0.25])]), SIZE)
    if abs(paint[mask].mean(axis=0) - ground[mask].mean(axis=0)).max() < 45:
        return None
    shadow = np.float32(filled(outline + rng.uniform(-12, 12, 2), *SIZE, fine=1))
    shadow = cv2.GaussianBlur(shadow, (0, 0), rng.uniform(1.5, 8))[..., None] / 255
    ground *= 1 - rng.uniform(0.2, 0.55) * shadow
    image = ground + (paint - ground) * cover[..., None] / 255
    image = cv2.GaussianBlur(image, (0, 0), rng.choice([0.7, 0.7, 1.2, 2.5]))
    return np.uint8((image + rng.normal(0, 2, image.shape)).clip(0, 255)), mask


def rows(kind, pixels, mask):
    """With no settings and from a box: the kind, each judged region's terms, and its IoU."""
    whole = View(pixels, np.zeros(2), np.ones(2))
    for aim in (Aim(), Aim(box=desks.box_round(mask, 0.1 + 0.1 * (mask.sum() % 2)))):
        choice = Choice.of(pixels, aim)
        truth = choice.view.warped(np.uint8(mask) * 255, whole) > 127
        terms = np.array([[*judged.looks, *judged.place] for judged in choice.ranking])
        yield kind, terms, np.array([desks.iou(j.region.filled > 0, truth) for j in choice.ranking])


def fit(rows):
    """The weights under which a softmax of the merits most often picks a nearly best region."""
    rows = [row for row in rows if row[2].max(initial=0) > 0.72]
    spread = np.vstack([terms for _, terms, _ in rows]).std(axis=0)

    def loss(weights):
        total, slope = weights @ weights / 2, weights.copy()
        for kind, terms, ious in rows:
            chances = softmax(terms / spread @ weights)
            good = chances * np.exp((ious - ious.max()) / TOLERANCE)
            share = 1 if kind == "real" else 0.5
            total -= share * np.log(good.sum())
            slope += share * (chances - good / good.sum()) @ terms / spread
        return total, slope

    return minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B").x / spread


if __name__ == "__main__":
    main()
