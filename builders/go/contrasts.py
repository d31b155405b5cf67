"""The plaquettes that most part groups of games."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

_TELLING_MOVES = 8  # This many are listed for each group.
_LEAST_ERROR = 1e-6  # A rate may be the same in every game, and so have no spread.


def telling_moves(
    counts: csr_array,
    labels: pd.Index,
    names: pd.Index,
    members: np.ndarray,
    shuffles: list[np.ndarray],
) -> pd.DataFrame:
    """The table `Classifier.telling_moves`, from each game's counts of the labelled plaquettes."""
    moves_in_game = np.maximum(counts.sum(axis=1), 1)
    rates = csr_array(counts.multiply(1000 / moves_in_game[:, np.newaxis]))
    tables = []
    for group, name in enumerate(names):
        table = _contrast(rates, members[:, group])
        table["shuffled_z"] = max(_contrast(rates, each[:, group])["z"].max() for each in shuffles)
        table.insert(0, "plaquette", labels)
        table.insert(0, "group", name)
        tables.append(table[table["z"] > 0].nlargest(_TELLING_MOVES, "z"))
    return pd.concat(tables, ignore_index=True)


def _contrast(rates: csr_array, inside: np.ndarray) -> pd.DataFrame:
    """Each plaquette's mean rate inside a group and outside it, and their difference as a z.

    The error comes from the spread of whole games, since one ko repeats a plaquette many times.
    """
    sides = np.column_stack([inside, ~inside])
    sizes = sides.sum(axis=0)
    means = rates.T @ (sides / sizes)
    variances = np.maximum(rates.power(2).T @ (sides / sizes) - means**2, 0)
    # The larger variance serves for both, or a rare move's few uses would look decisive.
    error = np.sqrt(variances.max(axis=1) * np.sum(1 / sizes)) + _LEAST_ERROR
    own, others = means.T
    return pd.DataFrame({"per_1000": own, "others_per_1000": others, "z": (own - others) / error})
