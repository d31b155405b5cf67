"""Feeds damaged bytes to our own byte-level code. Run with NUMBA_BOUNDSCHECK=1 and a new cache."""

import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

from googlematrix.builders import dna, go, read_graph, save_graph
from googlematrix.builders.dna import formats
from googlematrix.core import Graph, InputError, pagerank

GAME = (
    b"(;SZ[19]HA[2]"
    b"AB[ab][ba:ca]AW[ac][bb];W[aa];B[cb](;W[da];B[];W[ab]AE[bb];B[ss]C[x\\]];W[sr])(;W[tt]))"
)
FASTA = (
    b">a b\nACGTTGCAacgtNNRYACGTACGTAGCTAGCTAGGAT\r\nCCGATAGGCTA\n;c\n>b\nACGUUUACGATCGATCAGCTAC\n"
)


def predict_own_moves(path):
    games = go.read_games(path)
    go.build(games, network=2)
    model = go.train(games)
    return model.evaluate(games), model.scores(games[0])


def mutated(rng, content, letters):
    content = bytearray(content)
    for _ in range(rng.integers(1, 5)):
        at, length = rng.integers(len(content) + 1), rng.choice([0, 1, 1, 1, 9])
        content[at : at + length] = bytes(rng.choice(letters, rng.choice([0, 1, 1, 3])).tolist())
    return bytes(content)


def damaged_arrays(rng, source, path):
    """The archive's checksums would stop plain damage before it reached our code."""
    with np.load(source) as stored:
        arrays = {name: stored[name].copy() for name in stored}
    name = rng.choice(list(arrays))
    flat = arrays[name].reshape(-1)
    flat[rng.integers(len(flat))] = np.array(
        rng.choice([0, 1, 66, 98, 122, 255, -1, 2**31 - 1])
    ).astype(flat.dtype)
    arrays[name] = (
        flat[: rng.integers(len(flat))] if rng.random() < 0.2 else flat.reshape(arrays[name].shape)
    )
    with path.open("wb") as stream:
        np.savez(stream, **arrays)


def main(rounds):
    rng, outcomes = np.random.default_rng(rounds), {"read": 0, "refused": 0}
    warnings.simplefilter("ignore")
    formats.PIECE = 5
    with tempfile.TemporaryDirectory() as folder:
        path, network, games = (Path(folder, name) for name in ("input", "n.npz", "g.npz"))
        save_graph(
            Graph.from_edges(list("abc"), list("bca"), [1, 2.5, 3]).with_attributes(
                {"x": [1, (2,), "3"]}
            ),
            network,
        )
        go.parse_games(GAME).save(games)
        jobs = [
            (GAME, lambda: predict_own_moves(path)),
            (
                FASTA,
                lambda: dna.read_genome(
                    path,
                    word_length=int(rng.integers(1, 5)),
                    offsets=rng.choice(["every", "frame"]),
                    groups=2,
                ),
            ),
            (b'from,to,weight\na,b,1\n"b",c,2.5\n# x\nc,a,3\n', lambda: pagerank(read_graph(path))),
            (network, lambda: pagerank(read_graph(path))),
            (games, lambda: go.build(path, network=3)),
        ]
        for seed, job in jobs * rounds:
            if isinstance(seed, Path):
                damaged_arrays(rng, seed, path)
            else:
                path.write_bytes(mutated(rng, seed, list(seed * 9) + list(range(256))))
            try:
                job()
                outcomes["read"] += 1
            except InputError:
                outcomes["refused"] += 1
            except Exception:
                print(path.read_bytes()[:200])
                raise
    print(outcomes)
    assert min(outcomes.values()) > rounds


if __name__ == "__main__":
    main(int(sys.argv[1]))
