"""A pretrained segmenter: SAM 2.1 tiny (Ravi and others, 2024; Apache 2.0), run in NumPy.

It needs the extra ``photos``. Only ``fetch`` uses the network. ``SHAPESTRINGS_MODEL`` names a
folder to keep the weights in, in place of the Hugging Face cache; ``off`` does without them.
"""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from core.errors import ShapeError
from core.shapes.segmenter.layers import Weights

REPOSITORY, FILE = "facebook/sam2.1-hiera-tiny", "model.safetensors"
VARIABLE, OFF = "SHAPESTRINGS_MODEL", "off"


def fetch() -> str:
    """Download the weights unless they are here or not wanted, and say how things stand."""
    if _is_wanted() and not _path():
        from huggingface_hub import hf_hub_download

        try:
            hf_hub_download(REPOSITORY, FILE, local_dir=os.environ.get(VARIABLE) or None)
        except Exception as error:  # The client's errors have no base in common.
            raise ShapeError(
                f"{REPOSITORY} could not be fetched ({type(error).__name__}). Try again, or set "
                f"{VARIABLE} to a folder that holds its {FILE}, or to '{OFF}'."
            ) from error
    return "The model for photos is ready." if weights() else advice() or "The model is turned off."


def advice() -> str | None:
    """How to get the model; None if it is here already or turned off."""
    if os.environ.get(VARIABLE) == OFF or _path():
        return None
    install = "" if _is_wanted() else 'run pip install ".[photos]" in the source folder, then '
    return f"A pretrained model reads hard photos better: {install}run shapestrings prepare."


def weights() -> Weights | None:
    """The model, if it is on this machine."""
    path = _path()
    return _load(path) if path else None


def _is_wanted() -> bool:
    is_installed = find_spec("safetensors") and find_spec("huggingface_hub")
    return bool(is_installed) and os.environ.get(VARIABLE) != OFF


def _path() -> Path | None:
    if not _is_wanted():
        return None
    if folder := os.environ.get(VARIABLE):
        return path if (path := Path(folder, FILE)).is_file() else None
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, FILE)
    return Path(cached) if isinstance(cached, str) else None


@cache
def _load(path: Path) -> Weights:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return Weights(load_file(path))
    except (OSError, SafetensorError) as error:
        raise ShapeError(
            f"The model's {FILE} is damaged: delete it and run shapestrings prepare."
        ) from error
