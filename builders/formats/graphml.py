"""Reads GraphML, also as yEd, Gephi and Cytoscape write it."""

from dataclasses import dataclass

from ...core import InputError
from ..io.files import File
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .attributes import Column, Network, link_table
from .xml_events import Tag, declared_type, local_name, parse_xml

_YED_LABELS = ("NodeLabel", "Label.Text")
_DRAWN_LABEL = "drawn label"


def read(file: File, options: TableOptions) -> LinkTable:
    """Read a GraphML file. Nested graphs are flattened, and hyperedges are refused."""
    parser = _Parser()
    parse_xml(file, options.encoding, parser.start, parser.end, parser.text.append)
    for network in parser.networks:
        _apply_keys(network, parser.keys)
        network.unused |= parser.outside.unused
    return link_table(file, parser.networks, options)


@dataclass
class _Key:
    """The declaration of an attribute."""

    id: str
    owner: str
    name: str
    kind: type
    default: str | None = None


class _Parser:
    """Collects nodes, edges and their data, which stay under the ids of their keys for now."""

    def __init__(self) -> None:
        self.networks: list[Network] = []
        self.keys: list[_Key] = []
        self.text: list[str] = []
        self.outside = Network()  # takes what belongs to no graph
        self.network = self.outside
        self.undirected: list[bool] = []  # the default of each open graph
        # The open nodes, edges and graphs: where their data go, and at which position.
        self.owners: list[tuple[dict[str, Column] | None, int]] = [(None, 0)]
        self.key = ""  # of the open `data`
        self.data_depth = 0
        self.has_markup = False

    def start(self, element: str, tag: Tag) -> None:
        if self.data_depth:
            self._start_markup(element, tag)
            return
        self.text.clear()
        if element == "data":
            self.key = tag["key"]
            self.data_depth = 1
        elif element == "edge":
            network = self.network
            link = network.add_link(tag["source"], tag["target"])
            self.owners.append((network.link_values, link))
            if "directed" in tag:
                network.own_undirected[link] = tag["directed"].strip().lower() in ("false", "0")
            elif len(self.undirected) != 1:
                self._inherit_direction(link)
        elif element == "node":
            self.owners.append((self.network.node_values, self.network.add_node(tag["id"])))
        elif ":" in element:
            self.start(local_name(element), tag)
        else:
            self._start_rare(element, tag)

    def end(self, element: str) -> None:
        if self.data_depth > 1:
            self.data_depth -= 1
            if local_name(element) in _YED_LABELS:
                self._take_drawn_label("".join(self.text))
        elif element == "data":
            self.data_depth = 0
            values, position = self.owners[-1]
            if self.has_markup:
                self.has_markup = False
                self.network.unused.add("the drawing, and other XML inside data")
            elif values is None:
                self.network.unused.add("the data about the graph as a whole")
            else:
                values[self.key][position] = "".join(self.text)
        elif element in {"edge", "node"}:
            self.owners.pop()
        elif element == "graph":
            self.owners.pop()
            self.undirected.pop()
        elif element == "default" and self.keys:
            self.keys[-1].default = "".join(self.text)
        elif ":" in element:
            self.end(local_name(element))

    def _inherit_direction(self, link: int) -> None:
        if not self.undirected:
            raise InputError("an edge stands outside any graph")
        self.network.own_undirected[link] = self.undirected[-1]

    def _start_rare(self, element: str, tag: Tag) -> None:
        if element == "graph":
            self._start_graph(tag)
        elif element == "key":
            name = tag.get("attr.name", tag["id"])
            kind = declared_type(tag.get("attr.type", "string"))
            self.keys.append(_Key(tag["id"], tag.get("for", "all"), name, kind))
        elif element == "hyperedge":
            raise InputError("a hyperedge joins any number of nodes, so it cannot be a link")
        elif element not in ("graphml", "default", "desc") and self.undirected:
            self.network.unused.add(f"the elements {element!r}")

    def _start_graph(self, tag: Tag) -> None:
        if not self.undirected:
            self.network = Network(tag.get("id", ""))
            self.network.undirected = tag.get("edgedefault", "").lower() != "directed"
            default = tag.get("edgedefault", "missing")
            self.network.evidence.append(f"The file is GraphML, whose edgedefault is {default}.")
            self.networks.append(self.network)
            self.undirected.append(self.network.undirected)
        else:
            self.network.unused.add("the nesting of graphs, whose nodes and links are all kept")
            inherited = "undirected" if self.undirected[-1] else "directed"
            self.undirected.append(tag.get("edgedefault", inherited).lower() != "directed")
        self.owners.append((None, 0))

    def _start_markup(self, element: str, tag: Tag) -> None:
        self.data_depth += 1
        self.has_markup = True
        if local_name(element) in _YED_LABELS:
            self.text.clear()
        elif local_name(element) == "Label":
            self._take_drawn_label(tag.get("Text", ""))

    def _take_drawn_label(self, label: str) -> None:
        """yEd keeps a node's name only in its drawing."""
        values, position = self.owners[-1]
        if values is self.network.node_values and label.strip():
            self.network.node_values[_DRAWN_LABEL].setdefault(position, " ".join(label.split()))


def _apply_keys(network: Network, keys: list[_Key]) -> None:
    """Put the data under their attributes' names, and fill in the defaults."""
    for owner, values in (("node", network.node_values), ("edge", network.link_values)):
        # Cytoscape declares every key for nodes, so a key for another owner serves if need be.
        own_keys = [key for key in keys if key.owner in (owner, "all")]
        key_of = {key.id: key for key in [*keys, *own_keys]}
        by_id = dict(values)
        values.clear()
        for key_id, column in by_id.items():
            key = key_of.get(key_id, _Key(key_id, owner, key_id, str))
            # NetworkX declares a name once for each type.
            values[key.name] = values[key.name] | column if key.name in values else column
            if owner == "node" and network.node_types.setdefault(key.name, key.kind) != key.kind:
                network.node_types[key.name] = str
        for key in own_keys:
            if key.default is not None and key.default.strip():
                network.fill_in(owner, key.name, key.default)
                if owner == "node":
                    network.node_types.setdefault(key.name, key.kind)
    has_names = network.node_values.get("label") or network.node_values.get("name")
    if _DRAWN_LABEL in network.node_values and not has_names:
        network.node_values["label"] = network.node_values.pop(_DRAWN_LABEL)
