"""Links between chosen nodes that run through the rest of the network."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...core import Graph, InputError, ReducedMatrix, reduced_matrix
from ...report import Report, plot_reduced
from .chance import CONTROL_TERMS, LEVEL, chance_of_reaching, rule_in_words, usual_range
from .rank_measures import rewired_networks

_HEADING = "Are there hidden links?"
_LINKS_LISTED = 20
# The work allowed for all rewired networks together, in links. A node costs as much as 20 links.
_CONTROL_WORK = 10**6
_NODE_COST = 20
_LEAST_SAMPLES = 2
_MOST_SAMPLES = 39  # Each costs a reduced matrix. This many let p reach 0.025.
_TERMS = {
    "Reduced matrix": "Where a surfer that leaves one of the chosen nodes next meets one. It is"
    " the sum of direct links (rr), walks so long that they forget their start (pr), and short"
    " detours through other nodes (qr).",
    "Hidden link": "A large entry of the detours' part, between two nodes that no link joins in"
    " either direction.",
}


def unlinked_pairs(reduced: ReducedMatrix) -> pd.DataFrame:
    """The hidden links between nodes that no link joins either way, the strongest first.

    A pair that is linked the other way is left out: it is a direct link, read backwards.
    """
    hidden = reduced.hidden_links(reduced.total.size)
    return hidden[~hidden["reverse_linked"]].drop(columns="reverse_linked").reset_index(drop=True)


def _strongest_when_rewired(
    graph: Graph, nodes: Sequence, alpha: float, samples: int | None, seed: int
) -> np.ndarray:
    """The strongest hidden link among the same nodes in each rewired network, or 0."""
    affordable = _CONTROL_WORK // (graph.link_count + _NODE_COST * graph.node_count)
    samples = min(samples or max(affordable, _LEAST_SAMPLES), _MOST_SAMPLES)
    networks = rewired_networks(graph, samples, seed)
    tables = (unlinked_pairs(reduced_matrix(each, nodes, alpha=alpha)) for each in networks)
    return np.array([table["indirect"].to_numpy().max(initial=0) for table in tables])


def hidden_links_section(
    report: Report,
    graph: Graph,
    nodes: Sequence,
    what: str,
    alpha: float,
    *,
    samples: int | None = None,
    seed: int = 0,
) -> None:
    """Ask whether detours join two unlinked nodes more strongly than in rewired networks.

    There are at most 39 of those, and by default fewer for a large network.
    """
    reduced = reduced_matrix(graph, nodes, alpha=alpha)
    try:
        hidden = unlinked_pairs(reduced).head(_LINKS_LISTED)
        controls = _strongest_when_rewired(graph, nodes, alpha, samples, seed)
    except InputError as error:  # At α = 1, the detours may be undefined.
        report.note(f"Hidden links could not be tested: {error}.")
        return
    if hidden.empty:
        report.section(_HEADING, f"There is no hidden link among {what}.")
    else:
        hidden["p"] = [chance_of_reaching(each, controls) for each in hidden["indirect"]]
        _answer(report, hidden, controls, what)
    report.equation(r"G_R = G_{rr} + G_{pr} + G_{qr}")
    report.terms(_TERMS | CONTROL_TERMS)
    weights = reduced.weights
    report.note(
        f"Direct links carry {weights['direct']:.1%} of the reduced matrix, long walks"
        f" {weights['projector']:.1%}, and detours {weights['indirect']:.1%}."
    )
    caption = (
        "The reduced Google matrix, and its detours, in the surfer's direction. Linked pairs have"
        " detours too, so the darkest cell need not be a hidden link. A blue cell has fewer detours"
        " than the long walks account for. The diagonal, in grey, is left out."
    )
    with report.figure("reduced", caption, panels=(1, 2), size=(9, 3.9)) as (left, right):
        plot_reduced(reduced.total, ax=left)
        plot_reduced(reduced.indirect, label="$G_{qr}$", ax=right)
    caption = "Pairs with no link either way, by their detours. p allows for the choice of pair."
    report.table("hidden-links", hidden, caption, rows=8)


def _answer(report: Report, hidden: pd.DataFrame, controls: np.ndarray, what: str) -> None:
    best = hidden.to_dict("records")[0]
    stands_out = best["p"] <= LEVEL
    verdict = (
        "Yes: a hidden link is stronger than the degrees explain."
        if stands_out
        else "There is no evidence of a hidden link stronger than the degrees explain."
    )
    report.section(
        _HEADING,
        f"{verdict} Among {what}, the strongest is {best['source']} → {best['target']}, whose"
        f" detours weigh {best['indirect']:.2g}.",
        control=f"In {len(controls)} rewired networks, the strongest hidden link among the same"
        f" nodes weighs {usual_range(controls, '.2g')} in 95% of them (p = {best['p']:.2g})."
        f" {rule_in_words(1 / (len(controls) + 1))}",
        discovery=stands_out,
    )
