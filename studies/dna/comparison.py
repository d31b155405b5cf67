"""Species set against each other by their rankings of words."""

import pandas as pd

from ...core import compare
from ...core.rankings.resampling import resampled_zeta
from ...core.wording import counted
from ...report import Report, newick, plot_rank_plane, plot_tree
from ...report.plots.style import literal
from .claims import Species


def _beyond_noise(real: pd.Series) -> str:
    tested, untested = real.count(), real.isna().sum()
    found = f"The difference exceeds sampling noise in {real.sum()} of {counted(tested, 'pair')}."
    short = f"For {counted(untested, 'pair')}, there is too little sequence to measure the noise."
    return " ".join([found] * bool(tested) + [short] * bool(untested))


def comparison_sections(
    report: Report, found: dict[str, Species], first: str, samples: int, seed: int
) -> pd.DataFrame:
    if len(found) < 2:
        report.table(
            "zeta",
            zeta := pd.DataFrame(0.0, [first], [first]),
            "With one input there is nothing to compare.",
        )
        return zeta
    linked = pd.concat([each.ranking.linked for each in found.values()], axis=1).all(axis=1)
    too_few = bool(linked.sum() < 2)
    result = compare({name: each.ranking for name, each in found.items()}, keep_unlinked=too_few)
    # The noise is measured on the same words as ζ itself.
    groups = {
        name: each.genome.groups[:, each.genome.graph.positions(result.ranks.index)]
        for name, each in found.items()
    }
    pairs = resampled_zeta(groups, result.zeta, samples=samples, seed=seed)
    pairs = pairs.sort_values("zeta", ignore_index=True)
    report.section(
        "Species compared",
        f"{pairs['first'][0]} and {pairs['second'][0]} are closest, at ζ ="
        f" {pairs['zeta'][0]:.3f}. {_beyond_noise(pairs['real'])}",
    )
    if too_few:
        report.note("Fewer than two words occur in every input, so absent words are compared too.")
    elif result.unlinked:
        report.note(f"ζ leaves out {counted(result.unlinked, 'word')} that some input lacks.")
    others = [name for name in found if name != first][:12]
    with report.panels(
        "rank-rank",
        f"Each word's rank in {first} and in another species.",
        len(others),
        size=(3, 3),
    ) as panels:
        for ax, name in zip(panels, others, strict=True):
            names = (f"$K$, {literal(first, 22)}", f"$K$, {literal(name, 22)}")
            plot_rank_plane(
                found[first].ranking, found[name].ranking, names=names, labelled=0, log=False, ax=ax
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

    rows = []
    for a, b in zip(pairs["first"][::-1], pairs["second"][::-1], strict=True):
        shifts = (result.ranks[b] - result.ranks[a]).abs().nlargest(10).index
        rows += [
            (a, b, word, result.ranks.at[word, a], result.ranks.at[word, b]) for word in shifts
        ]
    table = pd.DataFrame(rows, columns=["first", "second", "word", "K_first", "K_second"])
    report.section(
        "The words that differ most",
        f"Between {table['first'].iloc[0]} and {table['second'].iloc[0]}, the farthest"
        f" pair, {table['word'].iloc[0]} moves most.",
    )
    report.table(
        "differing-words", table, "For each pair, the ten largest changes of rank.", rows=10
    )
    return result.zeta
