"""An executor for a Dask cluster."""

import atexit
from concurrent.futures import Executor

from ...core import InputError

_SECONDS_TO_CONNECT = 10


def dask_executor(address: str) -> Executor:
    """Connect to a scheduler. Its workers need googlematrix, and must see the same paths."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a scheduler needs Dask: install googlematrix with its extra [cluster]"
        ) from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"there is no Dask scheduler at {address} ({error})") from None
    atexit.register(client.close)
    # A file can change between two runs, so equal arguments do not mean an equal result.
    return client.get_executor(pure=False)
