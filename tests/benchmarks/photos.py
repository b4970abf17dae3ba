"""Reading real photos: python -m tests.benchmarks.photos DATA [tuning] [COINS.png].

DATA holds desks, sheets and piles. Run it with SHAPESTRINGS_MODEL=off, and without. An outline is
right at an IoU of 0.8. COINS.png is scikit-image's picture of 24 coins.
"""

import sys
import time
from pathlib import Path

import numpy as np

import core
from core.geometry import rasterise
from core.shapes import segmenter
from core.shapes.scene import load_scene
from tests.benchmarks import desks

RIGHT = 0.8
AIMS = {
    "no settings": lambda mask: {},
    "from a box": lambda mask: {"box": desks.box_round(mask).ravel()},
    "from a tap": lambda mask: {"at": desks.deepest(mask)},
}


def main():
    data = Path(sys.argv[1])
    tuning, held_out = desks.split(data / "desks")
    files = tuning if "tuning" in sys.argv else held_out
    print(f"{len(files)} photos, {'with' if segmenter.weights() else 'without'} the model")
    print(
        f"{'':12}{'right':>7}{'screws':>8}{'wrong, no doubt':>17}{'right, doubted':>16}{'time':>8}"
    )
    for name, aim in AIMS.items():
        report(name, files, aim)
    for file in [*sorted((data / "sheets").glob("*.jpg")), *sys.argv[2:]]:
        if Path(file).is_file():
            print(f"{Path(file).name}: {len(core.load_objects(file).distinct)} objects")
    piles(data)


def report(name, files, aim):
    start = time.process_time()
    right, doubted = np.array([outcome(file, aim) for file in files]).T
    seconds = (time.process_time() - start) / len(files)
    screws = right[["screw" in file.name for file in files]]
    print(
        f"{name:12}{right.mean():7.0%}{f'{screws.sum()}/{len(screws)}':>8}"
        f"{np.mean(~right & ~doubted):17.0%}{doubted[right].mean():16.0%}{seconds:6.2f} s",
        flush=True,
    )


def outcome(file, aim):
    """Whether the outline is right, and whether it is doubted or refused."""
    pixels, mask = desks.load(file)
    try:
        shape = core.load_shape(pixels, **aim(mask))
    except core.ShapeError:
        return False, True
    found = rasterise([shape.outline], *mask.shape[::-1]) > 0
    return desks.iou(found, mask) >= RIGHT, shape.doubt is not None


def piles(data):
    parts = [core.load_shape(data / f"piles/parts/{number}.jpg") for number in range(4)]
    scenes = [load_scene(file) for file in sorted((data / "piles/shadow").glob("*.jpg"))]
    *held, absent = ([core.find(part, scene).found for scene in scenes] for part in parts)
    print(f"piles/shadow: {np.sum(held)} of {np.size(held)} pieces, {sum(absent)} false finds")
    crossed = core.find(data / "sheets/long-screw.png", data / "sheets/crossed-screws.png")
    print(f"long-screw.png in crossed-screws.png: {crossed.found}")


if __name__ == "__main__":
    main()
