"""Speed and accuracy of reading shapes: python -m tests.benchmarks.shapes [MPEG7_FOLDER]."""

import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

import core
from core.geometry import overlap
from core.shapes.labelling import label_of
from core.shapes.segmentation import MAX_PRIMITIVES
from tests.shapes.pictures import PHOTOS, photo, saved

SEEDS = range(100, 110)
ROUNDS = 5
CAPS = sorted({10, 16, 20, 24, 32, MAX_PRIMITIVES})


def main():
    photos()
    if len(sys.argv) > 1:
        silhouettes(sorted(Path(sys.argv[1]).glob("*.png")))


def photos():
    print(f"{'generated photo':18}{'median IoU':>12}{'worst':>8}")
    for kind in PHOTOS:
        scores = [score(*photo(kind, seed)) for seed in SEEDS]
        print(f"{kind:18}{np.median(scores):12.3f}{min(scores):8.3f}")
    for kind in ("same brightness", "thin pen"):
        data, outline = photo(kind, 1, width=4000)
        start = time.process_time()
        count = len(core.load_shape(data).primitives)
        seconds = time.process_time() - start
        print(f"12 MP, {kind}: {count} primitives, {seconds:.2f} s, IoU {score(data, outline):.3f}")


def score(data, outline):
    try:
        return overlap(core.load_shape(data).outline, outline)
    except core.ShapeError:
        return 0.0


def silhouettes(files):
    start = time.process_time()
    shapes = [core.load_shape(file) for file in files]
    loaded = time.process_time()
    sides = np.mean([len(shape.primitives) for shape in shapes])
    load, cut = np.diff([start, loaded, time.process_time()]) * 1000 / len(files)
    print(f"\n{len(files)} files: {load:.1f} ms to load, {cut:.1f} ms to make {sides:.1f} sides")
    rng, classes = np.random.default_rng(100), {}
    for file, shape in zip(files, shapes, strict=True):
        classes.setdefault(label_of(file.name), []).append((file, shape))
    rounds = [[members[i] for members in classes.values()] for i in range(ROUNDS)]
    copies = [[core.load_shape(disturbed(file, rng)) for file, _ in chosen] for chosen in rounds]
    originals = [[shape for _, shape in chosen] for chosen in rounds]
    print(f"{'cap':>4}{'copy finds original':>22}{'worst round':>13}{'finds its class':>17}")
    for cap in CAPS:
        same = [found(*pair, cap) for pair in zip(copies, originals, strict=True)]
        kin = [found(originals[i], originals[i - 1], cap) for i in range(ROUNDS)]
        print(f"{cap:4}{np.mean(same):22.1%}{min(same):13.1%}{np.mean(kin):17.1%}")


def disturbed(file, rng):
    """The picture turned by any angle, scaled 0.7 to 1.5 and saved as JPEG."""
    image = Image.open(file).convert("L")
    ground = 255 * int(np.asarray(image)[[0, -1]].min() > 127)
    image = ImageOps.expand(image, 10, ground)
    image = image.rotate(rng.uniform(0, 360), Image.BILINEAR, expand=True, fillcolor=ground)
    return saved(ImageOps.scale(image, rng.uniform(0.7, 1.5)), "JPEG", quality=75)


def found(queries, references, cap):
    """The share of queries whose best match is the reference in the same place."""
    named = {f"{i}/shape": shape.capped(cap) for i, shape in enumerate(references)}
    ranked = core.classify([query.capped(cap) for query in queries], named, method="merge")
    return np.mean([result.label == str(i) for i, result in enumerate(ranked.results)])


if __name__ == "__main__":
    main()
