"""Remake data/words from Debian's package wordnet-base: the network of English verbs.

python scripts/make_wordnet_verbs.py /usr/share/wordnet data/words

WordNet gathers words into synsets, one for each meaning. Here a node is a word, and its links say
where a reader would go from it. The reader picks one of its meanings, as often as WordNet's tagged
texts use each, and then a synonym or a word of a related meaning. The weights are these chances.
"""

import lzma
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from googlematrix.builders import save_graph
from googlematrix.core import Graph

# The lexicographers' classes of verbs, by the numbers of their files.
CLASSES = {
    29: "body",
    30: "change",
    31: "cognition",
    32: "communication",
    33: "competition",
    34: "consumption",
    35: "contact",
    36: "creation",
    37: "emotion",
    38: "motion",
    39: "perception",
    40: "possession",
    41: "social",
    42: "stative",
    43: "weather",
}
SYNONYM = "="
# How a meaning shares its weight among WordNet's relations. Antonyms get none.
RELATION_WEIGHTS = {
    SYNONYM: 4,
    "~": 2,  # a manner of doing it: to sprint is to run
    "@": 1,  # what it is a manner of
    "$": 1,  # a similar meaning
    "^": 1,  # see also
    "*": 1,  # what it entails
    ">": 1,  # what it causes
}
# The weights are whole percentages, and a link whose weight rounds to 0 is left out.
TOTAL_WEIGHT = 100
SMALLEST_FILE = 9 | lzma.PRESET_EXTREME


@dataclass
class Synset:
    """One meaning: its class, its words, and the addresses of related meanings by relation."""

    kind: str
    words: list[str]
    related: dict[str, set[str]]


def spelled(word: str) -> str:
    return word.lower().replace("_", " ")


def entries(path: Path) -> list[list[str]]:
    """The fields of each line after the licence, whose lines open with a blank."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def licence(path: Path) -> str:
    """The numbered lines that open a file, without their numbers."""
    lines = path.read_text(encoding="utf-8").splitlines()
    opening = takewhile(lambda line: line.startswith(" "), lines)
    return "".join(re.sub(r"^ +\d+", "", line).strip() + "\n" for line in opening)


def read_synsets(source: Path) -> dict[str, Synset]:
    synsets = {}
    for address, file_number, _, hexadecimal_count, *rest in entries(source / "data.verb"):
        word_fields = 2 * int(hexadecimal_count, 16)
        words = [spelled(word) for word in rest[:word_fields:2]]
        pointer_count, *pointers = rest[word_fields:]
        related = defaultdict(set, {SYNONYM: {address}})
        for first in range(0, 4 * int(pointer_count), 4):
            relation, target, part_of_speech = pointers[first : first + 3]
            if part_of_speech == "v" and relation in RELATION_WEIGHTS:
                related[relation].add(target)
        synsets[address] = Synset(CLASSES[int(file_number)], words, related)
    return synsets


def read_uses(source: Path) -> dict[str, dict[str, int]]:
    """How often each word has each meaning, plus one so that rare meanings count too."""
    tagged = Counter()
    for key, sense_number, count in entries(source / "cntlist.rev"):
        word, _, sense = key.partition("%")
        if sense.startswith("2:"):  # a verb
            tagged[word, int(sense_number)] = int(count)
    uses = {}
    for word, _, sense_count, *rest in entries(source / "index.verb"):
        addresses = rest[-int(sense_count) :]
        uses[spelled(word)] = {
            address: 1 + tagged[word, number] for number, address in enumerate(addresses, 1)
        }
    return uses


def links_of(word: str, synsets: dict[str, Synset], uses: dict[str, dict[str, int]]) -> Counter:
    """The weights of a word's links."""
    weights = defaultdict(float)
    for address, use in uses[word].items():
        for relation, targets in synsets[address].related.items():
            others = Counter()
            for target in sorted(targets):
                others.update({other: uses[other][target] for other in synsets[target].words})
            del others[word]
            for other, other_use in others.items():
                weights[other] += use * RELATION_WEIGHTS[relation] * other_use / others.total()
    total = sum(weights.values())
    return +Counter({other: round(TOTAL_WEIGHT * part / total) for other, part in weights.items()})


def commonest_class(uses: dict[str, int], synsets: dict[str, Synset]) -> str:
    classes = Counter()
    for address, use in uses.items():
        classes[synsets[address].kind] += use
    return classes.most_common(1)[0][0]


def main(source: Path, out: Path) -> None:
    synsets = read_synsets(source)
    uses = read_uses(source)
    words = sorted(uses)
    links = [
        (word, other, weight)
        for word in words
        for other, weight in links_of(word, synsets, uses).items()
    ]
    classes = {word: commonest_class(uses[word], synsets) for word in words}
    graph = Graph.from_edges(*zip(*links, strict=True), nodes=words)
    with TemporaryDirectory() as folder:
        stored = Path(folder) / "verbs.npz"
        save_graph(graph.with_attributes({"class": classes}), stored)
        packed = lzma.compress(stored.read_bytes(), preset=SMALLEST_FILE)
    (out / "wordnet-verbs.npz.xz").write_bytes(packed)
    (out / "LICENSE").write_text(licence(source / "data.verb"), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
