"""Scores the legal moves of a position from a Go network."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, InputError
from .games import Games
from .plaquettes import plaquettes
from .replay import BLACK_ASKS, BLACK_MOVE, BLACK_STONE, NO_CODE, WHITE_ASKS, replay

# Fixed beforehand, not fitted: the chance of answering nearby, and the weight of the overall
# frequencies among a plaquette's own successors.
_NEARBY, _PRIOR_COUNT = 0.7, 5
_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


@dataclass
class _Scorer:
    graph: Graph

    def __post_init__(self) -> None:
        record = self.graph.provenance
        if record.get("builder") != "go" or record.get("changes"):
            raise InputError("moves are scored from a network as go.build returns it")
        self._options, self._links = record["options"], self.graph.links.tocsr()
        frequency = self.graph.attributes["frequency"].to_numpy() + 0.01
        self._frequency = frequency / frequency.sum()

    def scores(self, actions: np.ndarray, size: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """One game's moves after the first; and by method, each one's score of each point."""
        network = self._options["network"]
        codes, survey = (
            np.zeros((3, len(actions)), np.int32),
            np.full((len(actions), size**2), -1, np.int32),
        )
        replay(
            actions,
            np.array([0, len(actions)]),
            size,
            np.zeros(1, np.uint8),
            codes,
            survey,
            network,
        )
        moves, class_of = np.flatnonzero(actions[:, 0] < BLACK_STONE), plaquettes(network).class_of
        last, classes, legal = moves[:-1], class_of[survey[moves[1:]]], survey[moves[1:]] >= 0
        points = np.array(np.divmod(np.arange(size**2), size))[::-1] + 97
        apart = np.abs(points - actions[last, 1:, None]).max(axis=1)
        near = legal & ((apart <= self._options["distance"]) | (self._options["link"] == "next"))
        previous = np.broadcast_to(class_of[codes[network - 1, last]][:, None], near.shape)
        counts = _PRIOR_COUNT * self._frequency[classes]
        # A suicide has no class in network II, and so no links to go by.
        linked = near & (codes[network - 1, last] != NO_CODE)[:, None]
        if linked.any():
            counts[linked] += self._links[previous[linked], classes[linked]]
        anywhere = self._spread(self._frequency[classes], classes, legal)
        mixed = {"frequency, near the last move": self._frequency[classes], "network": counts}
        return moves[1:], {"frequency": np.where(legal, anywhere, -1)} | {
            name: np.where(
                legal, _NEARBY * self._spread(w, classes, near) + (1 - _NEARBY) * anywhere, -1
            )
            for name, w in mixed.items()
        }

    def _spread(self, weights: np.ndarray, classes: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        """Share each class's weight among its allowed points, and scale each row to sum 1."""
        keys = (np.arange(len(classes))[:, None] * len(self._frequency) + classes)[allowed]
        group, shares = pd.factorize(keys)[0], np.zeros(weights.shape)
        shares[allowed] = weights[allowed] / np.bincount(group)[group]
        return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)


def score_moves(graph: Graph, game: Games, *, after: int | None = None) -> pd.Series:
    """The chance of each legal reply to move number `after` (the last) of one game, best first.

    The chance is 0.7 times that of a point near the last move, by the network's links from that
    move, plus 0.3 times that of any point, by how often its plaquette is played.

    Parameters
    ----------
    graph
        A network as `build` returns it.
    game
        One game. Setup stones can give any position, but its last move must be played.
    after
        The number of the move to answer, from 1. By default it is the last.

    Returns
    -------
    pandas.Series
        The chances, which sum to 1, by points named as `Q16`.

    Raises
    ------
    InputError
        If the graph is not from `build`, there is not just one game, or it has no such move.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> game = go.parse_games("(;B[pd];W[qf];B[nc];W[rd])")
    >>> len(score_moves(go.build(game), game))
    357
    """
    moves = np.flatnonzero(game.actions[:, 0] < BLACK_STONE)
    after = len(moves) if after is None else after
    if len(game) != 1 or not 1 <= after <= len(moves):
        raise InputError(
            f"give one game and one of its moves, not {len(game)} and move {after} of {len(moves)}"
        )
    played, size = game.actions[: moves[after - 1] + 1], game.board_size
    asking = WHITE_ASKS if played[-1, 0] == BLACK_MOVE else BLACK_ASKS
    row = _Scorer(graph).scores(np.vstack([played, np.array([asking, 97, 97], np.uint8)]), size)[1][
        "network"
    ][-1]
    scores = pd.Series(
        row, [f"{_COLUMNS[x]}{size - y}" for y in range(size) for x in range(size)], name="score"
    )
    scores = scores[scores >= 0]
    return (scores / scores.sum()).sort_values(ascending=False, kind="stable")


def accuracy(graph: Graph, games: Games) -> pd.DataFrame:
    """How often the move played is the first choice, or among the first ten, for three scores.

    Tied points share their places. Use games that the network was not built from.

    Parameters
    ----------
    graph
        A network as `build` returns it.
    games
        The games whose moves are predicted, each but the first.

    Returns
    -------
    pandas.DataFrame
        The shares `top_1` and `top_10`, and the number of `moves`. One row is for the network,
        and two are for baselines that know only the plaquettes' frequencies.

    Raises
    ------
    InputError
        If the graph is not from `build`, or no move follows another.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> graph = go.build(go.parse_games("(;B[pd];W[qf];B[nc];W[rd])"))
    >>> accuracy(graph, go.parse_games("(;B[dd];W[cf];B[fc])")).index.tolist()
    ['frequency', 'frequency, near the last move', 'network']
    """
    scorer, hits, size = _Scorer(graph), {}, games.board_size
    for game in range(len(games)):
        actions = games.actions[games.starts[game] : games.starts[game + 1]]
        moves, scores = scorer.scores(actions, size)
        played = np.ravel_multi_index(tuple(actions[moves, :0:-1].T - 97), (size, size))
        for name, table in scores.items():
            own = table[np.arange(len(moves)), played, None]
            ahead, tied = (table > own).sum(axis=1), (table == own).sum(axis=1)
            hits.setdefault(name, []).append(
                np.clip((np.array([[1], [10]]) - ahead) / tied, 0, 1) * (own.T >= 0)
            )
    rows = {name: np.hstack(parts) for name, parts in hits.items()}
    if not any(row.size for row in rows.values()):
        raise InputError("the games have no move that follows another")
    table = pd.DataFrame(
        {name: row.mean(axis=1) for name, row in rows.items()}, ["top_1", "top_10"]
    ).T
    return table.assign(moves=rows["network"].shape[1]).rename_axis("score")
