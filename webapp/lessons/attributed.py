"""Attributed matching, on the story's pairs or the visitor's own."""

from webapp.parts.examples import lesson_player
from webapp.stories.attributed import PAIRS


def show() -> None:
    """Draw the page."""
    lesson_player("attributed", PAIRS)
