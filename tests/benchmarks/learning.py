"""Accuracy and speed of learning: ``python -m tests.benchmarks.learning [MPEG-7 FOLDER]``.

Every placement is scored. A model is a piece if half of its placements cover that piece at an
intersection over union of 0.95; any other model, or a piece for the second time, is false. A true
model's placement is wrong below 0.9. Every part of every piece shows twice, except in the rows that
say otherwise, where a piece may rightly be missed but no model may be false.

Times are processor seconds on one thread, warm, from the images.
"""

import argparse
import re
import resource
import time
from collections import Counter
from functools import partial
from pathlib import Path

import cv2
import numba
import numpy as np

from core.geometry import overlap
from core.learning import learn
from core.placement.curvature import curvature_string
from core.placement.partial import allowances, partial_match
from core.samples.scenes import EXPERIMENTS, jigsaw_scenes
from core.shapes.scene import load_scene
from tests.benchmarks import clutter
from tests.placement import reference

GOOD, PLACED = 0.95, 0.9

FIRST_SEED = 400_000
"""The method's constants were chosen on seeds below this."""

CONDITIONS = {
    "clean": {},
    "1 px noise": {"noise": 1.0},
    "scales 0.7-1.4": {"scales": (0.7, 1.4)},
    "half flipped": {"flipped": 0.5},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="MPEG-7 silhouettes")
    parser.add_argument("--seeds", type=int, default=30, help="a third of the runs; 0 for speed")
    parser.add_argument("--rows", default="", help="a regular expression for the rows' names")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    learn(jigsaw_scenes().images)
    if not options.seeds:
        speed()
    for name, (make, sizes) in rows(options.folder).items() if options.seeds else ():
        if re.search(options.rows, name):
            seeds = options.seeds * 3 // len(sizes)
            report(name, [run(trial) for trial in trials(make, sizes, seeds)])


def rows(folder):
    """For each row of the table, what makes a trial, and its sizes as (scenes, models)."""
    makers = {"lesson pieces": lesson_trial, "second generator": second_trial}
    if folder:
        makers["MPEG-7"] = partial(silhouette_trial, sorted(folder.glob("*.png")))
    heaped = partial(lesson_trial, twice=False, overlap=0.6)
    return {
        **{
            f"{name}, {condition}": (partial(make, **options), EXPERIMENTS)
            for name, make in makers.items()
            for condition, options in CONDITIONS.items()
        },
        "triangle and rectangle, moved": (partial(polygon_trial, False), [(3, 2)]),
        "triangle and rectangle, rotated": (partial(polygon_trial, True), [(3, 2)]),
        "pieces alike, 1 px noise": (partial(second_trial, alike=True, noise=1.0), EXPERIMENTS),
        "parts not seen twice": (partial(second_trial, twice=False), [(3, 3), (3, 2), (4, 3)]),
        "parts not seen twice, overlap 0.6": (heaped, [(3, 3), (4, 2), (4, 3)]),
    }


def speed():
    for scenes, models, runs in (8, 3, 10), (40, 8, 1):
        for condition in "clean", "scales 0.7-1.4":
            made = trials(partial(lesson_trial, **CONDITIONS[condition]), [(scenes, models)], runs)
            report(f"{scenes} scenes of {models}, {condition}", [run(trial) for trial in made])
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    for count in 6, 64:
        random = np.random.default_rng(FIRST_SEED)
        cases = {
            "related": jigsaw_scenes(count, 3, seed=FIRST_SEED).images,
            "unrelated": [jigsaw_scenes(1, 3, seed=FIRST_SEED + k).images[0] for k in range(count)],
            "smooth blobs": [clutter.blob(random) for _ in range(count)],
        }
        for name, images in cases.items():
            calls = []
            learning = learn(images, progress=lambda _, to=calls: to.append(time.process_time()))
            print(
                f"{count} scenes, {name:13}{calls[-1] - calls[0]:6.2f} s, {len(learning.models)} "
                f"models, at most {np.diff(calls).max():.2f} s between progress calls"
            )


def partial_times():
    """Seconds for our partial matching of 500 symbols, and for the paper's, compiled."""
    images = jigsaw_scenes(seed=FIRST_SEED).images[:2]
    a, b = (curvature_string(load_scene(image).outlines[0], 500, blur=1) for image in images)
    paper = partial(
        reference.partial, a.angles, b.angles, allowances(500), numba.njit(reference.table)
    )
    ours = partial(partial_match, a, b)
    assert paper() == [(*match.a, match.cost) for match in ours().candidates]
    return [min(timed(work)[1] for _ in range(5)) for work in (ours, paper)]


def trials(make, sizes, seeds, first=FIRST_SEED):
    for scenes, models in sizes:
        for seed in range(first, first + seeds):
            random = np.random.default_rng([seed, scenes, models])
            while not (trial := make(scenes, models, random)):
                pass
            yield trial


def run(trial):
    learning, seconds = timed(partial(learn, trial.images))
    return *score(learning, trial), seconds


def report(name, results):
    pieces, found, false, lying, placed, wrong, _ = np.sum(results, axis=0).astype(int)
    times = [result[-1] for result in results]
    print(
        f"{name:35}{found:4}/{pieces:<4}{found / pieces:6.1%} {false:2} false"
        f" in {len(times):2} runs; placed {placed / lying:6.1%}, {wrong:3} wrong;"
        f" median {np.median(times):4.2f} s, worst {max(times):4.2f} s",
        flush=True,
    )


def lesson_trial(scenes, models, random, *, twice=True, **options):
    made = jigsaw_scenes(scenes, models, seed=int(random.integers(2**31)), **options)
    truth = [[(k, pose(made.objects[k])) for k, pose in layout] for layout in made.layouts]
    return clutter.Trial(list(made.images), truth) if made.seen_twice == 1 or not twice else None


def second_trial(scenes, models, random, *, alike=False, **options):
    return clutter.trial(clutter.pieces(models, random, alike=alike), scenes, random, **options)


def silhouette_trial(files, scenes, models, random, **options):
    return clutter.trial(clutter.silhouettes(files, models, random), scenes, random, **options)


def polygon_trial(rotate, scenes, _, random):
    return clutter.trial(clutter.polygons(random), scenes, random, rotate=rotate, plain=True)


def score(learning, trial):
    """Pieces, those recovered, false models; pieces lying in scenes, placements right and wrong."""
    found, right, wrong = set(), 0, 0
    for model in learning.models:
        covered = [covers(p.pose(model.outline), trial.truth[p.scene]) for p in model.placements]
        votes = Counter(k for share, k in covered if share >= GOOD)
        for piece, count in votes.most_common(1):
            if 2 * count >= len(covered) and piece not in found:
                found.add(piece)
                placed = sum(share >= PLACED and k == piece for share, k in covered)
                right, wrong = right + placed, wrong + len(covered) - placed
    lying = [k for truth in trial.truth for k, _ in truth]
    return len(set(lying)), len(found), len(learning.models) - len(found), len(lying), right, wrong


def covers(outline, truth):
    """The intersection over union with the piece that an outline covers best, and which that is."""
    return max((overlap(outline, drawn), k) for k, drawn in truth)


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


if __name__ == "__main__":
    main()
