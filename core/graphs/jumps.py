"""Where the surfer goes when it does not follow a link."""

from collections.abc import Collection, Mapping, Set
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..checks import check_choice
from ..errors import InputError
from .graph import Graph
from .labels import as_index, locate

Teleport = Mapping[Any, float] | pd.Series | Collection[Any] | ArrayLike | None
Dangling = Literal["teleport", "uniform"]

# A list that pandas finds to be of one of these kinds is never taken for labels.
_KINDS_OF_WEIGHTS = ("floating", "mixed-integer-float", "integer-na", "decimal", "boolean")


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
        nodes = _as_nodes(graph, teleport)
        if nodes is not None:
            return graph.positions(nodes), np.ones(len(nodes))
        return np.arange(graph.node_count), np.asarray(teleport, float)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError(
            "teleport must be a list of nodes, {label: weight} or an array of weights"
        ) from None


def _as_nodes(graph: Graph, listed: Any) -> pd.Index | None:
    """The entries as labels, or None if they are weights. What could be either is refused."""
    if isinstance(listed, str) or getattr(listed, "ndim", 1) != 1:
        return None
    names_nodes = isinstance(listed, Set | pd.Index)
    kind = pd.api.types.infer_dtype(list(listed) if names_nodes else listed, skipna=False)
    if not names_nodes and kind in _KINDS_OF_WEIGHTS:
        return None
    entries = as_index(listed)
    if names_nodes or kind != "integer":
        if entries.has_duplicates:
            repeated = entries[entries.duplicated()].tolist()[0]
            raise InputError(f"teleport lists node {repeated!r} twice; give {{label: weight}}")
        return entries

    # Whole numbers may be labels or weights.
    could_be_nodes = entries.is_unique and (locate(graph.labels, entries) >= 0).all()
    could_be_weights = len(entries) == graph.node_count
    if could_be_nodes and could_be_weights:
        raise InputError(
            "teleport could be a list of nodes or a weight for each node; give a set of nodes,"
            " or the weights as floats"
        )
    if not could_be_nodes and not could_be_weights:
        raise InputError(
            f"teleport needs {graph.node_count} weights, one for each node, or distinct nodes;"
            f" these {len(entries)} numbers are neither"
        )
    return entries if could_be_nodes else None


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


def next_step(graph: Graph, node: int, jump: np.ndarray) -> np.ndarray:
    """The row of S at this position: the chances along its links, or `jump` if it has none."""
    weights = graph.links[[node]].toarray()[0]
    if not weights.any():
        return jump
    weights /= weights.max()
    return weights / weights.sum()
