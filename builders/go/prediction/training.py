"""Fits the model of moves to games."""

from collections.abc import Hashable, Mapping
from functools import partial
from operator import call

import numpy as np
import pandas as pd

from ....core import InputError
from ....core.checks import check_count
from ....core.compiled.threads import Team, thread_count
from ....core.progress import Progress
from ..games import Games
from ..plaquettes import plaquettes
from .evaluation import log_softmax
from .features import FEATURE_COUNT, NO_KEY, PLAIN_COUNT
from .model import MoveModel, check_games
from .survey import LEGAL, NOT_LISTED, PLAYED, SAMPLED, Surveyor
from .weights import Weights, blank_weights, learn, places_of, strengths_of

_LEAST_PLAYS = 3  # A shape or link that was played less often gets no weight.
_GAMES_PER_ROUND = 32  # So many are surveyed while the last round's are learnt from.
_WORK_OF_A_MOVE = 1000  # In the units of `thread_count`.
_MOVES_FOR_ONE_PASS = 2_000_000  # With fewer, a second pass is quick and worth its time.
# One game in twenty is kept back to calibrate the chances, up to a number that is ample for that.
_GAMES_PER_KEPT_GAME = 20
_MOST_KEPT_GAMES = 150
_SCALE_LIMITS = (0.25, 2.0)


