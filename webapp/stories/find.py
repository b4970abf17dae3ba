"""Finding a known part in a cluttered scene."""

from functools import partial

from core import load_shape
from core.samples import gallery
from webapp.stories.frame import Example, Story
from webapp.views.found import clutter, sought


def story() -> Story:
    """The page's prose and examples. It has no beats."""
    return Story(
        [],
        explore="### How a part is found\n\n[Partial matching](partial) proposes stretches that "
        "the part and the scene share, at many sizes. Each stretch says how to lay the part on the "
        "scene. A placement counts if enough of the part then lies along the scene's outline, and "
        "the rest lies inside its silhouette. The part is drawn solid where it shows, and dashed "
        "where it is hidden.",
        examples={name.capitalize(): partial(_example, name) for name in ("fish", "key", "hand")},
    )


def _example(name: str) -> Example:
    return Example.film(sought(load_shape(gallery.picture(name)), [clutter(name, 1)])[1])
