"""One file under correction: what the visitor has said about it, step by step."""

from dataclasses import dataclass, field, replace
from typing import Any

from core import ShapeError
from core.shapes.corrections import UNCORRECTED, Corrections, Stroke
from core.types import Points
from webapp.parts import jobs
from webapp.parts.packing import if_damaged
from webapp.parts.reading import Found, read_file


@dataclass
class Editing:
    """Callbacks only add and remove ``steps``. The page then calls ``settle``, which reads."""

    found: Found
    as_scene: bool = False
    steps: list[Corrections] = field(init=False)
    fault: str | None = None
    """Why the last step was not taken."""
    done: int = 0
    """The number of the last mark taken from the browser."""
    _picked: dict[object, Points] = field(default_factory=dict)
    """The outline that was picked by hand, for each side of the threshold and each pointing."""
    _follows: bool = False

    def __post_init__(self) -> None:
        self.steps = [*dict.fromkeys([UNCORRECTED, self.found.corrections])]

    @classmethod
    def of(
        cls, name: str, data: bytes, said: Corrections = UNCORRECTED, *, as_scene: bool = False
    ) -> "Editing":
        """Read a file. Raises ShapeError if it cannot be opened."""
        return cls(_read(name, data, said, as_scene=as_scene), as_scene)

    def pick(self, number: Any) -> None:
        """Choose one of the objects found. Brushwork on another one goes."""
        if type(number) is int and number in range(len(self.found.objects)):
            strokes = self.steps[-1].strokes if number == self.found.chosen else ()
            self._step(object=number, strokes=strokes)

    def set_levels(self, threshold: float | None, invert: bool) -> None:
        """The objects are numbered anew by this, so one that was picked is found by its place."""
        self._step(threshold=threshold, invert=invert, object=None)
        self._follows = True

    def confirm(self) -> None:
        """The visitor says that the outline is right."""
        if result := self.found.result:
            certain = replace(result, doubt=None) if result.doubt else result
            self.found = replace(self.found, result=certain)

    def take(self, marks: Any) -> None:
        """Marks made on the large view. The browser repeats each until it is ``done``."""
        try:
            with if_damaged("That mark could not be used. Try it again."):
                for mark in marks:
                    if mark["number"] > self.done:
                        self.done = int(mark["number"])
                        self._mark(**mark["says"])
        except ShapeError as error:
            self.fault = str(error)

    def settle(self) -> None:
        """Read the file again if a step asks for it. One that fails is taken back."""
        wanted, before = self.steps[-1], self.found
        if wanted == before.corrections:
            return
        place = wanted.invert, wanted.at, wanted.box
        near = self._picked.get(place) if self._follows else None
        try:
            found = _read(before.name, before.data, wanted, near=near, as_scene=self.as_scene)
        except ShapeError as error:
            self.steps[-1], self.fault = before.corrections, str(error)
            return
        self.found, self.steps[-1] = found, found.corrections
        if not self._follows:
            self._picked.pop(place, None)
            if wanted.object is not None and found.result:
                self._picked[place] = found.objects[found.chosen].outline

    def _mark(self, kind: str, **values: Any) -> None:
        """A tap or a box starts on another object, so the brushwork on the last one goes."""
        anew: dict[str, Any] = {"object": None, "at": None, "box": None, "strokes": ()}
        if kind in ("at", "box"):
            self._step(**anew | {kind: values[kind]})
        elif kind == "brush":
            self._step(strokes=(*self.steps[-1].strokes, Stroke(**values)))
        elif kind == "reset":
            self._step(**vars(UNCORRECTED))
        elif kind == "undo" and len(self.steps) > 1:
            self.steps.pop()
            self._follows, self.fault = False, None

    def _step(self, **changes: Any) -> None:
        self.steps.append(replace(self.steps[-1], **changes))
        self._follows, self.fault = False, None


def _read(name: str, data: bytes, said: Corrections, **options: Any) -> Found:
    return replace(jobs.run("Reading the file", read_file, name, data, said, **options), data=data)
