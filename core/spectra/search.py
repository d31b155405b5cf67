"""Gathers the leading eigenpairs of S from its diagonal blocks."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..errors import InputError
from ..graphs.components import Blocks
from ..graphs.dense import MOST_DENSE_NODES
from .arnoldi import Leading
from .back_substitution import extend
from .block import Block
from .block_pairs import BlockJob, is_dense_job, perron_pair
from .conditioning import ROUNDING
from .fold import SAFE_AGES, Fold
from .null_space import null_vectors
from .schur_form import SAME_MODULUS, eigenvalue_order

# Where an eigenvalue comes from, if not from the numbered row of its block's eigenvectors.
ON_CIRCLE = -1
_ONE_NODE = -2
_NULL = -3

# A computed value this close to a root of unity is that root.
SAME_ROOT = 1e-6
# An eigenvector is only as sure as its value is apart from the next.
_LEAST_STATIONARY_GAP = 0.01
_ROWS_AT_ONCE = 32  # vectors are unfolded in parts, to keep the copies small


class Candidates(NamedTuple):
    """Eigenvalues, each with its block, its row among that block's vectors, and its error."""

    values: np.ndarray
    blocks: np.ndarray
    rows: np.ndarray
    errors: np.ndarray

    def take(self, which: np.ndarray | slice) -> "Candidates":
        return Candidates(*(column[which] for column in self))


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
        self._blocks = blocks
        self._count = count
        self._tol = tol
        self._budget = budget
        self._jump = jump
        self._is_one_block = len(blocks.starts) == 2
        self._links = links if self._is_one_block else links[blocks.order][:, blocks.order]
        self._solved: dict[int, Leading] = {}
        self._fold: Fold | None = None
        self._found = Candidates(*(np.empty(0, kind) for kind in (complex, int, int, float)))
        self._add_unit_circle()
        if self._open_places():
            self._search_inside_the_circle(vectors)

    @property
    def values(self) -> np.ndarray:
        return self._found.values

    @property
    def errors(self) -> np.ndarray:
        return self._found.errors

    def keep_first(self, count: int) -> None:
        self._found = self._found.take(slice(count))

    def _add(self, *parts: tuple) -> None:
        """Merge in (values, blocks, rows, errors), keeping the first `count`."""
        columns = zip(self._found, *(np.broadcast_arrays(*part) for part in parts), strict=True)
        merged = Candidates(*(np.concatenate(column) for column in columns))
        self._found = merged.take(self._order(merged)[: self._count])

    def _order(self, found: Candidates) -> np.ndarray:
        # Values known to lie on the circle go before those that rounding has put there.
        return eigenvalue_order(np.where(found.rows == ON_CIRCLE, 2 * found.values, found.values))

    def _open_places(self) -> int:
        """How many places the values on the circle leave for the others."""
        return self._count - len(self.values)

    def _add_unit_circle(self) -> None:
        """A closed block of period p has the p-th roots of unity, and nothing else that large."""
        periods = self._blocks.periods
        owners = np.repeat(np.arange(len(periods)), periods)
        turns = np.arange(len(owners)) - (np.cumsum(periods) - periods)[owners]
        self._add((_root_of_unity(turns, periods[owners]), owners, ON_CIRCLE, ROUNDING))

    def _search_inside_the_circle(self, vectors: bool) -> None:
        """Add the other values, and drop those before which some may be missing."""
        blocks = self._blocks
        on_circle = self._found
        ages = blocks.ages[blocks.nodes(0)] if blocks.has_core else np.array([-1])
        # A fold of many ages has to be checked, and the check needs the vectors.
        is_deep = ages.max() >= SAFE_AGES and Fold.is_worthwhile(ages)
        floor = self._add_inner_values(ages, vectors or is_deep)
        fold = self._fold
        is_checked = is_deep and self._solved[0].vectors is not None
        if is_checked and fold and not fold.is_faithful(self._solved[0], self._count, self._tol):
            self._found = on_circle
            self._fold = None
            floor = self._add_inner_values(np.where(ages < SAFE_AGES, ages, -1), vectors)
        if floor:
            self._drop_below(floor)

    def _drop_below(self, floor: float) -> None:
        sure = (np.abs(self.values) > floor) | (self._found.rows == ON_CIRCLE)
        self._found = self._found.take(sure)

    def _add_inner_values(self, ages: np.ndarray, vectors: bool) -> float:
        """Solve every block, and return the modulus below which values may be missing."""
        periods = self._blocks.periods
        sizes = np.diff(self._blocks.starts)
        is_core = np.zeros(len(sizes), bool)
        is_core[0] = self._blocks.has_core
        waiting = [self._one_node_values(np.flatnonzero((sizes == 1) & (periods == 0) & ~is_core))]
        if Fold.is_worthwhile(ages):
            self._fold = Fold(self._block(0), ages)
            sizes[0] = len(self._fold.block.jump)
            zeros = np.zeros(min(len(ages) - sizes[0], self._count))  # one for each node saved
            waiting.append((zeros, 0, _NULL, 0.0))
        # A plain cycle has no other eigenvalues than its roots of unity.
        numbers = np.flatnonzero(((sizes > 1) | is_core) & (sizes > periods))
        open_places = self._open_places()
        self._refuse_a_huge_dense_block(sizes[numbers].max(initial=0), open_places)
        floor = 0.0
        for number in numbers[np.argsort(sizes[numbers], kind="stable")]:
            # Only an iteration gains from knowing its rivals, so merging can wait for one.
            if not is_dense_job(sizes.item(number), open_places):
                self._add(*waiting)
                waiting = []
            self._solved[number] = self._solve_block(number, vectors)
            floor = max(floor, self._solved[number].floor)
            waiting += self._inner_values_of(number)
        self._add(*waiting)
        return floor

    def _one_node_values(self, numbers: np.ndarray) -> tuple:
        """The eigenvalue of a block of one node is the chance of its self-loop."""
        loops = self._links.diagonal()[self._blocks.starts[numbers]]
        return loops, numbers, np.where(loops > 0, _ONE_NODE, _NULL), ROUNDING

    def _refuse_a_huge_dense_block(self, size: int, open_places: int) -> None:
        if size > MOST_DENSE_NODES and is_dense_job(size, open_places + self._blocks.periods.max()):
            raise InputError(
                f"{self._count:,} eigenvalues need a dense block of {size:,} nodes; the limit is"
                f" {MOST_DENSE_NODES:,}. Ask for the leading ones, as with k=100"
            )

    def _solve_block(self, number: int, vectors: bool) -> Leading:
        """The block's eigenpairs that can win a place against those found so far."""
        block = self._block_to_solve(number)
        if self._count == 1:  # only a core that leaks gets here, as no value lies on the circle
            found = perron_pair(block, self._tol, self._budget)
            if found:
                return found
        # Other blocks' values on the circle are sure of their places.
        others = self._found.blocks != number
        settled = others & (self._found.rows == ON_CIRCLE)
        count = self._count - int(settled.sum())
        rivals = self.values[others & ~settled]
        return BlockJob(count, rivals, self._tol, self._budget, vectors).solve(block)

    def _block_to_solve(self, number: int) -> Block:
        return self._fold.block if self._fold and number == 0 else self._block(number)

    def _reach_of_a_root(self, found: Leading) -> np.ndarray | float:
        """How far from a root of unity each value may be, and still be that root."""
        return SAME_ROOT

    def _inner_values_of(self, number: int) -> list[tuple]:
        """A solved block's values inside the circle, and the conjugates of the complex ones."""
        found = self._solved[number]
        rows = _off_the_circle(
            found.values, self._blocks.periods[number], self._reach_of_a_root(found)
        )
        paired = rows[np.imag(found.values[rows]) > 0]
        return [
            (found.values[rows], number, rows, found.errors[rows]),
            (found.values[paired].conj(), number, paired, found.errors[paired]),
        ]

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
        distinct, row_of = _without_conjugates(self._found)
        starts = self._blocks.starts
        vectors = np.zeros((len(distinct.values), self._links.shape[0]), complex)
        has_home = distinct.rows != _NULL
        for home in np.unique(distinct.blocks[has_home]):
            own = np.flatnonzero((distinct.blocks == home) & has_home)
            self._fill(vectors[:, starts[home] : starts[home + 1]], own, home, distinct)
        self._solved.clear()
        self._extend_downstream(vectors, distinct)
        self._fill_null_vectors(vectors, distinct)
        if not self._is_one_block:
            position = np.argsort(self._blocks.order)
            for vector in vectors:
                vector[:] = vector[position]
        return vectors, row_of

    def _extend_downstream(self, vectors: np.ndarray, distinct: Candidates) -> None:
        """Continue the vectors of blocks that are not closed into the blocks that they feed."""
        is_open = self._blocks.periods[distinct.blocks] == 0
        leaky = np.flatnonzero(is_open & (distinct.rows != _NULL))
        if len(leaky):
            part = vectors[leaky]
            values, homes, _, _ = distinct.take(leaky)
            extend(self._links, self._blocks.starts, part, values, homes)
            vectors[leaky] = part

    def _fill_null_vectors(self, vectors: np.ndarray, distinct: Candidates) -> None:
        """Write the vectors of the value zero, repeating them if there are too few."""
        # Rounded zeros can overflow on their way downstream.
        overflowed = np.array([not np.isfinite(vector).all() for vector in vectors])
        is_zero = np.abs(distinct.values) < SAME_MODULUS
        null = np.flatnonzero((distinct.rows == _NULL) | (is_zero & overflowed))
        if len(null):
            found = null_vectors(self._links, len(null))
            vectors[null] = found[np.arange(len(null)) % len(found)] if len(found) else np.nan

    def _fill(self, vectors: np.ndarray, own: np.ndarray, home: int, distinct: Candidates) -> None:
        """Write the eigenvectors of the block `home` into its columns, in the rows `own`."""
        origins = distinct.rows[own]
        vectors[own[origins == _ONE_NODE]] = 1
        on_circle = own[origins == ON_CIRCLE]
        if len(on_circle):
            # Such a vector is the stationary one, turned at each node by the node's phase.
            period = self._blocks.periods[home]
            phases = self._blocks.phases[self._blocks.nodes(home)]
            stationary = 1.0 if period == len(phases) else self._stationary(home)
            for row in on_circle:
                turn = round(np.angle(distinct.values[row]) * period / (2 * np.pi))
                vectors[row] = stationary * _root_of_unity(-turn * phases, period)
        inner = own[origins >= 0]
        for first in range(0, len(inner), _ROWS_AT_ONCE):
            part = inner[first : first + _ROWS_AT_ONCE]
            solved = self._solved[home].vectors
            assert solved is not None
            vectors[part] = self._unfolded(home, solved[distinct.rows[part]])

    def _stationary(self, home: int) -> np.ndarray:
        """A closed block's stationary vector, from its eigenvectors if they are sure enough."""
        solved = self._solved.get(home)
        if solved and solved.converged and solved.vectors is not None:
            nearest = np.argsort(np.abs(solved.values - 1))[:2]
            gap = abs(solved.values[nearest[-1]] - 1)
            if gap > _LEAST_STATIONARY_GAP + solved.errors[nearest].sum():
                return np.abs(self._unfolded(home, solved.vectors[nearest[:1]])[0])
        return self._block(home).stationary()

    def _unfolded(self, home: int, rows: np.ndarray) -> np.ndarray:
        return self._fold.unfold(rows) if self._fold and home == 0 else rows


