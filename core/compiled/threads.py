"""Runs compiled kernels, which release the GIL, side by side.

Plain threads, not Numba's `parallel`: its OpenMP layer aborts in a forked child, and its own
layer aborts when two Python threads call it.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Thread
from typing import Any, Self, TypeVar

import numba as _numba
import numpy as np

numba: Any = _numba  # Numba's type stubs lack `config`.
Result = TypeVar("Result")

# Below this many links, waking a thread costs more than it saves.
_WORK_PER_THREAD = 150_000


def thread_count(work: float) -> int:
    """How many threads `work` link visits deserve. NUMBA_NUM_THREADS caps it."""
    deserved = min(numba.config.NUMBA_NUM_THREADS, work / _WORK_PER_THREAD)
    return int(max(1, deserved))


def even_cuts(cumulative_cost: np.ndarray, parts: int) -> np.ndarray:
    """Boundaries of `parts` ranges of about equal cost, given the cost before each boundary."""
    shares = np.arange(parts + 1) * int(cumulative_cost[-1]) // parts
    cuts = cumulative_cost.searchsorted(shares.astype(cumulative_cost.dtype))
    cuts[-1] = len(cumulative_cost) - 1
    return cuts


def in_background(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    """Start a call that releases the GIL. Ctrl-C ends a wait for its result at once."""
    outcome = Future[Result]()

    def call() -> None:
        try:
            outcome.set_result(function(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    # An executor would not do, because it takes no work once the main thread has ended.
    Thread(target=call).start()
    return outcome


class Team:
    """The calling thread and `size - 1` helpers, for the length of a `with` block."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._helpers = ThreadPoolExecutor(size - 1) if size > 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._helpers:
            self._helpers.shutdown(cancel_futures=True)

    def run(self, function: Callable[..., Result], calls: Sequence[tuple]) -> list[Result]:
        """Call `function` with each tuple of arguments, at once; results keep their order."""
        if not self._helpers:
            return [function(*arguments) for arguments in calls]
        others = [self._helpers.submit(function, *arguments) for arguments in calls[1:]]
        own_result = function(*calls[0])
        return [own_result, *(other.result() for other in others)]

    def share(self, function: Callable[[Any], Result], items: Sequence[Any]) -> list[Result]:
        """Map `function` over `items`, each thread taking the next. An error stops them all."""
        results: list[Any] = [None] * len(items)
        indices = iter(range(len(items)))  # All threads draw from this one iterator.
        failed = Event()

        def work() -> None:
            try:
                for index in indices:
                    if not failed.is_set():
                        results[index] = function(items[index])
            except BaseException:
                failed.set()
                raise

        self.run(work, [()] * self.size)
        return results
