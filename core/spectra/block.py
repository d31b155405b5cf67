"""One diagonal block of S, as a sparse matrix plus the jumps of its dangling nodes."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from ..compiled.threads import Team
from ..errors import ConvergenceError
from ..linear.products import Product, in_lanes
from ..linear.stationary import undamped_vector
from .arnoldi import Operator

# The errors to prove for a stationary vector: the aim, and what will do for a slow chain.
_AIMED_ERROR = 1e-13
_LARGEST_ERROR = 1e-9


@dataclass(frozen=True, eq=False)
class Block:
    """`links + outer(dangling, jump)`, acting on row vectors."""

    links: csr_array
    dangling: np.ndarray
    jump: np.ndarray

    def toarray(self) -> np.ndarray:
        matrix = self.links.toarray()
        rows = np.flatnonzero(self.dangling)
        matrix[rows] += np.outer(self.dangling[rows], self.jump)
        return matrix

    def operator(self, team: Team) -> Operator:
        size = len(self.jump)
        # One more entry holds the mass that jumps.
        product = Product(vstack([self.links, csr_array(self.jump[None])]).T.tocsr(), team)

        def steps(power: int, current: np.ndarray, spare: np.ndarray) -> np.ndarray:
            for _ in range(power):
                current[size] = self.dangling @ current[:size]
                current, spare = product.multiply(current, spare), current
            return current[:size]

        return lambda rows, power: in_lanes(partial(steps, power), rows, size + 1, size + 1)

    def step(self, rows: np.ndarray) -> np.ndarray:
        """One row vector, or several, times the block."""
        return rows @ self.links + np.multiply.outer(rows @ self.dangling, self.jump)

    def step_back(self, rows: np.ndarray) -> np.ndarray:
        """The same for the transposed block."""
        return rows @ self.links.T + np.multiply.outer(rows @ self.jump, self.dangling)

    def stationary(self) -> np.ndarray:
        """The stationary vector of a closed block. Raises ConvergenceError if it is not sure."""
        jump = np.ones(len(self.jump))
        with suppress(ConvergenceError):  # a slow chain cannot prove this much
            return undamped_vector(self.links, jump, _AIMED_ERROR).values
        return undamped_vector(self.links, jump, _LARGEST_ERROR).values
