"""The argument of the study of damped coordinates, step by step."""

from collections.abc import Sequence
from typing import Any

from ... import data
from ...core import Graph
from ...core.topology.coordinates import Length, walk_length
from ...data.loading import Input, one_network
from ...report import Report
from ..calls import recorded
from ..sections.annotations import AnnotatedReport, coloured, preparation_note
from ..sections.maps import map_section, shortcuts_section, small_world_section
from . import claims
from .examples import directed_example_section, long_edge_section, theorems_section
from .models import compare_models, models_section
from .planted import planted_section, planted_separation

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    close-pairs.csv figure-*.png figure-1.png figure-2.png figure-3.png map.csv map.png
    models.csv models.png planted.csv planted.png shortcuts.csv
"""


@recorded
def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    k: Length = 4.0,
    seed: int = 0,
    colour_by: str | None = None,
    **reading: Any,
) -> Report:
    """Redraw the paper's figures, test its statements, and map a network.

    Parameters
    ----------
    inputs
        One file, name of a dataset or `Graph`. The default is the worm.
    k
        The mean length of the walks, as in `coordinates`.
    seed
        The seed of the random graphs and samples.
    colour_by
        The attribute that colours the nodes: by default `class`, `community` or `group`.
    **reading
        Options of `read_graph`. Its `attributes`, `min_weight` and `group_by` suit any input.

    Returns
    -------
    Report
        The findings, figures and tables. Its `write` method saves them in a folder.

    Raises
    ------
    InputError
        If the input is not one readable network.

    Examples
    --------
    >>> from googlematrix.studies import topology
    >>> page = topology.run().write("results")  # doctest: +SKIP

    References
    ----------
    B. Gaume and F. Mathieu (2016), PageRank Induced Topology for Real-World Networks, hal-01322040.
    """
    worm = data.load("varshney-2011", neurons=data.worm_neurons())
    name, graph = one_network(inputs or worm, **reading)
    name = name if inputs else "varshney-2011"
    graph = coloured(graph, colour_by)
    k = walk_length(graph, k, None)[0]
    report = AnnotatedReport(
        f"Damped coordinates: {name}", graph, parameters={"k": k}, seeds={"all": seed}
    )
    report.cite(data.published.TOPOLOGY)
    report.uses(name, graph)

    theory = [
        *claims.theorems(),
        *claims.iterations(data.example("figure-3"), "Figure 3"),
        *claims.iterations(worm, "the worm"),
    ]
    report.add_claims([*claims.figure_1(), *claims.section_3(), *theory])

    # The paper's examples and theorems.
    long_edge_section(report)
    directed_example_section(report)
    theorems_section(report, theory)
    # The same method on a real network, and on planted communities whose truth is known.
    small_world_section(report, graph, seed)
    preparation_note(report, graph)
    map_section(report, graph, k)
    shortcuts_section(report, graph, k, seed)
    models_section(report, compare_models(graph, k))
    planted_section(report, planted_separation(seed))
    return report
