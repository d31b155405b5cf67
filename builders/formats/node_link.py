"""Reads JSON with lists of nodes and links, as NetworkX, D3, Cytoscape and Gephi write it."""

import json
from typing import Any

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .attributes import Network, link_table
from .numbered import quoted

Record = dict[str, Any]

_LINK_LISTS = ("links", "edges")
_END_NAMES = (("source", "target"), ("from", "to"))
_ID_NAMES = ("id", "key", "name", "label")
_WRAPPERS = ("data", "attributes", "metadata")  # of Cytoscape, Gephi and the JSON Graph Format
_UNDERSTOOD = {"nodes", "directed", "multigraph", "options"}


def read(file: File, options: TableOptions) -> LinkTable:
    """Read node-link JSON. Links are directed unless the file says that they are not."""
    text = decode(file, options.encoding)
    try:
        networks = [_network(graph) for graph in _graphs(json.loads(text))]
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name}: this JSON cannot be read ({error})") from None
    if not networks:
        raise InputError(f"{file.name}: this JSON has no list of 'links' or 'edges'")
    return link_table(file, networks, options)


def _graphs(document: Any) -> list[Record]:
    """Find the objects that hold a list of links."""
    if isinstance(document, list):
        if not all(isinstance(element, dict) for element in document):
            return []
        # Cytoscape may list nodes and edges together.
        links = [element for element in document if "source" in _flat(element)]
        nodes = [element for element in document if "source" not in _flat(element)]
        if links:
            return [{"nodes": nodes, "edges": links}]
        return [graph for element in document for graph in _graphs(element)]
    if not isinstance(document, dict):
        return []
    if any(isinstance(document.get(name), list) for name in _LINK_LISTS):
        return [document]
    for name in ("elements", "graph", "graphs", "data"):
        graphs = _graphs(document.get(name))
        if graphs:
            around = {key: value for key, value in document.items() if key != name}
            return [around | graph for graph in graphs]
    return []


def _network(graph: Record) -> Network:
    lists = [name for name in _LINK_LISTS if isinstance(graph.get(name), list)]
    link_list = max(lists, key=lambda name: bool(graph[name]))
    nodes = _nodes(graph.get("nodes", []))
    links = [_link(link, number) for number, link in enumerate(graph[link_list], 1)]
    ends = [_end(link.pop(end)) for link in links for end in ("source", "target")]

    if any(isinstance(link, dict) and "data" in link for link in graph[link_list]):
        ends = [str(end) for end in ends]  # Cytoscape's ends are ids, never positions

    network = Network(str(graph.get("label") or graph.get("id") or ""))
    network.undirected = _says_undirected(graph)
    # NetworkX 1 wrote `graph` as a list, and referred to nodes by position whatever their ids.
    id_name = _id_name(nodes, ends, prefer_positions=isinstance(graph.get("graph"), list))
    referred_by = f"their {id_name!r}" if id_name else "position, from 0"
    network.evidence.append(f"The file is node-link JSON, whose links name nodes by {referred_by}.")
    for number, node in enumerate(nodes):
        node_id = node.get(id_name, f"node {number}") if id_name else number
        position = network.add_node(str(node_id))
        for name, value in node.items():
            is_own_id = name == "id" and id_name == "id"
            if value is not None and not is_own_id:
                is_nested = isinstance(value, list | dict)
                network.node_values[name][position] = str(value) if is_nested else value
    for link, source, target in zip(links, ends[::2], ends[1::2], strict=True):
        position = network.add_link(str(source), str(target))
        if "directed" in link or "undirected" in link:
            network.own_undirected[position] = _says_undirected(link)
        for name, value in link.items():
            if name not in ("directed", "undirected"):
                network.link_values[name][position] = value
    others = [key for key, value in graph.items() if value and key not in {*_UNDERSTOOD, link_list}]
    if others:
        network.unused.add(f"the entries {quoted(others)}")
    return network


def _flat(record: Record) -> Record:
    """Lift the attributes out of the object that some programs wrap them in."""
    for name in _WRAPPERS:
        if isinstance(record.get(name), dict):
            record = record[name] | {key: value for key, value in record.items() if key != name}
    return record


def _nodes(nodes: Any) -> list[Record]:
    if isinstance(nodes, dict):
        return [
            (_flat(node) if isinstance(node, dict) else {"label": node}) | {"id": node_id}
            for node_id, node in nodes.items()
        ]
    if not isinstance(nodes, list):
        raise InputError("its 'nodes' are not a list")
    return [_flat(node) if isinstance(node, dict) else {"id": node} for node in nodes]


def _link(link: Any, number: int) -> Record:
    """Give a link's ends the names `source` and `target`."""
    if isinstance(link, list) and len(link) in (2, 3):
        link = dict(zip(("source", "target", "weight"), link, strict=False))
    if isinstance(link, dict):
        link = _flat(link)
        for source, target in _END_NAMES:
            if link.get(source) is not None and link.get(target) is not None:
                link["source"] = link.pop(source)
                link["target"] = link.pop(target)
                return link
    raise InputError(f"link {number} has no 'source' and 'target'")


def _end(end: Any) -> Any:
    """D3 replaces a link's ends with the nodes themselves once it has laid them out."""
    if not isinstance(end, dict):
        return end
    return next((end[name] for name in (*_ID_NAMES, "index") if name in end), end)


def _says_undirected(record: Record) -> bool:
    options = record.get("options")
    if isinstance(options, dict) and options.get("type") == "undirected":
        return True
    return record.get("undirected") is True or record.get("directed") in (False, "false")


def _id_name(nodes: list[Record], ends: list[Any], *, prefer_positions: bool) -> str | None:
    """Find the attribute by which links name nodes, or None if they count them from 0."""
    are_positions = all(type(end) is int and 0 <= end < len(nodes) for end in ends)
    if are_positions and prefer_positions:
        return None
    named = set(map(str, ends))
    present = [name for name in _ID_NAMES if nodes and all(name in node for node in nodes)]
    for name in present:
        # The position 1 is not the name "1".
        ids = [node[name] for node in nodes if not are_positions or type(node[name]) is int]
        if named <= set(map(str, ids)) and (name in ("id", "key") or not are_positions):
            return name
    if are_positions:
        return None
    if not nodes:
        return "id"
    for name in present:
        if not named.isdisjoint(str(node[name]) for node in nodes):
            return name
    raise InputError("its links name nodes neither by id or name, nor by position from 0")
