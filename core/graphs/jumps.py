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
    try:
        if isinstance(teleport, Mapping | pd.Series):
            places = graph.positions(teleport.keys())
            listed = teleport if isinstance(teleport, pd.Series) else list(teleport.values())
            weights = np.asarray(listed, float)
        else:
            places, weights = np.arange(size), np.asarray(teleport, float)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("teleport must be {label: weight} or an array of weights") from None
    if weights.shape != places.shape:
        raise InputError(f"teleport needs {size} weights, one a node, not shape {weights.shape}")
    if (bad := ~(np.isfinite(weights) & (weights >= 0))).any():
        label = graph.labels[places[bad]].tolist()[0]
        raise InputError(f"the teleport weight of {label!r} is {weights[bad][0]}")
    if not weights.any():
        raise InputError("teleport needs at least one positive weight")
    restart = np.bincount(places, weights / weights.max(), size)
    restart /= restart.sum()
    return restart, restart if dangling == "teleport" else uniform
