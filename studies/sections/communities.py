"""Communities among the nodes that carry an eigenvector, for any network."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, Spectrum, common_ancestry, rank_table
from ...core.wording import counted
from ...report import Report
from .eigenvalues import (
    ControlledSpectrum,
    affordable_spectrum,
    null_moduli,
    null_samples,
)
from .rank_measures import rewired_networks
from .spectra import NEGLIGIBLE_ENTRY

CANDIDATES = 100
# The rankings' leaders are large in every eigenvector. A small network has fewer of them.
_MOST_LEADERS = 30
_NODES_PER_LEADER = 30
_EIGENVECTORS = 6
_MEMBERS_LISTED = 12
# Each needs its own eigenvectors, so there are few. The null's |λ₂| is the stricter test.
_NULL_NETWORKS = 3


def candidates(found: Spectrum, index: int, ranks: pd.DataFrame) -> pd.Index:
    """The talk's first step: where an eigenvector is largest, without the leaders of P and P*."""
    last_leader = min(_MOST_LEADERS, len(ranks) // _NODES_PER_LEADER)
    leaders = ranks.index[ranks[["K", "K_star"]].min(axis=1) <= last_leader]
    sizes = found.carriers(index, CANDIDATES + len(leaders))
    return sizes.index[sizes > NEGLIGIBLE_ENTRY].difference(leaders, sort=False)[:CANDIDATES]


@dataclass(frozen=True, eq=False)
class EigenvectorGroups:
    """The groups in the eigenvectors beyond the null, and what rewired networks give."""

    vectors: np.ndarray  # The places of the eigenvectors that were searched.
    groups: dict[tuple, int]  # Each group's members, and the first eigenvector that gave it.
    null_groups: list[dict[tuple, int]]

    @property
    def stand_out(self) -> bool:
        """Whether they hold more nodes than the groups of every rewired network."""
        return _grouped_nodes(self.groups) > max(map(_grouped_nodes, self.null_groups), default=0)


def _grouped_nodes(groups: dict[tuple, int]) -> int:
    return len(set().union(*groups))


def _groups(
    graph: Graph, found: Spectrum, ranks: pd.DataFrame, vectors: np.ndarray
) -> dict[tuple, int]:
    groups: dict[frozenset, tuple] = {}  # Conjugate eigenvectors give the same groups.
    for index in vectors[vectors < len(found.values)]:
        nodes = candidates(found, index, ranks)
        if len(nodes) > 1:
            for members in common_ancestry(graph, nodes).members:
                groups.setdefault(frozenset(members), (tuple(members), int(index)))
    return dict(groups.values())


def find_groups(
    graph: Graph, controlled: ControlledSpectrum, ranks: pd.DataFrame, seed: int
) -> EigenvectorGroups:
    """Search the first eigenvectors beyond the null, and those same places in rewired networks."""
    vectors = controlled.beyond[controlled.beyond < _EIGENVECTORS]
    groups = _groups(graph, controlled.found, ranks, vectors)
    null_groups = []
    for rewired in rewired_networks(graph, _NULL_NETWORKS if groups else 0, seed):
        found = affordable_spectrum(rewired, _EIGENVECTORS, core_only=controlled.is_core)
        null_groups.append(_groups(rewired, found, rank_table(rewired), vectors))
    return EigenvectorGroups(vectors, groups, null_groups)


def communities_section(
    report: Report, graph: Graph, found: Spectrum, ranks: pd.DataFrame, *, seed: int = 0
) -> None:
    """Find and show the groups in the eigenvectors of S that lie beyond the null's |λ₂|."""
    controlled = ControlledSpectrum(found, False, null_moduli(graph, null_samples(graph), seed))
    show_groups(report, find_groups(graph, controlled, ranks, seed))


def show_groups(report: Report, found: EigenvectorGroups) -> None:
    """List the groups, beside what the same search finds in rewired networks."""
    control = "An eigenvector is searched only if it lies beyond the null's limit for |λ₂|."
    if found.null_groups:
        counts = ", ".join(str(_grouped_nodes(groups)) for groups in found.null_groups)
        control += (
            f" The same search in {len(found.null_groups)} rewired networks puts {counts} nodes in"
            " groups. The real groups count only if they hold more."
        )
    report.section(
        "Do the eigenvectors reveal communities?",
        _answer(found),
        control=control,
        discovery=found.stand_out,
    )
    report.terms(
        {
            "Common ancestry": f"Of the {CANDIDATES} nodes on which an eigenvector is largest,"
            " those are grouped that receive links from the same nodes more often than their"
            " degrees explain. Groups from different eigenvectors may overlap."
        }
    )
    rows = [
        (index + 1, len(members), ", ".join(map(str, members[:_MEMBERS_LISTED])))
        for members, index in found.groups.items()
    ]
    if rows:
        table = pd.DataFrame(rows, columns=["eigenvector", "size", "first_members"])
        report.table("communities", table, "The groups that common ancestry finds.", rows=12)


def _answer(found: EigenvectorGroups) -> str:
    if not len(found.vectors):
        return "There is no evidence of any: no eigenvector of S lies beyond the null's limit."
    outcome = (
        f"Common ancestry finds {counted(len(found.groups), 'group')}, with"
        f" {counted(_grouped_nodes(found.groups), 'node')} in all, in the first"
        f" {counted(len(found.vectors), 'eigenvector')} beyond the null's limit."
    )
    return f"Yes. {outcome}" if found.stand_out else f"There is no evidence of any. {outcome}"
