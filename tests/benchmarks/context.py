"""The default method's speed: python -m tests.benchmarks.context MPEG7_FOLDER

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
from tests.benchmarks.peers import row, shape_context

COPIES = 10


def main(folder):
    rng, known = np.random.default_rng(2027), load_collection(folder)
    shapes, peer = known.shapes, shape_context(known.shapes, rng)
    pairs = [(shapes[a], shapes[b]) for a, b in rng.choice(len(shapes), (200, 2))]
    alone = least(lambda: [core.compare(*pair) for pair in pairs], 5) / len(pairs)
    row("one compare; OpenCV's shape context", alone, peer, "10×")
    with ThreadPoolExecutor(1) as one_thread:
        batch = least(lambda: core.distances(known, executor=one_thread), 1)
    row("a pair in a batch; the same", 2 * batch / len(shapes) / (len(shapes) - 1), peer, "400×")
    row(
        f"compare; a query against {COPIES * len(shapes):,}", *commands(folder, known), "at most 2×"
    )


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
