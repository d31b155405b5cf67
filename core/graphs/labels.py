"""Turns node labels into positions, without changing their type or value."""

from collections.abc import Hashable, Iterable
from typing import Any, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

from ..compiled.threads import Team, thread_count
from ..errors import InputError
from ..wording import counted
from .interning import intern

compute: Any = pyarrow.compute

_MANY = 50_000
_EXACT_FLOATS = 2**53  # a larger id was rounded when it became a float
_FORMULA_MARKS = "-=+@\t\r"
_FORMULA = f"'*[{_FORMULA_MARKS}]"
_SIGNED_NUMBER = r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"


def as_index(labels: Any) -> pd.Index:
    """Labels as a flat, unnamed Index of our own. Tuples stay single labels."""
    if isinstance(labels, str):
        raise InputError(f"expected a list of labels, not the text {labels!r}")
    if not hasattr(labels, "dtype") and not isinstance(labels, range):
        labels = list(labels)
    if isinstance(labels, np.ndarray) and labels.ndim != 1:
        raise InputError(f"labels must be one-dimensional, not of shape {labels.shape}")
    index = pd.Index(labels, tupleize_cols=False, copy=True).to_flat_index().rename(None)
    if isinstance(index, pd.CategoricalIndex):
        index = pd.Index(np.asarray(index), tupleize_cols=False)
    if index.hasnans:
        raise InputError(f"the label at position {index.isna().argmax()} is missing (None or NaN)")
    return index


def encode_ends(
    sources: Any, targets: Any, nodes: Iterable[Hashable] | None
) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """Each link's two positions, and the labels: `nodes`, then the rest by first appearance."""
    ends = as_index(sources), as_index(targets)
    links = len(ends[0])
    if len(ends[1]) != links:
        raise InputError(
            f"{counted(links, 'source')} cannot pair with {counted(len(ends[1]), 'target')}"
        )
    declared = as_index([] if nodes is None else nodes)
    if links > _MANY and all(each.dtype == "str" for each in (*ends, declared) if len(each)):
        places, labels = intern(*(_as_arrow(declared.astype("str").append(end)) for end in ends))
        return places[0, len(declared) :], places[1, len(declared) :], labels
    position = np.int32 if 2 * links < 2**31 else np.int64
    with Team(min(thread_count(links), 2)) as team:
        (rows, row_labels), (columns, column_labels) = team.run(
            _encode, [(end, position) for end in ends]
        )
    # `factorize` numbers by first appearance, so a code is new where the running maximum rises.
    first_seen = [
        2 * np.maximum.accumulate(codes).searchsorted(np.arange(len(labels), dtype=position)) + side
        for side, (codes, labels) in enumerate([(rows, row_labels), (columns, column_labels)])
    ]
    order = np.argsort(np.concatenate([np.full(len(declared), -1), *first_seen]), kind="stable")
    ordered_codes, labels = _encode(_joined([declared, row_labels, column_labels])[order], position)
    codes = np.empty_like(ordered_codes)
    codes[order] = ordered_codes
    row_codes, column_codes = np.split(codes[len(declared) :], [len(row_labels)])
    return row_codes[rows], column_codes[columns], labels


def _as_arrow(text: pd.Index | pd.Series) -> pa.ChunkedArray:
    return pa.table({"text": text.array})[0]


def _encode(labels: pd.Index, position: type) -> tuple[np.ndarray, pd.Index]:
    codes, distinct = labels.factorize()
    return codes.astype(position), cast(pd.Index, distinct)


def _joined(parts: list[pd.Index]) -> pd.Index:
    parts = [part for part in parts if len(part)] or parts[:1]
    if len({part.dtype.kind for part in parts}) > 1:  # int64 with uint64 would round to floats
        parts = [part.astype(object) for part in parts]
    return parts[0].append(parts[1:])


