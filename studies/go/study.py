"""The argument of the Go study, step by step."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from ...builders.go.classifier import classify
from ...builders.go.games import Games
from ...builders.go.groups import Fact, split_games
from ...builders.preparation import Attributes
from ...core import InputError
from ...core.graphs.groups import Grouping
from ...data import published
from ...data.loading import Input
from ...report import Report
from ..calls import recorded
from ..sections.node_groups import node_groups_section
from .analysis import analyse, analyse_paired
from .claims import talk_claims
from .collection import LEAST_GAMES, NETWORKS, joined_collection, read_collection
from .communities import agreement_of_halves
from .community_section import communities_section
from .groups import contrast_groups, groups_section
from .opening import close_page, open_page
from .periods import years_section
from .prediction import predict_moves, prediction_section
from .ranking_sections import decay_section, top_moves_section
from .rankings import ALPHA, GAMES_FOR_NETWORK_3, described_networks
from .spectra import smaller_spectra
from .spectrum_sections import eigenvectors_section, last_above, spectra_section, spectrum_summary
from .telling import GroupInputs, read_groups, telling_section

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    accuracy.csv accuracy.png telling-moves.csv telling-moves.png
    carriers*.csv classes.csv communities.csv communities.png decay.csv decay.png
    eigenvalues.csv eigenvector-moves.png eigenvectors.png groups.csv hidden-links.csv
    history.csv history.png matrix.png movers.csv networks.csv node-groups.csv null.csv null.png
    plane.png planes.png prediction.csv rankings-*.csv reduced.png reliability.csv reliability.png
    spectra.png spectrum.png stability.csv top-moves.png link.png moduli.png
"""


@recorded
def run(
    inputs: Input | Games | Sequence[Input] = (),
    *,
    threshold: float | None = None,
    groups: GroupInputs | None = None,
    split_by: Fact | None = None,
    only: Sequence[str] | None = None,
    seed: int = 0,
    attributes: Attributes | None = None,
    group_by: Grouping | None = None,
    colour_by: str | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Report:
    """Rank the moves of a collection of games, and read the spectra of its three networks.

    Parameters
    ----------
    inputs
        Files, folders, archives, names of datasets or `Games`, which together make one collection.
        The default is the bundled title games.
    threshold
        Two moves belong together if they share more ancestors than this. By default, they must
        share more than chance would give.
    groups
        Groups of games to tell apart with `go.classify`: the inputs of each, by its name. Together
        they make the collection, in place of `inputs`.
    split_by, only
        Instead, make such groups from the collection by a fact; see `go.split_games`.
    seed
        The seed of the random networks, and of the samples of games.
    attributes
        A table of the moves, as in `read_graph`. Its columns appear in the tables of scores.
    group_by
        Add a section that sums the scores by this attribute, and ranks the network of its groups.
    colour_by
        The attribute that colours the moves in the planes of ranks.
    executor
        An executor on which to read the games.
    **options
        Options of `go.read_games`, `Games.filter` and `go.build`.

    Returns
    -------
    Report
        The findings, figures and tables. Its `write` method saves them in a folder.

    Raises
    ------
    InputError
        If the games cannot be read, none meets the filters, or a group is too small.

    Examples
    --------
    >>> from googlematrix.studies import go
    >>> page = go.run().write("results")  # doctest: +SKIP

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed networks,
    thesis talk, Toulouse, 13 October 2014.
    """
    if groups and (inputs or split_by):
        raise InputError("named groups are the whole collection: give no other input, and no fact")
    if only and not split_by:
        raise InputError("only chooses among the groups of split_by, so give that too")
    if groups:
        parts = read_groups(groups, options, executor)
        collection = joined_collection(list(parts.values()))
        named = {name: part.games for name, part in parts.items()}
    else:
        collection = read_collection(inputs, options, executor)
        named = split_games(collection.games, split_by, only=only) if split_by else None
    # This comes first, so that a group that is too small is refused at once.
    moves = collection.build_options.get("moves", (1, None))
    classifier = None if named is None else classify(named, moves=moves, seed=seed)
    games = collection.games
    graphs = {name: collection.build(games, name) for name in NETWORKS}
    described = described_networks(graphs, attributes, colour_by)
    main = "III" if len(games) >= GAMES_FOR_NETWORK_3 else "II"
    real, eigenvectors = analyse(graphs, main, threshold)
    networks = real.networks
    # The random networks have their own stream, so their number does not change the samples.
    rng = np.random.default_rng(seed)
    controls = analyse_paired(networks, threshold, rng.spawn(1)[0])

    parameters = collection.options | {"threshold": threshold}
    report = Report("Networks of Go moves", parameters=parameters, seeds={"all": seed})
    for source in (published.TALK, *collection.citations):
        report.cite(source)
    for name, graph in (networks.graphs | described).items():
        report.uses(name, graph)
    report.add_claims(talk_claims(len(games), real, controls))
    report.summary = spectrum_summary(len(games), real, controls)
    report.cover = "link"

    # What the talk shows.
    open_page(report, collection, networks, len(controls))
    decay_section(report, real, controls, described)
    if group_by is not None:
        node_groups_section(report, described, group_by, ALPHA)
    top_moves_section(report, real, controls)
    spectra_section(report, real, controls, smaller_spectra(networks))
    eigenvectors_section(report, real, controls, eigenvectors)
    del eigenvectors  # They are large, and more networks are about to be built.
    # What it leaves open.
    if classifier is not None:
        telling_section(report, classifier)
    if len(games) < LEAST_GAMES:
        report.note(f"Communities, prediction and groups need at least {LEAST_GAMES} games.")
    else:
        agreement = agreement_of_halves(collection, main, real.grouped, rng)
        by_chance = [control.grouped for control in controls]
        from_mixtures = bool(controls[0].spectra.bounds)
        communities_section(
            report,
            real.grouped,
            by_chance,
            agreement,
            last_above=last_above(real.spectra, controls, "G"),
            from_mixtures=from_mixtures,
        )
        prediction_section(report, predict_moves(collection, rng), len(games))
        groups_section(report, contrast_groups(collection, rng))
        years_section(report, collection, rng)
    close_page(report, collection, networks)
    return report
