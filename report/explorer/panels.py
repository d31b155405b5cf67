"""The answers for the panels beside the map: the K-K* plane, the spectrum and reduced matrices."""

import numpy as np

from ...core import Graph, reduced_matrix, spectrum
from ...core.wording import counted
from .nodes import Json, Nodes, pairs, rounded

_MOST_DOTS = 1500  # The plane of a larger graph shows its leaders, over the density of the rest.
_LEADERS_ON_THE_PLANE = 400
_CELLS = 48  # The density has this many cells along each axis.
_MOST_NODES_OF_A_WHOLE_SPECTRUM = 1200  # Up to here, all eigenvectors take about a second.
_LEADING_VALUES = 30
# The search may visit this many links in all, which takes a few seconds.
_LINK_VISITS = 1.5e9
_MOST_PRODUCTS = 5000
_LEAST_PRODUCTS = 200  # Fewer would find nothing.
_SPECTRUM_TOLERANCE = 1e-8
_DECIMALS = 5  # Eigenvalues lie in the unit disc, so their decimals count, not their digits.
_CARRIERS = 8
_LEAST_CARRIED = 1e-6  # A smaller entry of an eigenvector may be rounding.


def plane_answer(nodes: Nodes) -> Json:
    """The nodes to draw on the K-K* plane, and the density of all of them if they are many."""
    size = len(nodes.ranks)
    if size <= _MOST_DOTS:
        return {"nodes": list(range(size)), "density": None}
    rows, columns = (
        np.minimum(_CELLS * np.log(ranks) / np.log(size), _CELLS - 1).astype(int)
        for ranks in (nodes.ranks_star, nodes.ranks)
    )
    density = np.bincount(rows * _CELLS + columns, minlength=_CELLS**2).reshape(_CELLS, _CELLS)
    return {"nodes": nodes.leaders(_LEADERS_ON_THE_PLANE), "density": density.tolist()}


def spectrum_answer(graph: Graph) -> Json:
    """The eigenvalues of S that bounded work finds, each with the nodes that carry it."""
    products = min(int(_LINK_VISITS / (graph.link_count + graph.node_count)), _MOST_PRODUCTS)
    if products < _LEAST_PRODUCTS:
        message = "This network is too large for a quick spectrum. Use the command spectrum."
        return {"values": [], "floor": 1, "message": message}
    is_whole = graph.node_count <= _MOST_NODES_OF_A_WHOLE_SPECTRUM
    count = None if is_whole else _LEADING_VALUES
    found = spectrum(graph, count, tol=_SPECTRUM_TOLERANCE, max_products=products, partial=True)
    values = []
    for index in np.flatnonzero(found.trusted).tolist():
        value = complex(found.values[index])
        carriers = found.carriers(index, _CARRIERS)
        carriers = carriers[carriers.to_numpy() > _LEAST_CARRIED]
        values.append(
            {
                "real": round(value.real, _DECIMALS),
                "imag": round(value.imag, _DECIMALS),
                "carriers": pairs(carriers.index, carriers),
            }
        )
    has_all = len(found.values) == graph.node_count
    floor = 0 if has_all else round(float(np.abs(found.values).min(initial=1)), _DECIMALS)
    sentences = []
    if not has_all:
        sentences.append(
            f"Of {counted(graph.node_count, 'eigenvalue')}, only the {len(found.values):,} of"
            " largest modulus were computed. The command spectrum finds more."
        )
    if floor == 1 and len(values) > 1:
        sentences.append("All have modulus 1: they belong to traps, which no walk leaves.")
    if doubtful := len(found.values) - len(values):
        sentences.append(f"Left out: {counted(doubtful, 'value')} that rounding may have moved.")
    return {"values": values, "floor": floor, "message": " ".join(sentences)}


def named_in_spectrum(answer: Json) -> list[int]:
    """Every node that carries one of the eigenvalues."""
    return [node for value in answer["values"] for node, _ in value["carriers"]]


def reduced_answer(graph: Graph, nodes: tuple[int, ...]) -> Json:
    """The reduced matrix of some nodes, and as many hidden links as there are nodes."""
    reduced = reduced_matrix(graph, nodes)
    hidden = []
    if np.isnan(reduced.leading_value):
        message = "Hidden links are not defined here: the other nodes have no leading mode."
    else:
        links = reduced.hidden_links(len(nodes))
        sources = map(nodes.index, links["source"])
        targets = map(nodes.index, links["target"])
        hidden = list(zip(sources, targets, rounded(links["indirect"]), strict=True))
        message = "" if hidden else "No hidden link joins these nodes."
    return {
        "nodes": list(nodes),
        "total": [rounded(row) for row in reduced.total.to_numpy()],
        "direct": [rounded(row) for row in reduced.direct.to_numpy()],
        "linked": reduced.linked.to_numpy().tolist(),
        "hidden": hidden,
        "message": message,
    }
