"""Turns node labels into positions, without changing their type or value."""

import hashlib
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
from .suggestions import did_you_mean

compute: Any = pyarrow.compute

# Beyond this many text labels, it pays to keep them in Arrow and make no Python strings.
_MANY_LABELS = 50_000
# More labels than this would crowd a graph's provenance.
_MOST_RECORDED_LABELS = 100
# An id of this size or more may have been rounded when it became a float.
_EXACT_FLOATS = 2**53
# An Arrow text column has three buffers: which cells are missing, the offsets, and the bytes.
_TEXT_BUFFER = 2
# A spreadsheet takes a cell that starts with one of these for a formula.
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
    sources = as_index(sources)
    targets = as_index(targets)
    if len(sources) != len(targets):
        raise InputError(
            f"{counted(len(sources), 'source')} cannot pair with {counted(len(targets), 'target')}"
        )
    declared = as_index([] if nodes is None else nodes)
    all_text = all(part.dtype == "str" for part in (sources, targets, declared) if len(part))
    if all_text and len(sources) > _MANY_LABELS:
        return _encode_text(sources, targets, declared.astype("str"))
    return _encode_any_labels(sources, targets, declared)


def _encode_text(
    sources: pd.Index, targets: pd.Index, declared: pd.Index
) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    # Each declared node is numbered first by a loop of its own, which is then dropped.
    places, labels = intern(
        _as_arrow(declared.append(sources)), _as_arrow(declared.append(targets))
    )
    rows, columns = places[:, len(declared) :]
    return rows, columns, labels


def _encode_any_labels(
    sources: pd.Index, targets: pd.Index, declared: pd.Index
) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """Number the sources and the targets on a thread each, then merge the two numberings."""
    end_count = len(sources) + len(targets)
    code_type = np.int32 if end_count <= np.iinfo(np.int32).max else np.int64
    with Team(min(thread_count(len(sources)), 2)) as team:
        (rows, row_labels), (columns, column_labels) = team.run(
            _encode, [(sources, code_type), (targets, code_type)]
        )
    # Link n shows its source at time 2n and its target at time 2n + 1. Declared nodes come before.
    first_seen = [
        np.full(len(declared), -1),
        2 * _first_places(rows, len(row_labels)),
        2 * _first_places(columns, len(column_labels)) + 1,
    ]
    order = np.argsort(np.concatenate(first_seen), kind="stable")
    candidates = _joined([declared, row_labels, column_labels])
    ordered_codes, labels = _encode(candidates[order], code_type)
    codes = np.empty_like(ordered_codes)
    codes[order] = ordered_codes
    row_codes, column_codes = np.split(codes[len(declared) :], [len(row_labels)])
    return row_codes[rows], column_codes[columns], labels


def _first_places(codes: np.ndarray, count: int) -> np.ndarray:
    """Where each of the `count` codes is first seen."""
    # Codes are given by first appearance, so a code is new where the running maximum rises.
    return np.maximum.accumulate(codes).searchsorted(np.arange(count, dtype=codes.dtype))


def _as_arrow(text: pd.Index | pd.Series) -> pa.ChunkedArray:
    return pa.table({"text": text.array})[0]


def _encode(labels: pd.Index, code_type: type) -> tuple[np.ndarray, pd.Index]:
    """Return each label's number, by first appearance, and the distinct labels."""
    codes, distinct = labels.factorize()
    return codes.astype(code_type), cast(pd.Index, distinct)


def _joined(parts: list[pd.Index]) -> pd.Index:
    """The parts end to end, with every label's type and value kept."""
    parts = [part for part in parts if len(part)] or parts[:1]
    # Left to itself, pandas would join int64 with uint64 by rounding both to floats.
    if len({part.dtype.kind for part in parts}) > 1:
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
    is_found = found >= 0
    places[missing[is_found]] = free[usable][found[is_found]]
    return places


def _locate_exactly(index: pd.Index, labels: pd.Index) -> np.ndarray:
    if len(labels) > _MANY_LABELS and index.dtype == labels.dtype == "str":
        # pandas would make a Python string of each label.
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
    if (positions >= 0).all():
        return positions
    unknown = wanted[positions < 0].tolist()[0]
    problem = f"there is no node {unknown!r}"
    if isinstance(labels, pd.Series) and (locate(index, labels.index) >= 0).all():
        raise InputError(f"{problem}; for the nodes of a Series, give its .index")
    raise InputError(problem + did_you_mean(unknown, index))


def recorded_nodes(labels: pd.Index, positions: np.ndarray) -> list[str] | dict[str, Any]:
    """A choice of nodes as JSON holds it: a few by label, many by a hash of their positions."""
    if len(labels) <= _MOST_RECORDED_LABELS:
        return [str(label) for label in labels]
    digest = hashlib.sha256(positions.astype("<i8").tobytes()).hexdigest()
    return {"count": len(labels), "sha256": digest}


def matching(text: pd.Index | pd.Series, marks: str, pattern: str) -> np.ndarray:
    """Tell for each text whether the regular expression `pattern` is found in it.

    Every match must hold one of the characters `marks`. Most columns have none of them, and a look
    at the raw bytes shows that far sooner than the regular expression does.
    """
    column = _as_arrow(text)
    buffers = (chunk.buffers()[_TEXT_BUFFER] for chunk in column.chunks)
    contents = (buffer.to_pybytes() for buffer in buffers if buffer)
    if not any(mark in content for content in contents for mark in marks.encode()):
        return np.zeros(len(text), bool)
    return compute.match_substring_regex(column, pattern).fill_null(False).to_numpy()


def guard_formulas(text: pd.Series) -> pd.Series:
    """Put an apostrophe before text that a spreadsheet would run, but not before a number."""
    risky = matching(text, _FORMULA_MARKS, f"^{_FORMULA}")
    if not risky.any():
        return text
    return text.where(~risky | text.str.fullmatch(_SIGNED_NUMBER), "'" + text)


def unguard_formulas(labels: pd.Index) -> pd.Index:
    """Undo `guard_formulas`, unless that would make two labels one."""
    guarded = matching(labels, "'", f"^'{_FORMULA}")
    if not guarded.any():
        return labels
    bare = labels.where(~guarded, labels.str[1:])
    return bare if bare.is_unique else labels
