"""Counters that several threads read and change from inside a kernel.

Each function takes an array of 64-bit integers and a place in it. What a thread wrote before it
changed a counter is visible to every thread that then reads that counter.
"""

from collections.abc import Callable
from typing import Any

from numba import types

from .simd import intrinsic


def _counter_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    place = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(array.data, [place])


def _change(operation: str) -> Callable[..., Any]:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _counter_address(context, builder, signature, arguments)
        value = context.cast(builder, arguments[2], signature.args[2], types.int64)
        return builder.atomic_rmw(operation, address, value, "seq_cst")

    return build


@intrinsic
def atomic_read(typing: Any, counters: Any, place: Any) -> Any:
    """Read a counter afresh."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _counter_address(context, builder, signature, arguments)
        return builder.load_atomic(address, "seq_cst", 8)

    return types.int64(counters, place), build


@intrinsic
def atomic_add(typing: Any, counters: Any, place: Any, amount: Any) -> Any:
    """Add to a counter, and return what it held before."""
    return types.int64(counters, place, amount), _change("add")


@intrinsic
def atomic_raise(typing: Any, counters: Any, place: Any, value: Any) -> Any:
    """Raise a counter to at least `value`, and return what it held before."""
    return types.int64(counters, place, value), _change("max")
