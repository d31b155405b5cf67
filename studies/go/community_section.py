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
    last_above: int,
    from_mixtures: bool = False,
) -> None:
    """Set the number of groups beside what the same search finds in random networks.

    Only the eigenvectors up to `last_above`, which pass the bound on chance, count as evidence.
    """
    passing = found.up_to(last_above)
    counts = Draws.of(len(control.up_to(last_above).groups) for control in controls)
    stands_out = len(passing.groups) >= counts.least_count
    stand_ins = ""
    if from_mixtures:
        stand_ins = " In those networks, mixtures of leading eigenvectors stand in for single ones."
    control = f"The bound on chance comes from {len(controls)} networks with the {PAIRED}."
    if passing.examined:
        halves = _halves(agreement.reindex(list(passing.examined)))
        control = (
            f"In each of {len(controls)} networks with the {PAIRED}, the same search finds"
            f" {counts:.0f} groups in the eigenvectors of the same numbers.{stand_ins}"
            f" {_rule(counts)}{halves}"
        )
    report.section(
        "Do the moves form communities?",
        _answer(passing, stands_out),
        control=control,
        discovery=stands_out,
    )
    _define(report, found.threshold)
    below = [str(number) for number in found.examined if number > last_above]
    if below:
        report.note(
            f"The tables also list eigenvectors below the bound on chance ({', '.join(below)}),"
            " for comparison with the talk. Their groups are no part of the finding."
        )
    if passing.groups:
        _draw_groups(report, passing.groups)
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
            "above_the_bound": [number in passing.examined for number in found.examined],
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


def _rule(counts: Draws) -> str:
    return (
        f"A finding needs at least {counts.least_count} groups. That is above the copies' one-sided"
        f" {1 - FALSE_ALARMS:.1%} prediction interval, which has no width if they all agree. So it"
        f" is also a number with a chance of at most {FALSE_ALARMS:.1%} if each group fell"
        " independently in the real network or in any one copy."
    )


def _answer(found: Grouped, stands_out: bool) -> str:
    if not found.examined:
        return "There is no evidence of it. No examined eigenvector passes the bound on chance."
    search = (
        f"Of the eigenvectors examined, only those above the bound on chance are used"
        f" ({', '.join(map(str, found.examined))}). In them, common ancestry makes"
        f" {counted(len(found.groups), 'group')}"
    )
    if not stands_out:
        return f"There is no evidence of it. {search}, which is too few to rule out chance."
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
    caption = f"Up to {_MOVES_DRAWN} moves of each group, in the first eigenvectors that pass."
    with report.panels("communities", caption, len(shown), across=1, size=(9, 0.95)) as panels:
        for ax, (number, place) in zip(panels, shown, strict=True):
            moves = groups[number, place]
            plot_plaquettes(list(moves[:_MOVES_DRAWN]), across=_MOVES_DRAWN, ax=ax)
            ax.set_title(f"eigenvector {number}, group {place}: {len(moves)} moves", loc="left")
