"""SAM 2's image encoder: the tiny Hiera transformer and its feature pyramid."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.shapes.segmenter.layers import Weights, attention, gelu, linear, normalised
from core.types import Pixels, Singles

WINDOWS = ((8,), (8, 4), (4, 14, 0, 14, 0, 14, 0), (14, 7))
"""For each stage, the side of each block's attention window; 0 is the whole image."""
HEAD = 96  # Channels to an attention head.
MEAN, DEVIATION = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)  # Of ImageNet's RGB.


class Features(NamedTuple):
    """(rows, columns, channels) at a quarter, an eighth and a sixteenth of the image's side."""

    fine: Singles
    middle: Singles
    coarse: Singles


def encode(weights: Weights, image: Pixels) -> Features:
    """The features of a square RGB image whose side is a multiple of 224."""
    backbone, neck = weights / "vision_encoder.backbone", weights / "vision_encoder.neck.convs"
    x, stages, number = _patches(backbone, image), [], 0
    for windows in WINDOWS:
        for place, window in enumerate(windows):
            x = _block(backbone / "blocks" / number, x, window, halves=number > 0 and place == 0)
            number += 1
        stages.append(x)
    fine, middle, coarse, coarsest = (linear(neck / (3 - k), x) for k, x in enumerate(stages))
    coarse += coarsest.repeat(2, axis=0).repeat(2, axis=1) + weights["no_memory_embedding"]
    fine = linear(weights / "mask_decoder.conv_s0", fine)
    return Features(fine, linear(weights / "mask_decoder.conv_s1", middle), coarse)


def _patches(weights: Weights, image: Pixels) -> Singles:
    """A token for each 7×7 patch at a stride of 4, with its position added."""
    standard = np.pad(((image - np.array(MEAN)) / DEVIATION), [(3, 3), (3, 3), (0, 0)])
    patches = sliding_window_view(standard.astype(np.float32), (7, 7), axis=(0, 1))[::4, ::4]
    side = len(patches)
    x = linear(weights / "patch_embed.projection", patches.reshape(side, side, -1))
    whole, window = (weights[n][0].transpose(1, 2, 0) for n in ("pos_embed", "pos_embed_window"))
    x += cv2.resize(whole, (side, side), interpolation=cv2.INTER_CUBIC)
    x += np.tile(window, (side // len(window), side // len(window), 1))
    return x


def _block(weights: Weights, x: Singles, window: int, *, halves: bool) -> Singles:
    """Attention within windows, then a perceptron. A stage's first block halves the image."""
    y = normalised(weights / "layer_norm1", x)
    query, key, value = np.split(linear(weights / "attn.qkv", y), 3, axis=-1)
    count = len(x) // window if window else 1
    if halves:
        x, query = _pooled(linear(weights / "proj", y)), _pooled(query)
    side, channels = len(x) // count, x.shape[-1]
    query, key, value = (_windows(part, count) for part in (query, key, value))
    mixed = attention(query, key, value, channels // HEAD)
    mixed = mixed.reshape(count, count, side, side, channels).swapaxes(1, 2).reshape(x.shape)
    x = x + linear(weights / "attn.proj", mixed)
    hidden = gelu(linear(weights / "mlp.proj_in", normalised(weights / "layer_norm2", x)))
    return x + linear(weights / "mlp.proj_out", hidden)


def _windows(x: Singles, count: int) -> Singles:
    """A square image cut ``count`` times each way, as (windows, tokens, channels)."""
    side = len(x) // count
    return x.reshape(count, side, count, side, -1).swapaxes(1, 2).reshape(count**2, side**2, -1)


def _pooled(x: Singles) -> Singles:
    rows = np.maximum(x[::2], x[1::2])
    return np.maximum(rows[:, ::2], rows[:, 1::2])
