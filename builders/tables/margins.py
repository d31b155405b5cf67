"""Tells a matrix's margins of sums, and its other additions, from its nodes."""

import re
from dataclasses import dataclass

import numpy as np

_TOTAL = re.compile(r"(?i)\b(sub-?)?totals?\b|^(sums?|summe|all|gesamt|insgesamt|totale|totaal)$")
_SHARE_OF_SUMS = 0.8  # printed tables have misprints
_RELATIVE_ERROR = 0.005  # and their entries are rounded
_FEWEST_SUMS = 2  # of two or more terms each; fewer could match by chance
_SHARE_FILLED = 0.9  # a line that is so full, at the edge of a matrix, may be a statistic


@dataclass(frozen=True)
class Axis:
    """The rows of a matrix, or its columns."""

    labels: list[str]
    margins: list[str]
    kept: list[str]  # the labels that are no margins
    full: set[str]  # those with a value in nearly every cell

    def ends_at_margin(self, shared: set[str]) -> bool:
        """Whether a margin parts the shared labels from all the others."""
        end = self.labels.index(self.margins[0]) if self.margins else len(self.labels)
        return set(self.labels[:end]) - {""} == shared


def is_named_total(label: str) -> bool:
    return _TOTAL.search(label) is not None


def find_margins(labels: list[str], names: list[str], values: np.ndarray) -> tuple[Axis, Axis]:
    """The rows and the columns. A value is NaN where the cell holds no number."""
    shared = set(labels) & set(names)
    row_sums = _find_sums(labels, values, shared)
    column_sums = _find_sums(names, values.T, shared)
    # A node's row may be a sum by chance, but hardly its column too.
    chance = {label for label in (row_sums ^ column_sums) & shared if not is_named_total(label)}
    margins = (row_sums | column_sums) - chance
    return _axis(labels, values, margins), _axis(names, values.T, margins)


def _axis(labels: list[str], lines: np.ndarray, margins: set[str]) -> Axis:
    is_full = np.count_nonzero(lines, axis=1) >= _SHARE_FILLED * lines.shape[1]
    return Axis(
        labels,
        [label for label in labels if label in margins],
        [label for label in labels if label and label not in margins],
        {label for label, full in zip(labels, is_full, strict=True) if full},
    )


def _find_sums(labels: list[str], lines: np.ndarray, shared: set[str]) -> set[str]:
    """The labels of the lines that add up those before them, or, for the first, those after."""
    sums = set()
    total = np.zeros(lines.shape[1])
    terms = np.zeros(lines.shape[1], int)
    largest = np.zeros(lines.shape[1])
    for place, (label, line) in enumerate(zip(labels, lines, strict=True)):
        is_late = place >= max(2, len(shared) / 2)
        if is_late and _is_sum(label, line, total, terms, largest):
            sums.add(label)
        elif place or not is_named_total(label):
            numbers = np.nan_to_num(line)
            total += numbers
            terms += numbers != 0
            largest = np.maximum(largest, numbers)
    rest = [place for place, label in enumerate(labels) if place and label not in sums]
    if len(rest) > 1 and (labels[0] not in shared or is_named_total(labels[0])):
        others = np.nan_to_num(lines[rest])
        counts = np.count_nonzero(others, axis=0)
        if _is_sum(labels[0], lines[0], others.sum(axis=0), counts, others.max(axis=0)):
            sums.add(labels[0])
    return sums


def _is_sum(
    label: str, line: np.ndarray, total: np.ndarray, terms: np.ndarray, largest: np.ndarray
) -> bool:
    """A line that is called a total need only be as large as its terms, as some may be withheld."""
    if is_named_total(label):
        return bool((line < largest)[line != 0].sum() <= (1 - _SHARE_OF_SUMS) * len(line))
    telling = terms > 1
    # An empty cell counts against a sum, but for the one where two margins cross.
    matches = np.abs(line - total)[telling] <= _RELATIVE_ERROR * np.abs(total[telling])
    return bool(matches.sum() >= max(_FEWEST_SUMS, _SHARE_OF_SUMS * (telling.sum() - 1)))


def may_be_no_nodes(rows: Axis, columns: Axis, shared: set[str]) -> bool:
    """Whether the labels of one side only look like additions, such as `Imports` or `Population`.

    Nodes that only send or only receive stand among the others, or in their alphabetical place.
    """
    is_mixed = False
    has_appendix = False
    for axis in (rows, columns):
        if any(map(is_named_total, axis.kept)):
            return True
        if all(map(str.isdecimal, axis.kept)):
            continue
        places = [place for place, label in enumerate(axis.kept) if label in shared]
        before = axis.kept[: places[0]]
        after = axis.kept[places[-1] + 1 :]
        if axis.full.intersection(before + after):
            return True
        is_mixed |= places[-1] - places[0] >= len(places)
        has_appendix |= bool(after) and axis.kept != sorted(axis.kept)
    return has_appendix and not is_mixed
