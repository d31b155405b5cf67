"""Whole processes: large edge lists to rankings beside igraph and polars, and the small jobs."""

import io
import sys
import tempfile
from pathlib import Path

import graphs
import pandas as pd
from bench_pagerank import as_igraph
from scipy.sparse import csr_array
from timing import COMMAND, best_time, gigabytes, peak_memory, time_process

from googlematrix import data
from googlematrix.core import pagerank

# Each script prints the highest PageRank of its file. The peers compute CheiRank too.
IGRAPH_SCRIPT = """
import igraph, sys
graph = igraph.Graph.Read_Ncol(sys.argv[1], weights=False)
print(max(graph.pagerank()))
graph.reverse_edges()
graph.pagerank()
"""
POLARS_SCRIPT = """
import sys, numpy as np, polars as pl, scipy.sparse as sp
sources, targets = pl.read_csv(sys.argv[1], separator=" ", has_header=False).to_numpy().T
size = max(sources.max(), targets.max()) + 1
links = sp.csr_array((np.ones(len(sources)), (sources, targets)), (size, size))
def pagerank(links):
    sums = links.sum(axis=1)
    share = np.divide(0.85, sums, out=np.zeros(size), where=sums > 0)
    scores = np.full(size, 1 / size)
    while True:
        new = (scores * share) @ links
        new += (1 - new.sum()) / size
        if np.abs(new - scores).sum() < 1e-10:
            return new
        scores = new
print(pagerank(links).max())
pagerank(links.T)
"""


def race(name: str, links: pd.DataFrame, folder: Path, peer: str, script: str) -> None:
    path = folder / f"{name}.txt"
    links.to_csv(path, sep=" ", header=False, index=False)
    ours, table = time_process([*COMMAND, "rank", path, "--top", "1", "--format", "csv"], repeats=4)
    theirs, their_top = time_process([sys.executable, "-c", script, path])
    our_top = pd.read_csv(io.StringIO(table))["pagerank"].item()
    job = f"core.rank_table(builders.read_graph({str(path)!r}))"
    _, peak = peak_memory("from googlematrix import builders, core", job)
    print(
        f"{len(links):,} lines of {name}: rank {ours:.2f} s, {gigabytes(peak)};"
        f" {peer} {theirs:.2f} s ({theirs / ours:.1f}x);"
        f" the highest scores are {abs(our_top - float(their_top)):.0e} apart"
    )


def edge_list(matrix: csr_array) -> pd.DataFrame:
    links = matrix.tocoo()
    return pd.DataFrame({"source": links.row, "target": links.col})


def edge_lists(crawl: csr_array, folder: Path) -> None:
    words = "page_" + edge_list(graphs.web_like()).astype("str")
    race("words", words, folder, "igraph", IGRAPH_SCRIPT)
    race("numbers", edge_list(crawl), folder, "polars and SciPy", POLARS_SCRIPT)


def small_jobs() -> None:
    seconds, _ = time_process([*COMMAND, "--help"], repeats=5)
    print(f"--help: {seconds:.2f} s")
    seconds, _ = time_process([*COMMAND, "rank", "varshney-2011"], repeats=5)
    print(f"rank the worm: {seconds:.2f} s")
    worm = data.load("varshney-2011")
    peer = as_igraph(worm.to_scipy())
    ours, _ = best_time(lambda _: pagerank(worm), repeats=300)
    theirs, _ = best_time(lambda _: peer.pagerank(weights="weight"), repeats=300)
    print(
        f"in process: {1000 * ours:.2f} ms, {ours / theirs:.1f} times igraph's"
        f" {1000 * theirs:.2f} ms"
    )


def main(crawl: csr_array) -> None:
    small_jobs()
    with tempfile.TemporaryDirectory() as folder:
        edge_lists(crawl, Path(folder))
