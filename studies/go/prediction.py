"""How well the networks predict the moves of games that they were not built from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...builders import go
from ...report import Report
from .collection import NETWORKS, Collection

# One game in five is kept out, up to a number that is quick to score.
_GAMES_PER_TEST_GAME = 5
_MOST_TEST_GAMES = 100


@dataclass(frozen=True, eq=False)
class Prediction:
    """The accuracy of each network and score, and the number of games that it was measured on."""

    accuracy: pd.DataFrame
    test_count: int


def predict_moves(collection: Collection, rng: np.random.Generator) -> Prediction:
    """Keep some games out, and score their moves with the networks of the others."""
    games = collection.games
    order = rng.permutation(len(games))
    test_count = min(_MOST_TEST_GAMES, len(games) // _GAMES_PER_TEST_GAME)
    kept_out = games[order[:test_count]]
    training = games[order[test_count:]]
    results = {name: go.accuracy(collection.build(training, name), kept_out) for name in NETWORKS}
    return Prediction(pd.concat(results, names=["network"]).reset_index(), test_count)


def prediction_section(report: Report, prediction: Prediction) -> None:
    """Set the best score beside plain frequency."""
    table = prediction.accuracy
    best = table.iloc[table["top_1"].argmax()]
    plain = table.query("score == 'frequency'")
    report.section(
        "Predicting the next move",
        f"On {prediction.test_count} games kept out of the build, the best first choice is right"
        f" {best['top_1']:.1%} of the time, by the score '{best['score']}' of network"
        f" {best['network']}; its top ten hold {best['top_10']:.1%}. Pattern frequency alone gets"
        f" at most {plain['top_1'].max():.1%} and {plain['top_10'].max():.1%}.",
    )
    report.table("prediction", table, "The middle score shows how much is due to nearness alone.")
