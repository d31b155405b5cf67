"""Keeps BLAS to one thread while threads of our own call it side by side."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, Thread

from threadpoolctl import threadpool_limits

_lock = Lock()
_limit = ExitStack()
_holders = 0  # This many `with` blocks are running, on all threads together.


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Limit BLAS to one thread for the length of a `with` block, from any number of threads.

    The limit belongs to the whole process. So the first block to start sets it, and the last
    one to end puts back what was there before.
    """
    global _holders
    with _lock:
        if _holders == 0:
            _on_a_new_thread(_set_limit)
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if _holders == 0:
                _on_a_new_thread(_limit.close)


def _set_limit() -> None:
    _limit.enter_context(threadpool_limits(1, user_api="blas"))


def _on_a_new_thread(change: Callable[[], None]) -> None:
    # While the thread that set a limit lives, threadpoolctl 3.8 lets no other thread lift it.
    thread = Thread(target=change)
    thread.start()
    thread.join()
