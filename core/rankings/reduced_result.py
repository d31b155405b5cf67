"""A reduced matrix's parts, and the questions that can be asked of them."""

import zlib
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..checks import check_choice, check_count
from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph
from ..graphs.labels import find_labels, locate
from ..wording import counted
from .carriers import carriers_of_link
from .friends import strongest_links

PARTS = ("total", "direct", "projector", "indirect", "direct+indirect")

Nodes = Iterable[Hashable] | None


@dataclass(frozen=True, eq=False, repr=False)
class ReducedMatrix:
    """G_R = G_rr + G_pr + G_qr among the chosen nodes, row → column.

    Attributes
    ----------
    total
        G_R: where a surfer that leaves one chosen node next meets one. Rows sum to 1.
    direct
        G_rr: the chosen nodes' own block of G.
    projector
        G_pr: walks so long that they forget their start.
    indirect
        G_qr: the rest, the hidden links. Entries may be negative.
    linked
        Whether the graph has that link.
    reached
        Whether links lead there: directly, or through other nodes. A chance below the error may
        be missed.
    leading_value
        λ_c, the leading eigenvalue of G without the chosen nodes.
    error_bound
        An upper bound on the 1-norm error of any row of `total`.
    graph, alpha
        The whole network, and the chance of following a link.

    Examples
    --------
    >>> from googlematrix.core import reduced_matrix
    >>> ring = Graph.from_edges(["a", "b", "c", "d"], ["b", "c", "d", "a"])
    >>> reduced = reduced_matrix(ring, ["a", "c"])
    >>> reduced.total.sum(axis=1).round(6).tolist()
    [1.0, 1.0]
    >>> reduced.carriers("a", "c")["visits"].round(6).to_dict()
    {'b': 1.0}
    >>> reduced.friends(["a"]).attributes["step"].to_dict()
    {'a': 0, 'c': 1}
    """

    total: pd.DataFrame
    direct: pd.DataFrame
    projector: pd.DataFrame
    indirect: pd.DataFrame
    linked: pd.DataFrame
    reached: pd.DataFrame
    leading_value: float
    error_bound: float
    graph: Graph
    alpha: float

    @property
    def weights(self) -> pd.Series:
        """Each part's sum over the number of nodes. They add up to 1."""
        parts = ("direct", "projector", "indirect")
        return pd.Series(
            {part: getattr(self, part).to_numpy().sum(axis=1).mean() for part in parts},
            name="weight",
        )

    def part(self, name: str) -> pd.DataFrame:
        """One part, by its name.

        Parameters
        ----------
        name
            `"total"`, `"direct"`, `"projector"`, `"indirect"`, or `"direct+indirect"` for
            G_rr + G_qr.

        Returns
        -------
        The part, row → column.

        Raises
        ------
        InputError
            If there is no such part, or if it needs a leading mode that the other nodes lack.
        """
        check_choice("part", name, PARTS)
        if name not in ("total", "direct") and np.isnan(self.leading_value):
            raise InputError(
                "no simple leading mode of the other nodes was found, so G_pr and G_qr are"
                " undefined; use an alpha below 1, and a teleport that can land on every node"
            )
        if name == "direct+indirect":
            return named_part(name, (self.direct + self.indirect).to_numpy(), self.total.index)
        return getattr(self, name)

    def hidden_links(
        self, count: int = 10, *, sources: Nodes = None, targets: Nodes = None
    ) -> pd.DataFrame:
        """The largest positive entries of G_qr between nodes that a path joins, and no link.

        Parameters
        ----------
        count
            The most links to list.
        sources, targets
            List only links from, or to, these chosen nodes. By default all count.

        Returns
        -------
        A row a link, the strongest first, with the columns `source`, `target`, `indirect` (the
        entry of G_qr), `total` (that of G_R) and `reverse_linked` (whether the graph has the link
        from the target to the source).

        Raises
        ------
        InputError
            If a source or a target is not a chosen node, or if G_qr is undefined.
        """
        check_count("count", count)
        indirect = self.part("indirect").to_numpy()
        linked = self.linked.to_numpy()
        hidden = self._joined_pairs() & ~linked & (indirect > self.error_bound)
        hidden &= np.outer(self._is_among(sources), self._is_among(targets))
        rows, columns = np.nonzero(hidden)
        best = np.argsort(-indirect[rows, columns], kind="stable")[:count]
        rows, columns = rows[best], columns[best]
        return pd.DataFrame(
            {
                "source": self.total.index[rows],
                "target": self.total.index[columns],
                "indirect": indirect[rows, columns],
                "total": self.total.to_numpy()[rows, columns],
                "reverse_linked": linked[columns, rows],
            }
        )

    def carriers(self, source: Hashable, target: Hashable, count: int = 10) -> pd.DataFrame:
        """The nodes outside the chosen ones that carry the walks from `source` to `target`.

        These walks follow links, never jump, and meet at least one node on the way, but no chosen
        one. Let f(v) be the mean number of visits to v after leaving the source, h(v) the chance
        to go on from v to the target, and W the chance of all such walks. Then v has
        f(v) h(v) / W `visits`: the mean number that one of these walks pays to it.

        Parameters
        ----------
        source, target
            Two chosen nodes, such as the ends of a hidden link.
        count
            The most nodes to list.

        Returns
        -------
        A row a node, the most visited first, with its `visits` and a bound on their `error`.

        Raises
        ------
        InputError
            If an end is not a chosen node, or if no such walk has a measurable chance.
        ConvergenceError
            If a linear system does not converge.
        """
        check_count("count", count)
        chosen = self.graph.positions(self.total.index)
        start, end = chosen[[*self._places([source]), *self._places([target])]].tolist()
        return carriers_of_link(self.graph, chosen, start, end, self.alpha).head(count)

    def friends(self, seeds: Nodes = None, count: int = 4) -> Graph:
        """Link each seed to the nodes that it leads to most, then each of those, and so on.

        A node's friends are the largest positive entries of its row of G_rr + G_qr, among the
        other chosen nodes that a path leads to. Equal entries go by the nodes' order.

        Parameters
        ----------
        seeds
            The chosen nodes to start from. By default, all of them.
        count
            The most friends that a node has.

        Returns
        -------
        A graph with those entries as weights. Its nodes keep their attributes, and gain `step`:
        0 for a seed, 1 for its friends, and so on.

        Raises
        ------
        InputError
            If a seed is not a chosen node, or if G_qr is undefined.
        """
        return self._network(seeds, count, backward=False)

    def followers(self, seeds: Nodes = None, count: int = 4) -> Graph:
        """The same as `friends`, by columns: the nodes that lead most to each node.

        Parameters
        ----------
        seeds
            The chosen nodes to start from. By default, all of them.
        count
            The most followers that a node has.

        Returns
        -------
        A graph like that of `friends`. Its links point from each follower to the node followed.

        Raises
        ------
        InputError
            If a seed is not a chosen node, or if G_qr is undefined.
        """
        return self._network(seeds, count, backward=True)

    def links_of(self, network: Graph) -> pd.DataFrame:
        """List the links of a network of friends or followers, and say which are hidden.

        Parameters
        ----------
        network
            A graph of chosen nodes.

        Returns
        -------
        The columns `source`, `target`, `weight` and `hidden`, which is true where the whole graph
        has no such link.
        """
        table = network.to_pandas()
        places = self._places(network.labels)
        rows, columns = (places[network.positions(table[end])] for end in ("source", "target"))
        return table.assign(hidden=~self.linked.to_numpy()[rows, columns])

    def _network(self, seeds: Nodes, count: int, *, backward: bool) -> Graph:
        check_count("count", count)
        strengths = self.part("direct+indirect").to_numpy()
        strengths = np.where(self._joined_pairs() & (strengths > self.error_bound), strengths, 0)
        links, steps = strongest_links(
            strengths.T if backward else strengths, self._is_among(seeds), count
        )
        labels = self.total.index
        attributes = self.graph.attributes.iloc[self.graph.positions(labels)].assign(step=steps)
        network = Graph.from_scipy(links.T if backward else links, labels)
        return network.with_attributes(attributes).subgraph(labels[steps >= 0])

    def _joined_pairs(self) -> np.ndarray:
        """Whether a path leads from one chosen node to a different one."""
        return self.reached.to_numpy() & ~np.eye(len(self.total), dtype=bool)

    def _is_among(self, nodes: Nodes) -> np.ndarray:
        """For each chosen node, whether it is one of `nodes`. None stands for all."""
        if nodes is None:
            return np.ones(len(self.total), bool)
        places = self._places([nodes] if isinstance(nodes, str) else nodes)
        return np.isin(np.arange(len(self.total)), places)

    def _places(self, nodes: Iterable[Hashable]) -> np.ndarray:
        labels = self.graph.labels[find_labels(self.graph.labels, nodes)]
        places = locate(self.total.index, labels)
        if (places < 0).any():
            raise InputError(f"node {labels[places < 0].tolist()[0]!r} is not a chosen node")
        return places

    def __repr__(self) -> str:
        weights = ", ".join(f"{part} {weight:.4f}" for part, weight in self.weights.items())
        return f"<ReducedMatrix of {counted(len(self.total), 'node')}; weights: {weights}>"

    def _repr_html_(self) -> str:
        return as_html(self, self.total)


def named_part(name: str, values: np.ndarray, labels: pd.Index) -> pd.DataFrame:
    """A labelled table that remembers which part it is, so that a figure can say so."""
    table = pd.DataFrame(values, index=labels, columns=labels)
    table.attrs = {"part": name, "checksum": _checksum(table)}
    return table


def name_of_part(table: pd.DataFrame) -> str | None:
    """Which part a table is. pandas hands the name on to sums and slices, which are no part."""
    if "checksum" in table.attrs and table.attrs["checksum"] == _checksum(table):
        return table.attrs.get("part")
    return None


def _checksum(table: pd.DataFrame) -> int:
    return zlib.crc32(table.to_numpy().tobytes())
