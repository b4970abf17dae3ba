"""A numba number that is ``LANES`` numbers at once, held in the processor's vector registers.

Arithmetic, ``abs`` and ``min`` work lane by lane and mix with plain numbers, so the equations
compile unchanged for it. LLVM maps it to whatever vector instructions the processor has.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from core.compiled import kernel
from core.types import Floats

LANES = 16 if not config.CPU_NAME and binding.get_host_cpu_features().get("avx512f") else 8
"""Two registers' worth. More would leave no registers to work in, and lie empty for one pair."""
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_CACHE_LINE = 64
_FLAGS = ("arcp", "contract", "nsz", "reassoc")


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType(f"lanes{LANES}")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


@kernel
def aligned(count: int) -> Floats:
    """Room for ``count`` times ``LANES`` ones, placed so that no load straddles two cache lines."""
    block = np.ones(count * LANES + _CACHE_LINE // 8)
    skip = -np.int64(block.ctypes.data) % _CACHE_LINE // 8
    return block[skip : skip + count * LANES]


def _load(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8, typ=_VECTOR)

    return _lanes(array, index), generate


def _store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = _spread(context, builder, values[2], signature.args[2])
        builder.store(vector, _address(context, builder, signature, values), align=8)

    return types.none(array, index, value), generate


def _least(typing: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, "llvm.vector.reduce.fmin", ir.DoubleType(), *values)

    return types.float64(lanes), generate


load: Callable[[Floats, tuple[int, ...]], float] = intrinsic(_load)
"""``array[index]``, where the last axis of the array holds the lanes."""
store: Callable[[Floats, tuple[int, ...], float], None] = intrinsic(_store)
"""``array[index] = value``."""
least: Callable[[float], float] = intrinsic(_least)
"""The smallest lane, as a plain number."""


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    index = [*cgutils.unpack_tuple(builder, values[1]), context.get_constant(types.intp, 0)]
    first = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(first, _VECTOR.as_pointer())


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _lanes:
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(_VECTOR(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _call(builder: Any, name: str, result: Any, *vectors: Any) -> Any:
    kind = ir.FunctionType(result, [_VECTOR] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, kind, f"{name}.v{LANES}f64")
    return builder.call(function, vectors, fastmath=("nnan", "nsz"))


def _teach(function: Any, arity: int, emit: Callable[..., Any]) -> None:
    """Make a Python function or operator work on lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_spread(context, builder, *pair) for pair in pairs))

    @type_callable(function)  # type: ignore[untyped-decorator]
    def typer(context: Any) -> Any:
        return lambda x, y=None: _lanes if _lanes in (x, y) else None

    for kinds in itertools.product((_LanesType, types.Number), repeat=arity):
        if _LanesType in kinds:
            lower_builtin(function, *kinds)(generate)


_teach(operator.add, 2, lambda builder, x, y: builder.fadd(x, y, flags=_FLAGS))
_teach(operator.sub, 2, lambda builder, x, y: builder.fsub(x, y, flags=_FLAGS))
_teach(operator.mul, 2, lambda builder, x, y: builder.fmul(x, y, flags=_FLAGS))
_teach(operator.truediv, 2, lambda builder, x, y: builder.fdiv(x, y, flags=_FLAGS))
_teach(abs, 1, lambda builder, x: _call(builder, "llvm.fabs", _VECTOR, x))
_teach(min, 2, lambda builder, x, y: _call(builder, "llvm.minnum", _VECTOR, x, y))
