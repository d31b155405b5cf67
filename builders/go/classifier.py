"""Tells groups of games apart, and says how well and by which moves."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...core import InputError
from ...core.checks import check_choice, check_count
from ...core.wording import counted
from . import discriminant
from .contrasts import telling_moves
from .discriminant import Rule, held_out_scores
from .games import Games
from .groups import game_identities, join_games
from .moves import MoveRange, chosen_actions, locate_moves
from .plaquettes import plaquettes
from .traits import KINDS, count_traits

_BATCH_SIZES = (1, 2, 5, 10, 20, 50, 100)
_LEAST_GAMES = 2 * discriminant.FOLDS
_LEAST_BATCHES = 3  # An accuracy from fewer batches of a group would say nothing.
_LEAST_FOLDS = 3  # One is held out, and the rule needs two to learn from.
_MOST_GROUPS = 20  # The time grows as the square of their number.
_SHUFFLES = 3


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """A rule that tells groups of games apart, and how well it does on games that it has not seen.

    Attributes
    ----------
    accuracy
        A row for each number of `games` that are judged together. `accuracy` is the share named
        rightly, with all groups weighing the same, and `low` and `high` are its 95% interval.
        `counts_only` is the accuracy from one network's plaquettes alone, `shuffled` that
        with the groups' names shuffled among the games, and `chance` that of a guess.
    telling_moves
        For each `group`, the plaquettes that it plays more than the others most clearly: how
        often in 1,000 moves of a game (`per_1000`, `others_per_1000`), and the difference in
        standard errors (`z`). `shuffled_z` is the largest z of any plaquette with shuffled names.
    sizes
        The number of games used from each group.

    Examples
    --------
    >>> from googlematrix import data
    >>> from googlematrix.builders import go
    >>> games = go.read_games(data.describe("title-games").fetch())
    >>> found = go.classify(go.split_games(games[:60], "colour"))
    >>> found.predict(games[60:].filter(side="white"))
    'white'
    """

    accuracy: pd.DataFrame
    telling_moves: pd.DataFrame
    sizes: pd.Series
    _rule: Rule
    _traits: list[pd.Index]
    _moves: MoveRange
    _board_size: int

    def __repr__(self) -> str:
        right = self.accuracy["accuracy"].iloc[0]
        return f"<Classifier: {len(self.sizes)} groups, {right:.0%} right from one game>"

    def scores(self, games: Games) -> pd.DataFrame:
        """Score each game for each group. The scores of games from one source add.

        Parameters
        ----------
        games
            The games. If the groups hold one side's moves, choose a side here too.

        Returns
        -------
        pandas.DataFrame
            A row for each game that has a move to judge, by its place in `games`, and a column
            for each group. The likeliest group scores 0, and the others less.

        Raises
        ------
        InputError
            If the games are on another board, or have no move to judge.
        """
        if games.board_size != self._board_size:
            raise InputError(
                f"the groups are on a board of {self._board_size}, not {games.board_size}"
            )
        judged = _with_moves(games, self._moves)
        if not len(judged):
            raise InputError("the games have no move to judge")
        scores = self._rule.scores(count_traits(games, self._moves, self._traits).counts)[judged]
        scores -= scores.max(axis=1, keepdims=True)
        return pd.DataFrame(scores, pd.Index(judged, name="game"), self.sizes.index)

    def predict(self, games: Games) -> str:
        """Name the group that the games, taken together, are most like.

        Parameters
        ----------
        games
            Games from one source, as for `scores`.

        Returns
        -------
        str
            The group with the highest sum of scores, even if the games belong to none.
        """
        return str(self.scores(games).sum().idxmax())


def classify(
    groups: Mapping[str, Games],
    *,
    network: int = 2,
    moves: MoveRange = (1, None),
    most_games: int = 5000,
    seed: int = 0,
) -> Classifier:
    """Learn to tell groups of games apart, and measure that on games that are held out.

    A move has six traits: its plaquette in each network, its link from the last move, its step
    from that move, and its place on the board at that stage of the game. For each kind of trait
    and each group, a game gets Σ log((n + 10)/(e + 10)) over its moves, where the group has the
    trait n times, and would have it e times if groups did not differ. Fisher's linear
    discriminant turns those sums into a score for each group.

    Each fifth of the games is judged by a rule learnt from the rest. Games with the same first 40
    moves, in any rotation or reflection, stay in one fifth; so do the two sides of a game.

    Parameters
    ----------
    groups
        From 2 to 20 sets of games by name, each with at least 10 different games. See
        `split_games`, and the option `side` of `Games.filter`.
    network
        The network of the telling moves, and of the baseline.
    moves
        Only the moves with these numbers, from 1 and without passes; both ends are included.
    most_games
        A larger group is sampled down to this many games, to bound the time.
    seed
        The seed of the samples, the fifths and the shuffles.

    Returns
    -------
    Classifier
        The rule, its accuracy by number of games, and the moves that most part the groups.

    Raises
    ------
    InputError
        If there are too few or too many groups, or a group has too few different games.

    References
    ----------
    R. A. Fisher, The use of multiple measurements in taxonomic problems, Annals of Eugenics 7,
    179 (1936).

    Examples
    --------
    >>> from googlematrix import data
    >>> from googlematrix.builders import go
    >>> games = go.read_games(data.describe("title-games").fetch())
    >>> found = classify({"old": games.filter(until=1985), "new": games.filter(since=1995)})
    >>> found.accuracy.columns.tolist()
    ['accuracy', 'low', 'high', 'counts_only', 'shuffled', 'chance']
    """
    check_choice("network", network, (1, 2, 3))
    check_count("most_games", most_games, least=_LEAST_GAMES)
    check_count("seed", seed, least=0)
    if not isinstance(groups, Mapping) or not all(isinstance(g, Games) for g in groups.values()):
        raise InputError("give the groups as {name: games}, with games as read_games returns them")
    if not 2 <= len(groups) <= _MOST_GROUPS:
        raise InputError(f"there must be from 2 to {_MOST_GROUPS} groups, not {len(groups)}")
    rng = np.random.default_rng(seed)
    samples = [_sample(games, moves, most_games, rng) for games in groups.values()]
    names = pd.Index([str(name) for name in groups], name="group")
    sizes = pd.Series([len(sample) for sample in samples], names, name="games")
    games = join_games(samples)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    members = labels[:, np.newaxis] == np.arange(len(sizes))
    identities = game_identities(games)
    folds = discriminant.deal_folds(identities, labels, rng)
    for name, is_member in zip(names, members.T, strict=True):
        _check_group(name, identities[is_member], folds[is_member])

    traits = count_traits(games, moves)
    kind = KINDS.index(f"network {network}")
    shuffles = [_shuffled(members, folds, rng) for _ in range(_SHUFFLES)]
    accuracy = _accuracy_table(traits.counts, kind, members, shuffles, folds, rng)
    plaquette_names = plaquettes(network).labels[traits.values[kind]]
    telling = telling_moves(traits.counts[kind], plaquette_names, names, members, shuffles)
    rule = discriminant.learn(traits.counts, members, folds)
    return Classifier(accuracy, telling, sizes, rule, traits.values, moves, games.board_size)


def _with_moves(games: Games, moves: MoveRange) -> np.ndarray:
    """The places of the games in which a move counts."""
    _, game, _ = locate_moves(games, chosen_actions(games), moves)
    return np.flatnonzero(np.bincount(game))


def _sample(games: Games, moves: MoveRange, most: int, rng: np.random.Generator) -> Games:
    return games[np.sort(rng.permutation(_with_moves(games, moves))[:most])]


def _check_group(name: str, identities: np.ndarray, folds: np.ndarray) -> None:
    different = len(np.unique(identities))
    if different < _LEAST_GAMES:
        raise InputError(
            f"the group {name!r} has {counted(different, 'different game')} with moves to use,"
            f" and needs {_LEAST_GAMES}; leave it out, or give it more"
        )
    if len(np.unique(folds)) < _LEAST_FOLDS:
        raise InputError(f"the games of {name!r} fell in too few folds; try another seed")


def _shuffled(members: np.ndarray, folds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The groups dealt out anew within each fold, which keeps the number of batches."""
    shuffled = members.copy()
    for fold in np.unique(folds):
        shuffled[folds == fold] = rng.permutation(members[folds == fold])
    return shuffled


def _accuracy_table(
    counts: list[csr_array],
    plain_kind: int,
    members: np.ndarray,
    shuffles: list[np.ndarray],
    folds: np.ndarray,
    rng: np.random.Generator,
) -> pd.DataFrame:
    batches = {size: discriminant.batch_counts(members, folds, size) for size in _BATCH_SIZES}
    sizes = [size for size in _BATCH_SIZES if batches[size].min() >= _LEAST_BATCHES]

    def curve(seen: list[csr_array], truth: np.ndarray) -> list[float]:
        scores = held_out_scores(seen, truth, folds)
        return [discriminant.batch_accuracy(scores, truth, folds, size, rng) for size in sizes]

    table = pd.DataFrame(index=pd.Index(sizes, name="games"))
    table["accuracy"] = curve(counts, members)
    table[["low", "high"]] = [
        discriminant.accuracy_interval(accuracy, batches[size])
        for size, accuracy in zip(sizes, table["accuracy"], strict=True)
    ]
    table["counts_only"] = curve([counts[plain_kind]], members)
    table["shuffled"] = np.mean([curve(counts, each) for each in shuffles], 0)
    table["chance"] = 1 / members.shape[1]
    return table
