"""Tests read photos without the pretrained model, unless they ask for it."""

import os

import pytest

from core.shapes import segmenter

_CHOSEN = os.environ.get(segmenter.VARIABLE, "")
os.environ[segmenter.VARIABLE] = segmenter.OFF


@pytest.fixture
def model(monkeypatch):
    """The model as it was set up on this machine. Without one, the test is skipped."""
    monkeypatch.setenv(segmenter.VARIABLE, _CHOSEN)
    if not segmenter.weights():
        pytest.skip("The model has not been fetched: run shapestrings prepare.")
