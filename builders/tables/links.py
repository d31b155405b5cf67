"""The rows of a file, checked and numbered, before they become a Graph."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from ...core import InputError
from ...core.graphs.interning import intern
from ...core.graphs.labels import encode_ends, locate, matching, unguard_formulas
from ...core.graphs.weights import summed

WHOLE_FLOAT = r"[0-9]{1,19}\.0+|[0-9]e\+[01][0-9]"
_SAVED_FLOAT = r"[0-9]\.[0-9]{6,}e\+0[0-9]"
_ROUNDED = r"^[0-9]([.,][0-9]+)?[Ee]\+1[1-9]$"
_PADDING = r"([A-Z])0+([0-9])"


@dataclass(frozen=True)
class LinkTable:
    """A row a listed link. `sources` and `targets` are positions in `labels`."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    labels: pd.Index
    error: Callable[[int, str], InputError]  # places a row in the file
    columns: dict[str, Any]  # the file's column for each role
    kinds: pd.Series | None = None  # categorical
    undirected: bool = False
    attributes: pd.DataFrame | None = None
    evidence: tuple[str, ...] = ()  # sentences that say why the file was read so
    set_aside: tuple[str, ...] = ()  # sentences that name what it holds and the graph does not

    def matrix(self, rows: np.ndarray | slice = slice(None)) -> csr_array:
        """The summed weights of those rows."""
        ends, size = (self.sources[rows], self.targets[rows]), len(self.labels)
        return summed(self.weights[rows], *ends, size)

    def over(self, labels: pd.Index) -> "LinkTable":
        """The same links among `labels`, which include this table's."""
        places = locate(labels, self.labels)
        return replace(
            self, sources=places[self.sources], targets=places[self.targets], labels=labels
        )

    def with_spellings_merged(self) -> "LinkTable":
        """Labels with the same `spelling_keys` become one node, under the first spelling."""
        places = spelling_keys(self.labels).factorize()[0]
        labels = self.labels[np.unique(places, return_index=True)[1]]
        return replace(
            self, sources=places[self.sources], targets=places[self.targets], labels=labels
        )

    def with_sides(self) -> "LinkTable":
        """For a two-mode list, where source 1 and target 1 are different nodes."""
        sources, targets, labels = encode_ends(
            ("left:" + self.labels)[self.sources], ("right:" + self.labels)[self.targets], None
        )
        return replace(self, sources=sources, targets=targets, labels=labels)


def spelling_keys(names: pd.Index | pd.Series) -> pd.Index:
    """What the spellings of one name share: `VD02`, `VD2` and `vd2` all give `VD2`."""
    text = pd.Series(names.astype("str").array).str.strip()
    keys, floats = text.str.upper().str.replace(_PADDING, r"\1\2", regex=True), whole_floats(text)
    keys[floats] = pd.array([str(int(Decimal(number))) for number in text[floats]], "str")
    return pd.Index(keys)


def whole_floats(text: pd.Index | pd.Series) -> np.ndarray:
    """Where the text is a whole number written as `2.0` or `1e+05`."""
    return matching(text, ".+", f"^({WHOLE_FLOAT})$")


def symmetric(matrix: csr_array) -> csr_array:
    """Each pair at the larger of its two weights: an edge listed both ways is still one edge."""
    return matrix.maximum(matrix.T)


def encode_links(
    sources: pa.ChunkedArray,
    targets: pa.ChunkedArray,
    error: Callable[[int, str], InputError],
    columns: dict[str, Any],
) -> LinkTable:
    """Number the labels by first appearance, and refuse those that cannot be right."""
    (rows, ends), labels = intern(sources, targets)
    labels = labels.astype("str")
    if len(labels) and re.fullmatch(_SAVED_FLOAT, labels[0]):
        labels = _as_whole_numbers(labels)
    faults = {
        "the source or the target is missing": np.asarray(labels == ""),
        "a label has a line break; is a quotation mark not closed?": matching(
            labels, "\r\n", "[\r\n]"
        ),
        "a spreadsheet has rounded the id {!r}; store ids as text": matching(labels, "+", _ROUNDED),
    }
    for cause, bad in faults.items():
        if bad.any():
            raise error(int((bad[rows] | bad[ends]).argmax()), cause.format(labels[bad][0]))
    return LinkTable(rows, ends, np.ones(len(rows)), unguard_formulas(labels), error, columns)


def _as_whole_numbers(labels: pd.Index) -> pd.Index:
    """NumPy's `savetxt` and MATLAB's `save` write the id 1 as `1.0000000e+00`."""
    if not labels.str.fullmatch(_SAVED_FLOAT).all():
        return labels
    numbers = labels.astype(float)
    whole = numbers.astype(np.int64)
    return whole.astype("str") if (whole == numbers).all() and whole.is_unique else labels


def text_index(letters: np.ndarray) -> pd.Index:
    """Labels of equal length, from a row of ASCII bytes each."""
    packed = pa.Array.from_buffers(
        pa.binary(letters.shape[1]), len(letters), [None, pa.py_buffer(letters)]
    )
    return pd.Index(packed.cast(pa.string()).to_pandas())
