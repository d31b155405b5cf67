"""The ways in which a UCINET DL file lays out its data."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...core import InputError
from .rows import NUMBER, Rows, compute
from .ucinet_header import Header

HALVES = ("upperhalf", "lowerhalf")
_LISTS = ("edgelist", "edgearray", "nodelist", "ranklist")
_MISSING_WORD = r"(?i)\.|na|n/a|nan"
_MISSING_FROM = 1e37  # UCINET stores a missing value as 1e38
_LEVEL_SEPARATOR = r"[!|]"
_MOST_BLOCK_CELLS = 10**8  # a few words can describe a block larger than any memory


@dataclass(frozen=True)
class Cells:
    """The entries of one matrix, and the labels of its axes. A missing value is NaN."""

    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    lines: np.ndarray
    labels: dict[str, list[str]]


def read_cells(rows: Rows, header: Header, level: int) -> Cells:
    """Read the matrix at position `level`, in the layout that the header declares."""
    if header.layout in ("fullmatrix", *HALVES):
        return _read_matrix(rows, header, level)
    if header.layout == "blockmatrix":
        return _read_blocks(_rows_of_level(rows, header, level), header)
    if header.layout in _LISTS:
        return _read_list(rows, header, level)
    raise InputError(f"{rows.file_name}: the UCINET DL format {header.layout!r} cannot be read")


def _values(rows: Rows, places: np.ndarray) -> np.ndarray:
    values = np.full(len(places), np.nan)
    is_given = ~rows.match(places, _MISSING_WORD)
    values[is_given] = rows.numbers(places[is_given])
    return np.where(values >= _MISSING_FROM, np.nan, values)


def _read_matrix(rows: Rows, header: Header, level: int) -> Cells:
    """Read values that run along the rows. Line ends mean nothing among them."""
    rows = rows[~rows.match(rows.starts, _LEVEL_SEPARATOR) | (rows.counts > 1)]
    owners, places = rows.places_from(0)
    row_labels = header.height if "row" in header.embedded else 0
    column_labels = header.width if "column" in header.embedded else 0
    length = column_labels + row_labels + _cell_count(rows, header)
    if len(places) != length * header.levels:
        raise InputError(
            f"{rows.file_name}: its header calls for {length * header.levels:,} values and labels"
            f" after 'DATA:', but it has {len(places):,}"
        )
    words = np.arange(level * length, (level + 1) * length)
    is_listed = _listed_cells(header)
    labels = dict(header.labels)
    if column_labels:
        labels["column"] = rows.text(places[words[:column_labels]]).to_pylist()
        words = words[column_labels:]
    if row_labels:
        row_lengths = is_listed.sum(axis=1) + 1
        row_starts = row_lengths.cumsum() - row_lengths
        labels["row"] = rows.text(places[words[row_starts]]).to_pylist()
        words = np.delete(words, row_starts)
    values = _values(rows, places[words])
    kept = np.flatnonzero(values)
    sources, targets = np.divmod(np.flatnonzero(is_listed)[kept], header.width)
    return Cells(sources, targets, values[kept], rows.lines[owners[words[kept]]], labels)


def _cell_count(rows: Rows, header: Header) -> int:
    diagonal = 0 if header.has_diagonal else min(header.height, header.width)
    if header.layout not in HALVES:
        return header.height * header.width - diagonal
    if header.height != header.width:
        raise InputError(f"{rows.file_name}: only a square matrix can be given by its half")
    return header.height * (header.height + 1) // 2 - diagonal


def _listed_cells(header: Header) -> np.ndarray:
    is_listed = np.ones((header.height, header.width), bool)
    if header.layout in HALVES:
        is_listed = np.triu(is_listed) if header.layout == "upperhalf" else np.tril(is_listed)
    np.fill_diagonal(is_listed, header.has_diagonal)
    return is_listed


def _rows_of_level(rows: Rows, header: Header, level: int) -> Rows:
    """In lists and blocks, a line `!` ends each matrix."""
    is_end = rows.match(rows.starts, _LEVEL_SEPARATOR)
    rows.refuse(is_end & (rows.counts > 1), "the mark that ends a matrix must stand alone")
    levels = is_end.cumsum()
    rows.refuse(~is_end & (levels >= header.levels), "this begins more matrices than NM declares")
    if is_end.sum() < header.levels - 1:
        raise InputError(f"{rows.file_name}: lines of '!' must part its {header.levels} matrices")
    return rows[~is_end & (levels == level)]


def _read_list(rows: Rows, header: Header, level: int) -> Cells:
    # Every matrix is looked through for labels, so that all have the same nodes.
    every = rows[~rows.match(rows.starts, _LEVEL_SEPARATOR)]
    chosen = every if header.layout == "edgearray" else _rows_of_level(rows, header, level)
    if header.variant == "1b":
        return _read_counted_lists(chosen, header)
    if header.layout.startswith("edge"):
        owners = np.flatnonzero(every.counts > 1)  # a node alone on its line has no link
        places = every.starts[owners] + 1
        chosen = chosen[chosen.counts > 1]
    else:
        owners, places = every.places_from(1)
    sources, targets, labels = _list_ends(every, header, places)
    kept = np.isin(every.lines, chosen.lines)[owners]
    values = np.ones(kept.sum())
    if header.layout.startswith("edge"):
        width = 2 + (header.levels if header.layout == "edgearray" else 1)
        column = 2 + (level if header.layout == "edgearray" else 0)
        chosen.refuse(
            chosen.counts > width, "this link has too many words; quote labels with blanks"
        )
        has_value = chosen.counts > 2
        chosen.refuse(
            has_value & (chosen.counts < width), "this link lacks a value for each matrix"
        )
        values[has_value] = _values(chosen, chosen.starts[has_value] + column)
    return Cells(sources[owners[kept]], targets[kept], values, every.lines[owners[kept]], labels)


def _read_counted_lists(rows: Rows, header: Header) -> Cells:
    """In `nodelist1b`, each node has a line, which opens with its count of neighbours."""
    if len(rows) != header.height:
        raise InputError(
            f"{rows.file_name}: it has {len(rows):,} lists for {header.height:,} nodes"
        )
    rows.refuse(rows.numbers(rows.starts) != rows.counts - 1, "the count does not fit this list")
    owners, places = rows.places_from(1)
    targets = rows.nodes(places, header.width)
    return Cells(owners, targets, np.ones(len(owners)), rows.lines[owners], header.labels)


def _list_ends(
    rows: Rows, header: Header, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray, dict[str, list[str]]]:
    """Number the first word of each row and the words at `targets`, and give the labels."""
    if header.variant == "2" or header.height != header.width:
        source_nodes, row_labels = _positions(rows, rows.starts, header, "row")
        target_nodes, column_labels = _positions(rows, targets, header, "column")
        return source_nodes, target_nodes, {"row": row_labels, "column": column_labels}
    is_end = np.zeros(len(rows.words), bool)
    is_end[rows.starts] = is_end[targets] = True
    nodes = np.zeros(len(rows.words), np.int32)
    nodes[is_end], labels = _positions(rows, np.flatnonzero(is_end), header, "row")
    return nodes[rows.starts], nodes[targets], {"row": labels, "column": labels}


def _positions(
    rows: Rows, places: np.ndarray, header: Header, axis: str
) -> tuple[np.ndarray, list[str]]:
    """Number nodes that are given by number or by label. DL's labels have no letter case."""
    size = header.height if axis == "row" else header.width
    declared = header.labels.get(axis, [])
    if axis not in header.embedded and rows.match(places, NUMBER).all():
        return rows.nodes(places, size), declared
    words = pa.concat_arrays([pa.array(declared, pa.large_string()), rows.text(places)])
    spellings = words.dictionary_encode()
    names = spellings.dictionary
    if len(names) > size:  # otherwise the count shows that `a` and `A` can be two nodes
        names = compute.utf8_upper(names)
    nodes = np.asarray(names.dictionary_encode().indices)
    labels = spellings.dictionary.take(np.unique(nodes, return_index=True)[1])
    positions = nodes[np.asarray(spellings.indices)[len(declared) :]]
    rows.refuse_words(places, positions >= size, f"is one label more than the {size:,} declared")
    return positions, labels.to_pylist()


