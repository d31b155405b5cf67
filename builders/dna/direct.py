"""Sequence files where a network is expected: which options they take, and which they refuse."""

from collections.abc import Mapping
from typing import Any

from ...core import Graph, InputError
from ..io.files import File, FilePath
from ..preparation import split_preparation

WORD_OPTIONS = ("word_length", "offsets", "both_strands", "skip_masked")


def split_words(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Part the word options that were given from the other options."""
    words = {name: options[name] for name in WORD_OPTIONS if options.get(name) is not None}
    others = {name: value for name, value in options.items() if name not in WORD_OPTIONS}
    return words, others


def refuse_table_options(name: object, options: Mapping[str, Any]) -> None:
    """Refuse any of these options that was given, since sequences have no rows or columns."""
    for option, value in options.items():
        if value is not None:
            raise InputError(f"{name}: sequences do not take the option {option}")


def refuse_word_options(name: str, words: Mapping[str, Any], built_with: Mapping[str, Any]) -> None:
    """Refuse word options for a file of no sequences, unless it was built with the same ones."""
    for option, value in words.items():
        if option not in built_with:
            raise InputError(
                f"{name}: the option {option} is for sequences, and this is not recognised as"
                " FASTA, FASTQ, GenBank, EMBL or 2bit"
            )
        if built_with[option] != value:
            raise InputError(
                f"{name}: it was built with {option} {built_with[option]}, not {value}"
            )


def graph_of_sequences(source: FilePath | File, format: str, **options: Any) -> Graph:
    """The word network of a whole file, given the options of `read_graph`."""
    from .network import build

    preparation, own = split_preparation(options)
    words, others = split_words(own)
    is_weighted = others.pop("weight", True)
    if not isinstance(is_weighted, bool):
        others["weight"] = is_weighted
    refuse_table_options(source.name if isinstance(source, File) else source, others)
    graph = build(source, **words)
    recorded = graph.provenance["options"] | preparation.recorded()
    if not is_weighted:
        graph = graph.unweighted()
        recorded["weight"] = False
    evidence = [
        f"The content is sequence, in the format {format}.",
        f"A link joins each word of {recorded['word_length']} letters to the next.",
    ]
    graph = preparation.apply(graph)
    notes = {"options": recorded, "reading": {"evidence": evidence, "set_aside": []}}
    return graph.with_provenance(graph.provenance | notes)
