"""Parses SGF files in order. The grammar is pure Python, so many are spread over processes.

Each process imports this module and `sgf`, so neither may import NumPy or the package's core.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from threading import Thread
from typing import Any

from .sgf import Record, read_batch

_BATCH_BYTES = 2**19
_BATCHES_BEFORE_HELP = 6  # Starting processes costs as much as parsing these.
_BATCHES_AHEAD = 4  # This many for each worker keep it busy, and bound the memory.

Batch = tuple[list[str], list[bytes]]


def parse_files(
    files: Iterable[tuple[str, bytes]], size: int, encoding: str, workers: int
) -> Iterator[tuple[str, list[Record]]]:
    """Each file's name and games."""
    batches = _batches(files)
    first = list(islice(batches, _BATCHES_BEFORE_HELP))
    # A daemon, such as a worker of a pool, may not start processes.
    alone = workers < 2 or multiprocessing.current_process().daemon
    if alone or len(first) < _BATCHES_BEFORE_HELP:
        parsed = (
            (names, read_batch(contents, size, encoding))
            for names, contents in chain(first, batches)
        )
    else:
        parsed = _in_processes(chain(first, batches), size, encoding, workers)
    for names, records in parsed:
        yield from zip(names, records, strict=True)


def _batches(files: Iterable[tuple[str, bytes]]) -> Iterator[Batch]:
    names = []
    contents = []
    held_bytes = 0
    for name, content in files:
        names.append(name)
        contents.append(content)
        held_bytes += len(content)
        if held_bytes >= _BATCH_BYTES:
            yield names, contents
            names = []
            contents = []
            held_bytes = 0
    yield names, contents


def _in_processes(
    batches: Iterable[Batch], size: int, encoding: str, workers: int
) -> Iterator[tuple[list, list]]:
    # Unlike the standard library's, these processes neither fork nor rerun the user's script.
    from loky import ProcessPoolExecutor

    pool: Any = ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),))
    waiting: deque[tuple[list[str], Any]] = deque()
    try:
        for names, contents in batches:
            waiting.append((names, pool.submit(read_batch, contents, size, encoding)))
            if len(waiting) > _BATCHES_AHEAD * workers:
                oldest_names, task = waiting.popleft()
                yield oldest_names, task.result()
        yield from ((names, task.result()) for names, task in waiting)
    finally:
        pool.shutdown()


def _serve(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def follow() -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()
