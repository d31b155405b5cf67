"""Shrinks the core by folding the nodes that no cycle leads to."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.sparse import block_array, csr_array, vstack

from .arnoldi import Leading
from .block import Block

_MOST_AGES = 2000  # the chain of states is built as a dense matrix
SAFE_AGES = 4  # a fold of no more ages than this needs no check
_NODES_PER_NODE_SAVED = 20  # a fold that saves less than one node in so many is not worth making
_ROWS_AT_ONCE = 16  # working in parts keeps the copies small


class Fold:
    """A core in which the nodes that no cycle leads to are replaced by a few states.

    Only jumps feed those nodes, so all that matters of a walker among them is how many steps ago
    it jumped. Folding them by that age keeps every eigenvalue but zeros. It merges isolated nodes,
    and keeps rounding from turning the zeros of a graph without cycles into a ring of ghosts.
    """

    def __init__(self, core: Block, ages: np.ndarray) -> None:
        self._core = core
        self._early = early = np.flatnonzero(ages >= 0)  # the nodes that are folded
        self._late = late = np.flatnonzero(ages < 0)  # the nodes that stay
        self._states = int(ages.max()) + 1
        leaving = core.links[early]
        self._within = leaving[:, early]
        outward = leaving[:, late]
        # From each state, a walker exits to a node that stays, jumps, or goes on to the next state.
        exits = []
        dangling = []
        onward = []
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
        saved = (ages >= 0).sum() - states
        return bool(states <= _MOST_AGES and saved > len(ages) / _NODES_PER_NODE_SAVED)

    def _spreads(self) -> Iterator[tuple[np.ndarray, float]]:
        """For each age, where such walkers are, and the share that is still there a step later."""
        spread = np.full(len(self._early), 1 / len(self._early))
        for _ in range(self._states):
            following = spread @ self._within
            staying = following.sum()
            yield spread, staying
            spread = following / (staying or 1)

    def is_faithful(self, found: Leading, count: int, tol: float) -> bool:
        """Whether the first pairs hold in the core too: many ages can be nearly dependent."""
        assert found.vectors is not None
        first = np.argsort(-np.abs(found.values))[:count]
        for part in np.array_split(first, len(first) // _ROWS_AT_ONCE + 1):
            rows = self.unfold(found.vectors[part])
            errors = self._core.step(rows) - found.values[part, None] * rows
            if not (np.linalg.norm(errors, axis=1) < tol * np.linalg.norm(rows, axis=1)).all():
                return False
        return True

    def unfold(self, vectors: np.ndarray) -> np.ndarray:
        """Rows over the folded states, as rows over the core."""
        late_count = len(self._late)
        whole = np.zeros((len(vectors), late_count + len(self._early)), complex)
        whole[:, :late_count] = vectors[:, :late_count]
        spreads = (spread for spread, _ in self._spreads())
        for first in range(late_count, late_count + self._states, _ROWS_AT_ONCE):
            batch = np.array(list(islice(spreads, _ROWS_AT_ONCE)))
            whole[:, late_count:] += vectors[:, first : first + len(batch)] @ batch
        core_order = np.argsort(np.append(self._late, self._early), kind="stable")
        return whole.take(core_order, axis=1)
