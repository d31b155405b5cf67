"""Matrix Market files, also as the Network Repository serves them. Nodes are `1` to `N`.

SciPy's `mmread` is not used, because it drops the end of a line without a word: it reads both
`1.0D+02` and `1,5` as 1.
"""

import re
from dataclasses import replace

import numpy as np

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .numbered import (
    TWO_SETS_HINT,
    check_weight,
    choose,
    declared_size,
    number_labels,
    two_set_labels,
)
from .rows import Rows, number_rows, word_rows

_HEAD = re.compile(r"(?:\s*+[%#].*\n)*+\s*+(?P<first_row>.*\n)?")
_BANNER = re.compile(r"(?i)%\s*MatrixMarket(.*)")
_SIZE_IN_COMMENT = re.compile(r"(?m)^%+[ \t]*(\d+)[ \t]+\1[ \t]+(\d+)[ \t]*$")
_SYMMETRIES = {"symmetric", "skew-symmetric", "hermitian"}
_FIELDS = {"real", "double", "integer", "unsigned-integer", "pattern"}
_KNOWN_WORDS = {"matrix", "coordinate", "array", "general", "asymmetric", "unsymmetric"}


def read(file: File, options: TableOptions) -> LinkTable:
    """Read the matrix. Its entry in row i and column j is the link from i to j."""
    check_weight(file.name, options)
    choose(file.name, [""], options.graph, "matrices")
    text = decode(file, options.encoding)
    head = _HEAD.match(text)
    if not head or not head["first_row"]:
        raise InputError(f"{file.name}: this Matrix Market file ends before its size line")
    banner = _read_banner(file, head[0])
    line = head[0].count("\n")
    first = word_rows(file.name, head["first_row"], line)
    rest = number_rows(file.name, text[head.end() :], line + 1)
    if "array" in banner:
        shape = _declared_shape(first, banner, options)
        links = _read_array(rest, shape, banner)
    elif _is_size_line(first, rest):
        shape = _declared_shape(first, banner, options)
        links = _read_entries(rest, shape, first.numbers(np.arange(3))[2], banner, options)
    else:
        entries = number_rows(file.name, text[head.start("first_row") :], line)
        links = _read_unsized(entries, head[0], banner, options)
        shape = (len(links.labels), len(links.labels))
    if banner & _SYMMETRIES:
        links = _mirrored(links, sign=-1 if "skew-symmetric" in banner else 1)
    if options.part == "two-sets":
        links = replace(links, targets=links.targets + shape[0], labels=two_set_labels(*shape))
    opening = "The banner marks a Matrix Market file, in which a link runs from row to column."
    return replace(links, evidence=(opening, *links.evidence))


def _read_banner(file: File, head: str) -> set[str]:
    banner = _BANNER.search(head)
    words = set(re.findall(r"[\w-]+", banner[1].lower())) if banner else set()
    if unknown := words - _KNOWN_WORDS - _FIELDS - _SYMMETRIES:
        raise InputError(
            f"{file.name}: its Matrix Market banner says {min(unknown)!r}, but a network needs a"
            " square matrix of real numbers"
        )
    return words


def _is_size_line(first: Rows, rest: Rows) -> bool:
    """Three whole numbers give the size, unless the rows below show them to be an entry."""
    if len(first.words) != 3 or not first.match(np.arange(3), r"\d+").all():
        return False
    height, width, count = first.numbers(np.arange(3))
    if count == len(rest) or not len(rest) or rest.counts[0] != 3 or height == width:
        return True
    return bool(rest.numbers(rest.starts).max() <= height)


def _declared_shape(first: Rows, banner: set[str], options: TableOptions) -> tuple[int, int]:
    if not first.match(np.arange(len(first.words)), r"\d+").all() or len(first.words) < 2:
        raise first.error(0, "the size line must give the numbers of rows and columns")
    height, width = first.numbers(np.arange(2))
    if height != width and (options.part != "two-sets" or banner & _SYMMETRIES):
        raise first.error(
            0,
            f"the size line says {height:.0f} by {width:.0f}, which is not square; {TWO_SETS_HINT}",
        )
    return declared_size(first.file_name, height), declared_size(first.file_name, width)


