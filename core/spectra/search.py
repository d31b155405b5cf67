"""Gathers the leading eigenpairs of S from its diagonal blocks."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..errors import InputError
from ..graphs.components import Blocks
from ..graphs.dense import MOST_DENSE_NODES
from .arnoldi import SAME_MODULUS, Leading, eigenvalue_order
from .back_substitution import extend
from .block import Block
from .block_pairs import BlockJob, is_dense_job
from .conditioning import ROUNDING
from .fold import SAFE_AGES, Fold
from .null_space import null_vectors

# Where an eigenvalue comes from, if not from the numbered row of its block's eigenvectors.
_ON_CIRCLE, _ONE_NODE, _NULL = -1, -2, -3


class _Candidates(NamedTuple):
    values: np.ndarray
    blocks: np.ndarray
    rows: np.ndarray
    errors: np.ndarray


class Search:
    """Finds the first `count` eigenvalues of S, and then their eigenvectors if asked.

    `links` is A, and `jump` 1/N. Blocks are visited from small to large, so that the costly ones
    need only yield the values that can still win. If one does not converge, fewer than `count` are
    kept.
    """

    def __init__(
        self,
        links: csr_array,
        blocks: Blocks,
        count: int,
        *,
        tol: float,
        budget: int,
        vectors: bool,
        jump: float,
    ) -> None:
        self._blocks, self._count, self._jump = blocks, count, jump
        in_order = len(blocks.starts) == 2
        self._links = links if in_order else links[blocks.order][:, blocks.order]
        self._solved: dict[int, Leading] = {}
        self._fold: Fold | None = None
        self._found = _Candidates(*(np.empty(0, kind) for kind in (complex, int, int, float)))
        self._add_unit_circle()
        floor, circle = 0.0, self._found
        ages = blocks.ages[blocks.nodes(0)] if blocks.has_core else np.array([-1])
        if len(self.values) < count:
            deep = ages.max() >= SAFE_AGES and Fold.is_worthwhile(ages)
            floor = self._add_inner_values(ages, tol, budget, vectors or deep)
            if deep and self._fold and not self._fold.is_faithful(self._solved[0], count, tol):
                self._found, self._fold = circle, None
                floor = self._add_inner_values(
                    np.where(ages < SAFE_AGES, ages, -1), tol, budget, vectors
                )
        if floor:
            sure = (np.abs(self.values) > floor) | (self._found.rows == _ON_CIRCLE)
            self._found = _Candidates(*(part[sure] for part in self._found))

    @property
    def values(self) -> np.ndarray:
        return self._found.values

    @property
    def errors(self) -> np.ndarray:
        return self._found.errors

    def keep_first(self, count: int) -> None:
        self._found = _Candidates(*(column[:count] for column in self._found))

    def _add(self, *parts: tuple) -> None:
        """Merge in (values, blocks, rows, errors), keeping the first `count`."""
        columns = zip(self._found, *(np.broadcast_arrays(*part) for part in parts), strict=True)
        merged = [np.concatenate(column) for column in columns]
        # Values known to lie on the circle go before those that rounding has put there.
        order = eigenvalue_order(np.where(merged[2] == _ON_CIRCLE, 2, 1) * merged[0])
        self._found = _Candidates(*(column[order[: self._count]] for column in merged))

    def _add_unit_circle(self) -> None:
        """A closed block of period p has the p-th roots of unity, and nothing else that large."""
        periods = self._blocks.periods
        owners = np.repeat(np.arange(len(periods)), periods)
        turns = np.arange(len(owners)) - (np.cumsum(periods) - periods)[owners]
        self._add((_root_of_unity(turns, periods[owners]), owners, _ON_CIRCLE, ROUNDING))

    def _add_inner_values(self, ages: np.ndarray, tol: float, budget: int, vectors: bool) -> float:
        """Returns the modulus below which values may be missing."""
        blocks, sizes = self._blocks, np.diff(self._blocks.starts)
        is_core = np.arange(len(sizes)) < blocks.has_core
        single = np.flatnonzero((sizes == 1) & (blocks.periods == 0) & ~is_core)
        loops = self._links.diagonal()[blocks.starts[single]]
        parts: list[tuple] = [(loops, single, np.where(loops > 0, _ONE_NODE, _NULL), ROUNDING)]
        if Fold.is_worthwhile(ages):
            self._fold = Fold(self._block(0), ages)
            sizes[0] = len(self._fold.block.jump)
            parts.append((np.zeros(min(len(ages) - sizes[0], self._count)), 0, _NULL, 0.0))
        # A plain cycle has no other eigenvalues than its roots of unity.
        numbers = np.flatnonzero(((sizes > 1) | is_core) & (sizes > blocks.periods))
        largest, places = sizes[numbers].max(initial=0), self._count - len(self.values)
        if largest > MOST_DENSE_NODES and is_dense_job(largest, places + blocks.periods.max()):
            raise InputError(
                f"{self._count:,} eigenvalues need a dense block of {largest:,} nodes; the limit is"
                f" {MOST_DENSE_NODES:,}. Ask for the leading ones, as with k=100"
            )
        floor = 0.0
        for number in numbers[np.argsort(sizes[numbers], kind="stable")]:
            if not is_dense_job(sizes.item(number), places):
                self._add(*parts)
                parts = []
            block = self._fold.block if self._fold and number == 0 else self._block(number)
            # Other blocks' values on the circle are sure of their places.
            others = self._found.blocks != number
            settled = others & (self._found.rows == _ON_CIRCLE)
            count, rivals = self._count - int(settled.sum()), self.values[others & ~settled]
            found = BlockJob(count, rivals, tol, budget, vectors).solve(block)
            self._solved[number], floor = found, max(floor, found.floor)
            rows = _off_the_circle(found.values, blocks.periods[number])
            lower = rows[np.imag(found.values[rows]) > 0]
            parts += [
                (found.values[rows], number, rows, found.errors[rows]),
                (found.values[lower].conj(), number, lower, found.errors[lower]),
            ]
        self._add(*parts)
        return floor

    def _block(self, number: int) -> Block:
        first, last = self._blocks.starts[number : number + 2]
        size = self._links.shape[0]
        links = self._links if last - first == size else self._links[first:last, first:last]
        dangling = np.diff(self._links.indptr[first : last + 1]) == 0
        return Block(links, dangling.astype(float), np.full(last - first, self._jump))

    def vectors(self) -> tuple[np.ndarray, np.ndarray]:
        """Unscaled rows in node order, and the row of each value.

        A value below the real axis shares the row of its conjugate, to be conjugated.
        """
        values, homes, rows, _ = self._found
        upper = np.real(values) + 1j * np.abs(np.imag(values))
        shared = (rows >= 0) | (rows == _ON_CIRCLE)
        keys = np.column_stack(
            [homes, np.where(shared, rows, -4 - np.arange(len(rows))), upper.real]
        )
        _, kept, row_of = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        values, homes, rows = upper[kept], homes[kept], rows[kept]
        starts, size = self._blocks.starts, self._links.shape[0]
        vectors = np.zeros((len(kept), size), complex)
        for home in np.unique(homes[rows != _NULL]):
            own = np.flatnonzero((homes == home) & (rows != _NULL))
            self._fill(vectors[:, starts[home] : starts[home + 1]], own, home, values, rows)
        self._solved.clear()
        if len(leaky := np.flatnonzero((self._blocks.periods[homes] == 0) & (rows != _NULL))):
            part = vectors[leaky]
            extend(self._links, starts, part, values[leaky], homes[leaky])
            vectors[leaky] = part
        # Rounded zeros can overflow on their way downstream.
        broken = (np.abs(values) < SAME_MODULUS) & np.array(
            [not np.isfinite(v).all() for v in vectors]
        )
        if len(null := np.flatnonzero((rows == _NULL) | broken)):
            found = null_vectors(self._links, len(null))
            vectors[null] = found[np.arange(len(null)) % len(found)] if len(found) else np.nan
        if len(starts) > 2:
            position = np.argsort(self._blocks.order)
            for vector in vectors:
                vector[:] = vector[position]
        return vectors, row_of

    def _fill(
        self, vectors: np.ndarray, own: np.ndarray, home: int, values: np.ndarray, rows: np.ndarray
    ) -> None:
        """Write the eigenvectors of the block `home` into its columns."""
        vectors[own[rows[own] == _ONE_NODE]] = 1
        if len(circle := own[rows[own] == _ON_CIRCLE]):
            period, phases = (
                self._blocks.periods[home],
                self._blocks.phases[self._blocks.nodes(home)],
            )
            stationary = 1.0 if period == len(phases) else self._stationary(home)
            for row in circle:
                turn = round(np.angle(values[row]) * period / (2 * np.pi))
                vectors[row] = stationary * _root_of_unity(-turn * phases, period)
        if len(inner := own[rows[own] >= 0]):
            local = self._solved[home].vectors
            assert local is not None
            for at in range(0, len(inner), 32):  # in parts, to keep the copies small
                part = inner[at : at + 32]
                vectors[part] = self._unfolded(home, local[rows[part]])

    def _stationary(self, home: int) -> np.ndarray:
        solved = self._solved.get(home)
        if solved and solved.converged and solved.vectors is not None:
            nearest = np.argsort(np.abs(solved.values - 1))[:2]
            # An eigenvector is only as sure as its value is apart from the next.
            if abs(solved.values[nearest[-1]] - 1) > 0.01 + solved.errors[nearest].sum():
                return np.abs(self._unfolded(home, solved.vectors[nearest[:1]])[0])
        return self._block(home).stationary()

    def _unfolded(self, home: int, rows: np.ndarray) -> np.ndarray:
        return self._fold.unfold(rows) if self._fold and home == 0 else rows


def _root_of_unity(turns: np.ndarray, periods: np.ndarray | int) -> np.ndarray:
    """exp(2πi turns / periods), with exact conjugates and exact ±1."""
    turns = turns % periods
    roots = np.exp(2j * np.pi * np.minimum(turns, periods - turns) / periods)
    return np.real(roots) + 1j * np.sign(periods - 2 * turns) * np.imag(roots)


def _off_the_circle(values: np.ndarray, period: int) -> np.ndarray:
    """The places of `values`, but for the nearest to each root of unity of a closed block."""
    kept = np.ones(len(values), bool)
    for root in _root_of_unity(np.arange(period // 2 + 1), period) if period else ():
        distances = np.where(kept, np.abs(values - root), np.inf)
        if distances.min(initial=1) < 1e-6:  # an unconverged run may lack it
            kept[distances.argmin()] = False
    return np.flatnonzero(kept)
