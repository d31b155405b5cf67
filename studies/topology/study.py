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
from . import costs, cycles, planted, theorems
from .claims import figure_claims
from .examples import directed_example_section, long_edge_section
from .models import compare_models, models_section
from .sweep import sweep_k, sweep_section
from .text import differences, opening

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    close-pairs.csv cycles.png distances.png figure-*.png iterations.csv map.csv map.png
    models.csv models.png planted.csv planted.png planted-sweep.csv planted-sweep.png
    shortcuts.csv shortcuts.png sweep.csv sweep.png table-1.csv theorems.csv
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
    """Test the paper's figures and statements and map the worm, or map your own network.

    Parameters
    ----------
    inputs
        One file, name of a dataset or `Graph`. The page is then about that network alone. By
        default it is about the paper, with the worm as the real network.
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

    opening(report, name, graph, k, with_paper=not inputs)
    preparation_note(report, graph)
    if not inputs:
        _paper_sections(report, worm, seed)
    _network_sections(report, graph, k, seed)
    report.differences(differences(with_paper=not inputs))
    if not inputs:
        report.summary = _paper_summary(report)
        report.cover = "figure-6"
    return report


def _paper_sections(report: Report, worm: Graph, seed: int) -> None:
    """Compute, judge and then present what the paper states."""
    tried = theorems.try_theorems(seed)
    extremes = cycles.cycle_extremes()
    iterations = costs.iteration_counts(worm)
    table_1 = costs.table_1(seed)
    separation = planted.planted_separation(seed)
    sweep = planted.planted_sweep(seed)

    report.add_claims(figure_claims())
    report.add_claims(theorems.theorem_claims(tried))
    report.add_claims(cycles.cycle_claims(extremes))
    report.add_claims(costs.iteration_claims(iterations))
    report.add_claims([costs.table_1_claim(table_1, seed)])
    report.add_claims(planted.planted_claims(separation, sweep))

    long_edge_section(report)
    directed_example_section(report)
    theorems.theorems_section(report, tried)
    cycles.cycles_section(report, extremes)
    costs.iterations_section(report, iterations)
    costs.table_1_section(report, table_1)
    planted.planted_section(report, separation)
    planted.planted_sweep_section(report, sweep)
    report.note("The paper maps no real network. The rest of this page maps the worm's neurons.")


def _network_sections(report: Report, graph: Graph, k: float, seed: int) -> None:
    small_world_section(report, graph, seed)
    map_section(report, graph, k, seed=seed)
    report.summary = report.findings[-1]
    report.cover = "map"
    shortcuts_section(report, graph, k, seed, figure=True)
    models_section(report, compare_models(graph, k))
    sweep_section(report, sweep_k(graph))


def _paper_summary(report: Report) -> str:
    held = sum(claim.standing == "reproduced" for claim in report.claims)
    failed = [claim.claim for claim in report.claims if claim.verdict == "differs"]
    exceptions = "".join(f" This one does not: “{name}”." for name in failed)
    return f"{held} of the paper's statements hold on independent graphs.{exceptions}"
