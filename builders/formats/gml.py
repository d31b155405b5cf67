"""Reads GML, as Gephi, CATMAID, yEd, Cytoscape, NetworkX and igraph write it.

The libraries refuse ids that are words, and drop the directions of single edges.
"""

import html
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .attributes import Network, link_table

Record = dict[str, Any]  # a text keeps its quotation marks, and a nested list is a Record

_MOST_DEPTH = 100
_HEAD_CHARACTERS = 2000
_COMMENT = r"#(?<!\S#)(?![0-9A-Fa-f]{6}\s).*"  # but not a colour
_TEXT = r'"[^"]*"'
_TEXT_WITH_ESCAPES = r'"(?:[^"\\]|\\.)*"'
# Gephi writes a key a line, and does not quote an id even if it has blanks in it.
_BARE_GEPHI_ID = re.compile(r'(?m)^( +(?:id|source|target) )([^"\s]+ [^"\n]*[^"\s]) *$')
_NO_ARROW = {"0", "none", ""}


def read(file: File, options: TableOptions) -> LinkTable:
    """Read a GML file. Where it declares no direction, the arrows that it draws decide."""
    text = decode(file, options.encoding)
    named = re.search(r'(?i)\bCreator\s+"?(\w+)', text[:_HEAD_CHARACTERS])
    creator = named[1].lower() if named else ""
    tokens = chain.from_iterable(_tokens(text, creator))
    networks = []
    try:
        for key in tokens:
            if next(tokens) != "[":
                continue
            if key.lower() == "graph":
                networks.append(_network(tokens, creator))
            else:
                _record(tokens)
                for network in networks[-1:]:
                    network.unused.add(f"the list {key!r}")
    except StopIteration:
        cause = "it ends too early; is a bracket or a quotation mark not closed?"
        raise InputError(f"{file.name}: this GML file cannot be read ({cause})") from None
    except TypeError:
        raise InputError(f"{file.name}: an id, a source or a target is not one value") from None
    except InputError as error:
        raise InputError(f"{file.name}: this GML file cannot be read ({error})") from None
    return link_table(file, networks, options)


def _tokens(text: str, creator: str) -> Iterator[list[str]]:
    """Yield the words, brackets and quoted texts, a run at a time."""
    if creator == "gephi" and re.search(r"node\n +\[\n", text[:_HEAD_CHARACTERS]):
        text = _BARE_GEPHI_ID.sub(r'\1"\2"', text)
    has_escapes = creator in ("catmaid", "ogdf")
    quoted = _TEXT_WITH_ESCAPES if has_escapes else _TEXT
    parts = iter(re.split(f"({quoted}|{_COMMENT})", text))
    for plain in parts:
        if '"' in plain:
            raise InputError("a quotation mark is not closed")
        words = plain.replace("[", " [ ").replace("]", " ] ").split()
        text_or_comment = next(parts, "")
        if text_or_comment.startswith('"'):
            if has_escapes:
                text_or_comment = re.sub(r'\\(["\\])', r"\1", text_or_comment)
            words.append(text_or_comment)
        yield words


def _record(tokens: Iterator[str], depth: int = 0) -> Record:
    """Read up to the bracket that closes a list. A repeated key gets a list of its values."""
    if depth > _MOST_DEPTH:
        raise InputError(f"lists are nested more than {_MOST_DEPTH} deep")
    record: Record = {}
    for key in tokens:
        if key == "]":
            return record
        value: Any = next(tokens)
        if value == "[":
            value = _record(tokens, depth + 1)
        elif value == "]":
            raise InputError(f"the key {key!r} has no value")
        if key not in record:
            record[key] = value
        elif isinstance(record[key], list):
            record[key].append(value)
        else:
            record[key] = [record[key], value]
    raise StopIteration


