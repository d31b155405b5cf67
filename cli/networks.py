"""The networks and nodes that a command names."""

from typing import Any

from typer import echo


class Reading(dict[str, Any]):
    """The options for reading networks. It keeps their attributes, if tables are to list them."""

    def __init__(self, options: dict[str, Any], *, lists_attributes: bool) -> None:
        super().__init__(options)
        self.lists_attributes = lists_attributes
        self._attributes: Any = None

    def remember(self, graph: Any) -> None:
        """Keep a network's attributes. For a node in several networks, the last one's hold."""
        import pandas as pd

        if self.lists_attributes:
            known = pd.concat([self._attributes, graph.attributes])
            self._attributes = known[~known.index.duplicated(keep="last")]

    def annotated(self, table: Any) -> Any:
        """The table, with the attributes as its last columns if its rows are nodes."""
        from ..core.graphs.annotated import annotated_if_of_nodes

        return table if self._attributes is None else annotated_if_of_nodes(table, self._attributes)


def describe(name: object, graph: Any) -> None:
    """Say on standard error how a file was understood."""
    from ..builders.preparation import attribute_match
    from ..core.wording import counted, printable

    size = f"{counted(graph.node_count, 'node')}, {counted(graph.link_count, 'link')}"
    columns = graph.provenance.get("options", {}).get("columns", {})
    facts = columns | graph.provenance.get("summary", {})
    roles = "".join(
        f"; {name}: {value!r}" for name, value in facts.items() if isinstance(value, str | int)
    )
    echo(printable(f"{name}: {size}{roles}"), err=True)
    if match := attribute_match(graph):
        echo(printable(f"{name}: {match}"), err=True)
    for sentence in graph.provenance.get("reading", {}).get("set_aside", []):
        echo(printable(f"{name}: set aside: {sentence}"), err=True)


def load(name: str, reading: dict[str, Any]) -> Any:
    """Read a file or a dataset, and say how it was understood."""
    from ..data import network

    graph = network(name, **reading)
    describe(name, graph)
    if isinstance(reading, Reading):
        reading.remember(graph)
    return graph


def node_labels(graph: Any, typed: list[str]) -> Any:
    """Find the labels that were typed, even if a stored network's labels are not text."""
    from ..core.graphs.labels import find_labels

    labels = graph.labels.astype("str")
    if graph.provenance.get("builder") == "go":
        from ..builders.go.occurrences import turned_to_match

        typed = [turned_to_match(name, labels) or name for name in typed]
    return graph.labels[find_labels(labels, typed)]
