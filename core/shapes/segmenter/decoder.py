"""SAM 2's prompt encoder and mask decoder."""

from collections.abc import Sequence

import numpy as np

from core.shapes.segmenter.encoder import Features
from core.shapes.segmenter.layers import Weights, attention, gelu, linear, normalised
from core.types import Points, Singles

BACKGROUND, OBJECT, TOP_LEFT, BOTTOM_RIGHT = range(4)
"""What a point of a prompt says."""
HEADS = 8


def decode(
    weights: Weights, features: Features, points: Points, kinds: Sequence[int]
) -> tuple[Singles, Singles]:
    """Four masks as logits at a quarter of the image's side, and the IoU predicted for each.

    ``points`` are shares of the image's side. The first mask is the answer to a prompt that is
    clear; the others are three readings of one that is not, such as a part and the whole.
    """
    prompter, decoder = weights / "prompt_encoder", weights / "mask_decoder"
    prompt = _positions(prompter, points) + prompter["point_embed.weight"][list(kinds)]
    outputs = [
        decoder[f"{name}.weight"] for name in ("obj_score_token", "iou_token", "mask_tokens")
    ]
    tokens = np.concatenate([*outputs, prompt, prompter["not_a_point_embed.weight"]])
    side = len(features.coarse)
    grid = (np.indices((side, side))[::-1].reshape(2, -1).T + 0.5) / side
    image = features.coarse.reshape(side**2, -1) + prompter["no_mask_embed.weight"]
    tokens, image = _two_way(decoder / "transformer", tokens, image, _positions(prompter, grid))
    image = _doubled(decoder / "upscale_conv1", image.reshape(side, side, -1)) + features.middle
    image = gelu(normalised(decoder / "upscale_layer_norm", image))
    image = gelu(_doubled(decoder / "upscale_conv2", image) + features.fine)
    filters = [_head(decoder / "output_hypernetworks_mlps" / k, tokens[2 + k]) for k in range(4)]
    quality = 1 / (1 + np.exp(-_head(decoder / "iou_prediction_head", tokens[1])))
    return (np.stack(filters) @ image.reshape(16 * side**2, -1).T).reshape(4, 4 * side, -1), quality


def _positions(weights: Weights, points: Points) -> Singles:
    """Random Fourier features."""
    phases = 2 * np.pi * (2 * points - 1) @ weights["shared_embedding.positional_embedding"]
    phases = phases.astype(np.float32)
    return np.hstack([np.sin(phases), np.cos(phases)])


def _two_way(
    weights: Weights, prompt: Singles, image: Singles, grid: Singles
) -> tuple[Singles, Singles]:
    """The tokens and the image, after each has attended to the other twice."""
    tokens = prompt
    for number in range(2):
        layer = weights / "layers" / number
        if number == 0:
            tokens = _attend(layer / "self_attn", tokens, tokens, tokens)
        else:
            tokens = tokens + _attend(layer / "self_attn", tokens + prompt, tokens + prompt, tokens)
        tokens = normalised(layer / "layer_norm1", tokens)
        placed = image + grid
        tokens += _attend(layer / "cross_attn_token_to_image", tokens + prompt, placed, image)
        tokens = normalised(layer / "layer_norm2", tokens)
        tokens += linear(layer / "mlp.proj_out", linear(layer / "mlp.proj_in", tokens).clip(0))
        tokens = normalised(layer / "layer_norm3", tokens)
        image += _attend(layer / "cross_attn_image_to_token", placed, tokens + prompt, tokens)
        image = normalised(layer / "layer_norm4", image)
    tokens += _attend(weights / "final_attn_token_to_image", tokens + prompt, image + grid, image)
    return normalised(weights / "layer_norm_final_attn", tokens), image


def _attend(weights: Weights, query: Singles, key: Singles, value: Singles) -> Singles:
    q, k, v = (
        linear(weights / f"{n}_proj", x) for n, x in zip("qkv", (query, key, value), strict=True)
    )
    return linear(weights / "o_proj", attention(q, k, v, HEADS))


def _head(weights: Weights, token: Singles) -> Singles:
    """A perceptron of three layers."""
    hidden = linear(weights / "layers.0", linear(weights / "proj_in", token).clip(0)).clip(0)
    return linear(weights / "proj_out", hidden)


def _doubled(weights: Weights, image: Singles) -> Singles:
    """A transposed 2×2 convolution, which doubles the image's side."""
    side, kernel = len(image), weights["weight"]
    cells = image.reshape(side**2, -1) @ kernel.reshape(len(kernel), -1)
    cells = cells.reshape(side, side, -1, 2, 2).transpose(0, 3, 1, 4, 2)
    doubled: Singles = cells.reshape(2 * side, 2 * side, -1) + weights["bias"]
    return doubled
