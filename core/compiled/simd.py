"""A few floats held in one SIMD value, so that one kernel serves one vector or a block of them.

Numba does not keep a short inner loop over columns in registers; this type does. A kernel takes
`width`, a tuple whose length (known when it compiles) is the number of lanes; they are single
precision if it holds such numbers. Lanes support `+ - * /` with each other and with numbers.
Bounds are checked only under NUMBA_BOUNDSCHECK.

An intrinsic has two parts. Its body gets the types of the arguments, and returns a signature and a
function `build`. That function gets their values, and writes the LLVM instructions.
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

_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
_BYTE_POINTER = ir.IntType(8).as_pointer()

# Rows may start at any float, so LLVM must not assume the alignment of a whole vector.
_ROW_ALIGNMENT = 4
_LAST_BYTE_OF_WORD = 7

# These are the options of `llvm.prefetch`.
_FOR_READING = _INT32(0)
_KEEP_IN_ALL_CACHES = _INT32(3)
_DATA_NOT_CODE = _INT32(1)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's decorator, typed: callers do not pass the definition's first argument."""
    return _intrinsic(definition)


class Lanes(types.Type):
    """The Numba type of `count` floats that are held in one LLVM vector."""

    def __init__(self, count: int, dtype: Any) -> None:
        self.count = count
        self.dtype = dtype
        super().__init__(f"Lanes({count}, {dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


def width_of(block: np.ndarray) -> tuple:
    """The `width` for an array with a column a lane."""
    placeholder = np.float32(0) if block.dtype == np.float32 else 0
    return (placeholder,) * block.shape[1]


def _lanes_of(width: Any) -> Lanes:
    precision = types.float32 if width.dtype == types.float32 else types.float64
    return Lanes(len(width), precision)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> Any:
    """Convert `value`, of the type `kind`, to `lanes`. A single number is copied to every lane."""
    if kind == lanes:
        return value
    vector = context.get_value_type(lanes)
    if isinstance(kind, Lanes):
        convert = builder.fpext if lanes.dtype == types.float64 else builder.fptrunc
        return convert(value, vector)
    number = context.cast(builder, value, kind, lanes.dtype)
    spread = vector(ir.Undefined)
    for lane in range(lanes.count):
        spread = builder.insert_element(spread, number, _INT32(lane))
    return spread


def _address(
    context: Any, builder: Any, signature: Any, arguments: Any, stride: int, checked: bool = True
) -> Any:
    """Where a row of `stride` items starts. The first two arguments are the array and the row."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    row_length = row.type(stride)
    if checked and context.enable_boundscheck:
        row_count = builder.sdiv(array.nitems, row_length)
        cgutils.do_boundscheck(context, builder, row, row_count)
    return builder.gep(array.data, [builder.mul(row, row_length)], inbounds=True)


def _call(builder: Any, symbol: str, result: Any, operands: Any) -> Any:
    """Call one of LLVM's own functions, which returns the type `result`."""
    prototype = ir.FunctionType(result, [operand.type for operand in operands])
    function = builder.module.declare_intrinsic(symbol, fnty=prototype)
    return builder.call(function, operands)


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
        # The address is found from the last byte, so that the bounds check covers the whole word.
        last = builder.add(arguments[1], arguments[1].type(_LAST_BYTE_OF_WORD))
        last_address = _address(context, builder, signature, (arguments[0], last), 1)
        address = builder.gep(last_address, [_INT64(-_LAST_BYTE_OF_WORD)])
        return builder.load(builder.bitcast(address, _INT64.as_pointer()), align=1)

    return types.uint64(text, place), build


@intrinsic
def zeros(typing: Any, width: Any) -> Any:
    """Zero in every lane."""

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
        value = builder.load(pointer, align=_ROW_ALIGNMENT)
        return _as_lanes(context, builder, value, stored, signature.return_type)

    return _lanes_of(width)(array, row, width), build


@intrinsic
def prefetch(typing: Any, array: Any, row: Any, width: Any) -> Any:
    """Start to fetch what `load` will soon be asked for."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, len(width), checked=False)
        pointer = builder.bitcast(address, _BYTE_POINTER)
        operands = [pointer, _FOR_READING, _KEEP_IN_ALL_CACHES, _DATA_NOT_CODE]
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), operands)
        return context.get_dummy_value()

    return types.none(array, row, width), build


@intrinsic
def store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    """Write lanes to one row of an array, in the array's own precision."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, value.count)
        stored = _as_lanes(context, builder, arguments[2], value, Lanes(value.count, array.dtype))
        builder.store(
            stored, builder.bitcast(address, stored.type.as_pointer()), align=_ROW_ALIGNMENT
        )
        return context.get_dummy_value()

    return types.none(array, row, value), build


def _elementwise(emit: Callable[..., Any], *operands: Any) -> Any:
    """An intrinsic that gives `emit` all its operands as lanes, typed like the first that is."""
    lanes = next(kind for kind in operands if isinstance(kind, Lanes))

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vectors = [
            _as_lanes(context, builder, value, kind, lanes)
            for value, kind in zip(arguments, signature.args, strict=True)
        ]
        return emit(builder, *vectors)

    return lanes(*operands), build


def _llvm_function(name: str) -> Callable[..., Any]:
    """An `emit` that calls LLVM's function for the vectors' type, such as `llvm.fma.v4f64`."""

    def emit(builder: Any, *vectors: Any) -> Any:
        kind = vectors[0].type
        symbol = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
        return _call(builder, symbol, kind, vectors)

    return emit


@intrinsic
def fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, rounded once."""
    return _elementwise(_llvm_function("fma"), a, b, c)


@intrinsic
def absolute(typing: Any, value: Any) -> Any:
    """The absolute value of each lane."""
    return _elementwise(_llvm_function("fabs"), value)


@intrinsic
def maximum(typing: Any, left: Any, right: Any) -> Any:
    """The larger value in each lane, or NaN if either is NaN."""

    # LLVM has an intrinsic for this, but the LLVM of Numba 0.61 aborts on it for x86.
    def larger(builder: Any, first: Any, second: Any) -> Any:
        first_is_larger = builder.fcmp_ordered(">", first, second)
        second_unless_smaller = builder.select(first_is_larger, first, second)
        first_is_nan = builder.fcmp_unordered("uno", first, first)
        return builder.select(first_is_nan, first, second_unless_smaller)

    return _elementwise(larger, left, right)


def _define_operator(operation: Callable[..., Any], instruction: str) -> None:
    """Make a Python operator compile to an LLVM instruction when either side is lanes."""

    def emit(builder: Any, left: Any, right: Any) -> Any:
        return getattr(builder, instruction)(left, right)

    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        return _elementwise(emit, left, right)

    def implementation(left: Any, right: Any) -> Any:
        return apply(left, right)

    # Symbols are made from this name, and must differ between operations in cached code.
    implementation.__qualname__ = f"lanes_{instruction}"

    @overload(operation)
    def choose(left: Any, right: Any) -> Any:
        if isinstance(left, Lanes) or isinstance(right, Lanes):
            return implementation
        return None


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")
