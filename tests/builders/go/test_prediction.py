import numpy as np
import pytest
from helpers.go_games import title_games

from googlematrix import data
from googlematrix.builders import go


def test_only_legal_moves_are_scored():
    """Black has just taken at C18. B18 is ko, and A1 is suicide.

    . X O .
    X . X O
    . X O .
    """
    position = go.parse_games("(;AB[ba][ab][bc][ar][bs]AW[ca][bb][db][cc];B[cb])")
    scores = go.score_moves(data.load("title-games", network=2), position)
    assert (len(scores), scores.sum()) == (361 - 9 - 3, pytest.approx(1))
    assert not {"B18", "A1", "A19"} & set(scores.index)


def test_accuracy_is_that_of_the_scores():
    games = title_games()
    graph, game = go.build(games[1:]), go.parse_games("(;B[pd];W[qf];B[nc];W[qd];B[qc])")
    hits = [
        point in go.score_moves(graph, game, after=n).index[:10]
        for n, point in enumerate(["R14", "O17", "R16", "R17"], 1)
    ]
    assert go.accuracy(graph, game).loc["network", "top_10"] == pytest.approx(
        np.mean(hits), abs=0.2
    )
    table = go.accuracy(graph, games[0])
    assert table.loc["network", "top_1"] > 2 * table.loc["frequency", "top_1"]
