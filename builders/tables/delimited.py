"""Delimited text as a `Grid`: finds its separator and its comments."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv
import webencodings

from ...core import InputError
from ..io.files import File
from .dialects import find_dialect
from .grid import SAMPLE_ROWS, Grid, Row, trimmed
from .header import MOST_TITLE_ROWS, names_both_ends
from .links import SHEET_ERROR
from .numbers import is_number

compute: Any = pyarrow.compute

BLANKS = " "  # as a separator: any run of spaces and tabs
_BLANK_SEPARATED = re.compile(
    r'"((?:[^"]|"")*)"(?![^ \t])|((?:\([^()]*, [^()]*\))(?![^ \t])|[^ \t]+)'
)
_TUPLES = re.compile(r"(\([^()]*,[^()]*\)( +|$))+[-+.\deE]*")  # NetworkX's nodes of a grid
# `%C3…` opens a URL-encoded label, and `#tag` may be a label too.
_SURE_COMMENT = r"#(?=[\s#]|$)|%(?![0-9A-F]{2})"
_NETWORKX_ATTRIBUTES = re.compile(r"(?<=[ \t,;])\{(?:'[^\n]*)?\}(?=\n)")
_TARGET_BELOW = re.compile(r"\n[^\s#]+ \d+\n\S+ \{['}]")
_RULE = r"[-=|:+,; \t]*(?:---|===)[-=|:+,; \t]*$"


class Delimited(Grid):
    """CSV, TSV or blank-separated text. `rows` defines it; `columns` only reads it faster."""

    def __init__(
        self, file: File, *, separator: str | None, comment: str | None, encoding: str
    ) -> None:
        self.name = file.name
        self.suffixes = file.suffixes
        # A newline in front lets patterns find line starts quickly, and numbers lines from 1.
        self._text = whole = "\n" + decode(file, encoding)
        if declared := re.match(r'\n"?sep=(.)"?[,;\t]*(?=\n)', whole):
            self._text = "\n" + whole[declared.end() :]
            separator = separator or declared[1]
        self.lists_targets_below = _TARGET_BELOW.search(whole[:20_000]) is not None
        if "{'" in self._text[:20_000]:  # NetworkX writes each link's attributes as a dictionary
            self._text = _NETWORKX_ATTRIBUTES.sub(_weight_alone, self._text)
        if separator is not None and len(separator) != 1:
            raise InputError(f"separator must be one character, not {separator!r}")
        if comment is None:
            self._blank_out(_SURE_COMMENT, "#%")
        elif comment:
            self._blank_out(re.escape(comment), comment[0])
        self._blank_out(_RULE, ("---", "==="))
        lines = list(islice((line for _, line in _lines(self._text) if line.strip()), SAMPLE_ROWS))
        lines = [line for line in lines if not line.startswith("#")] or lines
        if separator is None and find_dialect([whole[:100].strip()]).fixed_columns:
            separator = BLANKS
        self.separator = separator or _find_separator(lines)
        self._spaces_stand_for_tabs = self.separator == "\t" and not any(
            " " in line.strip() for line in lines if "\t" in line
        )
        if comment is None:
            self._settle_hash_lines(lines)
            self._restore_header_below_titles(whole)
        first = next((number for number, line in _lines(self._text) if line.strip()), 0)
        self.comments = [line.strip() for _, line in islice(_lines(whole), first) if line.strip()]

    def _blank_out(self, opening: str, markers: Sequence[str]) -> None:
        """Empty the lines that open so. Only the text up to the last marker is searched."""
        last = max(self._text.rfind(each) if each[0] in self._text else -1 for each in markers)
        if last >= 0:
            end = self._text.find("\n", last)
            head = re.sub(rf"(?m)\n[ \t]*(?={opening})[^\n]*", "\n", self._text[:end])
            self._text = head + self._text[end:]

    def _settle_hash_lines(self, lines: list[str]) -> None:
        """Decide whether lines such as `#a,b` are comments or links from a hashtag."""
        if "#" not in self._text or "\n#" not in self._text:
            return
        before = "[ \t]" if self.separator == BLANKS else re.escape(self.separator) + ' *"?'
        if re.search(before + r"#[^\s#]", self._text):
            return
        rows = [self.split(line) for line in lines]
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        numeric = [
            all(is_number(row[i]) for row in rows[1:] or rows if row[i:]) for i in range(width)
        ]
        for match in re.finditer(r"\n(#[^\n]*)", self._text):
            cells = self.split(match[1])
            if re.fullmatch(SHEET_ERROR, cells[0]):
                line = self._text.count("\n", 0, match.end())
                raise self.error(line, f"{cells[0]} is a spreadsheet's error value")
            fits = len(cells) == width and all(
                is_number(cell) for cell, number in zip(cells, numeric, strict=True) if number
            )
            if fits and not names_both_ends(cells):
                raise self.error(
                    self._text.count("\n", 0, match.end()),
                    f"{match[1][:40]!r} may be a comment or a link; set comment to '#' or to ''",
                )
        self._blank_out("#", "#")

    def _restore_header_below_titles(self, whole: str) -> None:
        """A header in a comment, such as STRING's, becomes a row if titles stand above it."""
        title_widths = set()
        pairs = islice(zip(_lines(whole), _lines(self._text), strict=False), MOST_TITLE_ROWS)
        for (number, line), (_, kept) in pairs:
            if kept.strip():
                title_widths.add(len(self.split(kept)))
            elif title_widths:
                header = line.lstrip("#% \t")
                cells = self.split(header)
                if names_both_ends(cells) and len(cells) not in title_widths:
                    parts = self._text.split("\n", number + 1)
                    parts[number] = header
                    self._text = "\n".join(parts)
                    return

    def split(self, line: str) -> list[str]:
        if self.separator == BLANKS or (self._spaces_stand_for_tabs and "\t" not in line):
            is_plain = line.isascii() and '"' not in line and "(" not in line
            if is_plain and line.replace("\t", " ").isprintable():
                return line.split()  # the same, sooner
            pairs = _BLANK_SEPARATED.findall(line)
            return trimmed([bare or quoted.replace('""', '"') for quoted, bare in pairs])
        return trimmed(_split(line, self.separator))

    def rows(self) -> Iterator[Row]:
        if self.separator in (BLANKS, "\t") or '"' not in self._text:
            rows = (Row(number, self.split(line)) for number, line in _lines(self._text))
        else:
            rows = self._quoted_rows()
        return (row for row in rows if row.cells)

    def _quoted_rows(self) -> Iterator[Row]:
        record: list[str] = []

        def lines() -> Iterator[str]:
            for _, line in _lines(self._text):
                record.append(line + "\n")
                yield record[-1]

        dialect: dict[str, Any] = {"delimiter": self.separator, "skipinitialspace": True}
        number = 0
        try:
            for cells in csv.reader(lines(), **dialect):
                if len(record) > 1:  # a stray quote must not swallow the rows after it
                    list(csv.reader(record, strict=True, **dialect))
                yield Row(number, trimmed(cells))
                number += len(record)
                record.clear()
        except csv.Error:
            raise self.error(number, "a quotation mark is never closed") from None

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        regular = self._regular_columns(start, width, wanted) if start < len(self.sample) else None
        return regular or super().columns(start, width, wanted)

    def _regular_columns(
        self, start: int, width: int, wanted: Sequence[int]
    ) -> list[pa.ChunkedArray] | None:
        """The columns by Arrow's reader, or None unless it is sure to agree with `rows`."""
        above = sum(
            len(line) + 1 for _, line in islice(_lines(self._text), self.sample[start].line)
        )
        body = self._text[above - 1 :].encode()
        separator = self.separator.encode()
        if self.separator == BLANKS:
            body = _with_single_blanks(body)
        fields = len(_split(body[1 : body.index(b"\n", 1)].decode(), self.separator))
        padded = not body.isascii() or any(b in body for b in {b" ", b"\t"} - {separator})
        return arrow_columns(body, 1, self.separator, fields, width, wanted, padded)


