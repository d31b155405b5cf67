"""The eigenpairs of one diagonal block of S."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
from scipy.sparse import block_array, csr_array, vstack
from threadpoolctl import threadpool_limits

from .arnoldi import Arnoldi, Leading, Operator, basis_size, by_lapack, dense_eigenpairs
from .dense import MOST_DENSE_NODES
from .errors import ConvergenceError
from .products import Product, in_lanes
from .stationary import undamped_vector
from .threads import Team, thread_count

_ALWAYS_DENSE = 400
_MOST_AGES, SAFE_AGES = 2000, 4


@dataclass(frozen=True, eq=False)
class Block:
    """`links + outer(dangling, jump)`, acting on row vectors."""

    links: csr_array
    dangling: np.ndarray
    jump: np.ndarray

    def toarray(self) -> np.ndarray:
        matrix, rows = self.links.toarray(), np.flatnonzero(self.dangling)
        matrix[rows] += np.outer(self.dangling[rows], self.jump)
        return matrix

    def operator(self, team: Team) -> Operator:
        size = len(self.jump)
        # One more entry holds the mass that jumps.
        product = Product(vstack([self.links, csr_array(self.jump[None])]).T.tocsr(), team)

        def steps(power: int, x: np.ndarray, image: np.ndarray) -> np.ndarray:
            for _ in range(power):
                x[size] = self.dangling @ x[:size]
                x, image = product.multiply(x, image), x
            return x[:size]

        return lambda rows, power: in_lanes(partial(steps, power), rows, size + 1, size + 1)

    def stationary(self) -> np.ndarray:
        """Of a closed block."""
        size = len(self.jump)
        if size > _ALWAYS_DENSE:
            with suppress(ConvergenceError):  # a slow chain cannot prove this much
                return undamped_vector(self.links, np.ones(size), 1e-13).values
            return undamped_vector(self.links, np.ones(size), 1e-9).values
        system = np.eye(size) - self.toarray().T
        system[-1] = 1
        return np.maximum(np.linalg.solve(system, np.eye(size)[-1]), 0)


class Fold:
    """A core in which the nodes that no cycle leads to are replaced by a few states.

    Only jumps feed those nodes, so all that matters of a walker among them is how many steps ago
    it jumped. Folding them by that age keeps every eigenvalue but zeros. It merges isolated nodes,
    and keeps rounding from turning the zeros of a graph without cycles into a ring of ghosts.
    """

    def __init__(self, core: Block, ages: np.ndarray) -> None:
        self._core = core
        self._early, self._late = np.flatnonzero(ages >= 0), np.flatnonzero(ages < 0)
        early, late, self._states = self._early, self._late, int(ages.max()) + 1
        leaving = core.links[early]
        self._within, outward = leaving[:, early], leaving[:, late]
        exits, dangling, onward = [], [], []
        for spread, staying in self._spreads():
            exits.append(csr_array((spread @ outward)[None]))
            dangling.append(spread @ core.dangling[early])
            onward.append(staying)
        chain = csr_array(np.diag(onward[:-1], 1))
        links = block_array(
            [[core.links[late][:, late], None], [vstack(exits), chain]], format="csr"
        )
        jump = np.append(core.jump[late], np.eye(1, self._states) * core.jump[early].sum())
        self.block = Block(links, np.append(core.dangling[late], dangling), jump)

    @staticmethod
    def is_worthwhile(ages: np.ndarray) -> bool:
        states = ages.max() + 1
        return bool(states <= _MOST_AGES and (ages >= 0).sum() - states > len(ages) / 20)

    def _spreads(self) -> Iterator[tuple[np.ndarray, float]]:
        """For each age, where such walkers are, and the share that is still there a step later."""
        spread = np.full(len(self._early), 1 / len(self._early))
        for _ in range(self._states):
            following = spread @ self._within
            yield spread, (staying := following.sum())
            spread = following / (staying or 1)

    def is_faithful(self, found: Leading, count: int, tol: float) -> bool:
        """Whether the first pairs hold in the core too: many ages can be nearly dependent."""
        assert found.vectors is not None
        core, first = self._core, np.argsort(-np.abs(found.values))[:count]
        for part in np.array_split(first, len(first) // 16 + 1):
            rows = self.unfold(found.vectors[part])
            errors = (
                rows @ core.links
                + np.outer(rows @ core.dangling, core.jump)
                - found.values[part, None] * rows
            )
            if not (np.linalg.norm(errors, axis=1) < tol * np.linalg.norm(rows, axis=1)).all():
                return False
        return True

    def unfold(self, vectors: np.ndarray) -> np.ndarray:
        """Rows over the folded states, as rows over the core."""
        late, spreads = len(self._late), (spread for spread, _ in self._spreads())
        whole = np.zeros((len(vectors), late + len(self._early)), complex)
        whole[:, :late], first = vectors[:, :late], late
        while batch := list(islice(spreads, 16)):
            whole[:, late:] += vectors[:, first : first + len(batch)] @ np.array(batch)
            first += len(batch)
        return whole.take(np.argsort(np.append(self._late, self._early), kind="stable"), axis=1)


def is_dense_job(size: int, count: int) -> bool:
    return size <= max(_ALWAYS_DENSE, 2 * basis_size(count))


def block_eigenpairs(
    block: Block, count: int, *, rivals: np.ndarray, tol: float, budget: int, vectors: bool
) -> Leading:
    """At least those eigenpairs that are among the first `count` when merged with `rivals`."""
    size = len(block.jump)
    if not is_dense_job(size, count):
        # Past a few products a node, the dense method would have finished.
        affordable = size <= MOST_DENSE_NODES and budget > 8 * size
        budget = 8 * size if affordable else budget
        with Team(thread_count(block.links.nnz + 50 * size)) as team, threadpool_limits(1):
            found = Arnoldi(block.operator(team), size, count, rivals, tol, budget, team).run(
                vectors
            )
        if found.converged or not affordable:
            return found
    matrix = block.toarray().T
    values, columns = (
        dense_eigenpairs(matrix) if vectors else (by_lapack(np.linalg.eigvals, matrix), None)
    )
    upper = np.imag(values) >= 0
    return Leading(values[upper], None if columns is None else columns.T[upper], 0.0)
