"""Reads GEXF, the format of Gephi, in its versions 1.0 to 1.3."""

from ...core import InputError
from ..io.files import File
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .attributes import Network, Periods, link_table
from .xml_events import Tag, declared_type, local_name, parse_xml

# Version 1.0 has the short words. Gephi 0.8 calls a graph mixed, and then types each edge.
_IS_UNDIRECTED = {
    **dict.fromkeys(["directed", "dir", "mixed"], False),
    **dict.fromkeys(["undirected", "mutual", "simple", "sim", "double", "dou"], True),
}
_TIMES = {"start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals"}
_NO_TIMES = "the times at which nodes, links and values hold: all periods are taken together"
_NO_HIERARCHY = "the hierarchy of the nodes, which are all kept"
_UNUSED = {
    **dict.fromkeys(["color", "position", "size", "shape", "thickness"], "the drawing"),
    **dict.fromkeys(["spells", "spell", "slices", "slice"], _NO_TIMES),
    **dict.fromkeys(["parents", "parent"], _NO_HIERARCHY),
}
_CONTAINERS = {"gexf", "nodes", "edges", "attvalues", "default", "options"}


def read(file: File, options: TableOptions) -> LinkTable:
    """Read a GEXF file. The weights that a link has in several periods add up."""
    parser = _Parser()
    parse_xml(file, options.encoding, parser.start, parser.end, parser.text.append)
    return link_table(file, parser.networks, options)


class _Parser:
    def __init__(self) -> None:
        self.networks: list[Network] = []
        self.text: list[str] = []
        self.in_graph = False
        self.owners: list[tuple[str, int]] = []  # each open "node" or "edge", and its position
        self.attribute_class = "node"
        self.title = ""  # of the attribute that is being declared
        self.titles: dict[tuple[str, str], str] = {}  # by class and id
        self.defaults: dict[tuple[str, str], str] = {}  # by class and title

    def start(self, element: str, tag: Tag) -> None:
        self.text.clear()
        element = local_name(element)
        if element == "graph":
            self._start_graph(tag)
        if not self.in_graph or element == "graph":
            return
        network = self.networks[-1]
        if not _TIMES.isdisjoint(tag):
            network.unused.add(_NO_TIMES)
        if element == "edge":
            self._start_edge(network, tag)
        elif element == "node":
            self._start_node(network, tag)
        elif element == "attvalue" and self.owners:
            self._take_value(network, tag)
        elif element == "attributes":
            self.attribute_class = tag.get("class", "node").lower()
        elif element == "attribute":
            self.title = tag.get("title", tag["id"])
            self.titles[self.attribute_class, tag["id"]] = self.title
            if self.attribute_class == "node":
                network.node_types[self.title] = declared_type(tag.get("type", "string"))
        elif element not in _CONTAINERS:
            network.unused.add(_UNUSED.get(element, f"the elements {element!r}"))

    def end(self, element: str) -> None:
        if not self.in_graph:
            return
        element = local_name(element)
        if element in ("node", "edge"):
            self.owners.pop()
        elif element == "default":
            self.defaults[self.attribute_class, self.title] = "".join(self.text).strip()
        elif element == "graph":
            for (owner, title), default in self.defaults.items():
                if owner in ("node", "edge"):
                    self.networks[-1].fill_in(owner, title, default)
            self.defaults.clear()
            self.in_graph = False

    def _start_graph(self, tag: Tag) -> None:
        if self.in_graph:
            raise InputError("GEXF has no graph inside a graph")
        default = tag.get("defaultedgetype") or "undirected"
        network = Network(tag.get("name", ""), undirected=_is_undirected(default))
        network.evidence.append(f"The file is GEXF, and its edges are {default} by default.")
        self.networks.append(network)
        self.in_graph = True

    def _start_node(self, network: Network, tag: Tag) -> None:
        if self.owners:
            network.unused.add(_NO_HIERARCHY)
        node = network.add_node(tag["id"])
        self.owners.append(("node", node))
        for name, value in tag.items():
            if name != "id" and name not in _TIMES:
                network.node_values[name][node] = value

    def _start_edge(self, network: Network, tag: Tag) -> None:
        link = network.add_link(tag.pop("source"), tag.pop("target"))
        self.owners.append(("edge", link))
        direction = tag.pop("type", "")
        if direction:
            network.own_undirected[link] = _is_undirected(direction)
        if "cardinal" in tag:  # the weight in version 1.0
            tag.setdefault("weight", tag.pop("cardinal"))
        for name, value in tag.items():
            if name != "id" and name not in _TIMES:
                network.link_values[name][link] = value

    def _take_value(self, network: Network, tag: Tag) -> None:
        owner, position = self.owners[-1]
        key = tag["for"] if "for" in tag else tag["id"]
        title = self.titles.get((owner, key), key)
        value = tag.get("value", "")
        if owner == "node":
            column = network.node_values[title]
            if column.setdefault(position, value) != value:
                network.unused.add(f"all but a node's first value of {title!r}")
            return
        column = network.link_values["weight" if key == "weight" else title]
        if _TIMES.isdisjoint(tag):
            column[position] = value
        elif isinstance(column.get(position), Periods):
            column[position].append(value)
        else:
            column[position] = Periods([value])


def _is_undirected(word: str) -> bool:
    try:
        return _IS_UNDIRECTED[word.strip().lower()]
    except KeyError:
        raise InputError(f"the edge type {word!r} is not directed, undirected or mutual") from None
