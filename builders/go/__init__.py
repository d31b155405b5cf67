"""Networks of Go moves: a link joins a move's plaquette to that of the move that follows it."""

import lazy_loader

# The names are listed in the stub, and load on first use.
# Go's worker processes import this package, and must not wait for pandas or Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
