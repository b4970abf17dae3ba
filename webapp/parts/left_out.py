"""The shapes that a visitor has left out of a collection."""

from functools import partial
from typing import Any

from core.shapes.collection import Collection
from webapp.parts import components, controls
from webapp.parts.visitor import visitor
from webapp.views import study


class LeftOut:
    """Kept with the visitor's settings. The names of their own files never go into a link."""

    def __init__(self, whole: Collection, source: str, *, is_own: bool) -> None:
        self.whole, self.is_own, self._control = whole, is_own, f"left-out-{source}"
        self._scope: controls.Scope = "private" if is_own else "page"
        listed: list[str] = controls.held(self._control, "Left out", [], _valid, scope=self._scope)
        present = {*listed} & {*whole.files}
        self.files = present if len(present) < len(whole.files) else set()

    def kept(self) -> Collection:
        """The other shapes: the same object while they stay the same."""
        if not self.files:
            return self.whole
        numbers = [k for k, file in enumerate(self.whole.files) if file not in self.files]
        select = partial(self.whole.select, numbers)
        return visitor().remember("kept", (self.whole, numbers), select)

    def switch(self, file: str) -> None:
        """From the next run on, leave a shape out, or put it back."""
        controls.put(self._control, sorted(self.files ^ {file}), scope=self._scope)

    def show(self) -> None:
        """Draw the shapes, each of which a click puts back."""
        shapes = [shape for shape in self.whole.shapes if shape.name in self.files]

        def put_back(number: Any) -> None:
            if number in range(len(shapes)):
                self.switch(shapes[int(number)].name)

        if shapes:
            content = {"sections": [study.left_out(shapes)]}
            components.mount("study", "left-out", content, picked=put_back)


def _valid(files: object) -> bool:
    return isinstance(files, list) and all(isinstance(file, str) for file in files)
