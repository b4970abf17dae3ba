"""Each piece of work beside its peer, in one run: python -m tests.benchmarks.peers MPEG7_FOLDER"""

import itertools
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numba
import numpy as np

import core
from core.geometry import along
from core.matching.merge import Merge
from core.matching.spans import opened
from core.samples import gallery
from core.shapes.collection import load_collection
from tests.benchmarks import inputs, learning
from tests.benchmarks.inputs import seconds


def main(folder):
    rng, shapes = np.random.default_rng(2027), load_collection(folder).shapes
    print(f"{'work':46}{'ours':>11}{'peer':>11}{'ratio':>9}  goal")
    for size, count in ((10, 126), (30, 42), (100, 12)):
        batch, alone, plain = merge(shapes, size, count, rng)
        row(f"merge, {size} primitives, 9 starts, in a batch", batch, plain, "10×")
        row("  one pair alone", alone, plain, "1×")
    one, two = (all_pairs(shapes, threads) for threads in (1, 2))
    row("all pairs, two cores; one core", two, one, "1.8×")
    row("partial matching, 500 symbols; the paper's", *learning.partial_times(), "50×")
    row("importing the libraries; whole `compare`", *command(), "at most 3×")


def row(work, ours, peer, goal):
    print(f"{work:46}{written(ours):>11}{written(peer):>11}{peer / ours:8.2f}×  {goal}", flush=True)


def written(time):
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "µs")
    return f"{time * scale:.3g} {unit}"


def merge(shapes, size, count, rng):
    """Polygons with their vertices at random places on real outlines, spans merged beforehand."""
    method, described = Merge(), []
    for k in rng.choice(len(shapes), count, replace=False):
        shape = core.Shape("", shapes[k].outline)
        vars(shape)["polygon"] = along(shape.outline, np.sort(rng.uniform(0, 1, size)))
        described.append(method.describe(shape))
    strings = np.array([[opened(view.data, s) for s in view.starts] for (view,) in described])
    rows, columns = strings[: 1000 // size**2 + 1], strings[: 400 // size]
    pairs = list(itertools.pairwise(described))
    ours = method.similarities(described, described)[: len(rows), : len(columns)]
    assert np.allclose(ours, 1 - plain_merge(rows, columns) / size, rtol=0, atol=1e-9)
    return (
        seconds(lambda: method.similarities(described, described)) / count**2,
        seconds(lambda: [method.similarities([a], [b]) for a, b in pairs]) / len(pairs),
        seconds(lambda: plain_merge(rows, columns)) / (len(rows) * len(columns)),
    )


@numba.njit
def plain_merge(rows, columns):
    """Algorithm 2 as plain loops, best of nine starts."""
    n = rows.shape[2]
    best, D = np.full((len(rows), len(columns)), np.inf), np.zeros((n + 1, n + 1))
    for x, y, s, t in np.ndindex(len(rows), len(columns), 3, 3):
        a, b = rows[x, s], columns[y, t]
        for i in range(n + 1):
            for j in range(n + 1):
                least = np.inf if i or j else 0.0
                if i:
                    least = D[i - 1, j] + 0.5 + n * a[i - 1, 0, 0]
                if j:
                    least = min(least, D[i, j - 1] + 0.5 + n * b[j - 1, 0, 0])
                for k in range(1, i + 1):
                    for q in range(1, j + 1):
                        turn = abs(a[i - k, k - 1, 1] - b[j - q, q - 1, 1])
                        cost = a[i - k, k - 1, 2] + b[j - q, q - 1, 2] + min(turn, 360 - turn) / 180
                        cost += n * abs(a[i - k, k - 1, 0] - b[j - q, q - 1, 0])
                        least = min(least, D[i - k, j - q] + cost)
                D[i, j] = least
        best[x, y] = min(best[x, y], D[n, n])
    return best


def all_pairs(shapes, threads):
    with ThreadPoolExecutor(threads) as pool:
        return seconds(lambda: core.distances(shapes, executor=pool), 1)


def command():
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{variant}.png") for variant in (7, 8)]
        for file in files:
            file.write_bytes(inputs.png(gallery.picture("cat", int(file.stem))))
        imports = [sys.executable, "-c", "import cv2, numba, numpy"]
        compare = [Path(sys.executable).with_name("shapestrings"), "compare", *files]
        return [seconds(partial(subprocess.check_output, c), 8) for c in (imports, compare)]


if __name__ == "__main__":
    main(sys.argv[1])
