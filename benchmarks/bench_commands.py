"""Whole processes: a large edge list to a ranking beside igraph, and the small jobs."""

import subprocess
import sys
import tempfile
from pathlib import Path

import graphs
import pandas as pd
from bench_pagerank import as_igraph
from timing import best_time, peak_memory

from googlematrix import data
from googlematrix.core import pagerank

COMMAND = [sys.executable, "-m", "googlematrix.cli"]
SCRIPT = (
    "import sys; from googlematrix import builders, core;"
    " print(core.pagerank(builders.read_graph(sys.argv[1])).scores.max())"
)
IGRAPH = (
    "import igraph, sys; print(max(igraph.Graph.Read_Ncol(sys.argv[1], weights=False).pagerank()))"
)


def timed_output(command: list, repeats: int = 2) -> tuple[float, bytes]:
    return best_time(
        lambda _: subprocess.run(command, check=True, capture_output=True).stdout, repeats=repeats
    )


def edge_lists(folder: Path) -> None:
    links = graphs.web_like().tocoo()
    ends = pd.DataFrame({"source": links.row, "target": links.col})
    for name, table in (("numbers", ends), ("words", "page_" + ends.astype("str"))):
        table.to_csv(path := folder / f"{name}.txt", sep=" ", header=False, index=False)
        ours = timed_output([*COMMAND, "rank", path], 3)[0]
        script, our_top = timed_output([sys.executable, "-c", SCRIPT, path], 3)
        theirs, their_top = timed_output([sys.executable, "-c", IGRAPH, path])
        peak = peak_memory(
            "from googlematrix import builders, core",
            f"core.rank_table(builders.read_graph({str(path)!r}))",
        )[1]
        print(f"{len(table):,} lines of {name}: igraph's PageRank {theirs:.1f} s")
        print(f"  a script's PageRank {script:.1f} s ({theirs / script:.1f}x)")
        print(f"  the highest scores are {abs(float(our_top) - float(their_top)):.0e} apart")
        print(f"  rank, with all three {ours:.1f} s ({theirs / ours:.1f}x), {peak / 1e9:.2f} GB")


def small_jobs() -> None:
    print(f"--help: {timed_output([*COMMAND, '--help'], 5)[0]:.2f} s")
    print(f"rank the worm: {timed_output([*COMMAND, 'rank', 'varshney-2011'], 5)[0]:.2f} s")
    worm = data.load("varshney-2011")
    peer = as_igraph(worm.to_scipy())
    ours = best_time(lambda _: pagerank(worm), repeats=300)[0]
    theirs = best_time(lambda _: peer.pagerank(weights="weight"), repeats=300)[0]
    print(
        f"in process: {1000 * ours:.2f} ms, {ours / theirs:.1f} times igraph's"
        f" {1000 * theirs:.2f} ms"
    )


def main() -> None:
    small_jobs()
    with tempfile.TemporaryDirectory() as folder:
        edge_lists(Path(folder))
