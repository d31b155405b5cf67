"""Every public function, command and study, on inputs that nothing was tuned to.

Each job runs once at each size. From the usual size to ten times that, its time should grow about
tenfold. `python bench_everything.py WORD...` runs the jobs whose text holds one of the words.
"""

import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import chdir
from pathlib import Path

import samples
from timing import COMMAND

from googlematrix import builders, core, report

SIZES = {"small": 0.003, "usual": 1, "10x": 10}
# Statements over the names that `samples.write` returns.
FUNCTIONS = """
Graph.from_scipy(matrix)
Graph.from_pandas(edges)
Graph.from_edges(*graph.to_edges())
graph.to_pandas()
graph.smoothed()
graph.subgraph(graph.labels[::2])
pagerank(graph)
cheirank(graph)
pagerank(graph, alpha=0.99, teleport={node: 1})
pagerank(graph, teleport=page.scores)
pagerank(graph, alpha=1)
rank_table(graph)
rank_history([graph, graph.unweighted(), graph]).table()
decay(page), correlator(page, chei), participation_ratio(page), rank_2d(page, chei)
compare({"a": page, "b": chei.scores[::-1]}).pairs()
degree_distribution(graph), element_distribution(graph)
structure(graph, gap=False)
spectrum(graph, 10)
reduced_matrix(graph, top[:20])
common_ancestry(graph, top)
rewired(graph)
shuffled(graph)
null_model(graph, "erdos_renyi"), null_model(graph, "preferential_attachment")
planted_communities(10, graph.node_count // 10)
coordinates(graph, top[:64]).pca()
coordinates(graph, top[:64], model="fixed").distances()
link_lengths(graph)
nearest(graph, node)
influence(graph, node), surroundings(graph, node)
clones(graph)
small_world(graph)
OpinionModel(graph).run(0.5)
write_graph(graph, "out.npz")
write_graph(graph, "out.csv")
write_graph(graph, "out.tsv.gz")
write_graph(graph, "out.graphml")
read_graph("graph.npz")
read_graph("graph.csv")
read_graph("graph.csv.gz")
read_graph("quoted.csv")
read_graph("european.csv")
read_graph("graph.parquet")
read_graph("graph.mtx")
read_graph("graph.adj")
read_graph("graph.graphml")
read_graph("ids.txt", names="names.txt")
read_graph("matrix.csv")
read_graph("graph.xlsx")
connectome.build("synapses.csv")
from_sequences(sentences)
dna.build("genome.fa")
dna.build("genome.fa", both_strands=True)
dna.build("genome.fa", word_length=9)
dna.build("reads.fq")
go.read_games("games.zip")
go.build(games[:], network=3)
games.filter(min_level="5d", since=1990, player="Black").save("out.npz")
go.train(games[: len(games) // 10 + 1]).evaluate(games[: len(games) // 100 + 1])
report.write_csv(ranks, "out.csv")
draw(report.plot_rank_plane, page, chei)
draw(report.plot_matrix, graph, page)
draw(report.plot_decay, {"P": page})
"""
COMMANDS = """
rank graph.csv
rank graph.npz -o out.csv
rank graph.npz -o out.json
compare graph.npz graph.csv
history graph.npz graph.csv
convert graph.csv -o out.npz
spectrum graph.npz -k 5
coordinates graph.npz --top 50 --plot out.png
coordinates graph.npz --show lengths
build connectome synapses.csv -o out.npz
build dna genome.fa -o out.npz
build go games.zip -o out.npz
study network graph.npz --out out
study topology graph.npz --out out
study opinion graph.npz --out out
study connectome synapses.csv --out out
study dna genome.fa reads.fq --out out
study go games.zip --out out
"""
TIMEOUT_SECONDS = 600


def draw(plot: object, *arguments: object) -> None:
    with report.figure_file("out.png") as ax:
        plot(*arguments, ax=ax)


def seconds(job: str, names: dict) -> str:
    """Run a statement or a command in the current folder, and return its time as text."""
    start = time.perf_counter()
    try:
        if job in FUNCTIONS:
            exec(job, names)
        else:
            command = [*COMMAND, *job.split()]
            subprocess.run(command, check=True, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return f">{TIMEOUT_SECONDS}"
    return f"{time.perf_counter() - start:.3f}"


def main(*words: str) -> None:
    warnings.simplefilter("ignore")
    jobs = [job for job in (FUNCTIONS + COMMANDS).split("\n") if job]
    jobs = [job for job in jobs if not words or any(word in job for word in words)]
    library = {
        name: getattr(module, name) for module in (core, builders) for name in module.__all__
    }
    library |= {"draw": draw, "report": report}
    with tempfile.TemporaryDirectory() as root:
        inputs = {}
        for size, scale in SIZES.items():
            Path(root, size).mkdir()
            with chdir(Path(root, size)):
                inputs[size] = library | samples.write(scale)
        print("".join(f"{size:>9}" for size in SIZES), " seconds")
        for job in jobs:
            with chdir(Path(root, "small")):
                seconds(job, inputs["small"])  # loads or compiles the kernels
            row = ""
            for size in SIZES:
                with chdir(Path(root, size)):
                    row += f"{seconds(job, inputs[size]):>9}"
            print(row, "", job, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