def _without_conjugates(found: Candidates) -> tuple[Candidates, np.ndarray]:
    """The values with each conjugate pair listed once, by its upper value; and each one's place."""
    upper = np.real(found.values) + 1j * np.abs(np.imag(found.values))
    can_pair = (found.rows >= 0) | (found.rows == ON_CIRCLE)
    # The others each get a number of their own, below all that are in use.
    origins = np.where(can_pair, found.rows, _NULL - 1 - np.arange(len(upper)))
    keys = np.column_stack([found.blocks, origins, upper.real])
    _, kept, place_of = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    return found._replace(values=upper).take(kept), place_of


def _root_of_unity(turns: np.ndarray, periods: np.ndarray | int) -> np.ndarray:
    """exp(2πi turns / periods), with exact conjugates and exact ±1."""
    turns = turns % periods
    roots = np.exp(2j * np.pi * np.minimum(turns, periods - turns) / periods)
    return np.real(roots) + 1j * np.sign(periods - 2 * turns) * np.imag(roots)


def _off_the_circle(values: np.ndarray, period: int, reach: np.ndarray | float) -> np.ndarray:
    """The places of `values`, but for the nearest to each root of unity of a closed block."""
    kept = np.ones(len(values), bool)
    upper_roots = _root_of_unity(np.arange(period // 2 + 1), period) if period else ()
    for root in upper_roots:
        distances = np.where(kept, np.abs(values - root), np.inf)
        if (distances < reach).any():  # an unconverged run may lack it
            kept[distances.argmin()] = False
    return np.flatnonzero(kept)
