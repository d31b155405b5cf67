"""Shows that a long computation is moving, on a terminal only."""

import sys
import time
from threading import Lock
from typing import Any, Self

SECONDS_BEFORE_SHOWING = 2.0


class Progress:
    """A count of work done, for the length of a `with` block. Any thread may add to it."""

    def __init__(self, what: str, unit: str, total: int | None = None) -> None:
        self._settings = {"desc": what, "unit": f" {unit}", "total": total}
        self._started = time.monotonic()
        self._done = 0
        self._bar: Any = None
        self._lock = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def add(self, amount: int) -> None:
        with self._lock:
            self._done += amount
            if self._bar is not None:
                self._bar.update(amount)
            elif time.monotonic() - self._started >= SECONDS_BEFORE_SHOWING and _is_watched():
                from tqdm import tqdm  # most solves end long before it would be needed

                self._bar = tqdm(initial=self._done, leave=False, **self._settings)


def _is_watched() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