def _network(tokens: Iterator[str], creator: str) -> Network:
    network = Network()
    header: Record = {}
    arrows: dict[int, tuple[bool, bool]] = {}
    early_edges = []  # these wait for their nodes, so that the nodes keep their order
    while (key := next(tokens)) != "]":
        value = next(tokens)
        if value == "]":
            raise InputError(f"the key {key!r} has no value")
        if value != "[":
            header[key.lower()] = _plain(value)
        elif key.lower() == "edge":
            edge = _record(tokens)
            if not _add_edge(network, edge, arrows):
                early_edges.append(edge)
        elif key.lower() == "node":
            _add_node(network, _record(tokens))
        else:
            _record(tokens)
            network.unused.add(f"the list {key!r}")
    network.name = header.get("label") or header.get("name", "")
    if len(network.positions) < len(network.declared):
        raise InputError("two nodes have the same id")
    for edge in early_edges:
        if not _add_edge(network, edge, arrows):
            ends = f"{edge['source']} and {edge['target']}"
            raise InputError(f"an edge joins {ends}, and no node has one of these ids")
    _set_directions(network, header.get("directed"), arrows)
    _unquote_values(network)
    if creator == "catmaid" and "weight" not in network.link_values:
        # Its early versions give the number of synapses only as the edge's label.
        network.link_values["weight"] = network.link_values.pop("label", {})
    return network


def _add_node(network: Network, record: Record) -> None:
    # A node needs no id if no edge names it.
    node = network.add_node(_plain(record["id"]) if "id" in record else object())
    for name, value in record.items():
        network.node_values[name][node] = value


def _add_edge(network: Network, record: Record, arrows: dict[int, tuple[bool, bool]]) -> bool:
    """Add the edge if both of its nodes are known, and say whether they are."""
    try:
        source = _plain(record["source"])
        target = _plain(record["target"])
    except KeyError as error:
        raise InputError(f"edge {len(network.sources) + 1} has no {error}") from None
    if source not in network.positions or target not in network.positions:
        return False
    link = network.add_link(source, target)
    del record["source"], record["target"]
    for name, value in record.items():
        if name == "directed":
            network.own_undirected[link] = not _is_directed(_plain(value))
        elif name == "graphics" and isinstance(value, dict):
            arrows[link] = _arrowheads(value)
            network.unused.add("the drawing")
        else:
            network.link_values[name][link] = value
    return True


def _plain(token: Any) -> Any:
    """Take a text out of its quotation marks, and decode entities such as `&amp;`."""
    if not isinstance(token, str) or token[0] != '"':
        return token
    if "&" not in token:
        return token[1:-1]
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), token[1:-1])


def _is_directed(word: Any) -> bool:
    return str(word).lower() not in ("0", "false")


def _arrowheads(graphics: Record) -> tuple[bool, bool]:
    """Whether an edge is drawn with an arrow at its source, and with one at its target."""
    style = {key.lower().replace("_", ""): str(_plain(value)) for key, value in graphics.items()}
    ends = style.get("arrow")
    at_source = style.get("sourcearrow", "") not in _NO_ARROW or ends in ("first", "both")
    at_target = style.get("targetarrow", "") not in _NO_ARROW or ends in ("last", "both")
    return at_source, at_target


def _set_directions(
    network: Network, declared: str | None, arrows: dict[int, tuple[bool, bool]]
) -> None:
    network.undirected = declared is None or not _is_directed(declared)
    if declared is not None:
        network.evidence.append(f"The file is GML, and says `directed {declared}`.")
        return
    network.evidence.append(
        "The file is GML with no direction for the graph, so an edge goes both ways unless it is"
        " marked as directed or drawn with one arrow."
    )
    for link, (at_source, at_target) in arrows.items():
        if at_source != at_target and link not in network.own_undirected:
            network.own_undirected[link] = False
            if at_source:
                sources, targets = network.sources, network.targets
                sources[link], targets[link] = targets[link], sources[link]


def _unquote_values(network: Network) -> None:
    """Mark the attributes without quoted values as numbers, and set nested lists aside."""
    for name, column in network.node_values.items():
        if not any(isinstance(value, str) and value[0] == '"' for value in column.values()):
            network.node_types[name] = float
    for values in (network.node_values, network.link_values):
        for name, column in values.items():
            plain = {}
            for position, value in column.items():
                if isinstance(value, list):
                    network.unused.add(f"all but the last value of a repeated {name!r}")
                    value = value[-1]
                if isinstance(value, str):
                    plain[position] = _plain(value)
                elif name.lower().endswith("graphics"):
                    network.unused.add("the drawing")
                else:
                    network.unused.add(f"the lists {name!r}")
            values[name] = plain
    network.node_values.setdefault("id", dict.fromkeys(network.declared))