def locate(index: pd.Index, labels: pd.Index) -> np.ndarray:
    """Positions of `labels` in a unique `index`, or -1. Labels are matched by this rule everywhere.

    A label matches itself. Failing that, a whole number matches its plain text, so 7 finds "7" and
    "7" finds 7, because labels read from a file are text and pandas reads the same ids as numbers.
    """
    if labels.equals(index):
        return np.arange(len(index))
    places = _locate_exactly(index, labels)
    both_text = index.dtype == labels.dtype == "str"
    both_numbers = index.dtype.kind in "iuf" and labels.dtype.kind in "iuf"
    if both_text or both_numbers or (places >= 0).all():
        return places
    # A node that was matched exactly is taken, so that 7 and "7" side by side stay two nodes.
    is_free = np.ones(len(index), bool)
    is_free[places[places >= 0]] = False
    free = np.flatnonzero(is_free)
    texts = _as_text(index[free])
    usable = texts.notna() & ~texts.duplicated()
    missing = np.flatnonzero(places < 0)
    found = _locate_exactly(texts[usable], _as_text(labels[missing]))
    places[missing[found >= 0]] = free[usable][found[found >= 0]]
    return places


def _locate_exactly(index: pd.Index, labels: pd.Index) -> np.ndarray:
    if len(labels) > _MANY and index.dtype == labels.dtype == "str":
        # pandas would make a Python string of each.
        found = compute.index_in(_as_arrow(labels), _as_arrow(index))
        return found.fill_null(-1).to_numpy().astype(np.intp)
    return index.get_indexer(labels)


def _as_text(labels: Any) -> pd.Index:
    """Text as it is, and whole numbers as their digits. Any other label becomes missing."""
    if labels.dtype == "str" or labels.dtype.kind in "iu":
        return labels.astype("str")
    return pd.Index([_text_of(label) for label in labels], dtype="str")


def _text_of(label: Hashable) -> str | None:
    if isinstance(label, str):
        return label
    if isinstance(label, int | np.integer) and not isinstance(label, bool):
        return str(label)
    if isinstance(label, float) and label.is_integer() and abs(label) < _EXACT_FLOATS:
        return str(int(label))
    return None


def find_labels(index: pd.Index, labels: Iterable[Hashable]) -> np.ndarray:
    """Positions of `labels` in `index`; an unknown one raises InputError."""
    wanted = as_index(labels)
    positions = locate(index, wanted)
    if (positions < 0).any():
        unknown = wanted[positions < 0].tolist()[0]
        hint = ""
        if isinstance(unknown, str) and index.dtype == "str":
            hint = "".join(
                f"; did you mean {near!r}?"
                for near in index[index.str.lower() == unknown.lower()][:1]
            )
        if isinstance(labels, pd.Series) and (locate(index, labels.index) >= 0).all():
            hint = "; for the nodes of a Series, give its .index"
        raise InputError(f"there is no node {unknown!r}{hint}")
    return positions


def matching(text: pd.Index | pd.Series, marks: str, pattern: str) -> np.ndarray:
    """Where `pattern` is found. A match holds one of `marks`, which are far quicker to rule out."""
    column = _as_arrow(text)
    stored = (chunk.buffers()[2].to_pybytes() for chunk in column.chunks if chunk.buffers()[2])
    if not any(mark in content for content in stored for mark in marks.encode()):
        return np.zeros(len(text), bool)
    return compute.match_substring_regex(column, pattern).fill_null(False).to_numpy()


def guard_formulas(text: pd.Series) -> pd.Series:
    """Put an apostrophe before text that a spreadsheet would run, but not before a number."""
    if not (risky := matching(text, _FORMULA_MARKS, f"^{_FORMULA}")).any():
        return text
    return text.where(~risky | text.str.fullmatch(_SIGNED_NUMBER), "'" + text)


def unguard_formulas(labels: pd.Index) -> pd.Index:
    """Undo `guard_formulas`, unless that would make two labels one."""
    if not (guarded := matching(labels, "'", f"^'{_FORMULA}")).any():
        return labels
    bare = labels.where(~guarded, labels.str[1:])
    return bare if bare.is_unique else labels