def _read_blocks(rows: Rows, header: Header) -> Cells:
    """Carry out phrases such as `rows 1 to 3`, `cols all` and `value 1`, the later ones on top."""
    if header.height * header.width > _MOST_BLOCK_CELLS:
        raise InputError(f"{rows.file_name}: the limit for blocks is {_MOST_BLOCK_CELLS:,} cells")
    matrix = np.zeros((header.height, header.width))
    text = " ".join(rows.text(rows.places_from(0)[1]).to_pylist()).lower().replace("=", " ")
    opening, *phrases = re.split(r"\b(row|col|val|dia)[a-z]*", text)
    block = [np.arange(header.height)[:, None], np.arange(header.width)]
    try:
        if opening.strip():
            raise ValueError(opening)
        for keyword, argument in zip(phrases[::2], phrases[1::2], strict=True):
            if keyword == "val":
                matrix[*block] = float(argument)
            elif keyword == "row":
                block[0] = _block_indices(argument, header.height)[:, None]
            elif keyword == "col":
                block[1] = _block_indices(argument, header.width)
            elif int(argument) == 0:
                block = [np.arange(min(matrix.shape))] * 2
            else:
                raise ValueError(f"diagonal {argument}")
    except (ValueError, IndexError) as error:
        raise InputError(f"{rows.file_name}: a block cannot be read ({error})") from None
    sources, targets = matrix.nonzero()
    lines = np.broadcast_to(rows.lines[:1], sources.shape)
    return Cells(sources, targets, matrix[sources, targets], lines, header.labels)


def _block_indices(text: str, size: int) -> np.ndarray:
    if text.strip() == "all":
        return np.arange(size)
    is_chosen = np.zeros(size, bool)
    for span in re.sub(r" (?:to|-) ", "-", text).split():
        first, _, last = span.partition("-")
        if not 1 <= int(first) <= int(last or first) <= size:
            raise ValueError(f"{span} is not within 1 to {size}")
        is_chosen[int(first) - 1 : int(last or first)] = True
    return np.flatnonzero(is_chosen)
