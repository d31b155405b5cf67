"""Many runs of the opinion model, as one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core import OpinionModel
from ...core.compiled.threads import Team, thread_count

# The values of a: the weight of the nodes that link to a node, against those that it links to.
CONFORMITIES = (0.1, 0.5, 0.9)
# Resampling fewer runs than this gives intervals that are too narrow.
LEAST_RUNS_TO_TEST = 20
RESAMPLES = 1000


@dataclass(frozen=True, eq=False)
class Start:
    """Who holds the opinion at first. `holders` is their labels, or a share to draw at random."""

    kind: str
    share: float
    holders: Any


def simulate(
    model: OpinionModel, starts: Sequence[Start], repeats: int, rng: np.random.Generator
) -> pd.DataFrame:
    """Run the model from each start at each conformity, and give a row for each run."""
    runs = [(a, start) for a in CONFORMITIES for start in starts for _ in range(repeats)]

    def outcome(task: tuple[tuple[float, Start], np.random.Generator]) -> tuple:
        (a, start), own_rng = task
        found = model.run(start.holders, a=a, seed=own_rng)
        return a, start.kind, start.share, found.share, found.sweeps, found.settled

    # Each run has its own generator, so that results do not depend on the threads' timing.
    with Team(thread_count(model.graph.link_count)) as team:
        rows = team.share(outcome, list(zip(runs, rng.spawn(len(runs)), strict=True)))
    return pd.DataFrame(rows, columns=["a", "start", "initial", "final", "sweeps", "settled"])
