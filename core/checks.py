"""Checks of arguments that several entry points share."""

from collections.abc import Collection
from numbers import Integral, Real

from .errors import InputError


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_keywords(given: Collection[str], known: Collection[str]) -> None:
    """Refuse a keyword that `**options` took and nothing knows."""
    for name in given:
        if name not in known:
            raise TypeError(f"there is no option {name!r}; there are {', '.join(known)}")


def check_alpha(alpha: float) -> None:
    if not isinstance(alpha, Real) or not 0 <= float(alpha) <= 1:
        raise InputError(f"alpha must be between 0 and 1, not {alpha!r}")


def check_tolerance(tol: float) -> None:
    if not 1e-14 <= tol < 1:
        raise InputError(f"tol must be at least 1e-14 (rounding) and below 1, not {tol}")


def check_count(name: str, value: int, least: int = 1) -> None:
    if not isinstance(value, Integral) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_memory(size: float, what: str, alternative: str) -> None:
    """Refuse at once a result of `size` bytes that the machine has no room for."""
    if size < 2**28:
        return
    import psutil

    if size > 0.8 * (free := psutil.virtual_memory().available):
        raise InputError(
            f"{what} would take {size / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB are free."
            f" {alternative}"
        )
