"""How often ``find`` places a partly hidden MPEG-7 shape, and how often it finds an absent one.

python -m tests.benchmarks.find FOLDER [--scenes N] [--seed S] [--hidden SHARE] [--zoom FACTOR]
    [--flipped SHARE]

Every copy is scored: a scene with a wrong copy beside the right one counts as misplaced.

The constants of ``find`` were chosen on the first half of the classes, with seeds below 100.
"""

import argparse
import time
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from core.geometry import Pose, overlap, rasterise, resample
from core.recognition.find import find

STYLES = ("nearest", "smooth", "polygon")
PLACED = 0.9  # Intersection over union.
SLACK = 0.02  # How far a scene's hidden share may be from the one asked for.


@dataclass(frozen=True)
class Piece:
    """A silhouette, white on black, and where it lies."""

    mask: np.ndarray
    contour: np.ndarray
    pose: Pose

    @property
    def outline(self):
        return self.pose(self.contour)

    def moved(self, by):
        shift = tuple(np.add(self.pose.shift, by))
        return replace(self, pose=replace(self.pose, shift=shift))

    def draw(self, size, style):
        if style == "polygon":
            return rasterise([self.outline], *size)
        origin, x, y = self.pose(np.array([[0.0, 0], [1, 0], [0, 1]]))
        matrix = np.column_stack([x - origin, y - origin, origin])
        flags = cv2.INTER_NEAREST if style == "nearest" else cv2.INTER_LINEAR
        return cv2.warpAffine(self.mask, matrix, size, flags=flags)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", type=int, default=350, help="for each half of the classes")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--hidden", type=float, default=0.3, help="share of the part's outline")
    parser.add_argument("--zoom", type=float, default=1, help="resizes the part's own picture")
    parser.add_argument("--flipped", type=float, default=0.5, help="share of pieces face down")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    classes = read_classes(options.folder)
    middle = len(classes) // 2
    print("| classes | scenes | placed | misplaced | missed | false finds | median s | 95% s |")
    print("|---|---|---|---|---|---|---|---|")
    for name, half in (("tuning", classes[:middle]), ("held out", classes[middle:])):
        rows = np.array([trial(half, number, options) for number in range(options.scenes)])
        shares = [f"{share:.1%}" for share in rows[:, :4].mean(axis=0)]
        seconds = [f"{s:.3f}" for s in np.percentile(rows[:, 4], [50, 95])]
        print("|", " | ".join([name, str(len(rows)), *shares, *seconds]), "|")


def trial(classes, number, options):
    """Placed, misplaced, missed, falsely found, and the seconds of a call, for one scene."""
    rng = np.random.default_rng([options.seed, number])
    part, stranger, scene, truth = make_case(classes, number, options.hidden, options.flipped, rng)
    if options.zoom != 1:
        part, stranger = (zoomed(read_mask(file), options.zoom) for file in (part, stranger))
    start = time.process_time()
    finding = find(part, scene)
    seconds = time.process_time() - start
    placed = finding.found and all(
        overlap(copy.outline, truth) >= PLACED for copy in finding.copies
    )
    false = find(stranger, scene).found
    return placed, finding.found and not placed, not finding.found, false, seconds


def make_case(classes, number, hidden, flipped, rng):
    """A part's file, one of a class that is absent, the scene, and the part's outline in it."""
    own = classes[number % len(classes)]
    others = [classes[k] for k in rng.permutation(len(classes)) if classes[k] is not own]
    part, stranger = rng.choice(own), rng.choice(others.pop())
    target = random_piece(part, flipped, rng)
    pieces = None
    while pieces is None:
        files = [rng.choice(others[k]) for k in rng.choice(len(others), rng.integers(1, 4))]
        pieces = cover(target, [random_piece(file, flipped, rng) for file in files], hidden, rng)
    if rng.random() < 0.25:
        apart = random_piece(rng.choice(others[0]), flipped, rng)
        right = max(piece.outline[:, 0].max() for piece in pieces)
        pieces.append(apart.moved([right + 10 - apart.outline[:, 0].min(), 0]))
    points = np.concatenate([piece.outline for piece in pieces])
    pieces = [piece.moved(12 - points.min(axis=0)) for piece in pieces]
    size = tuple(int(side) + 24 for side in np.ptp(points, axis=0))
    style = STYLES[number % len(STYLES)]
    scene = np.maximum.reduce([piece.draw(size, style) for piece in pieces])
    return part, stranger, 255 - scene if rng.random() < 0.5 else scene, pieces[0].outline


def cover(target, occluders, hidden, rng):
    """Slide each occluder in until it hides its share of the target; None if that fails."""
    points = resample(target.outline, 400)
    covered, pieces = np.zeros(len(points), bool), [target]
    for count, occluder in enumerate(occluders, 1):
        low = occluder.outline.min(axis=0) - 2
        size = (occluder.outline.max(axis=0) - low + 3).astype(int)
        filled = rasterise([occluder.outline - low], *size) > 0
        far = np.hypot(*size) + np.hypot(*np.ptp(points, axis=0))
        path = np.arange(far, 0, -2)[:, None] * Pose(rng.uniform(0, 360))(np.array([[1.0, 0]]))
        x, y = np.clip(points - path[:, None] - low, 0, size - 1).astype(int).transpose(2, 0, 1)
        under = filled[y, x] | covered
        step = np.argmax(under.mean(axis=1) >= hidden * count / len(occluders))
        covered = under[step]
        pieces.append(occluder.moved(path[step]))
    return pieces if abs(covered.mean() - hidden) <= SLACK else None


def random_piece(file, flipped, rng):
    """The file's silhouette at any angle and a scale of 0.7 to 1.4, about the origin."""
    mask = read_mask(file)
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    contour = max(contours, key=cv2.contourArea)[:, 0].astype(float)
    pose = Pose(rng.uniform(0, 360), rng.uniform(0.7, 1.4), mirrored=rng.random() < flipped)
    piece = Piece(mask, contour, pose)
    return piece.moved(-piece.outline.mean(axis=0))


def zoomed(mask, factor):
    how = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    return cv2.resize(mask, None, fx=factor, fy=factor, interpolation=how)


def read_mask(file):
    return np.pad(cv2.imread(str(file), cv2.IMREAD_GRAYSCALE), 8)


def read_classes(folder):
    """The files of each class, the classes in alphabetical order."""
    classes = {}
    for file in sorted(folder.glob("*.png")):
        classes.setdefault(file.stem.rpartition("-")[0].lower(), []).append(file)
    return [classes[name] for name in sorted(classes)]


if __name__ == "__main__":
    main()
