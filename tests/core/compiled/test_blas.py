from threading import Event, Thread

import pytest
from threadpoolctl import threadpool_info

from googlematrix.core.compiled.blas import single_threaded_blas


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_overlapping_blas_limits_end_with_the_last():
    entered = Event()
    may_leave = Event()

    def hold():
        with single_threaded_blas():
            entered.set()
            may_leave.wait()

    before = blas_threads()
    if before <= {1}:
        pytest.skip("BLAS has only one thread here")
    other = Thread(target=hold, daemon=True)
    with single_threaded_blas():
        other.start()
        entered.wait()
    while_held = blas_threads()
    may_leave.set()
    other.join()
    assert while_held == {1}
    assert blas_threads() == before
