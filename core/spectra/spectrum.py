"""Eigenvalues and eigenvectors of the Google matrix, and the structure behind them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..checks import check_alpha, check_count, check_tolerance
from ..errors import ConvergenceError, InputError
from ..graphs.components import find_blocks
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import transitions
from ..wording import counted
from .block_pairs import LEAST_LEADING_MODULUS, largest_trusted_error
from .eigenvectors import finish, spelled_out
from .search import Search

MOST_VECTOR_ENTRIES = 250_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Spectrum:
    """Leading eigenpairs, ψᵀG = λψᵀ. With `vectors=False`, what needs them is None.

    Attributes
    ----------
    values
        Complex, with their multiplicities: by falling modulus, then real and imaginary part.
    errors
        An estimate of each value's error, from its residual and its condition number.
    trusted
        Whether that error is at most 1e-4. It is for every leading value: see `spectrum`.
    vectors
        A row a node and a column a value, of unit 2-norm, with the largest entry real and positive.
        The first is P. A defective eigenvalue, which has too few eigenvectors, repeats one.
    residuals
        The 2-norm of ψᵀG - λψᵀ, measured.
    participation
        Each vector's participation ratio.
    complete
        False if `partial=True` let it return fewer values than were asked for.
    """

    values: np.ndarray
    errors: np.ndarray
    trusted: np.ndarray
    vectors: pd.DataFrame | None
    residuals: np.ndarray | None
    participation: np.ndarray | None
    alpha: float
    complete: bool

    @property
    def gap(self) -> float:
        """1 - |λ₂|, repeats counted; NaN if there is no second value."""
        if len(self.values) < 2:
            return np.nan
        modulus = float(abs(self.values[1]))
        if modulus <= self.errors[1]:  # a repeated zero, which rounding has split
            return 1.0
        return max(round(1 - modulus, 15), 0.0)

    def carriers(self, index: int, count: int = 10) -> pd.Series:
        """|ψ| on the `count` nodes where it is largest, for `values[index]`."""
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
        head = f"<Spectrum{partial}: {counted(len(self.values), 'eigenvalue')}, alpha={self.alpha}>"
        return f"{head}\n{self.table().head(5).to_string()}"


def spectrum(
    graph: Graph,
    k: int | None = None,
    *,
    alpha: float = 1.0,
    vectors: bool = True,
    tol: float = 1e-10,
    max_products: int = 50_000,
    partial: bool = False,
    core_only: bool = False,
) -> Spectrum:
    """The `k` eigenvalues of G of largest modulus, or all of them. For G*, pass `graph.reversed()`.

    Every leading value that is returned can be trusted: its estimated error is at most 1e-4, or
    √tol if that is larger. Leading values are those of S with a modulus of at least 0.1: all of
    the first `k`, or of a whole spectrum the first two. For the others, see `.errors`.

    Parameters
    ----------
    k
        How many; a graph of fewer nodes gives all that it has. A conjugate pair may be cut.
    vectors
        Whether to compute the eigenvectors.
    tol
        The largest residual allowed. Most come out about a thousand times lower.
    max_products
        The most products with one block of the matrix before giving up.
    partial
        Return the values before the first that has not converged or cannot be trusted, instead of
        raising.
    core_only
        Of the core's own block of S, at α = 1: the values that the closed classes' hide.

    Raises
    ------
    InputError
        If the job needs a dense block of over 10,000 nodes, or over 250 million vector entries.
    ConvergenceError
        If a pair has not converged, or a leading value cannot be trusted.

    Examples
    --------
    >>> spectrum(Graph.from_edges("a b c d".split(), "b a d c".split())).values.real.tolist()
    [1.0, 1.0, -1.0, -1.0]
    """
    check_graph(graph)
    check_alpha(alpha)
    check_tolerance(tol)
    check_count("max_products", max_products)
    links, labels, jump = transitions(graph.links), graph.labels, 1 / graph.node_count
    blocks = find_blocks(links)
    if core_only:
        if alpha != 1 or not blocks.has_core:
            raise InputError("core_only needs alpha = 1, and a graph with a dangling node")
        core = blocks.nodes(0)
        links, labels, blocks = links[core][:, core], labels[core], blocks.core_alone()
    size = len(labels)
    check_count("k", count := size if k is None else k)
    count = min(count, size)
    if vectors and count * size > MOST_VECTOR_ENTRIES:
        raise InputError(
            f"{count:,} eigenvectors of {size:,} nodes would take {16e-9 * count * size:,.1f} GB."
            f" Ask for at most k={MOST_VECTOR_ENTRIES // size:,}, or switch the vectors off"
        )
    settings = {"tol": tol / 3, "budget": max_products, "vectors": vectors}
    search = Search(links, blocks, count, jump=jump, **settings)
    damping = np.where(np.arange(len(search.values)) == 0, 1, alpha)
    errors = damping * search.errors
    trusted = errors <= largest_trusted_error(tol)
    doubtful = ~trusted & (np.abs(search.values) >= LEAST_LEADING_MODULUS)
    if count == size:
        doubtful[2:] = False
    values = damping * search.values
    if doubtful.any():
        first = int(doubtful.argmax())
        if not partial:
            raise _too_sensitive(first, values[first], errors[first])
        values = values[:first]
        search.keep_first(first)
    result = None, None, None
    if vectors and len(values):
        rows, row_of = search.vectors()
        del search
        own = np.empty(len(rows), complex)
        own[row_of] = np.real(values) + 1j * np.abs(np.imag(values))
        residuals = finish(graph, links, rows, own, row_of[0], alpha, tol)
        good = np.logical_and.accumulate(residuals[row_of] <= tol).sum()
        values, row_of = values[:good], row_of[:good]
        rows, participation = spelled_out(rows, row_of, np.imag(values) < 0)
        result = pd.DataFrame(rows.T, labels, copy=False), residuals[row_of], participation
    if len(values) < count and not partial:
        raise ConvergenceError(
            f"only the first {len(values):,} of {count:,} eigenpairs converged; ask for fewer,"
            f" raise max_products (now {max_products:,}) or tol, or allow a partial result"
        )
    found = len(values)
    return Spectrum(values, errors[:found], trusted[:found], *result, alpha, found == count)


def _too_sensitive(index: int, value: complex, error: float) -> ConvergenceError:
    return ConvergenceError(
        f"eigenvalue {index + 1} cannot be trusted: it came out with modulus {abs(value):.4f}, but"
        f" it is so ill-conditioned that rounding may have moved it by {error:.1g} or more."
        " Ask for fewer values, or allow a partial result"
    )
