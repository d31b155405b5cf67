"""Species set against each other by their rankings of words."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from ...builders.dna.strands import reverse_complements
from ...core import Comparison, as_scores, compare
from ...core.rankings.resampling import resampled_zeta
from ...core.wording import counted
from ...report import Report, newick, plot_rank_plane, plot_tree
from ...report.plots.style import literal
from ..sections.annotations import node_classes
from .controls import LEVEL
from .species import Species
from .strands import on_both_strands
from .wording import span

_MOST_PLANES = 12
_ERRORS_IN_AN_INTERVAL = 3.92  # A 95% interval is so many standard errors wide.


@dataclass(frozen=True, eq=False)
class _Distances:
    """ζ between the species, with a row of `pairs` for each pair, the closest first."""

    comparison: Comparison
    pairs: pd.DataFrame
    keeps_absent_words: bool
    # For each pair, whether it exceeds its noise floor, with so many pairs allowed for.
    distinct: pd.Series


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
    _strands_note(report, found, one_strand)
    _differing_words_section(report, found, distances)
    return compared


def _strands_note(report: Report, found: dict[str, Species], one_strand: bool) -> None:
    if one_strand and not all(each.has_both_strands for each in found.values()):
        report.note("The species are compared on the strand that each file holds, as in the talk.")
    else:
        report.note(
            "The species are compared on both strands, so it does not matter which strand a file"
            " holds."
        )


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
    pairs = pairs.sort_values("zeta", ignore_index=True)
    markov = compare({name: _markov_scores(each) for name, each in found.items()}).zeta
    named = zip(pairs["first"], pairs["second"], strict=True)
    pairs["zeta_of_Markov"] = np.array([markov.at[pair] for pair in named])
    error = (pairs["high"] - pairs["low"]) / _ERRORS_IN_AN_INTERVAL
    errors_needed = NormalDist().inv_cdf(1 - LEVEL / 2 / len(pairs))
    distinct = pairs["zeta"] - errors_needed * error > pairs["noise_floor"]
    return _Distances(result, pairs, too_few, distinct)


def _markov_scores(species: Species) -> pd.Series:
    """The Markov sequences' frequencies, on the strands on which the species is compared."""
    scores = species.controls.markov_scores
    if species.is_folded:
        return as_scores(scores + scores.to_numpy()[reverse_complements(len(scores.index[0]))])
    return scores


def _differing_words(distances: _Distances) -> pd.DataFrame:
    """The ten largest changes of rank in each pair, the farthest pair first."""
    ranks = distances.comparison.ranks
    rows = []
    for first, second in distances.pairs[["first", "second"]].to_numpy()[::-1]:
        for word in (ranks[second] - ranks[first]).abs().nlargest(10).index:
            rows.append((first, second, word, ranks.at[word, first], ranks.at[word, second]))
    return pd.DataFrame(rows, columns=["first", "second", "word", "K_first", "K_second"])


def _beyond_noise(distances: _Distances) -> str:
    measured = distances.pairs["real"].notna()
    sentences = []
    if distances.distinct.any():
        share = f"{distances.distinct.sum()} of {counted(measured.sum(), 'pair')}"
        sentences.append(f"Yes: the difference exceeds sampling noise in {share}.")
    else:
        sentences.append("There is no evidence that they do.")
    if not measured.all():
        untested = counted((~measured).sum(), "pair")
        sentences.append(f"For {untested}, there is too little sequence to measure the noise.")
    return " ".join(sentences)


def _closest(pairs: pd.DataFrame) -> str:
    best = pairs.iloc[0]
    sentence = f"{best['first']} and {best['second']} are closest, at ζ = {best['zeta']:.3f}"
    if np.isnan(best["low"]):
        return f"{sentence}."
    sentence += f" (95% interval {best['low']:.3f} to {best['high']:.3f})"
    rivals = int((pairs["low"][1:] <= best["high"]).sum())
    if rivals:
        sentence += f", but that overlaps the interval of {counted(rivals, 'other pair')}"
    return f"{sentence}."


def _distances_section(
    report: Report, found: dict[str, Species], first: str, distances: _Distances
) -> None:
    result = distances.comparison
    pairs = distances.pairs
    report.section(
        "Do the rankings tell the species apart?",
        f"{_beyond_noise(distances)} {_closest(pairs)}",
        control=(
            "The noise floor is the ζ of two samples of one source. A pair must exceed it at the"
            f" {LEVEL:.0%} level, shared among the pairs. Markov sequences with the species'"
            f" compositions lie {span(pairs['zeta_of_Markov'])} apart, and the species themselves"
            f" {span(pairs['zeta'])}. As far as these agree, composition alone tells them apart."
        ),
        discovery=bool(distances.distinct.any()),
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
    report.table("sigma", result.sigma, "σ: the root mean square difference of rank.", rows=30)
    report.table(
        "zeta-intervals",
        pairs,
        "Each ζ with its 95% interval, the ζ that noise alone would give, whether the interval"
        " lies above that, and the ζ of the two species' Markov sequences.",
        rows=21,
    )
    report.note(
        "For the intervals, blocks of 20,000 letters are drawn anew and their words ranked by"
        " frequency, which stands in for PageRank. That measures noise within the given sequence,"
        " not how far it is from the rest of its genome. An input under 100,000 letters gets no"
        " interval."
    )
    with report.figure(
        "tree",
        "Average-linkage clustering by ζ. It is no phylogeny.",
        size=(6.4, 1 + 0.3 * len(found)),
    ) as ax:
        plot_tree(result.zeta, label=r"$\zeta$", ax=ax)
    report.attach("tree", ".newick", newick(result.zeta))


def _largest_move_within(species: Species) -> float:
    """The largest change of a word's rank from one half of a sequence to the other."""
    ranks = species.controls.half_ranks
    return float(np.abs(ranks[0] - ranks[1]).max()) if ranks else np.nan


def _differing_words_section(
    report: Report, found: dict[str, Species], distances: _Distances
) -> None:
    table = _differing_words(distances)
    first, second, word, before, after = table.iloc[0]
    move = abs(after - before)
    noise = np.max([_largest_move_within(found[name]) for name in (first, second)])
    stands_out = bool(distances.distinct.iloc[-1] and move > noise)
    finding = (
        f"Between {first} and {second}, the farthest pair, {word} moves most: from rank"
        f" {before:,.0f} to {after:,.0f}."
    )
    if not stands_out:
        finding += " There is no evidence that this is more than noise."
    control = "An input could not be halved, so the noise is not known."
    if not np.isnan(noise):
        control = (
            f"Between the two halves of either input, no word moves by more than {noise:,.0f}"
            " ranks. The move must exceed that, and the pair's ζ its noise floor."
        )
    report.section("Which words differ most?", finding, control=control, discovery=stands_out)
    report.table(
        "differing-words", table, "For each pair, the ten largest changes of rank K.", rows=10
    )
