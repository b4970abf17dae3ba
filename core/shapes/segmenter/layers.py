"""The layers that SAM 2 is built from, on float32 arrays whose last axis is the channel."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.types import Singles


@dataclass(frozen=True)
class Weights:
    """A checkpoint's arrays under one name. ``weights / "mlp"`` is those of a part."""

    arrays: Mapping[str, Singles]
    prefix: str = ""

    def __truediv__(self, part: str | int) -> "Weights":
        return Weights(self.arrays, f"{self.prefix}{part}.")

    def __getitem__(self, name: str) -> Singles:
        return self.arrays[self.prefix + name]


def linear(weights: Weights, x: Singles) -> Singles:
    """A linear layer, or a convolution whose patches are laid out along the last axis."""
    matrix = weights["weight"].reshape(len(weights["bias"]), -1)
    y: Singles = x.reshape(-1, x.shape[-1]) @ matrix.T
    y += weights["bias"]
    return y.reshape(*x.shape[:-1], -1)


def normalised(weights: Weights, x: Singles) -> Singles:
    """Layer normalisation."""
    y: Singles = x - x.mean(axis=-1, keepdims=True)
    y /= np.sqrt(np.einsum("...c,...c", y, y)[..., None] / x.shape[-1] + 1e-6)
    y *= weights["weight"]
    y += weights["bias"]
    return y


def gelu(x: Singles) -> Singles:
    """The Gaussian error linear unit, by Hendrycks and Gimpel's approximation with tanh."""
    y = x * x
    y *= 0.0356774
    y += 0.7978846
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= x
    y *= 0.5
    return y


def attention(query: Singles, key: Singles, value: Singles, heads: int) -> Singles:
    """Scaled dot-product attention among (..., tokens, channels), with several heads."""
    q, k, v = (x.reshape(*x.shape[:-1], heads, -1).swapaxes(-2, -3) for x in (query, key, value))
    shares = (q * q.shape[-1] ** -0.5) @ k.swapaxes(-1, -2)
    shares -= shares.max(axis=-1, keepdims=True)
    np.exp(shares, out=shares)
    mixed: Singles = (shares @ v) / shares.sum(axis=-1, keepdims=True)
    return mixed.swapaxes(-2, -3).reshape(query.shape)
