"""Pajek's networks (`.net`, `.mat`) and projects (`.paj`).

igraph and NetworkX each read only a part of this format: neither knows projects or relations.
"""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .numbered import check_weight, choose, listed
from .pajek_project import PajekObject, Section, Vertices, read_vertices, split_project
from .rows import NUMBER, Rows

_PAIRS = {"arcs", "edges", "links"}  # the last is Infomap's word for arcs
_LISTS = {"arcslist", "edgeslist"}
_LINK_SECTIONS = _PAIRS | _LISTS | {"matrix"}
_RELATION = re.compile(r":\s*(\d{1,9})\s*(.*)")
_NO_RELATION = 0


@dataclass(frozen=True)
class _Links:
    """The links of one section, with the line and the relation of each."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    lines: np.ndarray
    relations: np.ndarray
    both_ways: bool = False
    has_parameters: bool = False


def read(file: File, options: TableOptions) -> LinkTable:
    """Read one network, with the partitions and vectors of its size as attributes."""
    check_weight(file.name, options)
    objects, set_aside = split_project(file.name, decode(file, options.encoding))
    networks = [member for member in objects if member.kind == "network"]
    if not networks:
        raise InputError(f"{file.name}: this Pajek project holds no network")
    names = [network.name for network in networks]
    # In a file of one network, `graph` is free to choose a relation.
    wants_relation = len(networks) == 1 and options.graph not in (None, names[0])
    place, others = choose(file.name, names, None if wants_relation else options.graph, "networks")
    links = _read_network(file, networks[place], options.graph if wants_relation else None)
    links = _with_columns(links, [member for member in objects if member.kind != "network"])
    return replace(links, set_aside=(*set_aside, *others, *links.set_aside))


def _read_network(file: File, network: PajekObject, relation: str | int | None) -> LinkTable:
    sections = [section for section in network.sections if section.keyword in _LINK_SECTIONS]
    unknown = [f"*{other.keyword}" for other in network.sections if other not in sections]
    if not network.vertices or not sections:
        cause = "a Pajek network needs *Vertices, and links under *Arcs, *Edges or *Matrix"
        if unknown:
            cause += f"; {listed(unknown)} cannot be read"
        raise InputError(f"{file.name}: {cause}")
    vertices = read_vertices(network.vertices[0])
    parts = [_read_section(section, vertices) for section in sections]
    evidence = ["Its headings mark a Pajek file, in which arcs link one way and edges both ways."]
    set_aside = [f"The section {name} is set aside." for name in unknown]
    if any(part.has_parameters for part in parts):
        set_aside.append("What follows a link's weight, such as its colour or time, is set aside.")

    relations = _relation_names(sections, parts)
    kept = slice(None)
    if relation is not None:
        place, others = choose(file.name, list(relations.values()), relation, "relations")
        kept = np.concatenate([part.relations for part in parts]) == list(relations)[place]
        set_aside.extend(others)
    elif len(relations) > 1:
        names = listed([name or str(number) for number, name in relations.items()])
        evidence.append(f"The relations {names} are added up; the option graph chooses one.")
    links = _joined(file, parts, kept, vertices)
    return replace(links, evidence=tuple(evidence), set_aside=tuple(set_aside))


def _relation_names(sections: list[Section], parts: list[_Links]) -> dict[int, str]:
    """Name the relations that have links, in the order of their numbers."""
    headings = filter(None, (_RELATION.match(section.argument) for section in sections))
    names = {int(heading[1]): heading[2].strip('"') for heading in headings if heading[2]}
    used = {int(number) for part in parts for number in pd.unique(part.relations)}
    numbers = sorted(used | names.keys(), key=lambda number: (number == _NO_RELATION, number))
    return {number: names.get(number, "") for number in numbers}


def _joined(
    file: File, parts: list[_Links], kept: np.ndarray | slice, vertices: Vertices
) -> LinkTable:
    sources = np.concatenate([part.sources for part in parts])[kept]
    targets = np.concatenate([part.targets for part in parts])[kept]
    weights = np.concatenate([part.weights for part in parts])[kept]
    lines = np.concatenate([part.lines for part in parts])[kept]
    counts = [len(part.lines) for part in parts]
    both_ways = np.repeat([part.both_ways for part in parts], counts)[kept]
    # The edges `1 2` and `2 1` are parallel in Pajek. Listed the same way round, they add up.
    is_turned = both_ways & (sources > targets)
    sources[is_turned], targets[is_turned] = targets[is_turned], sources[is_turned]

    def error(index: int, cause: str) -> InputError:
        return InputError(f"{file.name}, line {lines[index]}: {cause}")

    attributes = vertices.attributes.set_axis(vertices.labels)
    links = LinkTable(sources, targets, weights, vertices.labels, error, {}, attributes=attributes)
    if both_ways.all() or not both_ways.any():
        return replace(links, undirected=bool(both_ways.any()))
    kinds = pd.Categorical.from_codes(
        both_ways.astype(np.int8), pd.Index(["directed", "undirected"])
    )
    return replace(links, kinds=pd.Series(kinds))


def _read_section(section: Section, vertices: Vertices) -> _Links:
    rows = section.rows()
    heading = _RELATION.match(section.argument)
    relations = np.full(len(rows), int(heading[1]) if heading else _NO_RELATION, np.int32)
    if section.keyword == "matrix":
        return _read_matrix(section, rows, relations, vertices)
    if ":" in section.body:
        rows, relations = _without_relation_marks(rows, relations)
    reader = _read_lists if section.keyword in _LISTS else _read_pairs
    links = reader(rows, relations, vertices)
    return replace(links, both_ways=section.keyword.startswith("edges"))


def _without_relation_marks(rows: Rows, relations: np.ndarray) -> tuple[Rows, np.ndarray]:
    """A row may name its own relation, as `2: 1 3` does."""
    is_marked = rows.match(rows.starts, r"\d{1,9}:")
    marks = rows.text(rows.starts[is_marked]).to_pandas()
    relations = relations.copy()
    relations[is_marked] = marks.str.removesuffix(":").astype(int)
    rows = replace(rows, starts=rows.starts + is_marked, counts=rows.counts - is_marked)
    rows.refuse(rows.counts == 0, "no link follows the number of the relation")
    return rows, relations


def _read_pairs(rows: Rows, relations: np.ndarray, vertices: Vertices) -> _Links:
    rows.refuse(rows.counts < 2, "a link needs the numbers of two vertices")
    sources = vertices.positions(rows, rows.starts)
    targets = vertices.positions(rows, rows.starts + 1)
    # The weight may be left out before a time, such as `[1-5]`, or a pair, such as `c Blue`.
    has_weight = rows.counts > 2
    if not rows.are_numbers:
        is_long = rows.counts > 3
        has_weight[is_long] = ~rows.match(rows.starts[is_long] + 2, r"[A-Za-z].*")
        has_weight[has_weight] = ~rows.match(rows.starts[has_weight] + 2, r"\[.*")
    weights = np.ones(len(rows))
    weights[has_weight] = rows.numbers(rows.starts[has_weight] + 2)
    has_parameters = bool((rows.counts - has_weight > 2).any())
    return _Links(sources, targets, weights, rows.lines, relations, has_parameters=has_parameters)


def _read_lists(rows: Rows, relations: np.ndarray, vertices: Vertices) -> _Links:
    owners, places = rows.places_from(1)
    sources = vertices.positions(rows, rows.starts)[owners]
    targets = vertices.positions(rows, places)
    return _Links(sources, targets, np.ones(len(places)), rows.lines[owners], relations[owners])


def _read_matrix(section: Section, rows: Rows, relations: np.ndarray, vertices: Vertices) -> _Links:
    """With two modes, the rows are the first and the columns the second."""
    height = vertices.first_mode or len(vertices.labels)
    width = len(vertices.labels) - vertices.first_mode
    owners, places = rows.places_from(0)
    if len(places) != height * width:
        raise section.error(f"the matrix has {len(places):,} values, not {height} by {width}")
    values = rows.numbers(places)
    cells = np.flatnonzero(values)
    sources, columns = np.divmod(cells, width)
    return _Links(
        sources,
        columns + vertices.first_mode,
        values[cells],
        rows.lines[owners[cells]],
        relations[owners[cells]],
        both_ways=vertices.first_mode > 0,
    )


def _with_columns(links: LinkTable, members: list[PajekObject]) -> LinkTable:
    """Make an attribute of each partition or vector that has one number for each node."""
    columns = {} if links.attributes is None else dict(links.attributes.items())
    set_aside = list(links.set_aside)
    for number, member in enumerate(members, 1):
        if member.sections:
            raise member.sections[0].error(f"this section stands in a {member.kind}, not a network")
        values = _values(member, len(links.labels))
        if values is None:
            set_aside.append(
                f"The {member.kind} {member.name!r} is set aside, as it is not one number a node."
            )
            continue
        name = member.name or member.kind
        columns[f"{name} ({number})" if name in columns else name] = pd.Series(values, links.labels)
    attributes = pd.DataFrame(columns, index=links.labels)
    return replace(links, attributes=attributes, set_aside=tuple(set_aside))


def _values(member: PajekObject, size: int) -> np.ndarray | None:
    if member.kind not in ("partition", "vector", "permutation") or not member.vertices:
        return None
    rows = member.vertices[0].rows()
    places = rows.places_from(0)[1]
    if len(places) != size or not rows.match(places, NUMBER).all():
        return None
    values = rows.numbers(places)
    is_whole = member.kind != "vector" and rows.match(places, r"-?\d{1,15}").all()
    return values.astype(np.int64) if is_whole else values
