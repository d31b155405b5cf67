"""Figures, tables, claims and the page that holds them."""

import lazy_loader

# The names are listed in the stub. Each module loads on first use, so commands start sooner.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
