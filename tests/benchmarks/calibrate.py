"""Measure the scale that every method's similarity is put on, and check it on unseen classes.

python -m tests.benchmarks.calibrate FOLDER [--write] [--methods NAME ...]

FOLDER is MPEG-7 CE-Shape-1 part B. Each shape is paired with a few of its class and a few of
others, drawn with a fixed seed. ``--write`` replaces core/recognition/calibration.json; without
it the script says how far the stored percentiles are from those it measures.

The last column takes the percentiles from every other class alone, and gives the mean error, in
percentage points, with which they place the pairs of the remaining classes.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from core.matching.methods import METHODS, matcher
from core.recognition.calibration import FILE, PERCENTS, SETTINGS
from core.shapes.collection import load_collection

RELATED, UNRELATED = 3, 6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    arguments = parser.parse_args()
    collection = load_collection(arguments.folder)
    classes = np.unique(collection.labels, return_inverse=True)[1]
    others = partners(classes)
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    print(f"{len(others) * RELATED:,} pairs of one kind, {len(others) * UNRELATED:,} unrelated")
    print(f"{'':28}median of one kind, unrelated; errors at 50; off stored; on unseen classes")
    for name, method in SETTINGS.items():
        if (family := name.split()[0]) not in arguments.methods:
            continue
        scores = similarities(method, collection.shapes, others)
        kinds = scores[:, :RELATED], scores[:, RELATED:]
        measured = [percentiles(kind) for kind in kinds]
        moved = np.abs(np.subtract(measured, stored.get(name, np.nan))).max()
        unseen = np.mean([error(kind[classes % 2 == 0], kind[classes % 2 == 1]) for kind in kinds])
        print(
            f"{name + '*' * (method == matcher(family)):28}{np.median(kinds[0]):8.3f}"
            f"{np.median(kinds[1]):8.3f}{equal_error(*kinds):8.1%}{moved:8.4f}{unseen:8.1f}",
            flush=True,
        )
        stored[name] = measured
    print("* a method's usual settings")
    if arguments.write:
        lines = (f'"{name}":{json.dumps(stored[name], separators=",:")}' for name in SETTINGS)
        FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def partners(classes):
    """For each shape, ``RELATED`` others of its class and then ``UNRELATED`` of other classes."""
    rng, numbers = np.random.default_rng(0), np.arange(len(classes))
    return [
        [
            *rng.choice(numbers[(classes == own) & (numbers != number)], RELATED, replace=False),
            *rng.choice(numbers[classes != own], UNRELATED, replace=False),
        ]
        for number, own in enumerate(classes)
    ]


def similarities(method, shapes, others):
    described = [method.describe(shape) for shape in shapes]
    pairs = zip(described, others, strict=True)
    return np.vstack([method.similarities([a], [described[k] for k in ks]) for a, ks in pairs])


def percentiles(scores):
    """Rounded up, so that a score equal to a percentile does not count as better than it."""
    return (np.ceil(np.percentile(scores, PERCENTS) * 1e4 + 1e-3) / 1e4).tolist()


def equal_error(related, unrelated):
    """The share of either kind on the wrong side of the median of an even mix of both."""
    middle = np.median(np.hstack([np.tile(related, UNRELATED // RELATED), unrelated]))
    return ((related < middle).mean() + (unrelated >= middle).mean()) / 2


def error(known, unseen):
    placed = (np.searchsorted(percentiles(scores), unseen) for scores in (known, unseen))
    return np.abs(np.subtract(*placed)).mean()


if __name__ == "__main__":
    main()
