"""Finds nodes by what the user types."""

from functools import cached_property
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

from ...core import InputError
from ...core.graphs.labels import did_you_mean, matching

compute: Any = pyarrow.compute  # Its functions are made on import, so they have no types.

_MOST_MATCHES = 12


class Search:
    """The labels of a graph as text. Among equally good matches, the lower rank comes first."""

    def __init__(self, labels: pd.Index, ranks: np.ndarray) -> None:
        self.labels = _as_text(labels)
        self._texts = pa.table({"text": self.labels.array})[0]
        self._ranks = ranks

    def find(self, label: str) -> int:
        """The node with this label, or else the only one that is spelt nearly so."""
        place = compute.index(self._texts, label).as_py()
        if place >= 0:
            return place
        alike = np.flatnonzero(compute.equal(self._plain_texts, _plain_text(label)))
        if len(alike) == 1:
            return int(alike[0])
        raise InputError(f"there is no node {label!r}{did_you_mean(label, self.labels)}")

    def matches(self, typed: str) -> list[int]:
        """The labels that hold the text: as a whole, at their start, at a word's, or anywhere."""
        wanted = _plain_text(typed)
        places = np.flatnonzero(compute.match_substring(self._plain_texts, wanted))
        texts = self._plain_texts.take(places)
        tests = [
            compute.equal(self._texts.take(places), typed),
            compute.equal(texts, wanted),
            compute.starts_with(texts, wanted),
            compute.match_substring(texts, f" {wanted}"),
        ]
        quality = np.select([np.asarray(test) for test in tests], range(len(tests)), len(tests))
        keys = quality * len(self._ranks) + self._ranks[places]
        return places[pd.Series(keys).nsmallest(_MOST_MATCHES).index].tolist()

    @cached_property
    def _plain_texts(self) -> Any:
        return _plain(self.labels)


def _as_text(labels: pd.Index) -> pd.Index:
    if labels.dtype.kind in "iu":  # Arrow writes numbers many times faster than pandas.
        return pd.Index(pa.array(labels.to_numpy()).cast(pa.large_string()), dtype="str")
    return labels.astype("str")


def _plain_text(typed: str) -> str:
    return _plain(pd.Index([typed], dtype="str"))[0].as_py()


def _plain(labels: pd.Index) -> Any:
    """The labels without case, accents and `%C3%89` escapes, and with blanks for underscores."""
    texts = pa.table({"text": labels.array})[0].combine_chunks()
    is_escaped = matching(labels, "%", "%[0-9A-Fa-f]{2}")
    if is_escaped.any():
        unescaped = pa.array(map(unquote, labels[is_escaped].tolist()), texts.type)
        texts = compute.replace_with_mask(texts, pa.array(is_escaped), unescaped)
    if not compute.all(compute.string_is_ascii(texts)).as_py():
        # Decomposing parts a letter from its accent, which is a mark.
        texts = compute.replace_substring_regex(compute.utf8_normalize(texts, "NFKD"), r"\pM", "")
    texts = compute.replace_substring(compute.utf8_lower(texts), "_", " ")
    return compute.utf8_trim_whitespace(texts)
