"""Each feature at its usual size and ten times that, by each interface.

python -m tests.benchmarks.features
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

import core
from core.samples import gallery
from core.samples.clutter import hidden_in_clutter
from core.samples.scenes import jigsaw_scenes
from tests import server
from tests.benchmarks import inputs
from tests.benchmarks.visitors import Visitor
from tests.polygons import random_polygon
from webapp.parts.link import Link, encode

# A small launcher, since a child's peak memory starts from that of the process that forked it.
MEASURED = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def cases(large):
    """(title, files, the Python call, the command, the page with its controls)."""
    rng, part = np.random.default_rng(9), inputs.png(gallery.picture("duck"))
    size = (12000, 9000) if large else (4000, 3000)
    yield (
        f"outline, {size[0] * size[1] // 10**6} megapixels",
        {"a.jpg": inputs.photo(9, size)},
        lambda: core.load_shape("a.jpg").primitives,
        "outline a.jpg",
        ("compare", {}),
    )
    count = 60 if large else 6
    yield (
        f"merge, {count} primitives",
        {f"{k}.json": json.dumps(random_polygon(rng, count).tolist()).encode() for k in "ab"},
        lambda: core.compare("a.json", "b.json", method="merge").operations,
        "compare a.json b.json --method merge",
        ("compare", {}),
    )
    archive = {"all.zip": inputs.collection_zip(count := 2000 if large else 200)}
    yield (
        f"classify, {count} references",
        {"part.png": part, **archive},
        lambda: core.classify("part.png", "all.zip"),
        "classify part.png --references all.zip",
        ("search", {"collection": "own"}),
    )
    yield (
        f"distances, {count} files",
        archive,
        lambda: core.distances("all.zip", rerank=True),
        "distances all.zip --rerank --out d.npy",
        ("search", {"collection": "own", "pairs": True, "rerank": True}),
    )
    side = 1400 if large else 440
    scene = cv2.resize(hidden_in_clutter("duck", 9), (side, side))
    yield (
        f"find, {side} pixels square",
        {"part.png": part, "scene.png": inputs.png(scene)},
        lambda: core.find("part.png", "scene.png"),
        "find part.png scene.png",
        ("find", {"scene": "own"}),
    )
    images = jigsaw_scenes(*((40, 8) if large else (4, 2)), seed=909).images
    scenes = {f"{k}.png": inputs.png(image) for k, image in enumerate(images)}
    yield (
        f"learn, {len(scenes)} scenes",
        scenes,
        lambda: core.learn(scenes),
        f"learn {' '.join(scenes)}",
        ("jigsaw", {"set": "own"}),
    )


def on_page(address, page, controls, files):
    with Visitor(address, page, encode(Link(controls))) as me:
        me.run()
        began = time.perf_counter()
        if page == "jigsaw":
            me.upload(files)
        else:
            for back, file in enumerate(reversed(files.items()), 1):
                me.upload(dict([file]), -back)
        me.run()
        assert not me.errors
        return f"{time.perf_counter() - began:.2f}"


def main():
    print(f"{'':28}{'Python, s':>10}{'command, s':>12}{'its MB':>8}{'page, s':>9}")
    command = [sys.executable, "-c", MEASURED, Path(sys.executable).with_name("shapestrings")]
    with server.running() as (address, _), tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for large in (False, True):
            for title, files, call, line, page in cases(large):
                for name, data in files.items():
                    Path(name).write_bytes(data)
                python = inputs.seconds(call, 1)
                whole, peak = map(float, subprocess.check_output([*command, *line.split()]).split())
                shown = on_page(address, *page, files)
                print(f"{title:28}{python:10.4f}{whole:12.2f}{peak:8.0f}{shown:>9}", flush=True)


if __name__ == "__main__":
    main()
