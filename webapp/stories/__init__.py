"""The lessons as data, which the app and the static site both show.

``ID.py`` tells the lesson of that id: its ``story()`` returns a ``frame.Story``, worked out by
``core``. ``things.py`` and ``tables.py`` hold what the pictures are made of.
"""

from importlib import import_module
from importlib.util import find_spec

from webapp.stories.frame import Story


def story_of(page: str) -> Story | None:
    """The story of a page, if it has one."""
    module = f"{__name__}.{page}"
    return import_module(module).story() if find_spec(module) else None
