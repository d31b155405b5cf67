"""Tells a sequence file from a table or a graph format, by its content.

A node may be called `>50`, `@name` or `LOCUS`, so a first character or word is never enough.
"""

import os
import re

import webencodings

from ...core import InputError
from ..io.opening import FilePath, damage_named, decompressed, open_file
from .two_bit import SIGNATURES

_HEAD_BYTES = 2**16
_TITLE = r"(?:.*\n){0,40}?"  # GenBank's releases open with a title, and so do pasted sequences.
_COMMENTS = r"(?: *+(?:[;#].*)?\n)*+"
_HEADERS = rf"(?: *+>.*\n{_COMMENTS})++"
_LETTER = r"[A-Za-z*?.~-]"  # These include protein's, so that it is refused for what it is.
# One word, or blocks of ten after a position. Two short words on a line could be a link.
_LETTERS = rf" *+(?:{_LETTER}++|(?:\d+ +)?(?:[ACGTUNacgtun]{{10}} )++{_LETTER}*+)[ \t]*+\n"
_LONG_RUN = r"(?i:[ACGTUNRYSWKMBDHV]){20,}+[ \t]*+(?:\n|(?=>))"  # No usual word is such a run.
_OTHER_LINE = r" *+(?:[>;#].*)?\n"
_OPENINGS = {
    "fastq": rf"\s*+@.*\n(?:{_LETTER}*+[ \t]*+\n)++\+",
    "genbank": _TITLE + r" *LOCUS  .*\d ++(?:bp|aa)\b",
    "embl": _TITLE + r" *ID {3}.*; ++\d++ (?:BP|AA)\.",
    "fasta": "|".join(
        [
            rf"{_TITLE}{_HEADERS} *{_LONG_RUN}",
            rf"(?={_COMMENTS}{_HEADERS}{_LETTERS})(?:{_OTHER_LINE}|{_LETTERS})*+\Z",
            rf"\s*+{_LONG_RUN}(?:{_OTHER_LINE}|{_LETTERS})*+\Z",  # bare sequence
        ]
    ),
}
SEQUENCE_FORMATS = ("2bit", *_OPENINGS)


def sequence_format(content: bytes) -> str | None:
    """Name the format of the sequences that open so, or return None if they are no sequences."""
    if content.startswith(tuple(SIGNATURES)):
        return "2bit"
    head = webencodings.decode(content[:_HEAD_BYTES], "utf-8")[0]
    if "\0" in head.partition(">")[0]:  # An archive may hold sequences as plain text.
        return None
    head = head.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a") + "\n"
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, head)), None)


def format_on_disk(path: FilePath) -> str | None:
    """Like `sequence_format`, for a file on disk. A pipe is left unread, and gives None."""
    if not isinstance(path, str | os.PathLike) or path == "-" or not os.path.isfile(path):
        return None
    try:
        with (
            open_file(path) as opened,
            decompressed(opened.name, opened.raw) as stream,
            damage_named(opened.name),
        ):
            return sequence_format(stream.read(_HEAD_BYTES))
    except InputError:  # The reader that is tried next reports the damage.
        return None
