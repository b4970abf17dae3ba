"""How results show themselves at a prompt and in a notebook."""

import reprlib
from dataclasses import fields
from functools import singledispatch
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LISTED = 3
"""A longer tuple is shown as a count."""


@singledispatch
def as_html(result: object) -> str | None:
    """A result's figure. ``core.figures.notebook`` registers one for each type that has one."""
    return None


class Displayed:
    """The base of results, which are dataclasses declared with ``repr=False``.

    The ``repr`` lists the fields, but arrays by their shape and long tuples by their length.
    """

    def __repr__(self) -> str:
        result: Any = self
        names = (field.name for field in fields(result) if field.repr)
        listed = ", ".join(f"{name}={_SHORT.repr(getattr(self, name))}" for name in names)
        return f"{type(self).__name__}({listed})"

    def _repr_html_(self) -> str | None:
        return as_html(self)


class _Short(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 100

    def repr_ndarray(self, array: NDArray[np.generic], level: int) -> str:
        return f"<{'×'.join(map(str, array.shape))} array>"

    def repr_tuple(self, items: tuple[Any, ...], level: int) -> str:
        if len(items) > _LISTED:
            return f"<{len(items)} × {type(items[0]).__name__}>"
        return super().repr_tuple(items, level)

    def repr_float(self, number: float, level: int) -> str:
        return repr(float(f"{number:.4g}"))

    repr_float64 = repr_float


_SHORT = _Short()
