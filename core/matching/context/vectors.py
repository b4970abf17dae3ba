"""The innermost step of ``context``, written for the processor's vector registers.

numba widens small integers to 64 bits before it adds them. Written in LLVM's own terms they stay
bytes, and LLVM maps a row of them to whatever vector instructions the processor has.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

SYMBOLS = 64
"""The longest string: one 512-bit vector of bytes. More symbols gain little accuracy."""
FEATURES = 24
"""The bytes in a symbol."""
LARGEST = 63
"""No feature is farther from 0, so that the difference of two fits in a byte."""
SATURATION = 20
"""No feature adds more than this to a change, so that a hidden or bent part costs little."""

_BYTES, _SHORTS = (ir.VectorType(ir.IntType(bits), SYMBOLS) for bits in (8, 16))
_GROUP = 255 // SATURATION  # So many capped differences add up within a byte.


def _save_row(typing: Any, a: Any, i: Any, b: Any, most: Any, out: Any, at: Any, again: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def address(array: int, offset: Any, kind: Any) -> Any:
            data = context.make_array(signature.args[array])(context, builder, values[array]).data
            return builder.bitcast(builder.gep(data, [offset]), kind.as_pointer())

        def call(name: str, *arguments: Any) -> Any:
            kind = ir.FunctionType(_BYTES, [argument.type for argument in arguments])
            function = cgutils.get_or_insert_function(builder.module, kind, f"{name}.v{SYMBOLS}i8")
            return builder.call(function, arguments)

        saved = _spread(builder, builder.trunc(values[3], _SHORTS.element), _SHORTS)
        for group in range(0, FEATURES, _GROUP):
            total = _BYTES(None)
            for feature in range(group, min(group + _GROUP, FEATURES)):
                row = values[1].type(feature * SYMBOLS)
                place = address(0, builder.add(row, values[1]), _BYTES.element)
                mine = _spread(builder, builder.load(place, typ=_BYTES.element), _BYTES)
                theirs = builder.load(address(2, row, _BYTES), align=1, typ=_BYTES)
                apart = call("llvm.abs", builder.sub(mine, theirs), ir.IntType(1)(0))
                total = builder.add(total, call("llvm.umin", apart, _BYTES(SATURATION)))
            saved = builder.sub(saved, builder.zext(total, _SHORTS))
        for offset in values[5:]:
            builder.store(saved, address(4, offset, _SHORTS), align=2)

    return types.none(a, types.intp, b, types.intp, out, types.intp, types.intp), generate


save_row: Callable[..., None] = intrinsic(_save_row)
"""``save_row(a, i, b, most, out, at, again)``, for flat strings of shape (FEATURES, SYMBOLS):

    row = most − minimum(abs(a[:, [i]] − b), SATURATION).sum(axis=0)
    out[at : at + SYMBOLS] = row
    out[again : again + SYMBOLS] = row
"""


def _spread(builder: Any, number: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), SYMBOLS)(None))
