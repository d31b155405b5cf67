"""What GraphML, GEXF, GML and node-link JSON share: nodes and links that carry attributes."""

import html
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.wording import counted
from ..io.files import File
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .numbered import choose, quoted

Column = dict[int, Any]  # an attribute's values, by the position of the node or link

_WEIGHT_NAMES = ("weight", "value")
_LARGEST_EXACT_FLOAT = 2**53
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
_DIRECTIONS = ["directed", "undirected"]


class Periods(list[str]):
    """The values that a link has in several periods. As weights, they add up."""


@dataclass
class Network:
    """One network of a file, which a parser fills in as it goes."""

    name: str = ""
    # Looking up an id that has not been seen gives it the next position.
    positions: dict[Any, int] = field(default_factory=lambda: defaultdict(count().__next__))
    declared: list[int] = field(default_factory=list)
    node_values: dict[str, Column] = field(default_factory=lambda: defaultdict(dict))
    node_types: dict[str, type] = field(default_factory=dict)  # float or bool; or else as parsed
    sources: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    link_values: dict[str, Column] = field(default_factory=lambda: defaultdict(dict))
    undirected: bool = False
    own_undirected: dict[int, bool] = field(default_factory=dict)  # links that say so themselves
    evidence: list[str] = field(default_factory=list)
    unused: set[str] = field(default_factory=set)  # phrases for what the graph will not hold

    def add_node(self, node_id: Any) -> int:
        """Declare a node, and return its position."""
        position = self.positions[node_id]
        self.declared.append(position)
        return position

    def add_link(self, source_id: Any, target_id: Any) -> int:
        """Add a link between the nodes with these ids, and return its position."""
        self.sources.append(self.positions[source_id])
        self.targets.append(self.positions[target_id])
        return len(self.sources) - 1

    def fill_in(self, owner: str, name: str, default: Any) -> None:
        """Give an attribute's default to each "node" or "edge" that has no value of its own."""
        values = self.node_values if owner == "node" else self.link_values
        size = len(self.positions if owner == "node" else self.sources)
        values[name] = dict.fromkeys(range(size), default) | values[name]


def link_table(file: File, networks: Sequence[Network], options: TableOptions) -> LinkTable:
    """Choose one of a file's networks, name its nodes and weigh its links."""

    def error(index: int, cause: str) -> InputError:
        return InputError(f"{file.name}, link {index + 1}: {cause}")

    if not networks:
        raise InputError(f"{file.name}: the file holds no graph")
    place, others = choose(file.name, [each.name for each in networks], options.graph, "graphs")
    network = networks[place]
    attributes = _node_attributes(network)
    labels = _labels(file, attributes)
    weight = _weight_name(file, network, options.weight)
    weights = np.ones(len(network.sources))
    weighed = _weigh(file, weights, weight, network.link_values[weight]) if weight else 0
    if np.isnan(weights).any():
        raise error(int(np.isnan(weights).argmax()), f"its {weight!r} is NaN, which is no weight")
    both_ways = np.full(len(weights), network.undirected)
    both_ways[list(network.own_undirected)] = list(network.own_undirected.values())
    kinds = pd.Categorical.from_codes(both_ways.astype(np.int8), pd.Index(_DIRECTIONS))
    is_mixed = both_ways.any() and not both_ways.all()
    return LinkTable(
        np.array(network.sources, np.int32),
        np.array(network.targets, np.int32),
        weights,
        labels,
        error,
        {"weight": weight} if weight else {},
        kinds=pd.Series(kinds) if is_mixed else None,
        undirected=bool(both_ways.any() and not is_mixed),
        attributes=attributes.set_axis(labels),
        evidence=tuple(_evidence(network, weight, weighed, int(both_ways.sum()))),
        set_aside=(*_set_aside(network, weight, options), *others),
        repeats_add_up=bool(both_ways.any()),
    )


def _node_attributes(network: Network) -> pd.DataFrame:
    """Make a table of the nodes. Their ids are its column `id`, unless they have one so named."""
    index = pd.RangeIndex(len(network.positions))
    columns = {
        name: _typed(pd.Series(values, dtype=object), network.node_types.get(name)).reindex(index)
        for name, values in network.node_values.items()
        if values
    }
    columns.setdefault("id", pd.Series(list(network.positions), index))
    return pd.DataFrame(columns, index)


