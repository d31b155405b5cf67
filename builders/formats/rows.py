"""Lines of text cut into words, for formats whose rows differ in length.

All the words lie in one Arrow array, so that millions of rows need no loop in Python.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv

from ...core import InputError

compute: Any = pyarrow.compute  # Arrow makes these functions on import, unseen by type checkers

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eEdD][-+]?\d+)?"  # Fortran writes 100 as 1.0D+02
_PADDING = " \t\xa0\x1a"  # the last ends a file that was written under DOS
_MOST_TABLE_COLUMNS = 8  # Arrow's reader of tables is quick for long ones, not for wide ones


@dataclass(frozen=True)
class Rows:
    """Row i has the `counts[i]` words from `starts[i]` on, and stands on line `lines[i]`.

    The words are text, or floats if `number_rows` found nothing else. Methods that take `places`
    take positions among the words, such as `starts + 1` for the second word of each row.
    """

    file_name: str
    words: pa.Array
    starts: np.ndarray
    counts: np.ndarray
    lines: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: np.ndarray | slice) -> "Rows":
        return replace(
            self, starts=self.starts[rows], counts=self.counts[rows], lines=self.lines[rows]
        )

    @property
    def are_numbers(self) -> bool:
        """Whether the words are known to be numbers."""
        return self.words.type == pa.float64()

    def error(self, row: int, cause: str) -> InputError:
        """Make an error that names the row's line."""
        return InputError(f"{self.file_name}, line {self.lines[row]}: {cause}")

    def refuse(self, is_bad: np.ndarray, cause: str) -> None:
        """Raise an error for the first bad row, if there is one."""
        if is_bad.any():
            raise self.error(int(is_bad.argmax()), cause)

    def refuse_words(self, places: np.ndarray, is_bad: np.ndarray, cause: str) -> None:
        """Raise an error for the first bad word, if there is one. `cause` follows the word."""
        if is_bad.any():
            place = int(places[is_bad.argmax()])
            word = self.words[place].cast(pa.string()).as_py()
            row = int(np.searchsorted(self.starts, place, side="right")) - 1
            raise self.error(row, f"{word!r} {cause}")

    def places_from(self, column: int) -> tuple[np.ndarray, np.ndarray]:
        """Give the row and the place of every word from that column on, counted from 0."""
        counts = np.maximum(self.counts - column, 0)
        rows = np.repeat(np.arange(len(self)), counts)
        shifts = self.starts + column - (counts.cumsum() - counts)
        return rows, np.arange(len(rows)) + shifts[rows]

    def text(self, places: np.ndarray) -> pa.Array:
        """Give those words as text."""
        return self.words.take(places).cast(pa.large_string())

    def match(self, places: np.ndarray, pattern: str) -> np.ndarray:
        """Tell which of those words match the pattern from end to end."""
        return np.asarray(compute.match_substring_regex(self.text(places), f"^(?:{pattern})$"))

    def numbers(self, places: np.ndarray) -> np.ndarray:
        """Give those words as floats, and refuse a word that is no number."""
        if self.are_numbers:
            return self.words.to_numpy()[places]
        words = self.words.take(places)
        try:
            return words.cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid:
            self.refuse_words(places, ~self.match(places, NUMBER), "is not a number")
            return compute.replace_substring_regex(words, "[dD]", "e").cast(pa.float64()).to_numpy()

    def nodes(self, places: np.ndarray, size: int) -> np.ndarray:
        """Turn the numbers of nodes, from 1 to `size`, into positions from 0."""
        numbers = self.numbers(places)
        is_node = (numbers >= 1) & (numbers <= size) & (numbers == np.floor(numbers))
        self.refuse_words(places, ~is_node, f"is not the number of a node, from 1 to {size:,}")
        return numbers.astype(np.int32) - 1


def filled_lines(text: str, first_line: int, comments: str) -> tuple[pa.Array, np.ndarray]:
    """Give the trimmed lines and their numbers, without empty ones and comments.

    Each character of `comments` opens a comment.
    """
    lines = compute.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
    lines = compute.utf8_trim(lines, _PADDING)
    is_filled = np.asarray(compute.binary_length(lines)) > 0
    for mark in comments:
        is_filled &= ~np.asarray(compute.starts_with(lines, mark))
    return lines.filter(is_filled), np.flatnonzero(is_filled) + first_line


def rows_of(file_name: str, word_lists: pa.Array, lines: np.ndarray) -> Rows:
    """Make rows of an Arrow array that holds a list of words for each line."""
    counts = np.asarray(compute.list_value_length(word_lists), np.int64)
    return Rows(file_name, word_lists.flatten(), counts.cumsum() - counts, counts, lines)


def word_rows(file_name: str, text: str, first_line: int, comments: str = "%#") -> Rows:
    """Cut text at its line ends and blanks."""
    lines, numbers = filled_lines(text, first_line, comments)
    return rows_of(file_name, compute.ascii_split_whitespace(lines), numbers)


def number_rows(file_name: str, text: str, first_line: int) -> Rows:
    """Do what `word_rows` does, several times as fast if the text is a tidy table of numbers."""
    width = text.count(" ", 0, text.find("\n")) + 1
    if width > _MOST_TABLE_COLUMNS:
        return word_rows(file_name, text, first_line)
    names = [str(column) for column in range(width)]
    floats = dict.fromkeys(names, pa.float64())
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(text.encode()),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=" ", quote_char=False, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=floats, null_values=[]),
        )
    except pa.ArrowInvalid:
        return word_rows(file_name, text, first_line)
    words = pa.array(_row_by_row(table))
    starts = np.arange(0, len(words), width)
    lines = np.arange(first_line, first_line + len(table))
    return Rows(file_name, words, starts, np.broadcast_to(width, len(table)), lines)


def _row_by_row(table: pa.Table) -> np.ndarray:
    """Interleave the columns a batch at a time, which stays within the processor's cache."""
    values = np.empty(table.shape)
    start = 0
    for batch in table.to_batches():
        columns = [column.to_numpy() for column in batch.columns]
        np.stack(columns, axis=1, out=values[start : start + len(batch)])
        start += len(batch)
    return values.ravel()
