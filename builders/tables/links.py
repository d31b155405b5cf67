"""The rows of a file, checked and numbered, before they become a Graph."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array, diags_array

from ...core import InputError
from ...core.graphs.interning import intern
from ...core.graphs.labels import encode_ends, locate, matching, unguard_formulas
from ...core.graphs.weights import summed

WHOLE_FLOAT = r"[0-9]{1,19}\.0+|[0-9]e\+[01][0-9]"
UNCOMPUTED = "#UNCOMPUTED!"  # stands for a formula that was saved without its value
SHEET_ERROR = rf"#(N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|GETTING_DATA)|{UNCOMPUTED}"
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
    repeats_add_up: bool = False  # undirected `1 2` and `2 1` are two links, not one listed twice
    alternatives: tuple[tuple[str, Mapping[str, Any]], ...] = ()  # other forms, and their options

    def matrix(self, rows: np.ndarray | slice = slice(None)) -> csr_array:
        """The summed weights of those rows."""
        return summed(self.weights[rows], self.sources[rows], self.targets[rows], len(self.labels))

    def undirected_matrix(self, rows: np.ndarray | slice = slice(None)) -> csr_array:
        """The weights of those rows, each linking both ways. A loop counts once."""
        matrix = self.matrix(rows)
        if self.repeats_add_up:
            return csr_array(matrix - diags_array(matrix.diagonal()) + matrix.T)
        return symmetric(matrix)

    def renumbered(self, places: np.ndarray, labels: pd.Index) -> "LinkTable":
        """The same links, with node i at `places[i]` among `labels`."""
        return replace(
            self, sources=places[self.sources], targets=places[self.targets], labels=labels
        )

    def over(self, labels: pd.Index) -> "LinkTable":
        """The same links among `labels`, which include this table's."""
        return self.renumbered(locate(labels, self.labels), labels)

    def setting_aside(self, *sentences: str) -> "LinkTable":
        return replace(self, set_aside=(*self.set_aside, *sentences))

    def refuse_labels(self, is_bad: np.ndarray, cause: str) -> None:
        """Raise at the first row with a bad label, which takes the place of `{!r}` in the cause."""
        if is_bad.any():
            row = int((is_bad[self.sources] | is_bad[self.targets]).argmax())
            raise self.error(row, cause.format(self.labels[is_bad][0]))

    def notes(self) -> dict[str, list[str]]:
        """How the file was read, for the provenance."""
        return {"evidence": list(self.evidence), "set_aside": list(self.set_aside)}

    def with_spellings_merged(self) -> "LinkTable":
        """Labels with the same `spelling_keys` become one node, under the first spelling."""
        places = spelling_keys(self.labels).factorize()[0]
        return self.renumbered(places, self.labels[np.unique(places, return_index=True)[1]])

    def with_sides(self) -> "LinkTable":
        """For a two-mode list, where source 1 and target 1 are different nodes."""
        sources, targets, labels = encode_ends(
            ("left:" + self.labels)[self.sources], ("right:" + self.labels)[self.targets], None
        )
        return replace(self, sources=sources, targets=targets, labels=labels)


def spelling_keys(names: pd.Index | pd.Series) -> pd.Index:
    """What the spellings of one name share: `VD02`, `VD2` and `vd2` all give `VD2`."""
    text = pd.Series(names.astype("str").array).str.strip()
    keys = text.str.upper().str.replace(_PADDING, r"\1\2", regex=True)
    floats = whole_floats(text)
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
        "{!r} is a spreadsheet's error value": matching(labels, "#", f"^({SHEET_ERROR})$"),
    }
    links = LinkTable(rows, ends, np.ones(len(rows)), labels, error, columns)
    for cause, is_bad in faults.items():
        links.refuse_labels(is_bad, cause)
    return replace(links, labels=unguard_formulas(labels))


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
