"""Whether a column of numbers holds ranks or scores, and what else is known about its nodes.

A column that we return carries a record of its values in `attrs`. pandas hands `attrs` on through
selection and arithmetic alike, so a record counts only while every value still equals it.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeVar, overload

import numpy as np
import pandas as pd

from ..errors import InputError
from ..graphs.labels import locate
from .ties import could_be_ranks

_RECORD_KEY = "googlematrix"
_RANK_NAMES = ("rank", "K", "K_star", "K2")

Column = pd.Series | Mapping[Any, float] | np.ndarray
Labelled = TypeVar("Labelled", pd.Series, pd.DataFrame)


@dataclass(frozen=True, eq=False)
class Standings:
    """Ranks or scores by label. Each array is in the order of `values`.

    Attributes
    ----------
    values
        The numbers as they were given, by label.
    are_ranks
        Whether the lowest of them comes first.
    merits
        Numbers of which the higher comes first, and which are equal for tied nodes.
    linked
        False for a node that is known to have no link.
    resolved
        False for a node whose score is known to be below the solver's accuracy.
    """

    values: pd.Series
    are_ranks: bool
    merits: np.ndarray
    linked: np.ndarray
    resolved: np.ndarray

    @classmethod
    def plain(cls, values: pd.Series, *, are_ranks: bool) -> Self:
        """Standings of which nothing is known but the values."""
        numbers = values.to_numpy(float)
        everyone = np.ones(len(values), bool)
        return cls(values, are_ranks, -numbers if are_ranks else numbers, everyone, everyone)

    def take(self, places: np.ndarray) -> "Standings":
        """The standings of the nodes at these positions."""
        facts = (self.merits[places], self.linked[places], self.resolved[places])
        return Standings(self.values.take(places), self.are_ranks, *facts)


class _Record(str):
    """Standings by column name. It is text, because pandas writes `attrs` to Parquet as JSON."""

    columns: Mapping[Hashable, Standings]

    def __deepcopy__(self, memo: dict) -> Self:
        return self  # pandas copies `attrs` at every operation


def _recorded(data: Labelled, columns: Mapping[Hashable, Standings]) -> Labelled:
    """A lazy copy of `data` that remembers the standings of its columns."""
    record = _Record("ranking")
    record.columns = columns
    copy = data.copy(deep=False)
    copy.attrs[_RECORD_KEY] = record
    return copy


def recorded_values(standings: Standings) -> pd.Series:
    """The values, as a Series that remembers its standings."""
    return _recorded(standings.values, {standings.values.name: standings})


def joined_records(table: pd.DataFrame, sources: Mapping[Any, pd.Series]) -> pd.DataFrame:
    """The table, remembering for each column the standings of the Series that it came from."""
    return _recorded(table, {name: _candidates(source)[0] for name, source in sources.items()})


def standings_of_column(column: Column) -> Standings:
    """Check a column, leave out its gaps, and refuse it if it could hold ranks or scores."""
    values = _checked(column)
    known = _recall(column, values)
    if known is not None:
        return known
    if _comes_from_ranks(column) or could_be_ranks(values.to_numpy()):
        raise InputError(
            "these numbers may be ranks or scores. Wrap them in as_ranks(...) if the lowest comes"
            " first, or in as_scores(...) if the highest does; both are in googlematrix.core"
        )
    return Standings.plain(values, are_ranks=False)


@overload
def as_ranks(values: pd.DataFrame) -> pd.DataFrame: ...
@overload
def as_ranks(values: Column) -> pd.Series: ...
def as_ranks(values: Column | pd.DataFrame) -> pd.Series | pd.DataFrame:
    """Say that the lowest of these numbers comes first, for `compare`, `rank_2d` and the plots.

    Parameters
    ----------
    values
        A Series or a dict by label, an array in node order, or a table with a ranking a column.

    Returns
    -------
    The same numbers, as a Series or a table. Any selection from it still counts as ranks.

    Raises
    ------
    InputError
        If a node is listed twice, or a value is not a finite number.

    Examples
    --------
    >>> as_ranks({"gold": 1, "silver": 2}).to_dict()
    {'gold': 1.0, 'silver': 2.0}
    """
    return _declared(values, are_ranks=True)


@overload
def as_scores(values: pd.DataFrame) -> pd.DataFrame: ...
@overload
def as_scores(values: Column) -> pd.Series: ...
def as_scores(values: Column | pd.DataFrame) -> pd.Series | pd.DataFrame:
    """Say that the highest of these numbers comes first. It is the opposite of `as_ranks`.

    Parameters
    ----------
    values
        A Series or a dict by label, an array in node order, or a table with a ranking a column.

    Returns
    -------
    The same numbers, as a Series or a table. Any selection from it still counts as scores.

    Raises
    ------
    InputError
        If a node is listed twice, or a value is not a finite number.

    Examples
    --------
    >>> as_scores({"gold": 2, "silver": 1}).to_dict()
    {'gold': 2.0, 'silver': 1.0}
    """
    return _declared(values, are_ranks=False)


def _declared(values: Column | pd.DataFrame, *, are_ranks: bool) -> pd.Series | pd.DataFrame:
    if not isinstance(values, pd.DataFrame):
        return recorded_values(Standings.plain(_checked(values), are_ranks=are_ranks))
    columns = {
        name: Standings.plain(_checked(column), are_ranks=are_ranks)
        for name, column in values.items()
    }
    return _recorded(values, columns)


def _checked(column: Column) -> pd.Series:
    """Finite floats by unique label, with no record. A gap in a Series is an absent node."""
    present = column.dropna() if isinstance(column, pd.Series) else column
    try:
        values = pd.Series(present).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"scores must be one column of numbers: {error}") from None
    for bad, fault in (
        (values.index.duplicated(), "is listed twice"),
        (~np.isfinite(values.to_numpy()), "has no finite score"),
    ):
        if bad.any():
            raise InputError(f"node {values.index[bad].tolist()[0]!r} {fault}")
    values.attrs = {}
    return values


def _candidates(column: Column) -> list[Standings]:
    """The recorded standings that `column` may have been taken from."""
    if not isinstance(column, pd.Series):
        return []
    record = column.attrs.get(_RECORD_KEY)
    if not isinstance(record, _Record):
        return []
    if column.name in record.columns:
        return [record.columns[column.name]]
    return list(record.columns.values())


def _recall(column: Column, values: pd.Series) -> Standings | None:
    """The recorded standings of these nodes, if each node still has its recorded value."""
    for known in _candidates(column):
        places = locate(known.values.index, values.index)
        if (places >= 0).all() and np.array_equal(known.values.to_numpy()[places], values):
            facts = (known.merits[places], known.linked[places], known.resolved[places])
            return Standings(values, known.are_ranks, *facts)
    return None


def _comes_from_ranks(column: Column) -> bool:
    """Whether a column was worked out from ranks, as `1 / K` and `log(K)` are, or is named so."""
    if isinstance(column, pd.Series) and column.name in _RANK_NAMES:
        return True
    sources = _candidates(column)
    return bool(sources) and all(source.are_ranks for source in sources)
