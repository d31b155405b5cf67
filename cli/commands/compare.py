"""The command `googlematrix compare`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from typer import Argument, Option, echo

from ..networks import describe
from ..options import Alpha, reads_and_shows
from ..parts import Parts, takes_parts


@reads_and_shows
@takes_parts
def compare(
    files: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Networks, sequences, or tables that `rank` wrote."),
    ],
    show: Callable[..., None],
    reading: dict[str, Any],
    parts: Parts | None,
    ranking: Annotated[
        Literal["pagerank", "cheirank"], Option(help="Which ranking of the networks to compare.")
    ] = "pagerank",
    alpha: Alpha = 0.85,
    top: Annotated[int, Option(min=1, help="Measure the overlap of this many leading nodes.")] = 10,
    keep_unlinked: Annotated[
        bool | None,
        Option(
            "--keep-unlinked/--drop-unlinked",
            help="Also compare the nodes that have no link. This is the default only for records"
            " and windows, where few words occur in every one.",
        ),
    ] = None,
) -> None:
    """Measure how far apart the rankings of networks are, on the nodes that all of them share."""
    from ... import core
    from ...builders.io.files import short_names
    from ...core.rankings.many_pairs import MOST_FOR_KENDALL, ManyPairs

    if parts:
        rank = getattr(core, ranking)
        rankings = {name: rank(graph, alpha=alpha) for name, graph in parts.load(files, reading)}
        if len(rankings) < 2:
            raise core.InputError(f"there is one {parts.noun}, and a comparison needs two or more")
    else:
        rankings = {
            name: _ranking_of(file, ranking, alpha, reading)
            for name, file in zip(short_names(files), files, strict=True)
        }
    if keep_unlinked is None:
        keep_unlinked = parts is not None
    comparison = core.compare(rankings, top=top, keep_unlinked=keep_unlinked)
    if parts:
        comparison = ManyPairs(comparison.ranks, comparison.top, comparison.unlinked)
        if len(rankings) > MOST_FOR_KENDALL:
            echo(f"kendall is left empty for more than {MOST_FOR_KENDALL} {parts.noun}s", err=True)
    summary = f"{len(comparison.ranks):,} nodes are shared"
    if comparison.unlinked:
        summary += f", leaving out {comparison.unlinked:,} without a link in some network"
    echo(summary, err=True)
    show(comparison.pairs())


def _ranking_of(file: str, measure: str, alpha: float, reading: dict[str, Any]) -> Any:
    """Read the scores from a table of nodes, or compute them from a network."""
    from ... import core
    from ...data.loading import scores_or_network

    found = scores_or_network(file, measure, **reading)
    if not isinstance(found, core.Graph):
        return found
    describe(file, found)
    ranking = getattr(core, measure)(found, alpha=alpha)
    labels = ranking.scores.index.astype("str")  # a table's labels are text, and they must match
    return replace(ranking, scores=ranking.scores.set_axis(labels))
