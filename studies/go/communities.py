"""Communities of moves in the eigenvectors, and whether two halves of the games agree on them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Spectrum, common_ancestry
from ...core.wording import counted
from ...report import Report, plot_plaquettes
from ..sections.communities import CANDIDATES, candidates
from .collection import Collection
from .rankings import Networks
from .spectra import TALK_VECTORS

_EIGENVECTORS = (2, 3, 4, *TALK_VECTORS)
_GROUPS_DRAWN = 8
_MOVES_DRAWN = 15


@dataclass(frozen=True, eq=False)
class MoveCommunities:
    """The groups of moves by eigenvector and place, and a row of `stability` an eigenvector."""

    groups: dict[tuple[int, int], pd.Index]
    stability: pd.DataFrame
    threshold: float | None


def find_communities(
    collection: Collection,
    networks: Networks,
    found: Spectrum,
    threshold: float | None,
    rng: np.random.Generator,
) -> MoveCommunities:
    """Group each eigenvector's moves by common ancestry, in all the games and in each half."""
    games = collection.games
    main = networks.main
    parts = np.split(rng.permutation(len(games)), [len(games) // 2])
    halves = [collection.build(games[part], main) for part in parts]
    # Half the games give about half the ancestors.
    half_threshold = None if threshold is None else threshold / 2
    rows = []
    groups = {}
    for number in _EIGENVECTORS:
        if number > len(found.values):
            break
        moves = candidates(found, number - 1, networks.ranks[main])
        if len(moves) < 2:
            continue
        members = common_ancestry(networks.graphs[main], moves, threshold=threshold).members
        first, second = (common_ancestry(half, moves, threshold=half_threshold) for half in halves)
        rows.append((number, len(members), sum(map(len, members)), first.agreement(second)))
        # Conjugate eigenvectors give the same groups, which are listed once.
        known = set(map(frozenset, groups.values()))
        for place, group in enumerate(members, 1):
            if frozenset(group) not in known:
                groups[number, place] = group
    columns = ["eigenvector", "communities", "moves_in_them", "agreement"]
    return MoveCommunities(groups, pd.DataFrame(rows, columns=columns), threshold)


def communities_section(report: Report, found: MoveCommunities) -> None:
    """Draw the largest groups, and list them all."""
    shared = "more ancestors than chance would give"
    if found.threshold is not None:
        shared = f"more than {found.threshold:g} ancestors"
    agreement = found.stability["agreement"].dropna()
    stability = "Half of the games give none."
    if len(agreement):
        stability = (
            "Two halves of the games agree with a median adjusted Rand index of"
            f" {agreement.median():.2f}."
        )
    report.section(
        "Communities of moves",
        f"Moves that share {shared} form {counted(len(found.groups), 'group')} in"
        f" {counted(len(found.stability), 'eigenvector')}. {stability}",
    )
    if found.groups:
        _draw_groups(report, found.groups)
    caption = (
        f"Each eigenvector's {CANDIDATES} largest moves, without the rankings' leaders. 1 is full"
        " agreement, 0 chance."
    )
    report.table("stability", found.stability, caption)
    rows = [(*key, move) for key, group in found.groups.items() for move in group]
    members = pd.DataFrame(rows, columns=["eigenvector", "group", "move"])
    report.table("communities", members, "Every member.", rows=3)


def _draw_groups(report: Report, groups: dict[tuple[int, int], pd.Index]) -> None:
    # Every eigenvector's first group is chosen before any second one.
    by_place = sorted((place, number) for number, place in groups)
    shown = sorted((number, place) for place, number in by_place[:_GROUPS_DRAWN])
    caption = f"Up to {_MOVES_DRAWN} moves of the largest groups."
    with report.panels("communities", caption, len(shown), across=1, size=(9, 0.95)) as panels:
        for ax, (number, place) in zip(panels, shown, strict=True):
            moves = groups[number, place]
            plot_plaquettes(list(moves[:_MOVES_DRAWN]), across=_MOVES_DRAWN, ax=ax)
            ax.set_title(f"eigenvector {number}, group {place}: {len(moves)} moves", loc="left")
