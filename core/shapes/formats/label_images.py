"""Images whose pixels number objects or classes, rather than show tones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.types import Ints

DARK = 32  # Nobody would draw in two tones below this: a viewer shows both as black.
THINNEST = 1  # Pixels to an edge, in a square four pixels wide. Smoothed borders are thinner.
RAGGED = 100  # Edges squared over area. A square has 16; a band of shading has hundreds.
FEW = 8  # So few values are classes, however ragged; shading has more.
# How the palette of PASCAL VOC, DAVIS and LabelMe starts. Windows' differs in the last colour.
VOC_COLOURS = bytes.fromhex("000000 800000 008000 808000 000080 800080 008080 808080 400000")
VOC_VOID = 255
BEYOND_MEASURE = 1e19  # Rasters mark missing data with values such as 1e20 and 3.4e38.


def as_labels(values: NDArray[Any]) -> NDArray[np.int32] | None:
    """A (rows, columns) image as labels on a ground of 0, or None if its values are tones.

    Labels are three or more whole numbers that fill solid regions. In 8 bits, where a drawing has
    flat tones too, the lowest two must be too dark to be meant as tones.
    """
    changes = values[:, 1:] != values[:, :-1]
    if np.count_nonzero(changes) > changes.size / 2:
        return None
    numbers = np.union1d(values[:, 1:][changes], values[:, 0])
    if len(numbers) < 3 or numbers[0] < 0 or numbers[-1] >= 2**31 or (numbers % 1).any():
        return None
    if numbers[1] >= DARK and numbers[-1] <= 255:
        return None
    ranks = np.searchsorted(numbers, values)
    on_frame = np.bincount(frame(ranks))
    ground = int(on_frame.argmax()) if 2 * on_frame.max() > on_frame.sum() else None
    if ground is None and numbers[0] == 0:
        ground = 0
    if not _are_regions(ranks, ground, is_count=numbers[-1] <= 2 * len(numbers)):
        return None
    labels = values.astype(np.int32)
    labels[labels == 0] = -1  # 0 is kept for the ground.
    labels[ranks == ground] = 0
    return labels


def without_gaps(values: NDArray[Any]) -> NDArray[Any]:
    """A grey image with its missing data set to the value of the ground.

    Missing are NaN, values beyond measure, and a lone negative value such as −9999.
    """
    if values.dtype.kind not in "if" or values.ndim != 2:
        return values
    with np.errstate(over="ignore"):  # The bound is infinite in 16 bits.
        missing = ~((values > -BEYOND_MEASURE) & (values < BEYOND_MEASURE))
    if missing.all():
        return values
    lowest = values[~missing].min()
    rest = values[~missing & (values != lowest)] if lowest < 0 else values[:0]
    if rest.size and 0 <= rest.min() < rest.max():
        missing |= values == lowest
        lowest = rest.min()
    if not missing.any():
        return values
    filled = np.where(missing, min(lowest, 0), values)
    filled[missing] = np.quantile(frame(filled), 0.5, method="lower")
    return filled


def frame(image: NDArray[Any]) -> NDArray[Any]:
    """The pixels along an image's four edges."""
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def _are_regions(ranks: Ints, ground: int | None, *, is_count: bool) -> bool:
    """Whether most values are solid, and either lie apart or count up through compact regions."""
    count = int(ranks.max()) + 1
    edges, between = np.zeros(count), 0
    for a, b in ((ranks[1:], ranks[:-1]), (ranks[:, 1:], ranks[:, :-1])):
        differ = a != b
        sides = np.stack([a[differ], b[differ]])
        edges += np.bincount(sides.ravel(), minlength=count)
        between += int(np.count_nonzero((sides != ground).all(axis=0)))
    is_object = np.arange(count) != ground
    areas, own = np.bincount(ranks.ravel())[is_object], edges[is_object]
    solid = areas >= THINNEST * own
    if solid.mean() < 0.5 or not solid[:-1].any():  # The latter is a silhouette with stray pixels.
        return False
    are_apart = between <= edges[~is_object].sum()
    are_plain = count <= FEW or np.median(own**2 / areas) < RAGGED
    return bool(are_apart or (is_count and are_plain))
