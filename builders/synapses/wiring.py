"""A connectome as two matrices, and the choices that make one network of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import pandas as pd
from scipy.sparse import csr_array, diags_array

from ...core import Graph, InputError
from ...core.checks import check_choice
from ...core.graphs.alignment import check_overlap
from ...core.graphs.labels import as_index
from ...core.graphs.weights import at_least
from ..tables.links import spelling_keys

Synapses = Literal["both", "chemical", "gap"]
Weights = Literal["counts", "presence"]
Direction = Literal["signal", "reversed"]
Sex = Literal["hermaphrodite", "male"]
Cells = pd.DataFrame | Iterable[str]


@dataclass(frozen=True, eq=False)
class Wiring:
    """A connectome with its chemical synapses and its gap junctions still apart.

    Attributes
    ----------
    chemical
        `chemical[i, j]` is the weight of the synapses from cell i to cell j.
    gap
        The weights of the gap junctions. The matrix is symmetric.
    labels
        The cells' names, in the order of the rows.
    provenance
        The files that were read, with their hashes, and the options.
    attributes
        The table of cells of a stored network, and otherwise None.

    Examples
    --------
    >>> from googlematrix import data
    >>> wiring = data.wiring("varshney-2011")
    >>> wiring.to_graph(synapses="gap").link_count < wiring.to_graph().link_count
    True
    """

    chemical: csr_array
    gap: csr_array
    labels: pd.Index
    provenance: dict
    attributes: pd.DataFrame | None = None

    @property
    def is_stored(self) -> bool:
        """Whether this came from a stored network, where the two kinds are already added up."""
        return self.attributes is not None

    def to_graph(
        self,
        *,
        synapses: Synapses = "both",
        weights: Weights = "counts",
        direction: Direction = "signal",
        neurons: Cells | None = None,
        loops: bool = True,
        min_weight: float | None = None,
    ) -> Graph:
        """Make one network of the wiring.

        Parameters
        ----------
        synapses, weights, direction, neurons, loops, min_weight
            The choices that `build` describes.

        Returns
        -------
        Graph
            The network, with these choices in its provenance.
        """
        check_choice("synapses", synapses, ("both", "chemical", "gap"))
        check_choice("weights", weights, ("counts", "presence"))
        check_choice("direction", direction, ("signal", "reversed"))
        parts = {"chemical": self.chemical, "gap": self.gap}
        chosen = [part for kind, part in parts.items() if synapses in (kind, "both")]
        if min_weight is not None:
            is_strong = at_least(csr_array(sum(chosen[1:], chosen[0])), min_weight).sign()
            chosen = [part.multiply(is_strong) for part in chosen]
        if weights == "presence":
            chosen = [part.sign() for part in chosen]
        matrix = sum(chosen[1:], chosen[0])
        source = ", ".join(each["name"] for each in self.provenance["inputs"])
        if synapses != "both" and self.is_stored:
            raise InputError(f"{source}: a stored network no longer tells kinds of synapse apart")
        if synapses != "both" and not matrix.count_nonzero():
            raise InputError(f"{source}: no links are marked as {synapses}")
        if not loops:
            matrix = matrix - diags_array(matrix.diagonal())
        graph = Graph.from_scipy(matrix if direction == "signal" else matrix.T, self.labels)
        if self.attributes is not None:
            graph = graph.with_attributes(self.attributes)
        if neurons is not None:
            graph = _keep_cells(graph, neurons, source)
        choices: dict[str, object] = {
            "synapses": synapses,
            "weights": weights,
            "direction": direction,
            "loops": loops,
        }
        if min_weight is not None:
            choices["min_weight"] = float(min_weight)
        options = self.provenance["options"] | choices | {"neurons_only": neurons is not None}
        return graph.with_provenance(self.provenance | {"options": options})


def _keep_cells(graph: Graph, cells: Cells, source: str) -> Graph:
    """Keep the listed cells, however they are spelt, with the list's columns as attributes."""
    table = cells if isinstance(cells, pd.DataFrame) else pd.DataFrame(index=as_index(cells))
    table = table.set_axis(spelling_keys(table.index))
    table = table[~table.index.duplicated()]
    keys = spelling_keys(graph.labels)
    kept = keys.isin(table.index)
    if not kept.any():
        raise InputError(f"{source}: none of its cells is in the table of neurons")
    check_overlap(int(kept.sum()), table.index, graph.labels, f"the table of neurons for {source}")
    labels = graph.labels[kept]
    return graph.subgraph(labels).with_attributes(table.loc[keys[kept]].set_axis(labels))
