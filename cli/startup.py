"""Shortens the start of a command, most of which goes in importing libraries."""

import sys

import lazy_loader

# SciPy copies every name of NumPy's, which imports these two. No command uses them.
_UNUSED_PARTS_OF_NUMPY = ("f2py", "testing")


def postpone_unused_imports() -> None:
    """Make NumPy's Fortran and testing tools load on first use, and not along with SciPy."""
    import numpy as np

    for part in _UNUSED_PARTS_OF_NUMPY:
        name = f"numpy.{part}"
        if name not in sys.modules:
            setattr(np, part, lazy_loader.load(name, suppress_warning=True))
