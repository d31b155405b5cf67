"""Measures how well moves are predicted, with the network's terms and without them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ....core import InputError
from .survey import NOT_LISTED, Survey
from .weights import WITH_LINKS, WITHOUT_LINKS

_MEASURES = ("top_1", "top_10", "log_likelihood")
_TOPS = (1, 10)
# Most legal moves are very unlikely, so the bands of chances are narrower near 0.
_BAND_EDGES = np.array([0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])
_RESAMPLES = 2000
_INTERVAL = (0.025, 0.975)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How well a model predicted some games, beside the same model without the network's terms.

    Attributes
    ----------
    table
        The rows `top_1` and `top_10` are the shares of moves that were the first choice, or among
        the first ten; tied points share their places. `log_likelihood` is the mean of ln(chance
        of the move played). The columns are `with_links`, `without_links`, their difference
        `gain`, and its 95% interval from `low` to `high`, found by resampling whole games. One
        game gives no interval.
    reliability
        All legal moves, in bands of their chance `from` one value `to` another: how many `moves`
        a band has, their mean chance `predicted`, and the share of them that was `played`.
    calibration_error
        The expected calibration error of the first choices: the gap between their chance and the
        share that was played, averaged over those bands by their numbers of first choices.
    game_count
        The number of games with a move that was predicted.
    move_count
        The number of moves predicted. A recorded suicide or breach of the ko rule is left out.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> model = go.train(go.parse_games("(;B[pd];W[dp];B[pp])" * 10))
    >>> model.evaluate(go.parse_games("(;B[dd];W[pp])(;B[pd])")).table.columns.tolist()
    ['with_links', 'without_links', 'gain', 'low', 'high']
    """

    table: pd.DataFrame
    reliability: pd.DataFrame
    calibration_error: float
    game_count: int
    move_count: int


class Tally(NamedTuple):
    """The sums over the moves of one game."""

    move_count: int
    measures: np.ndarray  # By model and measure.
    all_moves: np.ndarray  # By band: the number of moves, their chances, and those played.
    first_choices: np.ndarray  # The same, for the first choices alone.


def log_softmax(strengths: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The logarithm of each move's chance, among the moves of its own position."""
    lengths = np.diff(starts)
    firsts = starts[:-1][lengths > 0]
    lengths = lengths[lengths > 0]
    shifted = strengths - np.repeat(np.maximum.reduceat(strengths, firsts), lengths)
    return shifted - np.repeat(np.log(np.add.reduceat(np.exp(shifted), firsts)), lengths)


def tally(found: Survey, strengths: np.ndarray) -> Tally:
    """Judge both models on one game, of which all legal moves were surveyed."""
    is_judged = found.played != NOT_LISTED
    played = found.played[is_judged]
    lengths = np.diff(found.starts)
    strengths = strengths[:, np.repeat(is_judged, lengths)]
    lengths = lengths[is_judged]
    starts = np.append(0, np.cumsum(lengths))
    played = played - found.starts[:-1][is_judged] + starts[:-1]

    logs = [log_softmax(row, starts) for row in strengths]
    measures = np.array([_measures(row, starts, played) for row in logs])
    chances = np.exp(logs[WITH_LINKS])
    was_played = np.zeros(len(chances))
    was_played[played] = 1
    is_first = chances == np.repeat(np.maximum.reduceat(chances, starts[:-1]), lengths)
    first_choices = _by_band(chances[is_first], was_played[is_first])
    return Tally(len(played), measures, _by_band(chances, was_played), first_choices)


def _measures(logs: np.ndarray, starts: np.ndarray, played: np.ndarray) -> list[float]:
    own = np.repeat(logs[played], np.diff(starts))
    ahead = np.add.reduceat(logs > own, starts[:-1])
    tied = np.add.reduceat(logs == own, starts[:-1])
    hits = [np.clip((top - ahead) / tied, 0, 1).sum() for top in _TOPS]
    return [*hits, logs[played].sum()]


def _by_band(chances: np.ndarray, was_played: np.ndarray) -> np.ndarray:
    bands = np.searchsorted(_BAND_EDGES[1:-1], chances)
    band_count = len(_BAND_EDGES) - 1
    return np.array([np.bincount(bands, each, band_count) for each in (None, chances, was_played)])


def summarised(tallies: Sequence[Tally], seed: int) -> Evaluation:
    """Sum the games' tallies, and resample the games for the interval of the gain."""
    tallies = [each for each in tallies if each.move_count]
    if not tallies:
        raise InputError("the games have no legal move to predict")
    counts = np.array([each.move_count for each in tallies])
    sums = np.array([each.measures for each in tallies])
    means = sums.sum(axis=0) / counts.sum()
    low, high = _interval(sums[:, WITH_LINKS] - sums[:, WITHOUT_LINKS], counts, seed)
    columns = {
        "with_links": means[WITH_LINKS],
        "without_links": means[WITHOUT_LINKS],
        "gain": means[WITH_LINKS] - means[WITHOUT_LINKS],
        "low": low,
        "high": high,
    }
    firsts, predicted, played = np.sum([each.first_choices for each in tallies], axis=0)
    return Evaluation(
        table=pd.DataFrame(columns, pd.Index(_MEASURES, name="measure")),
        reliability=_reliability(np.sum([each.all_moves for each in tallies], axis=0)),
        calibration_error=float(np.abs(predicted - played).sum() / firsts.sum()),
        game_count=len(tallies),
        move_count=int(counts.sum()),
    )


def _interval(gains: np.ndarray, counts: np.ndarray, seed: int) -> np.ndarray:
    """The moves of a game are alike, so it is whole games that are drawn again."""
    if len(counts) < 2:
        return np.full((2, len(_MEASURES)), np.nan)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(counts), size=len(counts)) for _ in range(_RESAMPLES))
    means = [gains[drawn].sum(axis=0) / counts[drawn].sum() for drawn in draws]
    return np.quantile(means, _INTERVAL, axis=0)


def _reliability(bands: np.ndarray) -> pd.DataFrame:
    is_used = bands[0] > 0
    moves, predicted, played = bands[:, is_used]
    columns = {
        "from": _BAND_EDGES[:-1][is_used],
        "to": _BAND_EDGES[1:][is_used],
        "moves": moves.astype(int),
        "predicted": predicted / moves,
        "played": played / moves,
    }
    return pd.DataFrame(columns)
