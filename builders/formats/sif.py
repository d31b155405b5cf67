"""Cytoscape's simple interaction format: a source, a type of interaction, and its targets."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .numbered import choose, listed
from .rows import NUMBER, Rows, compute, filled_lines, rows_of

_TYPE_HEADING = r"(?i)(interaction|relation|relationship|edge)?[ _.]?(type)?|sign|effect"
_AS_TABLE = "to read it as a table, give it another suffix than .sif"


def read(file: File, options: TableOptions) -> LinkTable:
    """Link each source to its targets, once for each type of interaction."""
    if not isinstance(options.weight, bool) or options.source or options.target:
        raise InputError(f"{file.name}: SIF has no columns to choose from; {_AS_TABLE}")
    choose(file.name, [""], options.graph, "networks")
    rows, set_aside = _without_header(_rows(file, options), options)
    rows.refuse(rows.counts == 2, f"SIF needs a source, a type and a target; {_AS_TABLE}")
    owners, places = rows.places_from(2)
    if not len(places):
        raise InputError(f"{file.name}: no line has a source, a type and a target; {_AS_TABLE}")
    _refuse_scores(rows[rows.counts > 1])

    is_node = np.zeros(len(rows.words), bool)
    is_node[rows.starts] = is_node[places] = True
    names = rows.words.filter(is_node).dictionary_encode()
    nodes = np.zeros(len(rows.words), np.int32)
    nodes[is_node] = names.indices
    types = rows.text(rows.starts[owners] + 1).dictionary_encode()
    links = pd.DataFrame(
        {"source": nodes[rows.starts[owners]], "target": nodes[places], "type": types.indices}
    )
    kept = np.flatnonzero(~links.duplicated())
    if len(kept) < len(links):
        set_aside.append(
            f"Repeats are set aside, as SIF asks ({len(links) - len(kept):,} of them)."
        )
    return LinkTable(
        links["source"].to_numpy()[kept],
        links["target"].to_numpy()[kept],
        np.ones(len(kept)),
        pd.Index(names.dictionary.to_pandas()),
        rows[owners[kept]].error,
        {},
        evidence=(
            "Its suffix marks a SIF file, in which a link runs from the first node of a line.",
            f"Every type of interaction counts alike: {listed(types.dictionary.to_pylist())}.",
        ),
        set_aside=tuple(set_aside),
    )


def _rows(file: File, options: TableOptions) -> Rows:
    """If the file has a tab between words, only tabs part them, and names may hold blanks."""
    text = decode(file, options.encoding)
    lines, numbers = filled_lines(text, 1, "#" if options.comment is None else options.comment)
    if not compute.any(compute.match_substring(lines, "\t")).as_py():
        return rows_of(file.name, compute.ascii_split_whitespace(lines), numbers)
    if "\t\t" in text or " \t" in text or "\t " in text:
        lines = compute.replace_substring_regex(lines, r" *\t[ \t]*", "\t")
    return rows_of(file.name, compute.split_pattern(lines, "\t"), numbers)


def _without_header(rows: Rows, options: TableOptions) -> tuple[Rows, list[str]]:
    """SIF has no header, yet programs write one, and then they may add columns."""
    if not len(rows) or rows.counts[0] < 3:
        return rows, []
    has_header = options.header
    if has_header is None:
        types = rows.text(rows.starts[rows.counts > 1] + 1)
        is_unique = compute.sum(compute.equal(types, types[0])).as_py() == 1
        has_header = len(rows) > 1 and is_unique and rows.match(np.array([1]), _TYPE_HEADING)[0]
    if not has_header:
        return rows, []
    set_aside = [f"Line {rows.lines[0]} is set aside as a header."]
    extra = rows.text(np.arange(3, rows.counts[0])).to_pylist()
    if extra:
        set_aside.append(f"The columns {listed(extra)} are set aside.")
        rows = replace(rows, counts=np.minimum(rows.counts, 3))
    return rows[1:], set_aside


def _refuse_scores(rows: Rows) -> None:
    """Among named nodes, a number at the end of every line is a score and no node."""
    last_words = rows.starts + rows.counts - 1
    if rows.match(last_words, NUMBER).all() and not rows.match(rows.starts, NUMBER).any():
        raise rows.error(0, f"every line ends in a number, but SIF has no weights; {_AS_TABLE}")
