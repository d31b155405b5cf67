"""Eigenvalues and eigenvectors of the Google matrix, and the structure behind them."""

import cmath
from dataclasses import dataclass
from numbers import Complex
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_alpha, check_count, check_tolerance
from ..display import as_html, dots_sketch
from ..errors import ConvergenceError, InputError
from ..graphs.components import Blocks, find_blocks
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import transitions
from ..wording import counted
from .block_pairs import LEAST_LEADING_MODULUS, largest_trusted_error
from .eigenvectors import finish, spelled_out
from .near_search import NearSearch
from .schur_form import nearest_order
from .search import Search

MOST_VECTOR_ENTRIES = 250_000_000
_GIGABYTES_PER_ENTRY = 16e-9
# The search aims this many times below `tol`, since filling in the vectors adds to the residuals.
_TOLERANCE_MARGIN = 3


@dataclass(frozen=True, eq=False, repr=False)
class Spectrum:
    """Eigenpairs, ψᵀG = λψᵀ. With `vectors=False`, what needs them is None.

    Attributes
    ----------
    values
        Complex, with their multiplicities: by falling modulus, then real and imaginary part.
        With `near`, the nearest comes first.
    errors
        An estimate of each value's error, from its residual and its condition number.
    trusted
        Whether that error is at most 1e-4. It is for every leading value: see `spectrum`.
    vectors
        A row a node and a column a value, of unit 2-norm, with the largest entry real and positive.
        That of G's first value, 1, is P. A defective eigenvalue, which has too few eigenvectors,
        repeats one.
    residuals
        The 2-norm of ψᵀG - λψᵀ, measured.
    participation
        Each vector's participation ratio.
    alpha
        The chance of following a link.
    complete
        False if `partial=True` let it return fewer values than were asked for.
    near
        The point to which the values are nearest, or None if they are those of largest modulus.

    Examples
    --------
    >>> found = spectrum(Graph.from_edges(["a", "b"], ["b", "a"]), alpha=0.75)
    >>> found.values.real.tolist(), found.gap
    ([1.0, -0.75], 0.25)
    """

    values: np.ndarray
    errors: np.ndarray
    trusted: np.ndarray
    vectors: pd.DataFrame | None
    residuals: np.ndarray | None
    participation: np.ndarray | None
    alpha: float
    complete: bool
    near: complex | None = None

    @property
    def gap(self) -> float:
        """1 - |λ₂|, repeats counted; NaN if there is no second value, or with `near`."""
        if len(self.values) < 2 or self.near is not None:
            return np.nan
        modulus = float(abs(self.values[1]))
        if modulus <= self.errors[1]:  # a repeated zero, which rounding has split
            return 1.0
        return max(round(1 - modulus, 15), 0.0)

    def carriers(self, index: int, count: int = 10) -> pd.Series:
        """The nodes on which an eigenvector is largest.

        Parameters
        ----------
        index
            The place of its eigenvalue in `values`, counted from 0.
        count
            How many nodes to list.

        Returns
        -------
        |ψ| by label, with the largest first.
        """
        if self.vectors is None:
            raise InputError("this spectrum was computed with vectors=False")
        if not -len(self.values) <= index < len(self.values):
            raise InputError(
                f"there is no eigenvector {index}; they count from 0 to {len(self.values) - 1}"
            )
        return self.vectors.iloc[:, index].abs().nlargest(count)

    def table(self) -> pd.DataFrame:
        """A row a value, numbered from 1 as λ₁, λ₂, …"""
        columns = {
            "real": np.real(self.values),
            "imag": np.imag(self.values),
            "modulus": abs(self.values),
            "error": self.errors,
        }
        table = pd.DataFrame(columns, index=pd.RangeIndex(1, len(self.values) + 1, name="number"))
        if self.vectors is None:
            return table
        largest = [np.abs(vector).argmax() for vector in self.vectors.to_numpy().T]
        extra = {"residual": self.residuals, "participation": self.participation}
        return table.assign(**extra, top_node=self.vectors.index[np.array(largest)])

    def __repr__(self) -> str:
        partial = "" if self.complete else " (partial)"
        place = "" if self.near is None else f" near {self.near:g}"
        content = counted(len(self.values), "eigenvalue") + place
        head = f"<Spectrum{partial}: {content}, alpha={self.alpha}>"
        return f"{head}\n{self.table().head(5).to_string()}"

    def _repr_html_(self) -> str:
        points = np.column_stack([np.real(self.values), np.imag(self.values)])
        return as_html(self, self.table(), sketch=dots_sketch(points, unit_circle=True))


