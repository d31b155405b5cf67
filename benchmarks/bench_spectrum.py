"""Leading eigenpairs beside ARPACK, a whole spectrum beside LAPACK, and a reduced matrix."""

from functools import partial

import graphs
import numpy as np
from scipy.linalg import eig
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, eigs
from timing import best_time, gigabytes, peak_memory_on

from googlematrix.core import (
    ConvergenceError,
    Graph,
    InputError,
    pagerank,
    reduced_matrix,
    spectrum,
    stochastic_matrix,
)


def transposed_s(matrix: csr_array) -> LinearOperator:
    """The product Sᵀx, in which a dangling node spreads its entry of x over all nodes."""
    sums = matrix.sum(axis=1)
    dangling = (sums == 0).astype(float)
    incoming = (matrix / (sums + dangling)[:, None]).T.tocsr()
    return LinearOperator(
        matrix.shape, lambda x: incoming @ x + x[sums == 0].sum() / len(x), dtype=float
    )


def leading(name: str, matrix: csr_array, count: int = 200) -> None:
    ours, result = best_time(
        lambda graph: spectrum(graph, count), lambda: Graph.from_scipy(matrix), repeats=2
    )
    worst = result.residuals.max()
    operator = transposed_s(matrix)
    # ARPACK's tolerance is relative to the eigenvalue.
    tol = worst / np.abs(result.values[-1])
    theirs, (values, vectors) = best_time(lambda _: eigs(operator, count, tol=tol), repeats=1)
    residual = max(
        np.linalg.norm(operator @ vector - value * vector)
        for value, vector in zip(values, vectors.T, strict=True)
    )
    apart = np.abs(np.sort(np.abs(values)) - np.sort(np.abs(result.values))).max()
    _, peak = peak_memory_on(matrix, f"core.spectrum(graph, {count})")
    print(f"{name}, {count} eigenpairs: ours {ours:.1f} s, residual {worst:.0e}, {gigabytes(peak)}")
    print(
        f"  eigs {theirs:.1f} s ({theirs / ours:.1f}x), residual {residual:.0e}, apart {apart:.0e}"
    )


def whole(size: int = 4096) -> None:
    counts = np.random.default_rng(0).poisson(0.15, (size, size))
    graph = Graph.from_scipy(counts)
    dense = stochastic_matrix(graph).to_numpy().T
    ours, _ = best_time(lambda _: spectrum(graph), repeats=1)
    theirs, _ = best_time(lambda _: eig(dense), repeats=1)
    print(
        f"whole spectrum of {size} nodes: {ours:.1f} s, {ours / theirs:.2f} of eig's {theirs:.1f} s"
    )


def reduced(name: str, matrix: csr_array, count: int = 40) -> None:
    graph = Graph.from_scipy(matrix)
    nodes = pagerank(graph).top(count).index
    seconds, result = best_time(lambda _: reduced_matrix(graph, nodes), repeats=2)
    print(
        f"{name}, reduced to {count} nodes: {seconds:.1f} s, error at most {result.error_bound:.0e}"
    )


def crawl_spectra(matrix: csr_array) -> None:
    """The core's leading values, and the values nearest to a real and to a complex point."""
    jobs = {
        "the core's leading eigenpair": {"k": 1, "core_only": True},
        "the core's 20 leading eigenpairs": {"k": 20, "core_only": True},
        "the core's 20 eigenpairs nearest to 1": {"k": 20, "core_only": True, "near": 1},
        "the 5 eigenpairs nearest to 0.5+0.8i": {"k": 5, "near": 0.5 + 0.8j},
    }
    for name, options in jobs.items():
        try:
            seconds, result = best_time(
                partial(spectrum, **options), lambda: Graph.from_scipy(matrix), repeats=1
            )
        except (ConvergenceError, InputError) as error:
            print(f"{name}: {error}")
            continue
        print(
            f"{name}: {seconds:.1f} s, the first is {result.values[0]:.12g},"
            f" error {result.errors.max():.0e}, residual {result.residuals.max():.0e}"
        )


def main(name: str, matrix: csr_array) -> None:
    leading(name, matrix)
    whole()
    reduced("web-like", graphs.web_like())
