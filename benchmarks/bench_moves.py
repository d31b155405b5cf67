"""Trains the model of moves on an archive, such as KGS's, and tests it on games kept out.

python benchmarks/bench_moves.py ARCHIVE [--games N] [--groups]
"""

import argparse
import resource
import time

import numpy as np
import pandas as pd
from timing import gigabytes

from googlematrix.builders import go
from googlematrix.core import common_ancestry, pagerank, spectrum

TEST_GAMES = 1000
BANDS = 16
COMMUNITY_NODES = 300


def groupings(games: go.Games) -> dict[str, pd.Series]:
    """Groups of network II's classes by what the network says of them, and two controls."""
    graph = go.build(games, network=2)
    frequency = graph.attributes["frequency"]
    scores = pagerank(graph).scores

    def bands(values: pd.Series) -> pd.Series:
        """Bands that hold about equally many of the moves played."""
        share_below = frequency[values.sort_values().index].cumsum() / (frequency.sum() + 1)
        return (BANDS * share_below).astype(int)

    # The signs of four eigenvectors after the first also make 16 groups.
    signs = np.asarray(spectrum(graph, 5).vectors)[:, 1:].real > 0
    communities = common_ancestry(graph, scores.nlargest(COMMUNITY_NODES).index)
    random = np.random.default_rng(0).integers(BANDS, size=len(scores))
    return {
        "PageRank": bands(scores),
        "eigenvectors": pd.Series(signs @ 2 ** np.arange(4), scores.index),
        "communities": communities.groups,
        "frequency (control)": bands(frequency),
        "random (control)": pd.Series(random, scores.index),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive")
    parser.add_argument("--games", type=int, help="train on only this many games")
    parser.add_argument("--test-games", type=int, default=TEST_GAMES)
    parser.add_argument("--groups", action="store_true", help="also try the network's groups")
    arguments = parser.parse_args()

    games = go.read_games(arguments.archive)
    order = np.random.default_rng(0).permutation(len(games))
    test = games[order[: arguments.test_games]]
    training = games[order[arguments.test_games :][: arguments.games]]
    go.train(training[:2])  # The kernels are compiled before the clock starts.

    start = time.perf_counter()
    start_of_cpu = time.process_time()
    model = go.train(training)
    seconds = time.perf_counter() - start
    cpu_seconds = time.process_time() - start_of_cpu
    peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # Linux counts in KiB.
    print(f"{model}: {seconds:.0f} s, {cpu_seconds:.0f} s of CPU, peak {gigabytes(peak)}")

    evaluation = model.evaluate(test)
    print(f"Kept out: {evaluation.game_count:,} games, {evaluation.move_count:,} moves")
    print(evaluation.table.round(4), evaluation.reliability.round(4), sep="\n\n")
    print(f"Calibration error of the first choices: {evaluation.calibration_error:.4f}")
    if games.board_size == 19:
        print("After Q16:", model.scores(go.parse_games("(;B[pd])"))[:4].round(3).to_dict())
    if arguments.groups:
        for name, groups in groupings(training).items():
            table = go.train(training, groups=groups).evaluate(test).table
            print(f"\nAlso {groups.nunique()} groups by {name}\n{table.round(4)}", flush=True)


if __name__ == "__main__":
    main()
