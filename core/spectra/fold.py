"""Shrinks the core by folding the nodes that no cycle leads to."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.sparse import block_array, csr_array, vstack

from .arnoldi import Leading
from .block import Block

_MOST_AGES = 2000
SAFE_AGES = 4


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
            errors = core.step(rows) - found.values[part, None] * rows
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
