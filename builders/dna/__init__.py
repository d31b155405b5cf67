"""Networks of DNA words: a link joins each word to the next one, which does not overlap it."""

import lazy_loader

# The names are listed in the stub, and load on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
