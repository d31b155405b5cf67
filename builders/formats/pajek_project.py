"""Cuts a Pajek file into its objects, such as networks and partitions, and reads their vertices."""

import html
import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from .numbered import declared_size, distinct_labels, number_labels
from .rows import NUMBER, Rows, compute, filled_lines, number_rows, rows_of, word_rows

_HEADING = re.compile(r"\n[ \t]*\*[ \t]*([A-Za-z]+)(.*)")
_OBJECTS = {"network", "partition", "vector", "permutation", "cluster", "hierarchy"}
_COORDINATES = "".join(rf"(?:\s+(?P<{axis}>{NUMBER})(?:$|\b))?" for axis in "xyz")
# Programs do not escape quotes inside a label, so an inner quote is one that a letter follows.
_QUOTED = r'"(?P<quoted>(?:[^"]|"\w[^"]*"|"\S)*?)"(?:$|\B)'
_VERTEX = rf"^(?P<id>\S+)\s*(?:{_QUOTED}|(?P<bare>\S*)){_COORDINATES}\s*(?P<rest>.*)"
_SHAPES = {"ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman"}
_PARAMETER_NAMES = {"ic": "color", "bc": "framecolor", "lc": "labelcolor"}
_MOST_PARAMETERS = 100  # each becomes a column, and Pajek itself knows about twenty


@dataclass(frozen=True)
class Section:
    """A line such as `*Arcs :1 "cites"`, and the text below it."""

    file_name: str
    keyword: str  # in lower case
    argument: str
    body: str
    line: int

    def rows(self) -> Rows:
        """Cut the text into words."""
        return number_rows(self.file_name, self.body, self.line + 1)

    def error(self, cause: str) -> InputError:
        """Make an error that names the heading's line."""
        return InputError(f"{self.file_name}, line {self.line}: {cause}")


@dataclass(frozen=True)
class PajekObject:
    """A network, partition, vector or other member of a project."""

    kind: str
    name: str
    vertices: list[Section] = field(default_factory=list)  # one at most
    sections: list[Section] = field(default_factory=list)


@dataclass(frozen=True)
class Vertices:
    """The nodes of a network."""

    labels: pd.Index
    attributes: pd.DataFrame
    first_mode: int  # how many belong to the first of two modes, or 0
    ids: pd.Index | None  # the file's own numbers, where they are not 1 to N

    def positions(self, rows: Rows, places: np.ndarray) -> np.ndarray:
        """Turn the numbers of vertices into positions."""
        if self.ids is None:
            return rows.nodes(places, len(self.labels))
        positions = self.ids.get_indexer(pd.Index(rows.numbers(places)))
        rows.refuse_words(places, positions < 0, "is not the number of a listed vertex")
        return positions


def split_project(file_name: str, text: str) -> tuple[list[PajekObject], list[str]]:
    """Give the file's objects, and a sentence for any text that belongs to none."""
    title, *pieces = _HEADING.split("\n" + text)
    set_aside = []
    if len(word_rows(file_name, title, 0)):
        set_aside.append("The text above the first heading is set aside.")
    line = title.count("\n") + 1
    objects: list[PajekObject] = []
    for keyword, argument, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        section = Section(file_name, keyword.lower(), argument.strip(), body[1:], line)
        is_vertices = section.keyword in ("vertices", "nodes")
        if section.keyword in _OBJECTS:
            objects.append(PajekObject(section.keyword, section.argument.strip('"')))
            if len(section.rows()):
                set_aside.append(f"The text below *{keyword} on line {line} is set aside.")
        else:
            if not objects or (is_vertices and objects[-1].vertices):
                objects.append(PajekObject("network", ""))
            (objects[-1].vertices if is_vertices else objects[-1].sections).append(section)
        line += body.count("\n") + 1
    return objects, set_aside


def read_vertices(section: Section) -> Vertices:
    """Read lines of a number, a label, coordinates and parameters. Each line may be left out."""
    lines, line_numbers = filled_lines(section.body, section.line + 1, "%#")
    sizes = re.match(r"(\d+)(?:\s+(\d+))?", section.argument)
    size = declared_size(section.file_name, sizes[1]) if sizes else len(lines)
    first_mode = declared_size(section.file_name, sizes[2] or 0) if sizes else 0
    if first_mode > size:
        raise section.error("the first mode has more vertices than the whole network")

    rows = rows_of(section.file_name, compute.ascii_split_whitespace(lines), line_numbers)
    numbers = pd.Index(rows.numbers(rows.starts))
    rows.refuse_words(rows.starts, numbers.duplicated(), "is the number of an earlier vertex too")
    fields = pa.Table.from_struct_array(compute.extract_regex(lines, _VERTEX)).to_pandas()
    has_own_ids = len(rows) == size > 0 and (numbers.min() < 1 or numbers.max() > size)
    if has_own_ids:
        ids = pd.Index(fields["id"])
    else:
        fields = fields.set_axis(rows.nodes(rows.starts, size))
        ids = number_labels(size)

    fields = _with_whole_labels(fields)
    names = fields["quoted"] + fields["bare"]
    if "&#" in section.body:
        names = names.str.replace(r"&#\w+;", lambda escape: html.unescape(escape[0]), regex=True)
    labels = distinct_labels(names.reindex(range(size)), ids)
    attributes = _attributes(fields).reindex(range(size))
    if first_mode:
        attributes["mode"] = np.repeat([1, 2], [first_mode, size - first_mode])
    return Vertices(labels, attributes, first_mode, numbers if has_own_ids else None)


def _with_whole_labels(fields: pd.DataFrame) -> pd.DataFrame:
    """Keep `New York` whole without quotes, unless what follows the first word is Pajek's own."""
    keywords = "|".join([*_SHAPES, *_PARAMETER_NAMES, "x_fact", "y_fact", "s_size"])
    is_parameter = fields["rest"].str.match(rf"$|\[|(?:{keywords})\b", case=False)
    goes_on = (fields["bare"] != "") & (fields["x"] == "") & ~is_parameter
    return fields.assign(
        bare=fields["bare"].mask(goes_on, fields["bare"] + " " + fields["rest"]),
        rest=fields["rest"].mask(goes_on, ""),
    )


def _attributes(fields: pd.DataFrame) -> pd.DataFrame:
    codes, distinct = fields["rest"].factorize()
    parameters = [_parameters(text) for text in distinct]
    if len(set().union(*parameters)) > _MOST_PARAMETERS:
        attributes = fields[["rest"]].set_axis(["parameters"], axis=1)
    else:
        attributes = pd.DataFrame(parameters).take(codes).set_axis(fields.index)
    for axis in "xyz":
        if (fields[axis] != "").any():
            numbers = fields[axis].str.replace("[dD]", "e", regex=True).replace("", None)
            attributes[axis] = numbers.astype(float)
    return attributes


def _parameters(text: str) -> dict[str, str]:
    """Read what may follow the coordinates: a shape, pairs such as `ic Red`, and `[1-5]`."""
    words = re.findall(r'"[^"]*"|\[[^][]*\]|\S+', text)
    found = {}
    if words and words[-1].startswith("["):
        found["time"] = words.pop()
    if words and words[0].lower() in _SHAPES:
        found["shape"] = words.pop(0)
    if len(words) % 2:
        return found | {"parameters": " ".join(words)}
    for name, value in zip(words[::2], words[1::2], strict=True):
        found[_PARAMETER_NAMES.get(name, name.strip('"'))] = value.strip('"')
    return found
