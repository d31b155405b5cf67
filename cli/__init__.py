"""The `googlematrix` command. Heavy imports wait inside the commands, so that help is quick."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

_INTERRUPTED = 130


def _line(text: object) -> str:
    from ..core.wording import printable

    return printable(text)


@contextmanager
def _checked_output() -> Iterator[None]:
    """Make standard output take every byte or raise, before the exit status is decided.

    Under PYTHONUNBUFFERED, Python's own stream drops what a nearly full disk does not take.
    """
    if sys.stdout is None:  # it was closed, as by `>&-`
        yield
        return
    given = sys.stdout
    with (
        open(
            given.fileno(), "w", encoding=given.encoding, errors=given.errors, closefd=False
        ) as buffered,
        redirect_stdout(buffered),
    ):
        yield


def main() -> None:
    from .app import app

    # Collecting the libraries' many objects, as they load and at exit, is a fifth of a small job.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    warnings.formatwarning = lambda message, *_, **__: f"googlematrix: warning: {_line(message)}\n"
    try:
        with _checked_output():
            app()
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:  # outputs are cleaned up; do not wait for abandoned work
            os._exit(_INTERRUPTED)
        raise
    except BrokenPipeError:  # as in `googlematrix rank … | head`
        sys.exit(1)
    except Exception as error:
        from ..core import ConvergenceError, InputError

        if isinstance(error, OSError):
            place = error.filename
            cause = f"{place}: {error.strerror}" if place else str(error)
        elif isinstance(error, MemoryError):
            cause = f"out of memory. {error}"
        elif isinstance(error, InputError | ConvergenceError):
            cause = str(error)
        else:
            raise
        sys.exit(f"googlematrix: error: {_line(cause)}")
