"""Distances between genomes, and the tree that they give."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.checks import check_choice, check_count
from ...core.compiled.threads import Team, thread_count
from ...core.trees.joining import neighbour_joining
from ...core.trees.tree import Tree
from ...core.wording import counted
from . import link_distance, word_distance
from .genome_set import measured_genomes

Method = Literal["links", "zeta", "counts"]
_MOST_WORKERS = 8  # Each holds a few pieces of sequence, so this bounds the memory.


@dataclass(frozen=True, eq=False)
class SpeciesTree:
    """A tree of genomes, with the distances that it was built from.

    Attributes
    ----------
    tree
        The neighbour-joining tree. `tree.newick()` writes it.
    distances
        The square table of distances.
    word_length
        The number m of bases in a word.
    genomes
        For each genome, the `bases` that were used and the masked ones that were `skipped`.
    unrelated
        The pairs that share hardly more links than chance gives. Their distances are lower bounds.

    Examples
    --------
    >>> from Bio.Seq import Seq
    >>> letters = Seq("".join(np.random.default_rng(0).choice(list("ACGT"), 1000)))
    >>> species_tree({"whole": letters, "half": letters[:500]}).genomes
           bases  skipped
    whole   1000        0
    half     500        0
    """

    tree: Tree
    distances: pd.DataFrame
    word_length: int
    genomes: pd.DataFrame
    unrelated: list[tuple[str, str]]


def distances(
    sources: Any,
    *,
    method: Method = "links",
    word_length: int | None = None,
    per_record: bool = False,
    skip_masked: bool | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Measure how far apart genomes are, by their networks of words on both strands.

    If two networks have a and b distinct links and share s, their link distance is
    −ln(s / √(ab)) / (2m). A link spans 2m bases, so this estimates the substitutions a base.
    Of long genomes, a sample of the links is chosen by hash.

    A warning names the pairs that share hardly more links than chance gives. Their distances are
    only lower bounds.

    Parameters
    ----------
    sources
        Sequence files, or Biopython records, a genome each. Or a mapping from each genome's name
        to its file, files or records.
    method
        `"links"` is the link distance. `"zeta"` is ζ between the words' PageRanks at α = 0.85, and
        `"counts"` is ζ between their plain counts.
    word_length
        The number m of bases in a word. For links it is at most 16, and by default the least for
        which the longest genome holds a random link with a chance of 1% or less. Otherwise it is
        at most 8, and by default 6, or less if the shortest genome has under 10·4^m bases.
    per_record
        Take each record of the files as a genome. All of them are then held in memory.
    skip_masked
        Leave out lower-case bases, which mark repeats. By default the link distance does, except
        in a genome that is over 95% in lower case, and the other methods do not.
    progress
        Show a bar on standard error for a file that takes over two seconds.

    Returns
    -------
    pandas.DataFrame
        The square table, labelled by the files' names without suffixes, or by the records' ids.

    Raises
    ------
    InputError
        If an option is out of range, there are fewer than two genomes, a file is damaged or is
        not DNA, or a genome has no link.

    Examples
    --------
    >>> from pathlib import Path
    >>> letters = "".join(np.random.default_rng(0).choice(list("ACGT"), 1000))
    >>> _ = Path("old.fa").write_text(letters[:500] + "A" + letters[501:])
    >>> _ = Path("new.fa").write_text(letters[:500] + "C" + letters[501:])
    >>> distances(["old.fa", "new.fa"]).round(3)
           old    new
    old  0.000  0.001
    new  0.001  0.000

    References
    ----------
    B. D. Ondov et al., Mash: fast genome and metagenome distance estimation using MinHash,
    Genome Biol. 17, 132 (2016).
    """
    return _compared(sources, method, word_length, per_record, skip_masked, progress).distances


