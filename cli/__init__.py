"""The `googlematrix` command. Heavy imports wait inside the commands, so that help is quick."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

_INTERRUPTED = 130  # the shell's exit status after Ctrl-C
# Collecting the libraries' many objects, as they load and at exit, is a fifth of a small job.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000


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
    """Run the command line. Bad input ends it with one line of explanation, not a traceback."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    from .app import app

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
        cause = _cause_of(error)
        if cause is None:
            raise
        sys.exit(f"googlematrix: error: {_line(cause)}")


def _cause_of(error: Exception) -> str | None:
    """Explain an error that the user can mend. Any other is a bug, and keeps its traceback."""
    from ..core import ConvergenceError, InputError

    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, MemoryError):
        return f"out of memory. {error}"
    if isinstance(error, OSError | InputError | ConvergenceError):
        return str(error)
    return None
