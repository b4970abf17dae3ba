"""The default method beside OpenCV's: python -m tests.benchmarks.context MPEG7_FOLDER

All times are processor time, with describing the shapes included. To measure without AVX-512, set
NUMBA_CPU_NAME=haswell and NUMBA_CPU_FEATURES to nothing.
"""

import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

import core
from core.geometry import Pose
from core.recognition.index import index
from core.shapes.collection import load_collection
from core.shapes.compact import compact
from tests.benchmarks import shape_context
from tests.benchmarks.peers import row

COPIES, A_CLASS = 10, 3


def main(folder):
    rng, known = np.random.default_rng(2027), load_collection(folder)
    shapes, peer = known.shapes, accuracies(known, rng)
    pairs = [(shapes[a], shapes[b]) for a, b in rng.choice(len(shapes), (200, 2))]
    alone = least(lambda: [core.compare(*pair) for pair in pairs], 5) / len(pairs)
    row("one compare; OpenCV's shape context", alone, peer, "10×")
    with ThreadPoolExecutor(1) as one_thread:
        batch = least(lambda: core.distances(known, executor=one_thread), 1)
    row("a pair in a batch; the same", 2 * batch / len(shapes) / (len(shapes) - 1), peer, "400×")
    row(
        f"compare; a query against {COPIES * len(shapes):,}", *commands(folder, known), "at most 2×"
    )


def accuracies(known, rng):
    """Print both methods' accuracy on a sample of the held-out classes. Gives the peer's time."""
    labels, names = np.array(known.labels), sorted(set(known.labels), key=str.lower)
    members = (np.flatnonzero(labels == name) for name in names[len(names) // 2 :])
    sample = np.concatenate([rng.choice(each, A_CLASS, replace=False) for each in members])
    shapes = [known.shapes[k] for k in sample]
    upright, seconds = shape_context.all_pairs(shapes)
    matrices = {
        "context": core.distances(shapes).matrix,
        "OpenCV's shape context": upright,
        "the same, rotation invariant": shape_context.all_pairs(shapes, any_angle=True)[0],
    }
    for name, matrix in matrices.items():
        nearest = (matrix + np.diag(np.full(len(matrix), np.inf))).argmin(axis=1)
        right = np.mean(labels[sample][nearest] == labels[sample])
        print(f"{name}: the nearest of {len(shapes)} shapes is of the same class for {right:.1%}")
    return seconds


def commands(folder, known):
    """The ``compare`` command, and ``classify`` against an index of turned copies."""
    turned = [
        replace(shape, outline=compact(Pose(33 * k)(shape.outline)), label=label)
        for k in range(COPIES)
        for shape, label in zip(known.shapes, known.labels, strict=True)
    ]
    a, b = (Path(folder, file) for file in known.files[:2])
    with tempfile.TemporaryDirectory() as temporary:
        saved = Path(temporary, "index")
        index({str(number): shape for number, shape in enumerate(turned)}, saved)
        print(f"the index takes {saved.stat().st_size / 1e6:.0f} MB")
        return [command("compare", a, b), command("classify", a, "--references", saved)]


def command(*words):
    line = [Path(sys.executable).with_name("shapestrings"), *words, "--json"]
    return least(lambda: subprocess.check_output(line), 5)


def least(work, runs):
    """The least processor time of some runs, with that of any child process."""

    def clock():
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(runs):
        began = clock()
        work()
        times.append(clock() - began)
    return min(times)


if __name__ == "__main__":
    main(sys.argv[1])
