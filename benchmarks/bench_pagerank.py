"""PageRank to 1e-10 beside igraph (PRPACK) and a SciPy power iteration."""

import graphs
import igraph
import numpy as np
import real_graphs
from scipy.sparse import csr_array
from timing import best_time, peak_memory_on

from googlematrix.core import Graph, pagerank

ALPHA = 0.85


def power_iteration(matrix: csr_array, tol: float = 1e-10) -> np.ndarray:
    """Stops when a step moves less than `tol`, which is a little laxer than an error of `tol`."""
    sums = matrix.sum(axis=1)
    incoming = matrix.T
    share = np.divide(ALPHA, sums, out=np.zeros(len(sums)), where=sums > 0)
    scores = np.full(len(sums), 1 / len(sums))
    while True:
        new = incoming @ (scores * share)
        new += (1 - new.sum()) / len(new)
        if np.abs(new - scores).sum() < tol:
            return new
        scores = new


def as_igraph(matrix: csr_array) -> igraph.Graph:
    links = matrix.tocoo()
    peer = igraph.Graph(matrix.shape[0], np.column_stack([links.row, links.col]), directed=True)
    if (links.data != 1).any():
        peer.es["weight"] = links.data.tolist()
    return peer


def race(name: str, matrix: csr_array) -> float:
    """Print each one's time and error. Returns igraph's time over ours."""
    exact = power_iteration(matrix, 1e-14)
    weights = "weight" if (matrix.data != 1).any() else None
    runs = {
        "ours": best_time(
            lambda graph: pagerank(graph).scores, lambda: Graph.from_scipy(matrix), repeats=4
        ),
        "igraph": best_time(lambda peer: peer.pagerank(weights=weights), lambda: as_igraph(matrix)),
        "SciPy": best_time(power_iteration, matrix.copy),
    }
    print(f"{name}: {matrix.shape[0]:,} nodes, {matrix.nnz:,} links")
    our_seconds, _ = runs["ours"]
    igraph_seconds, _ = runs["igraph"]
    for who, (seconds, scores) in runs.items():
        error = np.abs(np.asarray(scores) - exact).sum()
        print(f"  {who:7}{seconds:8.4f} s {seconds / our_seconds:5.1f}x   error {error:.0e}")
    return igraph_seconds / our_seconds


def memory(name: str, matrix: csr_array) -> None:
    before, peak = peak_memory_on(matrix, "core.pagerank(graph)")
    print(
        f"{name}: peak {(peak - before) / matrix.nnz:.0f} bytes a link to load, build and rank;"
        f" {peak / matrix.nnz:.0f} with the interpreter and libraries"
    )


def main(given: dict[str, csr_array]) -> None:
    large = given | {"R-MAT": graphs.rmat(), "web-like": graphs.web_like()}
    ratios = {name: race(name, each) for name, each in (large | real_graphs.installed()).items()}
    worst = min(ratios, key=ratios.__getitem__)
    print(f"against igraph: from {ratios[worst]:.1f}x, on {worst}, to {max(ratios.values()):.1f}x")
    for name in ("R-MAT", "web-like"):
        memory(name, large[name])
    weighted = graphs.web_like(1_400_000, 9_700_000)
    weighted.data = np.random.default_rng(0).random(weighted.nnz)
    memory(f"web-like with {weighted.nnz:,} real weights", weighted)
