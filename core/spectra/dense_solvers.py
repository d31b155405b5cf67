"""LAPACK's eigenvalue solvers, made safe to interrupt and to use on tiny entries."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg import eig

from ..compiled.threads import in_background

# A matrix of up to this many rows is solved before anyone would press Ctrl-C.
_MOST_QUICK_ROWS = 1000
# A residual above this is more than rounding, and shows that balancing has done harm.
_LARGEST_SOUND_RESIDUAL = 3e-12
_MOST_ROWS_TO_SOLVE_AGAIN = 2000


def by_lapack(function: Callable[[np.ndarray], Any], matrix: np.ndarray) -> Any:
    """Apply one of NumPy's solvers, which unlike SciPy's leave Python free to hear Ctrl-C."""
    if len(matrix) <= _MOST_QUICK_ROWS:
        return function(matrix)
    return in_background(function, matrix).result()


def dense_eigenpairs(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The result of `eig`, solved again where its balancing has spoiled the vectors."""
    values, vectors = by_lapack(np.linalg.eig, matrix)
    probe = np.random.default_rng(0).standard_normal(len(matrix))
    residuals = np.abs(probe @ matrix @ vectors - values * (probe @ vectors))
    if residuals.max() > _LARGEST_SOUND_RESIDUAL and len(matrix) <= _MOST_ROWS_TO_SOLVE_AGAIN:
        values, vectors = eig(matrix, np.eye(len(matrix)))  # slower, but it does not balance
        vectors /= np.linalg.norm(vectors, axis=0)
    return values, vectors
