"""Answers the page's questions, in the forms that `web/types.d.ts` describes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from numbers import Integral, Real
from threading import Lock
from typing import Any

from ...core import Graph, InputError
from ...core.graphs.graph import check_graph
from ...core.graphs.groups import attribute_of
from .nodes import Json, Nodes
from .panels import named_in_spectrum, plane_answer, reduced_answer, spectrum_answer
from .views import Views, named_in_view

# These limits keep every answer quick.
MOST_NODES = 200
LONGEST_WALK = 32
MOST_REDUCED_NODES = 20
_LONGEST_SEARCH = 200
_VIEWS_KEPT = 256
_REDUCED_MATRICES_KEPT = 32


class Answers:
    """What the explorer knows about one graph. Any thread may ask."""

    def __init__(
        self,
        graph: Graph,
        *,
        title: str,
        node: Hashable | None,
        k: float,
        count: int,
        colour_by: Hashable | None,
    ) -> None:
        check_graph(graph)
        _check_settings(k, count)
        self.graph = graph
        self.title = title
        self.k = float(k)
        self.count = int(count)
        self.nodes = Nodes(graph)
        self.start = (
            self.nodes.best_connected() if node is None else int(graph.positions([node])[0])
        )
        self._colour_by = self._colouring(colour_by)
        self._views = Views(graph, self.nodes)
        # Slow panels take turns, so that they never take every core from the clicks.
        self._spectrum_turn = Lock()
        self._reducing_turn = Lock()
        self.view = lru_cache(_VIEWS_KEPT)(self._views.view)
        self._spectrum = lru_cache(2)(spectrum_answer)
        self._reduced = lru_cache(_REDUCED_MATRICES_KEPT)(reduced_answer)

    def ask(self, question: str, parameters: Mapping[str, str]) -> Json:
        """Answer a question whose parameters are text, and describe the nodes that it names."""
        answer, named = self._answer(question, parameters)
        return answer | {"described": self.nodes.described(named)}

    def about(self) -> Json:
        """The facts with which the page starts."""
        record = self.graph.provenance
        return {
            "title": self.title,
            "nodeCount": self.graph.node_count,
            "linkCount": self.graph.link_count,
            "start": self.start,
            "settings": {"k": self.k, "reversed": False, "count": self.count},
            "mostNodes": MOST_NODES,
            "attributes": self.nodes.attributes,
            "colourBy": self._colour_by,
            "boards": record.get("builder") == "go" and self._are_plaquettes(),
            "note": str(record.get("citation", "")),
        }

    def spectrum(self, is_reversed: bool) -> Json:
        """The spectrum of G or of G*."""
        with self._spectrum_turn:
            return self._spectrum(self._views.walked(is_reversed))

    def _answer(self, question: str, parameters: Mapping[str, str]) -> tuple[Json, Iterable[int]]:
        match question:
            case "about":
                return self.about(), [self.start]
            case "search":
                found = self.nodes.search.matches(parameters.get("text", "")[:_LONGEST_SEARCH])
                return {"nodes": found}, found
            case "view":
                view = self._asked_view(parameters)
                return view, named_in_view(view)
            case "plane":
                plane = plane_answer(self.nodes)
                return plane, plane["nodes"]
            case "spectrum":
                spectrum = self.spectrum(_is_reversed(parameters))
                return spectrum, named_in_spectrum(spectrum)
            case "reduced":
                chosen = self._chosen_nodes(parameters.get("nodes", ""))
                with self._reducing_turn:
                    return self._reduced(self._views.forward, chosen), chosen
        raise InputError(f"the explorer has nothing called {question!r}")

    def _asked_view(self, parameters: Mapping[str, str]) -> Json:
        k = _number(parameters.get("k", self.k), float)
        count = _number(parameters.get("count", self.count), int)
        _check_settings(k, count)
        label = parameters.get("node")
        centre = self.start if label is None else self.nodes.search.find(label)
        return self.view(centre, k, _is_reversed(parameters), count)

    def _chosen_nodes(self, text: str) -> tuple[int, ...]:
        chosen = tuple(dict.fromkeys(_number(each, int) for each in text.split(",") if each))
        if not 2 <= len(chosen) <= MOST_REDUCED_NODES:
            raise InputError(f"choose 2 to {MOST_REDUCED_NODES} nodes, not {len(chosen):,}")
        for node in chosen:
            if not (isinstance(node, int) and 0 <= node < self.graph.node_count):
                raise InputError(f"there is no node number {node!r}")
        return chosen

    def _colouring(self, chosen: Hashable | None) -> str | None:
        """The attribute that was chosen, or else the first that has several groups."""
        attributes = self.nodes.attributes
        if chosen is None:
            return next((each["name"] for each in attributes if each.get("values", [])[1:]), None)
        attribute_of(self.graph, chosen)
        if {"name": str(chosen), "kind": "text"} in attributes:
            raise InputError(f"the attribute {chosen!r} has too many values, or none, to colour by")
        return str(chosen)

    def _are_plaquettes(self) -> bool:
        """Whether the labels are still boards, and not those of groups or of a new naming."""
        return bool(self.nodes.search.labels.str.fullmatch(r"[.XOxo*~]+(/[.XOxo*~]+)+").all())


def _check_settings(k: Any, count: Any) -> None:
    if not (isinstance(k, Real) and 0 < float(k) <= LONGEST_WALK):
        raise InputError(f"k must be a number above 0 and at most {LONGEST_WALK}, not {k!r}")
    if not (isinstance(count, Integral) and 2 <= int(count) <= MOST_NODES):
        raise InputError(f"a map shows 2 to {MOST_NODES} nodes, not {count!r}")


def _number(text: Any, kind: Callable[[Any], Any]) -> Any:
    """The number in the text, or the text itself, for a later check to refuse by name."""
    try:
        return kind(text)
    except ValueError:
        return text


def _is_reversed(parameters: Mapping[str, str]) -> bool:
    text = parameters.get("reversed", "0")
    if text not in ("0", "1"):
        raise InputError(f"reversed must be 0 or 1, not {text!r}")
    return text == "1"