def _typed(values: pd.Series, kind: type | None) -> pd.Series:
    """Convert text to its declared type, unless a value would be lost by it."""
    if kind is bool:
        truths = values.astype("str").str.strip().str.lower().map(_TRUTHS)
        if truths.notna().all():
            return truths
    if kind is float:
        try:
            numbers = values.where(values != "").astype(float)
        except (ValueError, TypeError):
            return values.astype("str")
        # Ids of neurons and of tweets have more digits than a float holds.
        large = values[numbers.abs() >= _LARGEST_EXACT_FLOAT]
        if not any(str(value).strip().isdigit() for value in large):
            return numbers
    if pd.api.types.infer_dtype(values) == "integer":
        return values.convert_dtypes()  # these stay whole where some nodes have no value
    return values.infer_objects()


def _labels(file: File, attributes: pd.DataFrame) -> pd.Index:
    """A node's label or name, or else its id. Nodes that share one get their ids after it."""

    def text(name: str) -> pd.Series:
        column = attributes.get(name, pd.Series(index=attributes.index, dtype="str"))
        if column.dtype != "str":
            column = column.astype(object).map(_as_text, na_action="ignore").astype("str")
        return column.str.strip().replace("", None)

    ids = text("id").fillna(pd.Series(attributes.index + 1).astype("str"))
    labels = text("label").fillna(text("name")).fillna(ids)
    if labels.str.contains("&#", regex=False).any():
        labels = labels.str.replace(r"&#\w+;", lambda escape: html.unescape(escape[0]), regex=True)
    labels = labels.where(~labels.duplicated(keep=False), labels + " (" + ids + ")")
    if not labels.is_unique:
        twins = attributes["id"][labels.duplicated(keep=False)].tolist()
        raise InputError(
            f"{file.name}: apart from blanks, nothing tells apart the nodes with the ids"
            f" {quoted(twins)}; give each a label or an id of its own"
        )
    return pd.Index(labels, dtype="str").rename(None)


def _as_text(value: Any) -> str:
    return f"{value:.0f}" if isinstance(value, float) and value.is_integer() else str(value)


def _weight_name(file: File, network: Network, choice: str | int) -> str | None:
    """Find the attribute that the user named, or else one with a usual name, in any case."""
    if choice is False:
        return None
    names = [name for name, values in network.link_values.items() if values]
    for wanted in _WEIGHT_NAMES if choice is True else [str(choice)]:
        matches = [name for name in names if name.lower() == wanted.lower()]
        if matches:
            return wanted if wanted in matches else matches[0]
    if choice is not True:
        raise InputError(f"{file.name}: its links have no attribute {choice!r}; they have {names}")
    return None


def _weigh(file: File, weights: np.ndarray, name: str, values: Column) -> int:
    """Write the values that are not empty into `weights`, and count them."""
    with suppress(ValueError, TypeError, OverflowError):  # the slower loop below finds the cause
        weights[np.fromiter(values, int)] = np.fromiter(map(float, values.values()), float)
        return len(values)
    filled = {link: value for link, value in values.items() if value not in (None, "")}
    for link, value in filled.items():
        try:
            weights[link] = sum(map(float, value)) if isinstance(value, Periods) else float(value)
        except (ValueError, TypeError, OverflowError):
            raise InputError(
                f"{file.name}, link {link + 1}: the attribute {name!r} is not a number"
                f" ({value!r:.40}); set weight to another attribute, or to none"
            ) from None
    return len(filled)


def _evidence(network: Network, weight: str | None, weighed: int, both_ways: int) -> list[str]:
    links = len(network.sources)
    sentences = [*network.evidence, f"Of its {counted(links, 'link')}, {both_ways:,} go both ways."]
    if weight:
        sentences.append(f"The weights are the attribute {weight!r}.")
    if weighed < links:
        sentences.append(f"The weight is taken as 1 for {counted(links - weighed, 'link')}.")
    undeclared = len(network.positions) - len(set(network.declared))
    if undeclared:
        sentences.append(f"Links name {counted(undeclared, 'node')} that the file does not list.")
    if "" in network.positions:
        sentences.append("A node has an empty id; without a label, it is named by its position.")
    return sentences


def _set_aside(network: Network, weight: str | None, options: TableOptions) -> list[str]:
    phrases = sorted(network.unused)
    used = {weight, "id"} if options.weight else {"id", *_WEIGHT_NAMES}
    unused = [name for name, values in network.link_values.items() if values and name not in used]
    if unused:
        phrases.append(f"the links' attributes {quoted(unused)} (set weight to weigh by one)")
    repeats = len(network.declared) - len(set(network.declared))
    if repeats:
        phrases.append(f"{counted(repeats, 'repeated declaration')} of a node")
    return [f"The network leaves out {phrase}." for phrase in phrases]
