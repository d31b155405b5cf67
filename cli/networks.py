"""The networks and nodes that a command names."""

from typing import Any

from typer import echo


def describe(name: object, graph: Any) -> None:
    """Say on standard error how a file was understood."""
    from ..core.wording import counted, printable

    size = f"{counted(graph.node_count, 'node')}, {counted(graph.link_count, 'link')}"
    columns = graph.provenance.get("options", {}).get("columns", {})
    facts = columns | graph.provenance.get("summary", {})
    roles = "".join(
        f"; {name}: {value!r}" for name, value in facts.items() if isinstance(value, str | int)
    )
    echo(printable(f"{name}: {size}{roles}"), err=True)
    for sentence in graph.provenance.get("reading", {}).get("set_aside", []):
        echo(printable(f"{name}: set aside: {sentence}"), err=True)


def load(name: str, reading: dict[str, Any]) -> Any:
    """Read a file or a dataset, and say how it was understood."""
    from ..data import network

    graph = network(name, **reading)
    describe(name, graph)
    return graph


def node_labels(graph: Any, typed: list[str]) -> Any:
    """Find the labels that were typed, even if a stored network's labels are not text."""
    from ..core.graphs.labels import find_labels

    return graph.labels[find_labels(graph.labels.astype("str"), typed)]
