"""The section on ranks over a series of networks."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from ...core import Graph, History, InputError, rank_history
from ...report import Report, plot_history
from ...report.plots.histories import LabelDrawer
from .chance import LEVEL, rule_in_words, usual_range
from .movers import (
    HIGH_RANK,
    Change,
    against_histories,
    against_shuffled_steps,
    high_movers,
    swings,
)

_LINES_NAMED = 4
_MOVERS_LISTED = 7


def history_section(
    report: Report,
    networks: Mapping[str, Graph],
    what: str,
    alpha: float,
    *,
    controls: Iterable[Mapping[str, Graph]] | None = None,
    control_name: str = "control histories",
    alike: Sequence[str] = (),
    alike_name: str = "the steps that should be alike",
    draw_label: LabelDrawer | None = None,
    seed: int = 0,
) -> None:
    """Ask whether any high-ranking node changes its rank by more than chance.

    `controls` are histories in which nothing changes, and `control_name` is a plural such as
    "histories with shuffled dates". A discovery takes at least 19 of them. Without controls, the
    steadiest trend is set against shuffled orders of the steps. If `alike` names steps that should
    not differ, the node must also move by more than any node does among those.
    `draw_label(ax, node)` draws a node in a small square, in place of its name.
    """
    history = rank_history(networks, alpha=alpha)
    movers = high_movers(history)
    if movers.empty:
        return
    high = history.K[(history.K.min(axis=1) <= HIGH_RANK).to_numpy(bool)]
    if controls is None:
        change = against_shuffled_steps(high, seed)
        control = _trend_in_words(change)
    else:
        change = against_histories(movers, controls, alpha)
        control = _factors_in_words(change, control_name)
    stands_out = change.p <= LEVEL
    if alike:
        swing = swings(high, alike)
        movers = movers.assign(swing_among_alike=swing)
        stands_out = stands_out and bool(movers["factor"].get(change.node, 1) > swing.max())
        control += (
            f" Among {alike_name}, {movers.index[0]} already swings"
            f" {swing[movers.index[0]]:.1f}-fold, and the widest swing is {swing.max():.1f}-fold."
            " A change must exceed that too."
        )
    report.section(
        "Do the ranks change over time?",
        _answer(what, movers, change, stands_out),
        control=control,
        discovery=stands_out,
    )
    _show(report, history, high, movers, draw_label)


def _answer(what: str, movers: pd.DataFrame, change: Change, stands_out: bool) -> str:
    first, last, factor = movers[["first", "last", "factor"]].iloc[0]
    verdict = (
        f"Yes: the rank of {change.node} changes by more than chance explains."
        if stands_out
        else "There is no evidence that any leading node's rank changes by more than chance."
    )
    return (
        f"{verdict} Over {what}, the largest mover is"
        f" {movers.index[0]}, among the nodes that were ever in the top {HIGH_RANK}. It goes"
        f" from K = {first:.0f} to {last:.0f}, or {factor:.1f}-fold."
    )


def _trend_in_words(change: Change) -> str:
    return (
        f"The steadiest trend is that of {change.node}: log K follows the step with a correlation"
        f" of size {change.observed:.2f}. In {len(change.controls)} shuffled orders of the steps,"
        f" the steadiest node reaches {usual_range(change.controls)} (p = {change.p:.2g})."
        f" {rule_in_words(1 / (len(change.controls) + 1))}"
    )


def _factors_in_words(change: Change, name: str) -> str:
    count = len(change.controls)
    if not count:
        raise InputError("controls holds no history")
    return (
        f"In {count} {name}, the largest mover changes {np.median(change.controls):.1f}-fold at"
        f" the median, and {usual_range(change.controls, '.1f')}-fold in 95% of them"
        f" (p = {change.p:.2g}). {rule_in_words(1 / (count + 1))}"
    )


def _show(
    report: Report,
    history: History,
    high: pd.DataFrame,
    movers: pd.DataFrame,
    draw_label: LabelDrawer | None,
) -> None:
    leaders = high.iloc[:, -1].dropna().nsmallest(_LINES_NAMED).index
    named = {"Leaders at the last step": leaders, "Largest movers": movers.index[:_LINES_NAMED]}
    caption = f"PageRank's K at each step. Grey lines are others that reach the top {HIGH_RANK}."
    with report.figure("history", caption, panels=(1, 2), size=(9, 4.2)) as panels:
        for ax, (title, nodes) in zip(panels, named.items(), strict=True):
            plot_history(high, named=nodes, draw_label=draw_label, ax=ax).set_title(title)
    caption = "K at a node's first and last step, and the factor between the two."
    report.table("movers", movers.head(_MOVERS_LISTED), caption)
    report.table("history", history.table(), "Every node's ranks at every step.", rows=3)