def _check_count(rows: Rows, found: int, declared: float) -> None:
    if found != declared:
        raise InputError(
            f"{rows.file_name}: this Matrix Market file is damaged: its size line calls for"
            f" {declared:,.0f} entries, but it has {found:,}"
        )


def _read_unsized(entries: Rows, head: str, banner: set[str], options: TableOptions) -> LinkTable:
    """Take the size from a comment that gives it, or else from the largest index."""
    if comment := _SIZE_IN_COMMENT.search(head):
        size = declared_size(entries.file_name, comment[1])
        links = _read_entries(entries, (size, size), float(comment[2]), banner, options)
        return replace(links, evidence=("Its size line stands in a comment.",))
    entries.refuse(entries.counts < 2, "an entry needs a row and a column")
    indices = entries.numbers(np.concatenate([entries.starts, entries.starts + 1]))
    size = declared_size(entries.file_name, np.nanmax(indices, initial=0))
    links = _read_entries(entries, (size, size), len(entries), banner, options)
    return replace(links, evidence=("It has no size line, so the largest index gives the size.",))


def _read_entries(
    entries: Rows, shape: tuple[int, int], count: float, banner: set[str], options: TableOptions
) -> LinkTable:
    _check_count(entries, len(entries), count)
    width = entries.counts.max(initial=2)
    entries.refuse(entries.counts < width, f"this entry has fewer than {width} numbers")
    is_weight_chosen = not isinstance(options.weight, bool)
    has_values = width > 2 and ("pattern" not in banner or is_weight_chosen)
    weights = entries.numbers(entries.starts + 2) if has_values else np.ones(len(entries))
    set_aside = ()
    if width > 2 and not has_values:
        set_aside = ("The banner says 'pattern', so the values are set aside; weight=3 uses them.",)
    elif width > 3:
        set_aside = ("The columns after the third are set aside.",)
    return LinkTable(
        entries.nodes(entries.starts, shape[0]),
        entries.nodes(entries.starts + 1, shape[1]),
        weights,
        number_labels(max(shape)),
        entries.error,
        {},
        set_aside=set_aside,
    )


def _read_array(rest: Rows, shape: tuple[int, int], banner: set[str]) -> LinkTable:
    """Read values that run down the columns, of the whole matrix or of its lower triangle."""
    height, width = shape
    rows, places = rest.places_from(0)
    if banner & _SYMMETRIES:
        gap = int("skew-symmetric" in banner)  # such a matrix leaves out its diagonal of zeros
        _check_count(rest, len(places), (height - gap) * (height - gap + 1) // 2)
        targets, sources = np.triu_indices(height, gap)
    else:
        _check_count(rest, len(places), height * width)
        targets, sources = np.divmod(np.arange(height * width), height)
    values = rest.numbers(places)
    kept = np.flatnonzero(values)
    error = rest[rows[kept]].error
    return LinkTable(
        sources[kept], targets[kept], values[kept], number_labels(max(shape)), error, {}
    )


def _mirrored(links: LinkTable, sign: int) -> LinkTable:
    """Add the triangle that a symmetric file leaves out."""
    evidence = (*links.evidence, "It is symmetric, so each entry links both ways.")
    is_below = links.sources > links.targets
    is_above = links.sources < links.targets
    if is_below.any() and is_above.any():  # a pair that is listed twice must not count twice
        return replace(links, undirected=True, evidence=evidence)
    twins = np.flatnonzero(is_below | is_above)
    count = len(links.weights)

    def error(index: int, cause: str) -> InputError:
        return links.error(index if index < count else int(twins[index - count]), cause)

    return replace(
        links,
        sources=np.concatenate([links.sources, links.targets[twins]]),
        targets=np.concatenate([links.targets, links.sources[twins]]),
        weights=np.concatenate([links.weights, sign * links.weights[twins]]),
        error=error,
        evidence=evidence,
    )
