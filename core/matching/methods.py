"""The methods by name, and the comparison of two shapes."""

from dataclasses import fields, replace
from typing import Any, get_args

from core.errors import ShapeError
from core.matching.alignment import Alignment
from core.matching.attributed import Attributed
from core.matching.context import Context
from core.matching.conventional import Conventional
from core.matching.merge import Merge
from core.matching.method import Method, Starts
from core.matching.split import Split
from core.shapes.segmentation import check_cap
from core.shapes.shape import Source, load_shape

METHODS: dict[str, Any] = {
    "conventional": Conventional,
    "attributed": Attributed,
    "merge": Merge,
    "split": Split,
    "context": Context,
}
DEFAULT = "context"
TITLES = {name: name.capitalize() for name in METHODS}
"""Each method as a page names it."""


def compare(a: Source, b: Source, *, method: str = DEFAULT, **options: Any) -> Alignment:
    """Match two shapes. The options are those of ``matcher``.

    >>> square, oblong = [[0, 2], [2, 2], [2, 0], [0, 0]], [[0, 2], [1, 2], [1, 0], [0, 0]]
    >>> round(compare(square, oblong, method="attributed").distance, 6)
    1.333333
    """
    chosen, x, y = matcher(method, **options), load_shape(a), load_shape(b)
    return replace(chosen.align(x, y), doubts=(x.doubt, y.doubt))


def matcher(method: str = DEFAULT, **options: Any) -> Method:
    """A method with its options set; one given as None keeps the method's default.

    All take ``starts``, ``mirror`` and ``max_primitives``. The paper's take their costs too.
    """
    if method not in METHODS:
        raise ShapeError(f"There is no method {method!r}; choose one of {', '.join(METHODS)}.")
    given = {name: value for name, value in options.items() if value is not None}
    known = [field.name for field in fields(METHODS[method])]
    if unknown := sorted(given.keys() - known):
        raise ShapeError(
            f"The {method} method has no option {unknown[0]}, only {', '.join(known)}."
        )
    if given.get("starts", "all") not in get_args(Starts):
        raise ShapeError(f"Starts must be fixed, corners or all, not {given['starts']!r}.")
    check_cap(given.get("max_primitives"))
    chosen: Method = METHODS[method](**given)
    return chosen
