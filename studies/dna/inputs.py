"""The DNA study's inputs, and which of them stand for the talk's species."""

import os
from collections.abc import Iterable, Mapping, Sequence

from ...builders.io.files import short_names
from ...core import InputError
from ...data import Dataset, published
from ...data.loading import Input, files_of, inputs_for

BUNDLED = [
    "human-x",
    "e-coli-k12",
    "e-coli-dh1",
    "h-pylori-g27",
    "h-pylori-els37",
    "s-aureus-col",
    "s-aureus-n315",
]
TALK_WORD_LENGTH = 6
# At this length the network already has 65,536 words.
_LONGEST_WORD = 8


def named_inputs(
    inputs: Input | Sequence[Input], species: Mapping[str, str]
) -> tuple[dict[str, Dataset], dict[str, str]]:
    """The datasets by short name, and the name of each of the talk's species among them."""
    given = inputs_for("dna", inputs or ([] if species else BUNDLED))
    code_of = {
        word.casefold(): code
        for code, animal in published.SPECIES.items()
        for word in (code, animal)
    }
    if len(set(map(str, species.values()))) < len(species):
        raise InputError("one input cannot be two species")
    for word, source in species.items():
        if word.casefold() not in code_of:
            raise InputError(f"the talk's species are {published.SPECIES}, not {word!r}")
        names = [dataset.name for dataset in given]
        if str(source) not in (*short_names(names), *names):
            given += inputs_for("dna", source)
    datasets = dict(zip(short_names(each.name for each in given), given, strict=True))
    codes = {}
    # Going backwards lets the first of several inputs of one species win.
    for name, dataset in reversed(datasets.items()):
        # A file's name of two letters is too weak a sign to be taken for a species' code.
        if dataset.species or len(name) > 2:
            codes[code_of.get((dataset.species or name).casefold())] = name
    for word, source in species.items():
        name = next(name for name, each in datasets.items() if str(source) in (name, each.name))
        codes = {code: other for code, other in codes.items() if other != name}
        codes[code_of[word.casefold()]] = name
    return datasets, {code: name for code, name in codes.items() if code}


def is_stream(dataset: Dataset) -> bool:
    """Whether an input is a pipe or standard input, which can be read only once."""
    return not all(os.path.isfile(path) for path in files_of(dataset))


def common_word_length(datasets: Iterable[Dataset], chosen: int | None) -> int:
    """The chosen word length, or else the one that all the datasets declare."""
    lengths = {
        dataset.options.get("word_length", TALK_WORD_LENGTH) if chosen is None else chosen
        for dataset in datasets
    }
    length = lengths.pop()
    if lengths or length not in range(1, _LONGEST_WORD + 1):
        raise InputError(f"the study takes one word length, from 1 to {_LONGEST_WORD}")
    return length
