"""The argument of the network study, step by step."""

from collections.abc import Sequence
from typing import Any

from ... import data
from ...builders.preparation import PREPARATION_OPTIONS
from ...core import (
    Graph,
    InputError,
    degree_distribution,
    erdos_renyi,
    preferential_attachment,
    rank_table,
)
from ...core.wording import counted
from ...data.loading import Input, named_networks
from ...report import Report
from ..calls import recorded
from ..sections.annotations import AnnotatedReport, coloured, node_classes, preparation_note
from ..sections.communities import find_groups, show_groups
from ..sections.eigenvalues import find_spectra, null_samples
from ..sections.maps import map_section, shortcuts_section, small_world_section
from ..sections.rank_measures import rewired_measures
from ..sections.rankings import decay_section, matrix_section, plane_section
from ..sections.spectra import null_section, show_spectra
from .comparison import side_by_side_sections
from .degrees import degrees_section
from .framing import close_page, open_page, sizes
from .sections import damping_note, rankings_section, subspaces_section

# The mean length of the walks in Gaume and Mathieu's examples.
_WALK_LENGTH = 4
_WORM = "varshney-2011"
_BUNDLED_ORIGIN = (
    "The first three are the talk's systems: neurons joined by synapses, words of the human X"
    " chromosome joined to the next word, and patterns of Go moves joined to the next move nearby."
    " The last two are models: links placed at random (Erdős-Rényi), and links that prefer nodes"
    " which have many already."
)

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    agreement.csv degrees.csv shortcuts.png
    carriers*.csv classes.csv close-pairs.csv closed-classes.csv communities.csv comparison.png
    decay.csv decay.png degrees.png eigenvalues.csv eigenvectors.png
    hidden-links.csv history.csv history.png map.csv map.png matrix.png movers.csv networks.csv
    null.csv null.png plane.png planes.png rankings.csv reduced.png shortcuts.csv spectra.png
    spectrum.png
"""


@recorded
def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    alpha: float = 0.85,
    eigenvalues: int = 20,
    samples: int | None = None,
    seed: int = 0,
    colour_by: str | None = None,
    **reading: Any,
) -> Report:
    """Apply the talk's whole method to one network, or set several side by side.

    Parameters
    ----------
    inputs
        Files, names of datasets or a `Graph`. By default, three bundled networks are compared
        with two random ones.
    alpha
        The damping factor: the chance that the surfer follows a link.
    eigenvalues
        How many to find for a network of over 1,200 nodes. A smaller one gets them all.
    samples
        The number of rewired networks: by default 100, or fewer for a large network.
    seed
        The seed of every random choice.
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
        If an input cannot be read, or `samples` is given for several networks.

    Examples
    --------
    >>> from googlematrix.studies import network
    >>> page = network.run().write("results")  # doctest: +SKIP

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed networks,
    thesis talk, Toulouse, 13 October 2014.
    """
    given = named_networks(inputs, **reading)
    graphs = given or _bundled_networks(seed, reading)
    graphs = {name: coloured(graph, colour_by) for name, graph in graphs.items()}
    if len(graphs) > 1:
        if samples:
            raise InputError("samples can be chosen only for a single network")
        report = _new_report("Networks side by side", graphs, alpha, eigenvalues, 0, seed)
        open_page(report, graphs, alpha, "" if given else _BUNDLED_ORIGIN)
        side_by_side_sections(report, graphs, alpha, eigenvalues, seed)
        close_page(report, has_bundled_worm=not given or _WORM in given)
        return report

    [(name, graph)] = graphs.items()
    samples = samples or null_samples(graph)
    ranks = rank_table(graph, alpha=alpha)
    report = _new_report(f"Network: {name}", graphs, alpha, eigenvalues, samples, seed)
    open_page(report, graphs, alpha)
    # Which nodes lead?
    rankings_section(report, graph, ranks, eigenvalues, samples)
    preparation_note(report, graph)
    degrees = {
        "in-degrees": degree_distribution(graph, "in"),
        "out-degrees": degree_distribution(graph, "out"),
    }
    degrees_section(report, degrees, "degree")
    null = rewired_measures(graph, alpha=alpha, samples=samples, seed=seed)
    matrix_section(report, graph, ranks, null=null)
    decay_section(report, ranks, null=null, seed=seed)
    plane_section(report, ranks, node_classes(graph), null=null, seed=seed)
    # Where does the surfer linger, and would chance do the same?
    subspaces_section(report, graph)
    spectra = find_spectra(graph, eigenvalues, samples, seed)
    show_spectra(report, spectra, ranks)
    damping_note(report, alpha)
    show_groups(report, find_groups(graph, spectra["S"], ranks, seed))
    beyond = counted(len(spectra["S"].beyond), "computed eigenvalue")
    del spectra  # Their eigenvectors are large.
    null_section(report, graph, alpha=alpha, samples=samples, seed=seed)
    # Which nodes lie close together?
    small_world_section(report, graph, seed)
    map_section(report, graph, _WALK_LENGTH)
    shortcuts_section(report, graph, _WALK_LENGTH, seed)
    close_page(report, has_bundled_worm=name == _WORM)
    report.summary = f"In {sizes(graphs)}, S has {beyond} beyond the |λ₂| of rewired networks."
    report.cover = "spectrum"
    return report


def _bundled_networks(seed: int, reading: dict[str, Any]) -> dict[str, Graph]:
    if reading.keys() & PREPARATION_OPTIONS:
        raise InputError(
            "attributes, min_weight and group_by need a network; name a file or a dataset"
        )
    return {
        "worm": data.load(_WORM),
        "DNA": data.load("human-x"),
        "Go": data.load("title-games"),
        "random": erdos_renyi(1000, 10_000, seed=seed),
        "preferential": preferential_attachment(1000, 10, seed=seed),
    }


def _new_report(
    title: str, graphs: dict[str, Graph], alpha: float, eigenvalues: int, samples: int, seed: int
) -> Report:
    parameters = {"alpha": alpha, "eigenvalues": eigenvalues, "samples": samples}
    first = next(iter(graphs.values()))  # Networks side by side have no table of nodes.
    report = AnnotatedReport(title, first, parameters=parameters, seeds={"all": seed})
    report.cite(data.published.TALK)
    for name, graph in graphs.items():
        report.uses(name, graph)
    return report
