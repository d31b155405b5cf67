"""Three distances between the species side by side: ζ, plain counts and links, with their trees."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ...builders.dna.phylogeny import SpeciesTree, species_tree, unrelated_warning
from ...core import InputError, Tree, neighbour_joining, parse_newick
from ...core.trees.tree import FEWEST_LEAVES_WITH_A_SPLIT, robinson_foulds
from ...data import Dataset
from ...data.loading import files_of
from ...report import Report
from ...report.plots.trees import height_for, plot_phylogeny
from .controls import LEVEL
from .inputs import is_stream
from .species import Species
from .tree_controls import (
    TreeBaselines,
    resampled_tables,
    tree_baselines,
    word_counts,
    zeta_of_counts,
)

_TITLES = {"zeta": "ζ of PageRank", "counts": "ζ of plain counts", "links": "link distance"}
# Cow and dog are Laurasiatheria, and with the human Boreoeutheria.
_TREE_OF_THE_TALK = "((((BT,CF),HS),LA),DR);"
# E. coli and H. pylori are both Gram-negative, and nearer to each other than to S. aureus.
_TREE_OF_THE_BUNDLED = (
    "(((e-coli-k12,e-coli-dh1),(h-pylori-g27,h-pylori-els37)),"
    "(s-aureus-col,s-aureus-n315),human-x);"
)


def known_tree(datasets: Mapping[str, Dataset], codes: Mapping[str, str]) -> Tree | None:
    """The accepted tree of the talk's species or of the bundled ones, if it has enough inputs."""
    if len(codes) >= FEWEST_LEAVES_WITH_A_SPLIT:
        talk = parse_newick(_TREE_OF_THE_TALK)
        return replace(talk, leaves=tuple(codes.get(code, f"no {code}") for code in talk.leaves))
    bundled = parse_newick(_TREE_OF_THE_BUNDLED)
    present = set(bundled.leaves).intersection(datasets)
    return bundled if len(present) >= FEWEST_LEAVES_WITH_A_SPLIT else None


def trees_section(
    report: Report,
    compared: Mapping[str, Species],
    datasets: Mapping[str, Dataset],
    reference: Tree | None,
    **options: Any,
) -> None:
    """Set the study's ζ beside that of counts and the link distance. `options` are the latter's."""
    zeta = report.tables["zeta"]
    counts = word_counts(compared)
    tables = {"zeta": zeta, "counts": zeta_of_counts(counts)}
    redrawn = resampled_tables(counts, options["samples"], options["seed"])
    trees = {
        "zeta": neighbour_joining(zeta),
        "counts": neighbour_joining(tables["counts"], resampled=[t.to_numpy() for t in redrawn]),
    }
    links, remark = _by_links(datasets, options)
    if links:
        tables["links"] = links.distances
        trees["links"] = links.tree
    scores = _scores(trees, reference) if reference else None
    baselines = None
    if links and reference:
        baselines = tree_baselines(links.tree, redrawn, reference, options["seed"])
    report.section(
        "Do the links give a better tree than the counts?",
        _finding(trees, scores, baselines),
        control=_control(baselines),
        discovery=bool(baselines and baselines.are_beaten),
    )
    report.terms(
        {
            "neighbour joining": "A way to build the tree whose paths best match given distances.",
            "reference tree": "The accepted tree of the species. Its root is ignored, so"
            " only the groups on the two sides of each branch are compared.",
            "branches that differ": "Those that only one of two trees has: the Robinson-Foulds"
            " distance.",
        }
    )
    report.note(
        "ζ compares how often words occur. The link distance asks which pairs of longer words"
        " occur at all: it is −ln(s/√(ab))/(2m) for networks of a and b links that share s."
        f" {remark}"
    )
    size = (3.4 * len(trees), height_for(trees["zeta"]) + 0.5)
    caption = (
        "The neighbour-joining tree of each distance, drawn from its midpoint. The small numbers"
        " are the percent of resamplings that have a branch. PageRank is not resampled."
    )
    with report.figure("trees", caption, panels=(1, len(trees)), size=size) as panels:
        for ax, (method, tree) in zip(panels, trees.items(), strict=True):
            plot_phylogeny(tree, label=_TITLES[method], ax=ax)
    for method, tree in trees.items():
        report.attach(f"tree-{method}", ".newick", tree.newick())
    if scores is not None:
        report.table(
            "tree-scores",
            scores,
            "Robinson-Foulds distances: the branches that only the tree or only the reference has."
            " A branch counts as wrong also where the reference leaves the order open.",
        )
    pairs = pd.DataFrame(list(combinations(zeta.index, 2)), columns=["first", "second"])
    for method, table in tables.items():
        pairs[method] = table.to_numpy()[np.triu_indices(len(table), 1)]
    closest_first = pairs.sort_values(list(tables)[-1], ignore_index=True)
    report.table("distances", closest_first, "Each pair by each distance.", rows=21)


def _by_links(
    datasets: Mapping[str, Dataset], options: dict[str, Any]
) -> tuple[SpeciesTree | None, str]:
    """The tree of the link distance, if the inputs allow one, and a remark on it."""
    files = {name: files_of(dataset) for name, dataset in datasets.items()}
    if any(map(is_stream, datasets.values())):
        return None, "It is left out here, because an input is a stream and cannot be read again."
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "hardly more links")  # The report says it instead.
            found = species_tree(files, **options)
    except InputError as error:
        return None, f"It is left out here. {error}."
    remark = f"Here m = {found.word_length}"
    if found.unrelated:
        remark += f", and {unrelated_warning(found.unrelated)}"
    return found, remark + "."


def _scores(trees: Mapping[str, Tree], reference: Tree) -> pd.DataFrame:
    rows = []
    for method, tree in trees.items():
        score = robinson_foulds(tree, reference)
        rows.append((method, score.wrong, score.total, len(score.leaves)))
    return pd.DataFrame(rows, columns=["method", "wrong", "total", "leaves"])


def _control(baselines: TreeBaselines | None) -> str:
    if baselines is None:
        return "The baseline is the tree of plain counts. Resampling gives each branch's support."
    resampled = "The sequences are too short for their counts to be resampled."
    if not np.isnan(baselines.resampled_counts):
        resampled = (
            f"Of the trees of resampled counts, {baselines.resampled_counts:.0%} are as good as"
            " the tree of links."
        )
    return (
        f"{resampled} With its leaves shuffled, the tree of links is as good in"
        f" {baselines.shuffled_leaves:.1%} of the draws. Both shares must be under {LEVEL:.0%},"
        " which takes at least six species."
    )


def _finding(
    trees: Mapping[str, Tree], scores: pd.DataFrame | None, baselines: TreeBaselines | None
) -> str:
    if scores is not None:
        wrong = ", ".join(
            f"{wrong} of {total} by the {_TITLES[method]}"
            for method, wrong, total, _ in scores.to_numpy()
        )
        answer = (
            "Yes" if baselines and baselines.are_beaten else "There is no evidence that they do"
        )
        return f"{answer}. Against the reference tree, the branches that differ are {wrong}."
    if len(trees["zeta"].leaves) < FEWEST_LEAVES_WITH_A_SPLIT:
        return "Fewer than four species have only one tree, so only the distances can differ."
    others = {method: tree for method, tree in trees.items() if method != "counts"}
    differing = " and ".join(
        f"{wrong} of {total} for the {_TITLES[method]}"
        for method, wrong, total, _ in _scores(others, trees["counts"]).to_numpy()
    )
    return (
        "Without a reference tree there is no evidence either way. The branches that differ from"
        f" the tree of plain counts are {differing}."
    )
