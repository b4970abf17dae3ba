from xml.etree import ElementTree

import pytest

import core
from core.samples import gallery
from core.shapes.scene import load_scene

KNOWN = {f"<{name}>-{k}": gallery.picture(name, k) for name in ("fish", "key") for k in (1, 2, 3)}
FISH = gallery.picture("fish")
RESULTS = {
    "Shape": lambda: core.load_shape(FISH, name="<b>"),
    "Scene": lambda: load_scene(FISH),
    "Alignment": lambda: core.compare(FISH, KNOWN["<key>-1"]),
    "Classification": lambda: core.classify(KNOWN, KNOWN),
    "Distances": lambda: core.distances(KNOWN),
    "Study": lambda: core.evaluate(KNOWN),
    "Finding": lambda: core.find(FISH, FISH),
    "Learning": lambda: core.learn([FISH] * 3),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_prints_briefly_and_draws_itself(kind):
    result = RESULTS[kind]()
    assert repr(result).startswith(f"{kind}(")
    assert len(repr(result)) < 600 and "\n" not in repr(result)
    figure = ElementTree.fromstring(result._repr_html_())
    tags = {element.tag.rpartition("}")[2] for element in figure.iter()}
    assert tags & {"polygon", "path", "image"}
    assert not tags & {"b", "fish", "key"}


def test_a_repr_names_its_fields_and_sizes_its_arrays():
    shape = core.load_shape([[0, 0], [0, 1], [1, 0]], name="corner")
    assert repr(shape).startswith("Shape(name='corner', outline=<3×2 array>")
    assert "answers=<6 × Answer>" in repr(core.evaluate(KNOWN))
