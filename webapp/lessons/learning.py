"""Learning models, on the triangle and the rectangle."""

from webapp.parts import components, controls, earlier
from webapp.parts.caching import shared
from webapp.stories.learning import lesson_film

_example = shared(8)(lesson_film)


def show() -> None:
    """Draw the page."""
    with controls.row():
        count = controls.choice("scenes", "Scenes", {"1": "One", "2": "Two", "3": "Three"}, "3")
        rotated = controls.toggle("rotated", "Turn the scenes")
    _, film = _example(int(count), rotated)
    earlier.follow_link("learning", film, count, rotated)
    components.film("learning", film)
