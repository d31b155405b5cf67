"""Checks of arguments that several entry points share."""

from collections.abc import Collection
from numbers import Integral, Real

from .errors import InputError

# Rounding errors keep a solver from proving a smaller error than this.
_LEAST_TOLERANCE = 1e-14
# Any machine has room for this many bytes, so it is not worth asking.
_ALWAYS_FITS = 2**28
# The rest of the free memory is left for the work around the result.
_USABLE_SHARE_OF_MEMORY = 0.8
_GIGABYTE = 1e9


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a value of the option `name` that is none of `choices`."""
    if value not in choices:
        listed = ", ".join(repr(choice) for choice in choices)
        raise InputError(f"{name} must be one of {listed}, not {value!r}")


def check_keywords(given: Collection[str], known: Collection[str]) -> None:
    """Refuse an unknown keyword, which `**options` would otherwise accept in silence."""
    for name in given:
        if name not in known:
            raise TypeError(f"there is no option {name!r}; there are {', '.join(known)}")


def check_alpha(alpha: float) -> None:
    """Refuse a damping factor that is not a probability."""
    if not isinstance(alpha, Real) or not 0 <= float(alpha) <= 1:
        raise InputError(f"alpha must be between 0 and 1, not {alpha!r}")


def check_tolerance(tol: float) -> None:
    """Refuse a tolerance that cannot be reached, or that asks for nothing."""
    if not _LEAST_TOLERANCE <= tol < 1:
        raise InputError(
            f"tol must be at least {_LEAST_TOLERANCE} (the limit of rounding) and below 1,"
            f" not {tol}"
        )


def check_count(name: str, value: int, least: int = 1) -> None:
    """Refuse a value of the option `name` that is no whole number, or is below `least`."""
    if not isinstance(value, Integral) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_memory(size: float, what: str, alternative: str) -> None:
    """Refuse at once a result of `size` bytes that the machine has no room for."""
    if size < _ALWAYS_FITS:
        return
    import psutil

    free = psutil.virtual_memory().available
    if size > _USABLE_SHARE_OF_MEMORY * free:
        raise InputError(
            f"{what} would take {size / _GIGABYTE:,.1f} GB, and {free / _GIGABYTE:,.1f} GB are"
            f" free. {alternative}"
        )