def train(
    games: Games,
    *,
    seed: int = 0,
    most_games: int = 60_000,
    groups: Mapping[str, Hashable] | pd.Series | None = None,
) -> MoveModel:
    """Fit a model that gives each legal move its chance of being played next.

    The chance of move m is exp(s_m) / Σ exp(s_k), summed over the legal moves k. The strength s
    is a sum of weights, one for each feature: the shapes around the move, its captures and
    liberties, its place, its distance from the last moves, and the link in network II from the
    last move's class to its own. AdaGrad fits the weights, against a sample of the moves that
    were not played. One game in twenty, and at most 150, is kept back to fit a common factor of
    the weights, which calibrates the chances.

    The same model without the links is fitted alongside, for `MoveModel.evaluate`.

    Parameters
    ----------
    games
        The games to learn from, as `read_games` returns them. If `Games.filter` has chosen a
        side, only its moves are learnt.
    seed
        It sets the order of the games and the samples. Threads do not change the result.
    most_games
        Of more games, a random choice of this many is used. That bounds the time and the memory.
    groups
        A group for classes of network II, by their labels, such as their communities. The link
        between the groups becomes one more of the network's terms. Other classes form one group.

    Returns
    -------
    MoveModel
        The model, to score positions with, to evaluate and to save.

    Raises
    ------
    InputError
        If the games have no move, an option is out of range, or `groups` names an unknown class.

    References
    ----------
    D. Stern, R. Herbrich and T. Graepel, Bayesian pattern ranking for move prediction in the game
    of Go, ICML 2006. R. Coulom, Computing Elo ratings of move patterns in the game of Go, ICGA
    Journal 30, 198 (2007).

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> model = go.train(go.parse_games("(;B[pd];W[dp];B[pp])" * 10))
    >>> model.scores(go.parse_games("(;B[pd])")).idxmax()
    'D4'
    """
    check_games(games)
    check_count("seed", seed, least=0)
    check_count("most_games", most_games)
    group_of = _group_numbers(groups)
    rng = np.random.default_rng(seed)
    games = games[rng.permutation(len(games))[:most_games]]
    if not games.move_count:
        raise InputError("the games have no move to learn from")
    kept_count = min(len(games) // _GAMES_PER_KEPT_GAME, _MOST_KEPT_GAMES)
    kept = Surveyor(games[:kept_count], group_of)
    learnt = games[kept_count:]
    surveyor = Surveyor(learnt, group_of)

    with Team(thread_count(_WORK_OF_A_MOVE * len(learnt.actions))) as team:
        weights = blank_weights(_common_keys(surveyor, team))
        passes = 1 if learnt.move_count >= _MOVES_FOR_ONE_PASS else 2
        order = np.concatenate([rng.permutation(len(learnt)) for _ in range(passes)])
        _descend(weights, surveyor, order, rng, team)
    weights = Weights(weights.slots, np.ascontiguousarray(weights.table[:, :2]))
    weights.table[:] *= _calibrating_scales(weights, kept)
    return MoveModel(games.board_size, len(games), games.move_count, seed, weights, group_of)


def _group_numbers(groups: Mapping[str, Hashable] | pd.Series | None) -> np.ndarray:
    """The number of each class's group; empty if there are no groups."""
    if groups is None:
        return np.empty(0, np.int64)
    given = pd.Series(dict(groups.items()))
    labels = plaquettes(2).labels
    unknown = [label for label in given.index if label not in labels]
    if unknown:
        raise InputError(f"groups names {unknown[0]!r}, which is no class of network 2")
    # A class without a group is numbered -1.
    return pd.factorize(given.reindex(labels))[0].astype(np.int64) + 1


def _common_keys(surveyor: Surveyor, team: Team) -> np.ndarray:
    """The keys of the shapes and links that were played often enough to get a weight."""
    games = surveyor.games
    keys = np.full((FEATURE_COUNT - PLAIN_COUNT, len(games.actions)), NO_KEY, np.int64)

    def note_keys(game: int) -> None:
        values = surveyor(game, PLAYED).values
        start = games.starts[game]
        keys[:, start : start + len(values)] = values[:, PLAIN_COUNT:].T
        progress.add(1)

    def common(row: np.ndarray) -> np.ndarray:
        row.sort()
        later = row[_LEAST_PLAYS - 1 :]
        return pd.unique(later[(later == row[: len(later)]) & (later != NO_KEY)])

    with Progress("Finding shapes", "games", len(games)) as progress:
        team.share(note_keys, range(len(games)))
    return np.concatenate(team.share(common, list(keys)))


def _descend(
    weights: Weights, surveyor: Surveyor, order: np.ndarray, rng: np.random.Generator, team: Team
) -> None:
    """Learn from the games in this order. One thread learns, so the result always repeats."""
    seeds = rng.integers(2**62, size=len(order))

    def prepare(step: int) -> tuple[np.ndarray, ...]:
        found = surveyor(order[step], SAMPLED, int(seeds[step]))
        places = places_of(weights.slots, found.values)
        return places, found.starts, found.played, found.chances

    def learn_from(lessons: list[tuple[np.ndarray, ...]]) -> None:
        for lesson in lessons:
            learn(weights.table, *lesson)
        progress.add(len(lessons))

    ready: list = []
    with Progress("Learning", "games", len(order)) as progress:
        for first in range(0, len(order), _GAMES_PER_ROUND):
            steps = range(len(order))[first : first + _GAMES_PER_ROUND]
            tasks = [partial(learn_from, ready), *(partial(prepare, step) for step in steps)]
            ready = team.share(call, tasks)[1:]
        learn_from(ready)


def _calibrating_scales(weights: Weights, surveyor: Surveyor) -> np.ndarray:
    """For each model, the factor of its weights that makes these unseen games likeliest."""
    from scipy.optimize import minimize_scalar

    judged = []
    for game in range(len(surveyor.games)):
        found = surveyor(game, LEGAL)
        played = found.played[found.played != NOT_LISTED]
        if len(played):
            strengths = strengths_of(weights, found)
            judged.append((strengths, found.starts, played))
    if not judged:
        return np.ones(2, np.float32)

    def surprise(scale: float, model: int) -> float:
        return -sum(
            log_softmax(scale * strengths[model], starts)[played].sum()
            for strengths, starts, played in judged
        )

    search = partial(minimize_scalar, surprise, bounds=_SCALE_LIMITS, options={"xatol": 0.005})
    return np.array([search(args=(model,)).x for model in range(2)], np.float32)  # pyright: ignore