def spectrum(
    graph: Graph,
    k: int | None = None,
    *,
    near: complex | None = None,
    alpha: float = 1.0,
    vectors: bool = True,
    tol: float = 1e-10,
    max_products: int = 50_000,
    partial: bool = False,
    core_only: bool = False,
) -> Spectrum:
    """The `k` eigenvalues of G of largest modulus, or nearest to a point, or all, with ψᵀG = λψᵀ.

    Every leading value that is returned can be trusted: its estimated error is at most 1e-4, or
    √tol if that is larger. Leading values are those of S with a modulus of at least 0.1: all of
    the first `k`, or of a whole spectrum the first two. For the others, see `.errors`.

    Parameters
    ----------
    graph
        The network. For G*, pass `graph.reversed()`.
    k
        How many; a graph of fewer nodes gives all that it has. A conjugate pair may be cut.
    near
        A real or complex point z. The `k` values with the least |λ - z| are found instead, nearest
        first. A large block needs sparse LU factors for this.
    alpha
        The chance of following a link. It multiplies every eigenvalue of S but the first.
    vectors
        Whether to compute the eigenvectors.
    tol
        The largest residual allowed. Most come out about a thousand times lower.
    max_products
        The most products with one block of the matrix before giving up. With `near`, solves.
    partial
        Return the values before the first that has not converged or cannot be trusted, instead of
        raising.
    core_only
        Use only the core's own block of S, at α = 1. That shows the values which those of the
        closed classes would hide.

    Returns
    -------
    A `Spectrum`, with the values, their errors and, if asked for, the vectors.

    Raises
    ------
    InputError
        If the job needs a dense block of over 10,000 nodes, or over 250 million vector entries;
        or if `near` needs factors that would take too much time or memory.
    ConvergenceError
        If a pair has not converged, or a leading value cannot be trusted.

    Examples
    --------
    >>> spectrum(Graph.from_edges("a b c d".split(), "b a d c".split())).values.real.tolist()
    [1.0, 1.0, -1.0, -1.0]
    >>> ring = Graph.from_edges([0, 1, 2, 3], [1, 2, 3, 0])
    >>> spectrum(ring, 1, near=0.1 + 0.8j).values.round(9).tolist()
    [1j]

    References
    ----------
    Frahm, Georgeot and Shepelyansky (2011), arXiv:1105.1062, for the split into blocks.
    """
    check_graph(graph)
    check_alpha(alpha)
    check_tolerance(tol)
    check_count("max_products", max_products)
    _check_point(near)
    links, labels, blocks = _matrix_to_solve(graph, alpha, core_only)
    count = _checked_count(k, len(labels), vectors)
    search = _search(
        links,
        blocks,
        count,
        near,
        alpha,
        tol=tol / _TOLERANCE_MARGIN,
        budget=max_products,
        vectors=vectors,
        jump=1 / graph.node_count,
    )
    damping = np.where(np.arange(len(search.values)) == 0, 1, alpha)
    damped = damping * search.values
    chosen = np.arange(len(damped)) if near is None else nearest_order(damped, near)[:count]
    values = damped[chosen]
    errors = (damping * search.errors)[chosen]
    trusted = errors <= largest_trusted_error(tol)
    doubtful = ~trusted & (np.abs(search.values[chosen]) >= LEAST_LEADING_MODULUS)
    if count == len(labels):  # of a whole spectrum, only the first two values are leading
        doubtful[2:] = False
    if doubtful.any():
        first = int(doubtful.argmax())
        if not partial:
            raise _too_sensitive(first, values[first], errors[first])
        values = values[:first]
        chosen = chosen[:first]

    table = residuals = participation = None
    if vectors and len(values):
        damped = damped[: chosen.max() + 1]
        search.keep_first(len(damped))
        rows, row_of = search.vectors()
        del search  # its copy of the matrix need not stay in memory beside the vectors
        value_of_row = np.empty(len(rows), complex)
        value_of_row[row_of] = np.real(damped) + 1j * np.abs(np.imag(damped))
        residual_of_row = finish(graph, links, rows, value_of_row, row_of[0], alpha, tol)
        row_of = row_of[chosen]
        converged = np.logical_and.accumulate(residual_of_row[row_of] <= tol).sum()
        values = values[:converged]
        row_of = row_of[:converged]
        residuals = residual_of_row[row_of]
        rows, participation = spelled_out(rows, row_of, np.imag(values) < 0)
        table = pd.DataFrame(rows.T, labels, copy=False)

    found = len(values)
    if found < count and not partial:
        raise ConvergenceError(
            f"only the first {found:,} of {count:,} eigenpairs converged; ask for fewer,"
            f" raise max_products (now {max_products:,}) or tol, or allow a partial result"
        )
    return Spectrum(
        values=values,
        errors=errors[:found],
        trusted=trusted[:found],
        vectors=table,
        residuals=residuals,
        participation=participation,
        alpha=alpha,
        complete=found == count,
        near=near,
    )