def holds(text: bytes, mark: bytes, first: int) -> bool:
    """A byte is found far faster than a longer mark, so each is looked for first."""
    return all(text.find(part, first) >= 0 for part in (*set(mark), mark))


def arrow_columns(
    text: bytes,
    first: int,
    separator: str,
    fields: int,
    width: int,
    wanted: Sequence[int],
    padded: bool,
) -> list[pa.ChunkedArray] | None:
    """The wanted columns of the text from byte `first` on.

    None unless every line has `fields` cells, its first wanted one filled, and none past `width`.
    """
    quoted = holds(text, b'"', first)
    if fields <= max(wanted) or not separator.isascii():
        return None
    if quoted and (separator in " \t" or _pads_a_quote(text, first, separator)):
        return None
    names = [str(index) for index in range(fields)]
    needed = [names[index] for index in wanted] + names[width:]
    try:
        columns = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(text)[first:]),
            pyarrow.csv.ReadOptions(column_names=names, block_size=2**22),
            pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=quoted),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                include_columns=needed,
                check_utf8=False,
            ),
        ).columns
    except pa.ArrowInvalid:
        return None
    # Arrow lets a stray quotation mark swallow the rows after it.
    if quoted and len(columns[0]) != _closed_lines(text, first):
        return None
    if padded:
        columns = [compute.utf8_trim_whitespace(column) for column in columns]
    if has_empty(columns[0]) or any(
        compute.max(compute.binary_length(extra)).as_py() for extra in columns[len(wanted) :]
    ):
        return None
    return columns[: len(wanted)]


