"""Turns pieces of FASTA into codes: 0 to 3 for A, C, G and T, and two that break a word."""

import string
from functools import cache

import numpy as np

from ...core import InputError
from ...core.compiled.jit import kernel

BREAK, RECORD = 4, 5
# What a byte can be, besides a base. The first five each leave a BREAK.
_KINDS = ("N", "ambiguous", "masked", "gaps", "other")
_N, _AMBIGUOUS, _MASKED, _GAP, _OTHER, _SPACE, _NEWLINE, _HEADER, _COMMENT, _BINARY = range(4, 14)
# Entries of the encoder's state, after a tally for each byte's class.
_SKIPPING, _SINCE_RECORD, _SEEN = range(14, 17)
_LINE_FEED, _CARRIAGE_RETURN = b"\n\r"
_ENOUGH_TO_JUDGE = 100_000  # After this many letters, protein is refused without reading on.
_MOST_FOREIGN_SHARE = 0.1  # In protein, about a third of the letters are no nucleotide's.


@cache
def _classes(skip_masked: bool) -> np.ndarray:
    """The class of each byte. A later entry below overrides an earlier one."""
    letters = {
        _OTHER: string.ascii_letters + "*",
        0: "Aa",
        1: "Cc",
        2: "Gg",
        3: "TtUu",
        _N: "NnXx?",
        _AMBIGUOUS: "RYSWKMBDHVryswkmbdhv",
        _GAP: "-.~",
        _SPACE: " \t\r\f\x1a" + string.digits,
        _NEWLINE: "\n",
        _HEADER: ">",
        _COMMENT: ";#",
    }
    if skip_masked:
        letters[_MASKED] = "acgtu"
    classes = np.full(256, _BINARY, np.uint8)
    for kind, characters in letters.items():
        classes[list(characters.encode())] = kind
    return classes


class Encoder:
    """Encodes one file's pieces in order. Each result repeats the `overlap` codes before it."""

    def __init__(self, name: str, overlap: int, skip_masked: bool, lines_before: int = 0) -> None:
        self._name = name
        self._classes = _classes(skip_masked)
        self._state = np.zeros(_SEEN + 1, np.int64)
        self._state[_NEWLINE] = lines_before
        self._carried = np.full(overlap, BREAK, np.uint8)

    def encode(self, piece: bytes) -> tuple[np.ndarray, int, int]:
        """The codes; and how far into its record, and into the file, the first of them is."""
        state = self._state
        overlap = len(self._carried)
        in_record = int(state[_SINCE_RECORD]) - overlap
        in_file = int(state[_SEEN]) - overlap
        codes = np.empty(overlap + len(piece), np.uint8)
        codes[:overlap] = self._carried
        read, written = _encode(
            np.frombuffer(piece, np.uint8), self._classes, state, codes[overlap:]
        )
        if read < len(piece):
            found = piece[read : read + 4].decode(errors="replace")[0]
            raise InputError(
                f"{self._name}, line {self.lines + 1}: {found!r} is not part of a sequence"
            )
        codes = codes[: overlap + written]
        self._carried = codes[written:].copy()
        if state[_SEEN] > _ENOUGH_TO_JUDGE:
            self.refuse_protein()
        return codes, in_record, in_file

    def summary(self) -> dict[str, int]:
        """The numbers of records, of letters, and of each kind of letter that breaks a pair."""
        self.refuse_protein()
        if not self._letters:
            raise InputError(f"{self._name}: the file holds no sequence")
        tally = dict(zip(_KINDS, self._state[_N:].tolist(), strict=False))
        return {"records": max(int(self._state[_HEADER]), 1), "letters": self._letters, **tally}

    @property
    def lines(self) -> int:
        """How many lines of the file have ended."""
        return int(self._state[_NEWLINE])

    @property
    def _letters(self) -> int:
        return int(self._state[_SEEN] - self._state[_HEADER])

    def refuse_protein(self) -> None:
        """Refuse what has been read so far, if too many of its letters are no nucleotide."""
        other = int(self._state[_OTHER])
        letters = self._letters - self._state[_GAP] - self._state[_N]
        if other > 1 and other / letters > _MOST_FOREIGN_SHARE:
            raise InputError(
                f"{self._name}: this looks like protein or text, not DNA;"
                f" {other / letters:.0%} of its letters are no nucleotide"
            )


@kernel
def _encode(
    text: np.ndarray, classes: np.ndarray, state: np.ndarray, codes: np.ndarray
) -> tuple[int, int]:
    """Returns the bytes read, which stop at one that is not text, and the codes written."""
    # Unsigned indices spare Numba's test for negative ones; adding a plain 1 would sign them.
    one = np.uint64(1)
    end = np.uint64(len(text))
    read = written = np.uint64(0)
    record_start = -state[_SINCE_RECORD]
    while read < end:
        if state[_SKIPPING]:  # A header or a comment runs to the end of its line.
            while read < end and text[read] != _LINE_FEED and text[read] != _CARRIAGE_RETURN:
                read += one
            state[_SKIPPING] = read == end
            continue
        while read < end and classes[text[read]] < BREAK:
            codes[written] = classes[text[read]]
            read += one
            written += one
        if read == end or classes[text[read]] == _BINARY:
            break
        kind = classes[text[read]]
        state[kind] += 1
        read += one
        if kind <= _OTHER or kind == _HEADER:
            codes[written] = RECORD if kind == _HEADER else BREAK
            written += one
        if kind == _HEADER:
            record_start = np.int64(written)
        state[_SKIPPING] = kind in (_HEADER, _COMMENT)
    state[_SINCE_RECORD] = np.int64(written) - record_start
    state[_SEEN] += np.int64(written)
    return int(read), int(written)