def _check_point(near: complex | None) -> None:
    if near is not None and not (isinstance(near, Complex) and cmath.isfinite(near)):
        raise InputError(f"near must be a finite number, such as 0.9 or 0.5+0.8j, not {near!r}")


def _search(
    links: csr_array,
    blocks: Blocks,
    count: int,
    near: complex | None,
    alpha: float,
    **settings: Any,
) -> Search:
    """The values of S that give those wanted of G. At α < 1, the first is the one that stays 1."""
    if near is None:
        return Search(links, blocks, count, **settings)
    if alpha == 1:
        return NearSearch(links, blocks, count, complex(near), stationary_first=False, **settings)
    # The value that stays 1 may not be among the nearest, so one more is needed.
    count = min(count + 1, links.shape[0])
    if alpha == 0:  # all the others become zero
        return Search(links, blocks, count, **settings)
    point = complex(near) / alpha
    return NearSearch(links, blocks, count, point, stationary_first=True, **settings)


def _matrix_to_solve(
    graph: Graph, alpha: float, core_only: bool
) -> tuple[csr_array, pd.Index, Blocks]:
    """The chances of the links, the labels and the blocks, of the whole graph or of its core."""
    links = transitions(graph.links)
    blocks = find_blocks(links)
    if not core_only:
        return links, graph.labels, blocks
    if alpha != 1 or not blocks.has_core:
        raise InputError("core_only needs alpha = 1, and a graph with a dangling node")
    core = blocks.nodes(0)
    return links[core][:, core], graph.labels[core], blocks.core_alone()


def _checked_count(k: int | None, size: int, vectors: bool) -> int:
    """How many values to find. Raises InputError if their vectors would take too much memory."""
    asked = size if k is None else k
    check_count("k", asked)
    count = min(asked, size)
    if vectors and count * size > MOST_VECTOR_ENTRIES:
        gigabytes = _GIGABYTES_PER_ENTRY * count * size
        raise InputError(
            f"{count:,} eigenvectors of {size:,} nodes would take {gigabytes:,.1f} GB."
            f" Ask for at most k={MOST_VECTOR_ENTRIES // size:,}, or switch the vectors off"
        )
    return count


def _too_sensitive(index: int, value: complex, error: float) -> ConvergenceError:
    return ConvergenceError(
        f"eigenvalue {index + 1} cannot be trusted: it came out with modulus {abs(value):.4f}, but"
        f" it is so ill-conditioned that rounding may have moved it by {error:.1g} or more."
        " Ask for fewer values, or allow a partial result"
    )
