"""Finds the names that a misspelt one may have meant."""

import unicodedata
from difflib import SequenceMatcher
from urllib.parse import quote, unquote

import numpy as np
import pandas as pd
import pyarrow as pa

from ..wording import plain_name

_MOST_SUGGESTIONS = 3
# difflib is slow, so it judges only this many names: those that share the most pairs of letters.
_SHORTLIST = 200
# One wrong letter in four gives this ratio.
_LEAST_LIKENESS = 0.75
# A name this much less alike than the best one would only distract.
_LIKENESS_MARGIN = 0.1
# The start of a long text is enough to find its like, and bounds the work.
_COMPARED_LETTERS = 100
_BYTE_VALUES = 256


def did_you_mean(typed: object, names: pd.Index) -> str:
    """The end of a message that offers the names nearest to `typed`, or "" if none is near."""
    near = near_names(str(typed), names)
    return f"; did you mean {' or '.join(map(repr, near))}?" if near else ""


def near_names(typed: str, names: pd.Index) -> list[object]:
    """The few names most like `typed`, but for case, accents, punctuation and `%C3%89` escapes."""
    wanted = _plain(typed)
    # A number that is one digit away from another is no likelier to be meant than any other.
    if not wanted or wanted.isdecimal():
        return []
    candidates = names[_shortlist(typed, names)].tolist()
    likeness = [SequenceMatcher(None, wanted, _plain(str(name))).ratio() for name in candidates]
    best = max(likeness, default=0)
    least = 1 if best == 1 else max(_LEAST_LIKENESS, best - _LIKENESS_MARGIN)
    order = np.argsort(np.negative(likeness), kind="stable")[:_MOST_SUGGESTIONS]
    return [candidates[place] for place in order if likeness[place] >= least]


def _plain(text: str) -> str:
    # Decomposing parts a letter from its accent, which `plain_name` then drops.
    return plain_name(unicodedata.normalize("NFKD", unquote(text)))[:_COMPARED_LETTERS]


def _shortlist(typed: str, names: pd.Index) -> np.ndarray:
    """The places of the names that share most of their pairs of adjacent bytes with `typed`."""
    if len(names) <= _SHORTLIST:
        return np.arange(len(names))
    texts = pa.table({"text": names.astype("str").str.lower().array})[0]
    _, offsets, content = texts.combine_chunks().cast(pa.large_string()).buffers()
    offsets = np.frombuffer(offsets, np.int64, len(names) + 1)
    pairs = _pairs(np.frombuffer(content, np.uint8))

    is_wanted = np.zeros(_BYTE_VALUES**2, bool)
    for spelling in _spellings(typed):
        is_wanted[_pairs(np.frombuffer(spelling, np.uint8))] = True
    shared = np.diff(np.flatnonzero(is_wanted[pairs]).searchsorted(offsets))

    # Shared pairs count only up to the typed length, lest a long name win by repeating one.
    shares = np.minimum(shared, len(typed)) / (np.diff(offsets) + len(typed))
    return np.sort(np.argpartition(-shares, _SHORTLIST)[:_SHORTLIST])


def _spellings(typed: str) -> list[bytes]:
    """The ways in which a file may have spelt the text, in lower case."""
    text = unquote(typed).encode(errors="replace").decode()
    spellings = [text, text.replace(" ", "_"), text.replace("_", " "), quote(text), _plain(text)]
    return [spelling.lower().encode() for spelling in spellings]


def _pairs(letters: np.ndarray) -> np.ndarray:
    """One number for each two adjacent bytes."""
    return letters[:-1].astype(np.uint16) * _BYTE_VALUES + letters[1:]
