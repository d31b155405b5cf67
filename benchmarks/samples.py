"""Seeded inputs of every kind, for `bench_everything`.

At scale 1: 100,000 nodes with a million weighted links, 20 Mbp, and 10,000 games.
"""

import csv
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from bench_dna import random_line
from bench_go import title_games
from scipy.io import mmwrite

from googlematrix.builders import go, write_graph
from googlematrix.core import Graph, cheirank, pagerank, rank_table

LINKS_PER_NODE = 10
COMMUNITIES = 40
FASTA_LINE = 60
READ_LENGTH = 150
SENTENCE_LENGTH = 20


def social(size: int, rng: np.random.Generator) -> pd.DataFrame:
    """Forty communities of unequal closeness, heavy-tailed degrees, and labels with accents."""
    links = LINKS_PER_NODE * size
    sources = (size * rng.random(links) ** 2).astype(int)
    targets = (size * rng.random(links) ** 3).astype(int)
    community = sources % COMMUNITIES
    inside = rng.random(links) < np.linspace(0.3, 0.95, COMMUNITIES)[community]
    targets_inside = (targets - targets % COMMUNITIES + community) % size
    targets = np.where(inside, targets_inside, targets)
    labels = "usér_" + pd.Index(rng.permutation(size)).astype("str")
    weights = rng.lognormal(0, 1, links).round(2) + 0.25
    return pd.DataFrame({"source": labels[sources], "target": labels[targets], "weight": weights})


def _write_networks(graph: Graph, rng: np.random.Generator) -> None:
    edges = graph.to_pandas()
    matrix = graph.to_scipy()
    for name in ("graph.npz", "graph.csv", "graph.csv.gz"):
        write_graph(graph, name)
    edges.to_csv("quoted.csv", index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n")
    edges.to_csv("european.csv", index=False, sep=";", decimal=",", encoding="utf-8-sig")
    edges.to_parquet("graph.parquet")
    kinds = rng.choice(["chemical", "electrical"], len(edges))
    edges.assign(type=kinds).to_csv("synapses.csv", index=False)
    mmwrite("graph.mtx", matrix)
    pd.DataFrame(matrix.tocoo().coords).T.to_csv("ids.txt", sep="\t", index=False, header=False)
    Path("names.txt").write_text("\n".join(graph.labels))
    rows = enumerate(np.split(matrix.indices, matrix.indptr[1:-1]))
    Path("graph.adj").write_text("\n".join(" ".join(map(str, [node, *row])) for node, row in rows))
    # These forms are not used at full size.
    write_graph(Graph.from_pandas(edges[: len(edges) // 10]), "graph.graphml")
    edges[: len(edges) // 50].to_excel("graph.xlsx", index=False)
    part = graph.subgraph(graph.labels[: int(np.sqrt(10 * graph.node_count))])
    pd.DataFrame(part.links.toarray(), part.labels, part.labels).to_csv("matrix.csv")


def _write_sequences(bases: int) -> None:
    letters = random_line(bases)
    lines = (letters[at : at + FASTA_LINE] for at in range(0, bases, FASTA_LINE))
    Path("genome.fa").write_bytes(b">one\n" + b"\n".join(lines))
    starts = range(0, bases // 2 - READ_LENGTH, READ_LENGTH)
    reads = (letters[at : at + READ_LENGTH] for at in starts)
    qualities = b"I" * READ_LENGTH
    Path("reads.fq").write_bytes(b"".join(b"@r\n%s\n+\n%s\n" % (read, qualities) for read in reads))


def write(scale: float) -> dict:
    """Write the files into the current folder, and return the objects by name."""
    rng = np.random.default_rng(5)
    edges = social(int(100_000 * scale), rng)
    graph = Graph.from_pandas(edges)
    _write_networks(graph, rng)
    _write_sequences(int(20_000_000 * scale))
    texts = title_games()
    with zipfile.ZipFile("games.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(int(10_000 * scale)):
            archive.writestr(f"{number}.sgf", texts[number % len(texts)])
    page = pagerank(graph)
    words = edges["target"].tolist()
    return {
        "edges": edges,
        "graph": graph,
        "matrix": graph.to_scipy(),
        "page": page,
        "chei": cheirank(graph),
        "ranks": rank_table(graph),
        "top": page.top(100).index,
        "node": page.top(50).index[-1],
        "sentences": [
            words[at : at + SENTENCE_LENGTH] for at in range(0, len(words), SENTENCE_LENGTH)
        ],
        "games": go.read_games("games.zip", progress=False),
    }