def _pads_a_quote(text: bytes, first: int, separator: str) -> bool:
    """Whether a cell opens with blanks and then a quotation mark, which Arrow takes as text."""
    pattern = re.compile(b'[%s\\r\\n] +"' % re.escape(separator.encode()))
    return holds(text, b' "', first) and pattern.search(text, first - 1) is not None


def _closed_lines(text: bytes, first: int) -> int:
    """The lines up to the last filled one, which counts only if its quotation marks pair up."""
    ending = text[-1000:].rstrip()
    closed = ending.rpartition(b"\n")[2].count(b'"') % 2 == 0
    return text.count(b"\n", first, max(len(text) - 1000, 0) + len(ending)) + closed


def has_empty(column: pa.ChunkedArray) -> bool:
    return compute.min(compute.binary_length(column)).as_py() == 0


def decode(file: File, encoding: str) -> str:
    """The text, with plain line ends and one at its end. A byte-order mark overrides `encoding`."""
    try:
        text = webencodings.decode(file.content, encoding, errors="strict")[0]
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = file.content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{file.name}, line {line}: this is not {encoding} text; save it as UTF-8, or set"
            " encoding (such as cp1252)"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{file.name}, line {line}: a NUL byte; this is not {encoding} text")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
    return text if text.endswith("\n") else text + "\n"


def _with_single_blanks(body: bytes) -> bytes:
    body = body.replace(b"\t", b" ")
    low = np.frombuffer(body, np.uint8) <= ord(" ")
    if not (low[1:] & low[:-1]).any():  # far quicker than the searches below
        return body
    while b"  " in body:
        body = body.replace(b"  ", b" ")
    return body.replace(b"\n ", b"\n").replace(b" \n", b"\n")


def _weight_alone(attributes: re.Match[str]) -> str:
    weight = re.search(r"'weight': (?:np\.\w+\()?([^,})]*)", attributes[0])
    return weight[1] if weight else "1"


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(match[1] for match in re.finditer(r"([^\n]*)\n", text))


def _split(line: str, separator: str) -> list[str]:
    if '"' in line:
        try:
            strict = separator == "\t"  # in TSV, `"Weird Al" Yankovic` is not a quoted field
            return next(
                csv.reader([line], delimiter=separator, skipinitialspace=True, strict=strict)
            )
        except csv.Error:
            pass
    return line.split(separator)


def _find_separator(lines: list[str]) -> str:
    """The separator that splits the most lines alike. Titles are outvoted by the last lines."""
    lines = [line.strip(" ") for line in lines[-max(3, len(lines) // 2) :]]
    if not lines:
        return BLANKS
    tokens = [line.split() for line in lines]
    blanks_fit = len({len(row) for row in tokens}) == 1 and len(tokens[0]) > 1
    # Numbers stand between blanks and tabs alike, and `(0, 1)` is one label.
    mixes_blanks = all(re.fullmatch(r"\d+\t\d+( [-+.\deE]+)+", line) for line in lines)
    if mixes_blanks or all(map(_TUPLES.fullmatch, lines)):
        return BLANKS
    best = BLANKS
    most = 0
    for separator in "\t;,|":
        widths = [len(_split(line, separator)) for line in lines]
        if separator == "\t":  # not one that only pads another separator or ends a line
            widths = [len(re.split(r"(?<![,;])\t(?=.*\S)", line)) for line in lines]
        elif blanks_fit and all(_inside_fields(separator, row) for row in tokens):
            continue
        alike = max(Counter(width for width in widths if width > 1).values(), default=0)
        if alike > most and 2 * sum(width > 1 for width in widths) >= len(lines):
            best = separator
            most = alike
    return best


def _inside_fields(separator: str, tokens: list[str]) -> bool:
    """Whether `separator` belongs to the fields, as in `a b 0,5`, `(0,1) (0,2)` or `gi|1 gi|2`."""
    if len(tokens) > 2 and separator not in tokens[0] + tokens[1] and is_number(tokens[-1]):
        return all(separator not in token or is_number(token) for token in tokens)
    inner = [separator in token[1:-1] for token in tokens[:2]]
    return all(inner) and (separator == "|" or all(token[0] in "([" for token in tokens[:2]))
