"""Communities among the nodes that carry an eigenvector, for any network."""

import pandas as pd

from ...core import Graph, Spectrum, common_ancestry
from ...core.wording import counted
from ...report import Report
from .spectra import NEGLIGIBLE_ENTRY

CANDIDATES = 100
# The rankings' leaders are large in every eigenvector. A small network has fewer of them.
_MOST_LEADERS = 30
_NODES_PER_LEADER = 30
_EIGENVECTORS = 6
_MEMBERS_LISTED = 12


def candidates(found: Spectrum, index: int, ranks: pd.DataFrame) -> pd.Index:
    """The talk's first step: where an eigenvector is largest, without the leaders of P and P*."""
    last_leader = min(_MOST_LEADERS, len(ranks) // _NODES_PER_LEADER)
    leaders = ranks.index[ranks[["K", "K_star"]].min(axis=1) <= last_leader]
    sizes = found.carriers(index, CANDIDATES + len(leaders))
    return sizes.index[sizes > NEGLIGIBLE_ENTRY].difference(leaders, sort=False)[:CANDIDATES]


def _communities(graph: Graph, found: Spectrum, ranks: pd.DataFrame) -> pd.DataFrame:
    rows: dict[frozenset, tuple] = {}  # Conjugate eigenvectors give the same groups.
    for index in range(1, min(len(found.values), _EIGENVECTORS)):
        nodes = candidates(found, index, ranks)
        if len(nodes) > 1:
            for group in common_ancestry(graph, nodes).members:
                listed = ", ".join(map(str, group[:_MEMBERS_LISTED]))
                rows.setdefault(frozenset(group), (index + 1, len(group), listed))
    return pd.DataFrame(list(rows.values()), columns=["eigenvector", "size", "first_members"])


def communities_section(report: Report, graph: Graph, found: Spectrum, ranks: pd.DataFrame) -> None:
    """List the groups that common ancestry finds in the first eigenvectors."""
    table = _communities(graph, found, ranks)
    report.section(
        "Communities",
        f"Common ancestry finds {counted(len(table), 'group')} among the nodes that carry the first"
        " eigenvectors.",
    )
    report.table(
        "communities", table, "Groups that share more ancestors than chance would give.", rows=12
    )
