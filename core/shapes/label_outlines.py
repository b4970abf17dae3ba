"""The outline of every object in a label image."""

import cv2
import numpy as np

from core.errors import ShapeError
from core.geometry import area
from core.limits import POINTS
from core.shapes.boundary import Chain, follow
from core.shapes.compact import compact
from core.shapes.formats.stated import Stated
from core.shapes.picture import Picture
from core.shapes.regions import is_shape
from core.types import Pixels, Points

MOST_PASSES = 256  # Each label is traced within its box, and a class's box is the whole image.


def labelled_objects(picture: Picture) -> tuple[list[Stated], list[str]]:
    """Each separate region under its number, the largest first; and why a label gave none."""
    from scipy.ndimage import find_objects

    assert picture.labels is not None
    numbers = np.unique(picture.labels[picture.labels != 0])
    ranks = np.where(picture.labels == 0, 0, np.searchsorted(numbers, picture.labels) + 1)
    boxes = find_objects(ranks)
    if sum(ranks[box].size for box in boxes) > MOST_PASSES * ranks.size:
        raise ShapeError("The image has too many labels that are each scattered all over it.")
    found, faults, points = [], [], 0
    for rank, (number, box) in enumerate(zip(numbers.tolist(), boxes, strict=True), 1):
        label, corner = str(max(number, 0)), (box[1].start - 1, box[0].start - 1)
        mask = np.pad(ranks[box] == rank, 1).view(np.uint8)
        regions = _regions(mask)
        for chains in regions:
            POINTS.check(points := points + sum(map(len, chains)))
            outline, *holes = (_traced(chain, mask, corner, picture) for chain in chains)
            found.append(Stated(outline, label, tuple(holes)))
        if not regions:
            faults.append(f"Label {label} is too small or too thin to have a shape.")
    return sorted(found, key=lambda each: -area(each.outline)), faults


def _regions(mask: Pixels) -> list[list[Chain]]:
    """The outer border of each region, followed by the borders of its holes."""
    chains, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    kept = [(k, int(links[0, k, 3])) for k, chain in enumerate(chains) if is_shape(chain)]
    regions = {k: [chains[k]] for k, parent in kept if parent < 0}
    for k, parent in kept:
        if parent in regions:
            regions[parent].append(chains[k])
    return list(regions.values())


def _traced(chain: Chain, mask: Pixels, corner: tuple[int, int], picture: Picture) -> Points:
    return compact(picture.to_viewer(follow(chain, mask, 0.5) + corner))
