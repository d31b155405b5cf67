"""Whether groups of games rank the moves differently: by strength and by stage."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ...core import Graph, InputError, compare, pagerank
from ...report import Report
from .collection import LEAST_GAMES, Collection

# These two bound the time that a contrast takes.
_MOST_GAMES = 5000
_DRAWS = 5
# A game this long has all of the late stage, moves 151 to 200, with some to spare.
_LONG_GAME = 210


@dataclass(frozen=True, eq=False)
class _Side:
    """One side of a contrast: a mask of its games, and its own options of `go.build`."""

    chosen: np.ndarray
    options: dict[str, Any] = field(default_factory=dict)


def _contrasts(collection: Collection) -> Iterator[tuple[str, _Side, _Side]]:
    games = collection.games
    level = games.levels.mean(axis=1, skipna=False)
    if level.notna().any():
        low, high = level.quantile([1 / 3, 2 / 3])
        if low < high:
            weakest = _Side((level <= low).to_numpy())
            strongest = _Side((level >= high).to_numpy())
            yield "weakest against strongest third", weakest, strongest
    if "moves" not in collection.build_options:
        # The two stages come from different games, so that the samples are independent.
        is_odd = np.arange(len(games)) % 2 == 1
        is_long = np.diff(games.starts) > _LONG_GAME
        early = _Side(is_odd & is_long, {"moves": (1, 50)})
        late = _Side(~is_odd & is_long, {"moves": (151, 200)})
        yield "moves 1-50 against 151-200", early, late


def _zeta(first: Graph, second: Graph) -> float:
    seen = (first.attributes["frequency"] > 0) & (second.attributes["frequency"] > 0)
    scores = {0: pagerank(first).scores[seen], 1: pagerank(second).scores[seen]}
    return compare(scores).zeta.to_numpy()[0, 1]


def _two_samples(collection: Collection, side: _Side, order: np.ndarray, size: int) -> list[Graph]:
    parts = (order[:size], order[size : 2 * size])
    return [collection.build(collection.games[part], **side.options) for part in parts]


def contrast_groups(collection: Collection, rng: np.random.Generator) -> pd.DataFrame:
    """For each contrast, measure ζ between its sides, and between two samples of the same side."""
    rows = []
    for name, *sides in _contrasts(collection):
        # Each side is halved, so that differences and noise are measured on samples of one size.
        size = min(*(int(side.chosen.sum()) // 2 for side in sides), _MOST_GAMES)
        if size < LEAST_GAMES:
            continue
        between = []
        noise = []
        try:
            for _ in range(_DRAWS):
                orders = [rng.permutation(np.flatnonzero(side.chosen)) for side in sides]
                first = _two_samples(collection, sides[0], orders[0], size)
                second = _two_samples(collection, sides[1], orders[1], size)
                between += [_zeta(first[0], second[0]), _zeta(first[1], second[1])]
                noise.append(np.sqrt((_zeta(*first) ** 2 + _zeta(*second) ** 2) / 2))
        except InputError:  # The games are too short to share two classes.
            continue
        rows.append((name, size, np.mean(between), np.mean(noise), min(between) > max(noise)))
    return pd.DataFrame(rows, columns=["contrast", "games_each", "zeta", "noise_floor", "real"])


def groups_section(report: Report, contrasts: pd.DataFrame) -> None:
    """Set each contrast beside its noise."""
    if contrasts.empty:
        return
    answers = []
    floors = []
    for row in contrasts.itertuples():
        verdict = "which is beyond noise" if row.real else "which is no evidence of a difference"
        answers.append(f"For {row.contrast}, ζ is {row.zeta:.3f}, {verdict}.")
        floors.append(f"{row.noise_floor:.3f} for {row.contrast}")
    report.section(
        "Do groups of games rank the moves differently?",
        " ".join(answers),
        control=f"Two samples of the same side give ζ = {', and '.join(floors)}. The samples are"
        f" drawn {_DRAWS} times, with at most {_MOST_GAMES:,} games each. A difference counts if"
        " every ζ between the sides is above every such floor.",
        discovery=bool(contrasts["real"].any()),
    )
    report.equation(r"\zeta = \sqrt{\frac{6}{N (N^2 - 1)} \sum_i (K_a(i) - K_b(i))^2}")
    report.terms({"Distance ζ": "It is 0 for equal rankings a and b, and 1 for unrelated ones."})
    caption = (
        "PageRank of network I, on the classes that both samples have. A contrast with fewer than"
        f" {2 * LEAST_GAMES} games on a side is left out."
    )
    report.table("groups", contrasts, caption)
