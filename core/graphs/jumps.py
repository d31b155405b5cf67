"""Where the surfer goes when it does not follow a link."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..checks import check_choice
from ..errors import InputError
from .graph import Graph

Teleport = Mapping[Any, float] | pd.Series | ArrayLike | None
Dangling = Literal["teleport", "uniform"]


def jump_vectors(
    graph: Graph, teleport: Teleport, dangling: Dangling
) -> tuple[np.ndarray, np.ndarray]:
    """Where a surfer restarts, and where one goes from a dangling node. Each sums to 1."""
    check_choice("dangling", dangling, ("teleport", "uniform"))
    size = graph.node_count
    uniform = np.full(size, 1 / size)
    if teleport is None:
        return uniform, uniform
    places, weights = _listed_weights(graph, teleport)
    _check_weights(graph, places, weights)
    # Dividing by the largest weight first keeps the sum from overflowing.
    restart = np.bincount(places, weights / weights.max(), size)
    restart /= restart.sum()
    if dangling == "uniform":
        return restart, uniform
    return restart, restart


def _listed_weights(graph: Graph, teleport: Teleport) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the nodes that `teleport` lists, and their weights."""
    try:
        if isinstance(teleport, pd.Series):
            return graph.positions(teleport.index), np.asarray(teleport, float)
        if isinstance(teleport, Mapping):
            return graph.positions(teleport.keys()), np.asarray(list(teleport.values()), float)
        return np.arange(graph.node_count), np.asarray(teleport, float)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("teleport must be {label: weight} or an array of weights") from None


def _check_weights(graph: Graph, places: np.ndarray, weights: np.ndarray) -> None:
    """Refuse weights that cannot be scaled into probabilities."""
    if weights.shape != places.shape:
        raise InputError(
            f"teleport needs {graph.node_count} weights, one for each node, not an array of shape"
            f" {weights.shape}"
        )
    bad = ~(np.isfinite(weights) & (weights >= 0))
    if bad.any():
        label = graph.labels[places[bad]].tolist()[0]
        raise InputError(
            f"the teleport weight of {label!r} is {weights[bad][0]};"
            " weights must be finite and not negative"
        )
    if not weights.any():
        raise InputError("teleport needs at least one positive weight")
