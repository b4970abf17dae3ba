"""Learning models, on the triangle and the rectangle."""

from webapp.parts import components, controls, earlier, jobs
from webapp.parts.caching import shared
from webapp.stories.learning import lesson_film
from webapp.views.film import Film


def show() -> None:
    """Draw the page."""
    with controls.row():
        count = controls.choice("scenes", "Scenes", {"1": "One", "2": "Two", "3": "Three"}, "3")
        rotated = controls.toggle("rotated", "Turn the scenes")
    film = _film(int(count), rotated)
    earlier.follow_link("learning", film, count, rotated)
    components.film("learning", film)


@shared(8)
def _film(count: int, rotated: bool) -> Film:
    return jobs.run("Learning", lesson_film, count, rotated)[1]
