"""Sorts a graph's nodes into groups, and gives nodes new names."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import coo_array

from ..errors import InputError
from ..wording import counted
from .alignment import aligned, as_series
from .labels import as_index
from .suggestions import did_you_mean
from .weights import Links, canonical

if TYPE_CHECKING:
    from .graph import Graph

Grouping: TypeAlias = Hashable | Mapping[Any, Any] | pd.Series
Names: TypeAlias = Mapping[Any, Any] | pd.Series | Callable[[Any], Hashable]

NO_GROUP = "(no group)"

# A message lists this many attributes, which fit on a line or two.
_LISTED_ATTRIBUTES = 12
# The warning points past `groups_of` and the method that called it, at the user's line.
_USERS_STACK_LEVEL = 3


def attribute_of(graph: Graph, name: Hashable) -> pd.Series:
    """One attribute of every node, as it is. An unknown name raises InputError with the nearest."""
    attributes = graph.attributes
    if name in attributes.columns:
        return pd.Series(attributes[name])
    problem = f"there is no attribute {name!r}"
    if attributes.columns.empty:
        raise InputError(f"{problem}; the network has none, so give a table of attributes")
    listed = ", ".join(map(repr, attributes.columns[:_LISTED_ATTRIBUTES]))
    if len(attributes.columns) > _LISTED_ATTRIBUTES:
        listed += ", …"
    raise InputError(problem + (did_you_mean(name, attributes.columns) or f"; there are {listed}"))


def groups_of(graph: Graph, by: Grouping) -> pd.Series:
    """The group of every node, as a Series by label, in node order, with no missing value.

    `by` is an attribute's name, or `{label: group}` as a mapping or a Series. The result is named
    after the attribute or the Series, or else `group`.

    Nodes whose group is missing or blank form the group `NO_GROUP`, and a warning counts them, so
    that sums over the groups lose nothing. The other groups' names are then text too.
    """
    if isinstance(by, pd.Series | Mapping):
        groups = aligned(as_series(by), graph.labels, "the groups")
    elif isinstance(by, Hashable):
        groups = attribute_of(graph, by)
    else:
        raise InputError(
            f"groups are an attribute's name, a mapping or a Series, not a {type(by).__name__}"
        )
    name: Any = "group" if groups.name is None else groups.name
    if isinstance(groups.dtype, pd.CategoricalDtype):
        groups = groups.astype(object).infer_objects()
    is_missing = groups.isna() | groups.isin([""])
    if not is_missing.any():
        return groups.rename(name)
    if is_missing.all():
        raise InputError(f"no node has a value of {name!r}")
    warnings.warn(
        f"{name!r} is missing for {is_missing.sum():,} of {counted(len(groups), 'node')}, such as"
        f" {groups.index[is_missing].tolist()[0]!r}; they form the group {NO_GROUP!r}",
        stacklevel=_USERS_STACK_LEVEL,
    )
    # A missing value turns whole numbers into floats, and the group 2 should not be called "2.0".
    texts = groups.convert_dtypes().astype(object).astype("str")
    return texts.where(~is_missing, NO_GROUP).rename(name)


def links_between(graph: Graph, groups: pd.Series) -> tuple[Links, pd.Index, pd.DataFrame]:
    """The summed links between groups, the groups by first appearance, and their attributes."""
    codes, names = pd.factorize(groups)
    labels = as_index(names)
    entries = graph.links.tocoo()
    ends = (codes[entries.row], codes[entries.col])
    links = canonical(coo_array((entries.data, ends), shape=(len(labels), len(labels))), labels)

    attributes = graph.attributes
    if groups.name in attributes.columns:
        attributes[groups.name] = groups
    shared = _shared_attributes(attributes, codes).set_axis(labels)
    return links, labels, shared.assign(members=np.bincount(codes, minlength=len(labels)))


def _shared_attributes(attributes: pd.DataFrame, codes: np.ndarray) -> pd.DataFrame:
    """A row for each group, with the attributes that do not vary within any group."""
    _, first_members = np.unique(codes, return_index=True)
    is_shared = []
    for _, column in attributes.items():
        # As text, even values that cannot be hashed, such as lists, can be numbered.
        values, _ = pd.factorize(column.astype("str") if column.dtype == object else column)
        is_shared.append(np.array_equal(values, values[first_members][codes]))
    return attributes.iloc[first_members, np.flatnonzero(is_shared)]


def new_labels(labels: pd.Index, names: Names) -> pd.Index:
    """The labels after renaming. Two nodes that would get one name raise InputError."""
    renamed = labels.tolist()
    if isinstance(names, pd.Series | Mapping):
        # Objects, so that a node without a new name does not turn whole numbers into floats.
        given = aligned(as_series(names).astype(object), labels, "the new names")
        for place, name in zip(np.flatnonzero(given.notna()), given.dropna(), strict=True):
            renamed[place] = name
    elif callable(names):
        renamed = [names(label) for label in renamed]
    else:
        raise InputError(f"new names are a mapping or a function, not a {type(names).__name__}")
    index = as_index(renamed)
    if index.has_duplicates:
        name = renamed[index.duplicated().argmax()]
        first, second, *_ = labels[index.isin([name])].tolist()
        raise InputError(
            f"the nodes {first!r} and {second!r} would both be named {name!r}; to merge nodes,"
            " use grouped"
        )
    return index
