"""The pages, in order. A page's id is its module, its address and part of its shared links."""

from importlib import import_module
from typing import NamedTuple


class Lesson(NamedTuple):
    """A page and the question that it answers."""

    id: str
    title: str
    question: str

    @property
    def heading(self) -> str:
        """What heads the page."""
        return "shapestrings" if self.id == "home" else self.title

    def show(self) -> None:
        """Draw the page's body."""
        import_module(f"webapp.lessons.{self.id}").show()


SECTIONS = {
    "": [Lesson("home", "Home", "How can an edit distance tell shapes apart?")],
    "Matching": [
        Lesson(
            "conventional", "Conventional matching", "How few edits turn one outline into another?"
        ),
        Lesson("picture", "From picture to string", "How does a picture become a short string?"),
        Lesson(
            "attributed",
            "Attributed matching",
            "What if a symbol carries its length and direction?",
        ),
        Lesson("merging", "Merging", "How can a side broken in three still match a whole one?"),
        Lesson("starts", "Where to start", "Where does a closed outline begin?"),
        Lesson("experiment", "The experiment", "Can the methods tell three pliers apart?"),
        Lesson("context", "Context matching", "Can we match outlines without finding corners?"),
    ],
    "Learning": [
        Lesson("cyclic", "Cyclic matching", "Can one table try every start at once?"),
        Lesson("partial", "Partial matching", "Which stretches do two outlines share?"),
        Lesson("learning", "Learning models", "Can we recover objects that we never see whole?"),
    ],
    "Further": [
        Lesson("practice", "Practice", "Can you work the table by hand?"),
        Lesson("beyond", "Beyond the paper", "What do the paper's open questions gain?"),
        Lesson("jigsaw", "Jigsaw experiments", "How much clutter can learning take?"),
    ],
    "Your shapes": [
        Lesson("compare", "Compare", "How alike are your two shapes, and where?"),
        Lesson("search", "Search", "Which shapes in a collection are most like yours?"),
        Lesson("find", "Find", "Where in a cluttered picture is your part?"),
    ],
}
LESSONS = [lesson for lessons in SECTIONS.values() for lesson in lessons]
"""Each links to the next."""
HOME = LESSONS[0]
BY_ID = {lesson.id: lesson for lesson in LESSONS}
TOOLS = SECTIONS["Your shapes"]
"""The pages that work on a visitor's files, and so need the app."""
