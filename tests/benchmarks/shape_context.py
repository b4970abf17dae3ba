"""OpenCV's shape context, on 100 points of each outline."""

import subprocess
import tempfile
import venv
from pathlib import Path

import numpy as np

from core.geometry import resample
from tests.server import ROOT

# OpenCV's contrib build replaces the cv2 that we use, so it gets an environment of its own.
CONTRIB = ROOT / ".venv-peers"
ALL_PAIRS = """
import cv2, itertools, numpy, sys, time
cv2.setNumThreads(1)
shapes, extractor = numpy.load(sys.argv[1]), cv2.createShapeContextDistanceExtractor()
extractor.setRotationInvariant(sys.argv[2] == "True")
pairs = list(itertools.combinations(range(len(shapes)), 2))
distances, began = numpy.zeros((len(shapes),) * 2), time.process_time()
for a, b in pairs:
    distances[a, b] = extractor.computeDistance(shapes[a, :, None], shapes[b, :, None])
print((time.process_time() - began) / len(pairs))
numpy.save(sys.argv[1], distances + distances.T)
"""


def all_pairs(shapes, *, any_angle=False):
    """The matrix of distances, and the processor seconds that a pair takes."""
    python = CONTRIB / "bin" / "python"
    if not CONTRIB.exists():
        venv.create(CONTRIB, with_pip=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "opencv-contrib-python-headless"], check=True
    )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "points.npy")
        np.save(file, np.array([resample(shape.outline, 100) for shape in shapes], np.float32))
        seconds = subprocess.check_output([python, "-c", ALL_PAIRS, file, str(any_angle)])
        return np.load(file), float(seconds)