def species_tree(
    sources: Any,
    *,
    method: Method = "links",
    word_length: int | None = None,
    per_record: bool = False,
    skip_masked: bool | None = None,
    samples: int = 100,
    seed: int = 0,
    progress: bool = True,
) -> SpeciesTree:
    """Build the neighbour-joining tree of genomes, with the support of its branches.

    Parameters
    ----------
    sources, method, word_length, per_record, skip_masked, progress
        These are as in `distances`.
    samples
        How many times to draw anew from 50 stretches of the genomes, and build the tree again.
        With 0, or with any method but `"links"`, the tree has no support values.
    seed
        The seed of those draws.

    Returns
    -------
    SpeciesTree
        The tree, the distances, and what they were measured on.

    Raises
    ------
    InputError
        If `distances` would, or `samples` or `seed` is negative.

    Examples
    --------
    >>> from pathlib import Path
    >>> letters = "".join(np.random.default_rng(0).choice(list("ACGT"), 1000))
    >>> _ = Path("all.fa").write_text(f">a\\n{letters}\\n>b\\n{letters}\\n>c\\n{letters[:900]}\\n")
    >>> species_tree("all.fa", per_record=True).tree.leaves
    ('a', 'b', 'c')

    References
    ----------
    J. Felsenstein, Confidence limits on phylogenies: an approach using the bootstrap,
    Evolution 39, 783 (1985).
    """
    check_count("samples", samples, least=0)
    check_count("seed", seed, least=0)
    found = _compared(
        sources, method, word_length, per_record, skip_masked, progress, samples, seed
    )
    tree = neighbour_joining(found.distances, resampled=found.resampled)
    return SpeciesTree(tree, found.distances, found.word_length, found.genomes, found.unrelated)


@dataclass(frozen=True, eq=False)
class _Compared:
    """All that a `SpeciesTree` holds but the tree, and the tables that will give its support."""

    distances: pd.DataFrame
    word_length: int
    genomes: pd.DataFrame
    unrelated: list[tuple[str, str]]
    resampled: Iterable[np.ndarray]


def _compared(
    sources: Any,
    method: Method,
    word_length: int | None,
    per_record: bool,
    skip_masked: bool | None,
    progress: bool,
    samples: int = 0,
    seed: int = 0,
) -> _Compared:
    _check_method(method, word_length)
    if skip_masked is None and method != "links":
        skip_masked = False
    with Team(min(thread_count(np.inf), _MOST_WORKERS)) as team:
        genomes = measured_genomes(
            sources, team, per_record=per_record, skip_masked=skip_masked, progress=progress
        )
        names = [genome.name for genome in genomes]
        sizes = pd.DataFrame(
            [{"bases": genome.bases, "skipped": genome.skipped} for genome in genomes], names
        )
        if method != "links":
            shortest = min(genome.bases for genome in genomes)
            length = word_length or word_distance.word_length_for(shortest)
            zeta = word_distance.word_zeta(genomes, method, length, progress)
            return _Compared(pd.DataFrame(zeta, names, names), length, sizes, [], ())
        blocks = link_distance.BLOCKS if samples else 1
        links = link_distance.compare_links(genomes, team, word_length, blocks, progress)
    pairs = np.argwhere(np.triu(links.unrelated())).tolist()
    unrelated = [(names[first], names[second]) for first, second in pairs]
    if unrelated:
        warnings.warn(unrelated_warning(unrelated), stacklevel=3)
    table = pd.DataFrame(links.distances(), names, names)
    return _Compared(table, links.word_length, sizes, unrelated, links.resampled(samples, seed))


def _check_method(method: Method, word_length: int | None) -> None:
    check_choice("method", method, ("links", "zeta", "counts"))
    if word_length is None:
        return
    check_count("word_length", word_length)
    longest = link_distance.LONGEST_WORD if method == "links" else word_distance.LONGEST_WORD
    if word_length > longest:
        raise InputError(f"word_length is at most {longest} for {method}, not {word_length}")


def unrelated_warning(pairs: list[tuple[str, str]]) -> str:
    """Say that these pairs' distances could not be measured."""
    first, second = pairs[0]
    return (
        f"hardly more links are shared than by chance in {counted(len(pairs), 'pair')} of genomes,"
        f" such as {first} and {second}; those distances are only lower bounds, and the branches"
        " between such genomes mean nothing"
    )
