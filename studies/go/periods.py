"""Whether the ranks of the moves change over the years by more than shuffled dates give."""

from typing import Any

import numpy as np
import pandas as pd

from ...core import Graph
from ...report import Report, plot_plaquettes
from ..sections.history import history_section
from .collection import LEAST_GAMES, Collection
from .rankings import ALPHA
from .spectra import played_part

# Each shuffle builds every period's network again. This many is the least that allows p = 0.05.
_SHUFFLES = 19
# This bounds the time that the shuffles take.
_MOST_GAMES = 15_000


def _periods(collection: Collection) -> tuple[str, pd.Series] | None:
    """The unit of time, and the period of each game that is in a period with enough games."""
    dates = collection.games.facts["date"].reset_index(drop=True)
    dates = dates[dates != ""]
    for unit, periods in {"years": dates.str[:4], "decades": dates.str[:3] + "0s"}.items():
        kept = periods[periods.map(periods.value_counts()) >= LEAST_GAMES]
        if kept.nunique() > 1 and len(kept) > len(dates) / 2:
            return unit, kept
    return None


def _sampled(periods: pd.Series, rng: np.random.Generator) -> pd.Series:
    """Of too many games, a random choice with an equal limit for each period."""
    if len(periods) <= _MOST_GAMES:
        return periods
    limit = max(_MOST_GAMES // periods.nunique(), LEAST_GAMES)
    shuffled = periods.sample(frac=1, random_state=rng)
    return shuffled.groupby(shuffled).head(limit).sort_index()


def _networks(collection: Collection, places: np.ndarray, periods: pd.Series) -> dict[str, Graph]:
    """Network I of each period, where the game at each of the places is given that period."""
    networks = {}
    for step in sorted(periods.unique()):
        graph = collection.build(collection.games[places[(periods == step).to_numpy()]])
        networks[step] = played_part(graph)
    return networks


def _draw_move(ax: Any, move: str) -> None:
    # The frame is kept, because its colour tells which line the move belongs to.
    plot_plaquettes([move], across=1, ax=ax).set_axis_on()


def years_section(report: Report, collection: Collection, rng: np.random.Generator) -> None:
    """Follow the ranks over the years or, if the games are too few for that, over the decades."""
    found = _periods(collection)
    if found is None:
        return
    unit, dated = found
    periods = _sampled(dated, rng)
    what = f"the {unit} with {LEAST_GAMES} games or more, in network I"
    if len(periods) < len(dated):
        what += f" of a random {len(periods):,} of their {len(dated):,} games"
    places = periods.index.to_numpy()
    history_section(
        report,
        _networks(collection, places, periods),
        what,
        ALPHA,
        controls=(
            _networks(collection, rng.permutation(places), periods) for _ in range(_SHUFFLES)
        ),
        control_name="histories with the games' dates shuffled",
        draw_label=_draw_move,
    )
