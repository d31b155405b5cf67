"""Whether common ancestry finds more groups of moves than it does in random networks."""

from collections.abc import Sequence

import pandas as pd

from ...core.wording import counted
from ...report import Report, plot_plaquettes
from ..sections.communities import CANDIDATES
from .chance import FALSE_ALARMS, PAIRED, Draws
from .communities import Grouped

_GROUPS_DRAWN = 8
_MOVES_DRAWN = 15


def communities_section(
    report: Report,
    found: Grouped,
    controls: Sequence[Grouped],
    agreement: pd.Series,
    *,
    from_mixtures: bool = False,
) -> None:
    """Set the number of groups beside what the same search finds in random networks."""
    counts = Draws.of(len(control.groups) for control in controls)
    stands_out = len(found.groups) > counts.bound
    stand_ins = ""
    if from_mixtures:
        stand_ins = " In those networks, mixtures of leading eigenvectors stand in for single ones."
    report.section(
        "Do the moves form communities?",
        _answer(found, stands_out),
        control=f"In each of {len(controls)} networks with the {PAIRED}, the same search finds"
        f" {counts:.0f} groups. A finding needs more than {counts.bound:.3g}, the top of their"
        f" one-sided {1 - FALSE_ALARMS:.1%} prediction interval.{stand_ins}{_halves(agreement)}",
        discovery=stands_out,
    )
    _define(report, found.threshold)
    if found.groups:
        _draw_groups(report, found.groups)
    group_sizes = [
        [len(group) for (vector, _), group in found.groups.items() if vector == number]
        for number in found.examined
    ]
    stability = pd.DataFrame(
        {
            "eigenvector": list(found.examined),
            "communities": [len(sizes) for sizes in group_sizes],
            "moves_in_them": [sum(sizes) for sizes in group_sizes],
            "agreement": agreement.reindex(list(found.examined)).to_numpy(),
        }
    )
    caption = (
        "The new groups in each eigenvector. The agreement of two halves of the games is their"
        " adjusted Rand index: 1 is full agreement, and 0 is chance."
    )
    report.table("stability", stability, caption)
    rows = [(*key, move) for key, group in found.groups.items() for move in group]
    members = pd.DataFrame(rows, columns=["eigenvector", "group", "move"])
    report.table("communities", members, "Every member.", rows=3)


def _answer(found: Grouped, stands_out: bool) -> str:
    search = (
        f"Common ancestry makes {counted(len(found.groups), 'group')} in"
        f" {counted(len(found.examined), 'eigenvector')}"
    )
    if not stands_out:
        return f"There is no evidence of it. {search}, and chance can give as many."
    places = sum(map(len, found.groups.values()))
    moves = len(set().union(*found.groups.values()))
    answer = f"Yes. {search}, which is more than chance gives."
    if moves < places:
        answer += (
            f" They overlap, so that is no count of distinct communities: {moves:,} moves fill"
            f" their {places:,} places."
        )
    return answer


def _halves(agreement: pd.Series) -> str:
    if not agreement.notna().any():
        return ""
    return (
        " Two halves of the games agree on the members with a median index of"
        f" {agreement.median():.2f}, where 1 is full agreement."
    )


def _define(report: Report, threshold: float | None) -> None:
    shared = "more ancestors than their degrees explain"
    if threshold is not None:
        shared = f"more than {threshold:g} ancestors"
    meaning = (
        "An ancestor of a move is any move that links to it. Among an eigenvector's"
        f" {CANDIDATES} largest moves, without the rankings' leaders, those that share {shared}"
        " are grouped."
    )
    report.terms({"Common ancestry": meaning})


def _draw_groups(report: Report, groups: dict[tuple[int, int], pd.Index]) -> None:
    shown = list(groups)[:_GROUPS_DRAWN]
    caption = f"Up to {_MOVES_DRAWN} moves of each group, in the first eigenvectors."
    with report.panels("communities", caption, len(shown), across=1, size=(9, 0.95)) as panels:
        for ax, (number, place) in zip(panels, shown, strict=True):
            moves = groups[number, place]
            plot_plaquettes(list(moves[:_MOVES_DRAWN]), across=_MOVES_DRAWN, ax=ax)
            ax.set_title(f"eigenvector {number}, group {place}: {len(moves)} moves", loc="left")
