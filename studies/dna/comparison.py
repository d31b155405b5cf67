"""Species set against each other by their rankings of words."""

from dataclasses import dataclass

import pandas as pd

from ...core import Comparison, compare
from ...core.rankings.resampling import resampled_zeta
from ...core.wording import counted
from ...report import Report, newick, plot_rank_plane, plot_tree
from ...report.plots.style import literal
from ..sections.annotations import node_classes
from .species import Species
from .strands import on_both_strands

_MOST_PLANES = 12


@dataclass(frozen=True, eq=False)
class _Distances:
    """ζ between the species, with a row of `pairs` for each pair, the closest first."""

    comparison: Comparison
    pairs: pd.DataFrame
    keeps_absent_words: bool


def comparison_sections(
    report: Report,
    found: dict[str, Species],
    first: str,
    *,
    one_strand: bool,
    samples: int,
    seed: int,
) -> dict[str, Species]:
    """Compare the species, on both strands unless `one_strand` is set. Return them as compared."""
    if len(found) < 2:
        zeta = pd.DataFrame(0.0, [first], [first])
        report.table("zeta", zeta, "With one input there is nothing to compare.")
        return found
    compared = {
        name: each if one_strand or each.has_both_strands else on_both_strands(each)
        for name, each in found.items()
    }
    distances = _distances(compared, samples, seed)
    _distances_section(report, compared, first, distances)
    _differing_words_section(report, _differing_words(distances))
    if one_strand and not all(each.has_both_strands for each in found.values()):
        report.note("The species are compared on the strand that each file holds, as in the talk.")
    else:
        report.note(
            "The species are compared on both strands, so it does not matter which strand a file"
            " holds."
        )
    return compared


def _distances(found: dict[str, Species], samples: int, seed: int) -> _Distances:
    linked = pd.concat([each.ranking.linked for each in found.values()], axis=1).all(axis=1)
    too_few = bool(linked.sum() < 2)
    result = compare({name: each.ranking for name, each in found.items()}, keep_unlinked=too_few)
    # The noise is measured on the same words as ζ itself.
    groups = {
        name: each.genome.groups[:, each.genome.graph.positions(result.ranks.index)]
        for name, each in found.items()
    }
    pairs = resampled_zeta(groups, result.zeta, samples=samples, seed=seed)
    return _Distances(result, pairs.sort_values("zeta", ignore_index=True), too_few)


def _differing_words(distances: _Distances) -> pd.DataFrame:
    """The ten largest changes of rank in each pair, the farthest pair first."""
    ranks = distances.comparison.ranks
    rows = []
    for first, second in distances.pairs[["first", "second"]].to_numpy()[::-1]:
        for word in (ranks[second] - ranks[first]).abs().nlargest(10).index:
            rows.append((first, second, word, ranks.at[word, first], ranks.at[word, second]))
    return pd.DataFrame(rows, columns=["first", "second", "word", "K_first", "K_second"])


def _beyond_noise(real: pd.Series) -> str:
    sentences = []
    if real.notna().any():
        tested = counted(real.count(), "pair")
        sentences.append(f"The difference exceeds sampling noise in {real.sum()} of {tested}.")
    if real.isna().any():
        untested = counted(real.isna().sum(), "pair")
        sentences.append(f"For {untested}, there is too little sequence to measure the noise.")
    return " ".join(sentences)


def _distances_section(
    report: Report, found: dict[str, Species], first: str, distances: _Distances
) -> None:
    result = distances.comparison
    pairs = distances.pairs
    report.section(
        "Species compared",
        f"{pairs['first'][0]} and {pairs['second'][0]} are closest, at ζ ="
        f" {pairs['zeta'][0]:.3f}. {_beyond_noise(pairs['real'])}",
    )
    if distances.keeps_absent_words:
        report.note("Fewer than two words occur in every input, so absent words are compared too.")
    elif result.unlinked:
        report.note(f"ζ leaves out {counted(result.unlinked, 'word')} that some input lacks.")
    others = [name for name in found if name != first][:_MOST_PLANES]
    with report.panels(
        "rank-rank",
        f"Each word's rank in {first} and in another species.",
        len(others),
        size=(3, 3),
    ) as panels:
        for ax, name in zip(panels, others, strict=True):
            names = (f"$K$, {literal(first, 22)}", f"$K$, {literal(name, 22)}")
            plot_rank_plane(
                found[first].ranking,
                found[name].ranking,
                groups=node_classes(found[first].described),
                names=names,
                labelled=0,
                log=False,
                ax=ax,
            )
    report.table(
        "zeta", result.zeta, "ζ: 0 for equal rankings, about 1 for unrelated ones.", rows=30
    )
    report.table("sigma", result.sigma, "σ, in ranks.", rows=30)
    report.table(
        "zeta-intervals",
        pairs,
        "Each ζ with its 95% interval, and the ζ that noise alone would give.",
        rows=21,
    )
    report.note(
        "Blocks of 20 kbp are drawn anew and their words ranked by frequency, which"
        " stands in for PageRank. That"
        " measures noise within the given sequence, not how far it is from the rest of"
        " its genome. An input under 100 kbp gets no interval."
    )
    with report.figure(
        "tree",
        "Average-linkage clustering by ζ. It is no phylogeny.",
        size=(6.4, 1 + 0.3 * len(found)),
    ) as ax:
        plot_tree(result.zeta, label=r"$\zeta$", ax=ax)
    report.attach("tree", ".newick", newick(result.zeta))


def _differing_words_section(report: Report, table: pd.DataFrame) -> None:
    report.section(
        "The words that differ most",
        f"Between {table['first'].iloc[0]} and {table['second'].iloc[0]}, the farthest"
        f" pair, {table['word'].iloc[0]} moves most.",
    )
    report.table(
        "differing-words", table, "For each pair, the ten largest changes of rank.", rows=10
    )
