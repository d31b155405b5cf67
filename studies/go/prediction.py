"""How well moves are predicted in games that were kept out, and what the network adds to that."""

import numpy as np
import pandas as pd

from ...builders import go
from ...builders.go.prediction.evaluation import Evaluation
from ...report import Report
from .collection import Collection

# One game in five is kept out, up to a number that is quick to score.
_GAMES_PER_TEST_GAME = 5
_MOST_TEST_GAMES = 100
# More games would take minutes; `go.train` is there for that.
_MOST_TRAINING_GAMES = 3000
_MEASURES = {
    "top_1": "The move played is the first choice",
    "top_10": "It is among the first ten",
    "log_likelihood": "Log-likelihood",
}


def predict_moves(collection: Collection, rng: np.random.Generator) -> Evaluation:
    """Keep some games out, and predict their moves with a model of the others."""
    games = collection.games
    order = rng.permutation(len(games))
    test_count = min(_MOST_TEST_GAMES, len(games) // _GAMES_PER_TEST_GAME)
    seed = int(rng.integers(2**32))
    model = go.train(games[order[test_count:]], seed=seed, most_games=_MOST_TRAINING_GAMES)
    return model.evaluate(games[order[:test_count]], seed=seed)


def prediction_section(report: Report, evaluation: Evaluation, game_count: int) -> None:
    """Set the model beside the same one without the network, and show its calibration."""
    training_count = min(game_count - evaluation.game_count, _MOST_TRAINING_GAMES)
    first = evaluation.table.T["top_1"]
    ten = evaluation.table.T["top_10"]
    report.section(
        "Does the network help to predict the next move?",
        f"In {evaluation.game_count} games that were kept out, a model fitted to"
        f" {training_count:,} others has the move played as its first choice"
        f" {first['with_links']:.1%} of the time, and among its first ten"
        f" {ten['with_links']:.1%}. {_verdict(first)}",
        control=f"The same model without the links of network II has {first['without_links']:.1%}"
        f" and {ten['without_links']:.1%}. The links count only if the 95% interval of their gain"
        " is above 0.",
        discovery=bool(first["low"] > 0),
    )
    caption = (
        "The model weighs the shapes around each legal point, captures and liberties, the distance"
        " from the last moves, and the link from the last move's class. The log-likelihood is the"
        " mean logarithm of the chance given to the move played. The gain's 95% interval, from"
        " low to high, comes from resampling the games."
    )
    report.table("prediction", evaluation.table.rename(index=_MEASURES).reset_index(), caption)
    _show_reliability(report, evaluation)


def _verdict(first: pd.Series) -> str:
    """The gain counts only if its interval leaves out 0."""
    gain, low, high = 100 * first[["gain", "low", "high"]]
    change = f"The links change the first figure by {gain:+.2f} points ({low:+.2f} to {high:+.2f})"
    if low > 0:
        return f"{change}, so they help."
    if high < 0:
        return f"{change}, so they do harm."
    return f"{change}, which is no evidence that they help."


def _show_reliability(report: Report, evaluation: Evaluation) -> None:
    bands = evaluation.reliability
    caption = (
        "All legal moves, in bands of their predicted chance. Calibrated chances lie on the line."
        f" Those of the first choices are off by {100 * evaluation.calibration_error:.1f} points"
        " on average."
    )
    with report.figure("reliability", caption, size=(4.4, 4.2)) as ax:
        ax.plot([0, 1], [0, 1], color="grey", linewidth=1)
        ax.plot(bands["predicted"], bands["played"], "o")
        ax.set(xlabel="Predicted chance", ylabel="Share of the moves that were played")
    report.table("reliability", bands, "The bands of that figure.", rows=5)
