"""The argument of the connectome study, step by step."""

from collections.abc import Sequence
from typing import Any

from ...builders.connectome import Direction, Sex, Synapses, Weights
from ...builders.preparation import Attributes, Preparation
from ...core import rank_table, rewired
from ...core.graphs.groups import Grouping
from ...data import published
from ...data.loading import Input
from ...report import Report
from ..calls import recorded
from ..sections.annotations import AnnotatedReport, coloured, node_classes
from ..sections.hidden_links import hidden_links_section
from ..sections.history import history_section
from ..sections.rank_measures import rewired_measures
from ..sections.rankings import decay_section, matrix_section, plane_section
from ..sections.spectra import null_samples, null_section, spectrum_section
from .animals import FIRST_LARVAE, Animal, growing_worms, read_animals, variant_networks
from .claims import talk_claim
from .framing import differences, opening
from .results import compare_variants, kappa_by_recipe, key_cells, rank_cells
from .sections import direction_section, rankings_section, recipes_section, variants_section

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    carriers*.csv classes.csv communities.csv decay.csv decay.png eigenvalues.csv
    eigenvectors.png hidden-links.csv history.csv history.png leaders.csv matrix.png movers.csv
    null.csv null.png other-direction.csv plane.png rankings.csv reduced.png spectrum.png
    recipes.csv talk-table.csv variants.csv variants.png
"""


@recorded
def run(
    inputs: Input | Sequence[Input] = (),
    *,
    alpha: float = 0.85,
    synapses: Synapses | None = None,
    weights: Weights | None = None,
    direction: Direction | None = None,
    sex: Sex | None = None,
    min_weight: float | None = None,
    attributes: Attributes | None = None,
    group_by: Grouping | None = None,
    colour_by: str | None = None,
    samples: int | None = None,
    seed: int = 0,
    **table: Any,
) -> Report:
    """Rank the cells of the first input, and compare the other inputs with it.

    If the first input is C. elegans, the talk's table is tested, and the defaults are the recipe
    that gives its table: neurons only, presence (but a stored network keeps its weights), the
    reversed direction, and no self links. Another animal gets the defaults of `connectome.build`,
    and no claims. A dataset's declared options replace these defaults.

    Parameters
    ----------
    inputs
        Files or names of datasets. By default, Varshney's worm is compared with Cook's.
    alpha
        The damping factor: the chance that the surfer follows a link.
    synapses, weights, direction, sex, min_weight
        These mean the same as in `connectome.build`, and replace the defaults above.
    attributes
        A table of the cells, as in `read_graph`. Its columns appear in the tables of cells.
    group_by
        Merge the cells that share this attribute, and study the groups. No claim is then tested.
    colour_by
        The attribute that colours the nodes: by default `class`, `community` or `group`.
    samples
        The number of rewired networks: by default 100, or fewer for a large network.
    seed
        The seed of the rewiring.
    **table
        Options that say how to read a table, as in `connectome.build`.

    Returns
    -------
    Report
        The findings, figures and tables. Its `write` method saves them in a folder.

    Raises
    ------
    InputError
        If an input cannot be read as a wiring diagram.

    Examples
    --------
    >>> from googlematrix.studies import connectome
    >>> page = connectome.run().write("results")  # doctest: +SKIP

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed networks,
    thesis talk, Toulouse, 13 October 2014.
    """
    reading: dict[str, Any] = {**table, "sex": sex} if sex else {**table}
    chosen = {
        "synapses": synapses,
        "weights": weights,
        "direction": direction,
        "min_weight": min_weight,
    }
    animal, *others = read_animals(
        inputs, chosen, reading, Preparation(attributes, group_by=group_by)
    )
    main = rank_cells(animal, alpha)
    graph = coloured(main.graph, colour_by)
    networks = variant_networks(animal, others)
    variants = compare_variants(main, networks)
    samples = samples or null_samples(main.graph)
    null = rewired_measures(main.graph, alpha=alpha, samples=samples, seed=seed)

    parameters = animal.recipe | {"alpha": alpha, "samples": samples}
    report = AnnotatedReport(
        f"Connectome: {animal.name}", graph, parameters=parameters, seeds={"rewiring": seed}
    )
    report.cite(published.TALK)
    for name, network in [(animal.name, graph), *networks.items()]:
        report.uses(name, network)
    if animal.is_worm:
        control = rank_table(rewired(main.graph, seed=seed), alpha=alpha)
        report.add_claims([talk_claim(main.ranks, control)])
    report.cover = "plane"

    opening(report, main)
    # Which cells lead, and does that depend on how the network was built?
    rankings_section(report, main)
    matrix_section(report, main.graph, main.ranks, null=null)
    decay_section(report, main.ranks, null=null, seed=seed)
    plane_section(report, main.ranks, node_classes(graph), null=null, seed=seed)
    if animal.is_worm:
        recipes_section(report, kappa_by_recipe(main))
    direction_section(report, main)
    variants_section(report, main, variants)
    # What does the matrix hold beyond the rankings?
    spectrum_section(report, main.graph, main.ranks)
    null_section(report, main.graph, alpha=alpha, samples=samples, seed=seed)
    hidden_links_section(report, main.graph, *key_cells(main), alpha, samples=samples, seed=seed)
    if animal.recipe["direction"] == "reversed":
        report.note("These arrows are the surfer's. The signal runs the other way.")
    if not inputs:
        _growth_section(report, animal, alpha, seed)
    if animal.is_worm:
        differences(report, main)
    return report


def _growth_section(report: Report, adult: Animal, alpha: float, seed: int) -> None:
    brains = growing_worms(adult)
    for name, brain in brains.items():
        report.uses(f"Witvliet {name}", brain)
    history_section(
        report,
        brains,
        "Witvliet's eight brains, from birth to adulthood",
        alpha,
        alike=FIRST_LARVAE,
        alike_name="the four larvae of the first stage",
        seed=seed,
    )
    report.note(
        "Each brain is another animal, and L1 to L3 are larval stages. The four L1 larvae differ in"
        " age by hours, so their swing holds some growth too: it is a cautious baseline."
    )
