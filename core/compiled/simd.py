"""A few floats held in one SIMD value, so that one kernel serves one vector or a block of them.

Numba does not keep a short inner loop over columns in registers; this type does. A kernel takes
`width`, a tuple whose length (known when it compiles) is the number of lanes; they are single
precision if it holds such numbers. Lanes support `+ - * /` with each other and with numbers.
Bounds are checked only under NUMBA_BOUNDSCHECK.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as _intrinsic
from numba.extending import models, overload, register_model


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's decorator, typed: callers do not pass the definition's first argument."""
    return _intrinsic(definition)


class Lanes(types.Type):
    def __init__(self, count: int, dtype: Any) -> None:
        self.count, self.dtype = count, dtype
        super().__init__(f"Lanes({count}, {dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


def width_of(block: np.ndarray) -> tuple:
    """The `width` for an array with a column a lane."""
    return (np.float32(0) if block.dtype == np.float32 else 0,) * block.shape[1]


def _lanes_of(width: Any) -> Lanes:
    return Lanes(len(width), types.float32 if width.dtype == types.float32 else types.float64)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> Any:
    vector = context.get_value_type(lanes)
    if isinstance(kind, Lanes):
        convert = builder.fpext if lanes.dtype == types.float64 else builder.fptrunc
        return value if kind == lanes else convert(value, vector)
    number, spread = context.cast(builder, value, kind, lanes.dtype), vector(ir.Undefined)
    for lane in range(lanes.count):
        spread = builder.insert_element(spread, number, ir.IntType(32)(lane))
    return spread


def _address(
    context: Any, builder: Any, signature: Any, arguments: Any, stride: int, checked: bool = True
) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    if checked and context.enable_boundscheck:
        cgutils.do_boundscheck(
            context, builder, index, builder.sdiv(array.nitems, index.type(stride))
        )
    return builder.gep(array.data, [builder.mul(index, index.type(stride))], inbounds=True)


@intrinsic
def at(typing: Any, array: Any, index: Any) -> Any:
    """`array[index]` without the test for a negative index."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, 1))

    return array.dtype(array, index), build


@intrinsic
def word_at(typing: Any, text: Any, place: Any) -> Any:
    """Eight bytes from `place` on, as one little-endian number."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        last = builder.add(arguments[1], arguments[1].type(7))
        address = _address(context, builder, signature, (arguments[0], last), 1)
        address = builder.gep(address, [ir.IntType(64)(-7)])
        return builder.load(builder.bitcast(address, ir.IntType(64).as_pointer()), align=1)

    return types.uint64(text, place), build


@intrinsic
def zeros(typing: Any, width: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_value_type(signature.return_type)(None)

    return _lanes_of(width)(width), build


@intrinsic
def load(typing: Any, array: Any, row: Any, width: Any) -> Any:
    """One row of a C-contiguous array of floats that has a column a lane."""
    stored = Lanes(len(width), array.dtype)

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, len(width))
        pointer = builder.bitcast(address, context.get_value_type(stored).as_pointer())
        value = builder.load(pointer, align=4)
        return _as_lanes(context, builder, value, stored, signature.return_type)

    return _lanes_of(width)(array, row, width), build


@intrinsic
def prefetch(typing: Any, array: Any, row: Any, width: Any) -> Any:
    """Start to fetch what `load` will soon be asked for."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, len(width), checked=False)
        word = ir.IntType(32)
        operands = [builder.bitcast(address, cgutils.voidptr_t), word(0), word(3), word(1)]
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), operands)
        return context.get_dummy_value()

    return types.none(array, row, width), build


@intrinsic
def store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, value.count)
        stored = _as_lanes(context, builder, arguments[2], value, Lanes(value.count, array.dtype))
        builder.store(stored, builder.bitcast(address, stored.type.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(array, row, value), build


def _elementwise(emit: Callable[..., Any], *operands: Any) -> Any:
    lanes = next(kind for kind in operands if isinstance(kind, Lanes))

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, *(_as_lanes(context, builder, *pair, lanes) for pair in pairs))

    return lanes(*operands), build


def _call(builder: Any, symbol: str, result: Any, operands: Any) -> Any:
    prototype = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, symbol), operands)


def _llvm(name: str) -> Callable[..., Any]:
    return lambda builder, *vectors: _call(
        builder,
        f"llvm.{name}.v{vectors[0].type.count}{vectors[0].type.element.intrinsic_name}",
        vectors[0].type,
        vectors,
    )


@intrinsic
def fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, rounded once."""
    return _elementwise(_llvm("fma"), a, b, c)


@intrinsic
def absolute(typing: Any, a: Any) -> Any:
    return _elementwise(_llvm("fabs"), a)


@intrinsic
def maximum(typing: Any, a: Any, b: Any) -> Any:
    """The larger in each lane; NaN wins."""

    # LLVM has an intrinsic for this, but the LLVM of Numba 0.61 aborts on it for x86.
    def larger(builder: Any, first: Any, second: Any) -> Any:
        second_unless_smaller = builder.select(
            builder.fcmp_ordered(">", first, second), first, second
        )
        first_is_nan = builder.fcmp_unordered("uno", first, first)
        return builder.select(first_is_nan, first, second_unless_smaller)

    return _elementwise(larger, a, b)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        return _elementwise(lambda builder, x, y: getattr(builder, instruction)(x, y), a, b)

    def implementation(a: Any, b: Any) -> Any:
        return apply(a, b)

    # Symbols are made from this name, and must differ between operations in cached code.
    implementation.__qualname__ = f"lanes_{instruction}"

    @overload(operation)
    def _(a: Any, b: Any) -> Any:
        return implementation if isinstance(a, Lanes) or isinstance(b, Lanes) else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
