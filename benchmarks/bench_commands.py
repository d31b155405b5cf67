"""Whole processes: a large edge list to a ranking beside igraph, and the small jobs."""

import sys
import tempfile
from pathlib import Path

import graphs
import pandas as pd
from bench_pagerank import as_igraph
from timing import COMMAND, best_time, gigabytes, peak_memory, time_process

from googlematrix import data
from googlematrix.core import pagerank

# Both scripts print the highest PageRank of the file that they are given.
OUR_SCRIPT = (
    "import sys; from googlematrix import builders, core;"
    " print(core.pagerank(builders.read_graph(sys.argv[1])).scores.max())"
)
IGRAPH_SCRIPT = (
    "import igraph, sys; print(max(igraph.Graph.Read_Ncol(sys.argv[1], weights=False).pagerank()))"
)


def race(name: str, links: pd.DataFrame, folder: Path) -> None:
    path = folder / f"{name}.txt"
    links.to_csv(path, sep=" ", header=False, index=False)
    command, _ = time_process([*COMMAND, "rank", path])
    script, our_top = time_process([sys.executable, "-c", OUR_SCRIPT, path])
    theirs, their_top = time_process([sys.executable, "-c", IGRAPH_SCRIPT, path], repeats=2)
    job = f"core.rank_table(builders.read_graph({str(path)!r}))"
    _, peak = peak_memory("from googlematrix import builders, core", job)
    print(f"{len(links):,} lines of {name}: igraph's PageRank {theirs:.1f} s")
    print(f"  a script's PageRank {script:.1f} s ({theirs / script:.1f}x)")
    print(f"  the highest scores are {abs(float(our_top) - float(their_top)):.0e} apart")
    print(f"  rank, with all three {command:.1f} s ({theirs / command:.1f}x), {gigabytes(peak)}")


def edge_lists(folder: Path) -> None:
    matrix = graphs.web_like().tocoo()
    links = pd.DataFrame({"source": matrix.row, "target": matrix.col})
    race("numbers", links, folder)
    race("words", "page_" + links.astype("str"), folder)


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


def main() -> None:
    small_jobs()
    with tempfile.TemporaryDirectory() as folder:
        edge_lists(Path(folder))
