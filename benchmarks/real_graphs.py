"""Real graphs of several kinds, from Debian's packages. One whose package is absent is left out."""

import gzip
import re
import shutil
import string
import subprocess
from pathlib import Path

from scipy.sparse import csr_array

from googlematrix.core import Graph

WORDNET = Path("/usr/share/wordnet")  # from wordnet-base
DICTIONARY = Path("/usr/share/dictd/gcide")  # from dict-gcide
PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
INDEX_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"

Links = list[tuple[str, str]]


def wordnet() -> Links:
    """Each set of synonyms links to those that it points to."""
    links = []
    for name, letter in PARTS_OF_SPEECH.items():
        for line in (WORDNET / f"data.{name}").read_text().splitlines():
            for offset, kind in re.findall(r" (\d{8}) ([nvasr]) [0-9a-f]{4}", line):
                links.append((letter + line[:8], kind.replace("s", "a") + offset))
    return links


def dependencies() -> Links:
    """Each package links to those that it depends on or recommends."""
    links = []
    package = ""
    for line in subprocess.check_output(["apt-cache", "dumpavail"], text=True).splitlines():
        field, _, value = line.partition(": ")
        if field == "Package":
            package = value
        elif field in ("Depends", "Pre-Depends", "Recommends"):
            links += [(package, name) for name in re.findall(r"(?:^|[,|] )([^ ,:]+)", value)]
    return links


def dictionary() -> Links:
    """Each headword links to the headwords in its definitions."""

    def number(digits: str) -> int:
        return sum(INDEX_DIGITS.index(digit) << 6 * i for i, digit in enumerate(digits[::-1]))

    text = (
        gzip.decompress(DICTIONARY.with_suffix(".dict.dz").read_bytes()).decode("latin-1").lower()
    )
    lines = DICTIONARY.with_suffix(".index").read_text("latin-1").splitlines()
    entries = [line.split("\t") for line in lines]
    headwords = {word.lower() for word, _, _ in entries}
    links = []
    for word, start, length in entries:
        if word.isalpha():
            definition = text[number(start) : number(start) + number(length)]
            used = sorted(headwords.intersection(re.findall("[a-z]+", definition)))
            links += [(word.lower(), other) for other in used]
    return links


def installed() -> dict[str, csr_array]:
    """The unweighted matrices of those graphs whose packages are on this machine."""
    makers = {
        "WordNet": (wordnet, WORDNET.exists()),
        "Debian's dependencies": (dependencies, shutil.which("apt-cache")),
        "Webster's dictionary": (dictionary, DICTIONARY.with_suffix(".index").exists()),
    }
    found = {name: make() for name, (make, is_there) in makers.items() if is_there}
    return {
        name: Graph.from_edges(*zip(*links, strict=True)).unweighted().to_scipy()
        for name, links in found.items()
        if links
    }
