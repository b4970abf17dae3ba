"""The photos of desks, with their masks, in a part to tune on and a part to report."""

import re

import cv2
import numpy as np


def split(folder):
    """The two parts. Boards were shot in runs on one desk, so whole runs go to either side."""
    tuning, held_out = [], []
    for file in sorted(folder.glob("*.jpg")):
        number = int(re.sub(r"\D", "", file.stem))
        is_tuning = number // 8 % 2 == 0 if "board" in file.stem else number % 4 == 2
        (tuning if is_tuning else held_out).append(file)
    return tuning, held_out


def load(file):
    """RGB pixels, and the object's mask."""
    mask = cv2.imread(str(file.with_suffix(".mask.png")), cv2.IMREAD_GRAYSCALE) > 0
    return cv2.cvtColor(cv2.imread(str(file)), cv2.COLOR_BGR2RGB), mask


def box_round(mask, growth=0.1):
    """The (2, 2) corners of a box that is so much larger than the object's own."""
    left, top, width, height = cv2.boundingRect(np.uint8(mask))
    middle = np.array([left + width / 2, top + height / 2]) - 0.5
    return middle + np.outer([-0.5, 0.5], [width, height]) * (1 + growth)


def deepest(mask):
    """The point of the object that is farthest from its edge."""
    return np.array(cv2.minMaxLoc(cv2.distanceTransform(np.uint8(mask), cv2.DIST_L2, 3))[3], float)


def iou(a, b):
    return np.count_nonzero(a & b) / max(np.count_nonzero(a | b), 1)
