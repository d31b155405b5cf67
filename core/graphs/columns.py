"""The one rule that tells which columns of a table hold the links, in a file or a DataFrame."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import pandas as pd

from ..errors import InputError
from ..wording import plain_name

END_NAMES = [
    pair.split("/")
    for pair in """source/target from/to src/dst src/dest src/tgt src/trg source/destination
    source/dest origin/destination origin/dest origin/target pre/post presynaptic/postsynaptic
    presyn/postsyn prept/postpt sender/receiver sender/recipient sending/receiving citing/cited
    parent/child start/end upstream/downstream regulator/target follower/followee ego/alter
    predecessor/successor""".split()  # noqa: SIM905
]
WEIGHT_NAMES = """weight weights edgeweight syncount synapsecount synapses nsynapses numsynapses nbr
    numberofconnections numberofsynapses count counts value strength freq frequency n w
    combinedscore    """.split()  # noqa: SIM905
KIND_NAMES = ["type", "synapsetype", "connectiontype", "edgetype", "kind"]

# Two ends may share one of these names and differ in a suffix, as `gene1` and `gene2` do.
_END_STEMS = ("neuron", "cell", "node", "vertex", "gene", "protein", "id", "v", "x")
_END_SUFFIXES = (("1", "2"), ("a", "b"))
# Without these words, a name such as `bodyId_pre` becomes one of the usual names.
_FILLER = re.compile(r"node|vertex|neuron|cell|root|body|partner|name|label|id")
# A unit in brackets, as in `weight (kg)`, is no part of the name.
_UNIT = re.compile(r"\(.*\)|\[.*\]")
# Programs write such columns to number the rows.
_NOT_DATA = re.compile(r"(unnamed\d*|id|index|row|no|key|edgeid|indexlevel0)?")
# Such columns may hold numbers, but those are not weights.
_NOT_WEIGHT = re.compile(r".*(id|time|timestamp|date|year|label|type|class|layer)|ts|t")
# In a table with a row a synapse, such columns describe that synapse, and count nothing.
_OF_ONE_SYNAPSE = re.compile(r".*(size|volume|area|score|scores|confidence|position)|.*[xyz]")
_PRESYNAPTIC = re.compile(r"pre(pt|syn.*)?")
# This many rows are enough to tell whether a column holds numbers.
_SAMPLED_ROWS = 1000


class Columns(NamedTuple):
    """The place of each column that is read, counted from 0."""

    source: int
    target: int
    weight: int | None
    kind: int | None


def find_ends(cells: Sequence[str]) -> tuple[int, int] | None:
    """The columns of the source and the target, if the cells name them in a usual way."""
    names = [plain_name(cell) for cell in cells]
    for keys in (names, [_FILLER.sub("", name) for name in names]):
        for source, target in END_NAMES:
            if source in keys and target in keys:
                return keys.index(source), keys.index(target)
    for stem in _END_STEMS:
        for first, second in _END_SUFFIXES:
            if stem + first in names and stem + second in names:
                return names.index(stem + first), names.index(stem + second)
    return None


def choose_columns(
    names: Sequence[str],
    holds_numbers: Callable[[int], bool],
    *,
    ends: tuple[int, int] | None = None,
    weight: int | bool = True,
    kind: int | bool = True,
) -> Columns:
    """Choose the columns of a table of links from their names and their contents.

    The ends are two columns with usual names, or else the first two that hold data. The weight is
    a column with a usual name, or else the only other column of numbers that is no id or time.

    Parameters
    ----------
    names
        The name of each column.
    holds_numbers
        Tells whether the column at a place holds numbers.
    ends
        The places of the source and the target, if the user chose them.
    weight, kind
        A place that the user chose; True to look for the column; False to do without.

    Returns
    -------
    Columns
        The places of the chosen columns.

    Raises
    ------
    InputError
        If the choice is ambiguous. The message names the option that settles it.
    """
    keys = [plain_name(name) for name in names]
    # In a table of only two columns, both hold data, whatever their names are.
    with_data = [
        place for place, key in enumerate(keys) if len(keys) == 2 or not _NOT_DATA.fullmatch(key)
    ]
    known_ends = ends or find_ends(names)
    possible_ends = [place for place in with_data if keys[place] not in WEIGHT_NAMES + KIND_NAMES]
    pair = known_ends or possible_ends[:2]
    check_ends(pair, len(names))
    if ends is None:
        _refuse_repeated_names(names, pair)
    others = [place for place in with_data if place not in pair]

    if kind is True:
        usual = (place for name in KIND_NAMES for place in others if keys[place] == name)
        kind_column = next(usual, None)
    else:
        kind_column = None if kind is False else kind
    others = [place for place in others if place != kind_column]

    if weight is True:
        if _PRESYNAPTIC.fullmatch(_FILLER.sub("", keys[pair[0]])):
            others = _without_synapse_measures(names, others)
        weight_column = _find_weight(names, holds_numbers, others, known_ends is not None)
    else:
        weight_column = None if weight is False else weight
    return distinct(Columns(pair[0], pair[1], weight_column, kind_column))


def check_ends(ends: Sequence[int], width: int) -> None:
    """Refuse ends that are not two different columns of a table with `width` columns."""
    if len(set(ends)) < 2 or max(ends) >= width:
        raise InputError("a link needs two columns, a source and a target")


def distinct(columns: Columns) -> Columns:
    """Return the columns, unless one of them was chosen twice."""
    used = [place for place in columns if place is not None]
    if len(set(used)) < len(used):
        raise InputError("one column cannot serve two purposes")
    return columns


def _refuse_repeated_names(names: Sequence[str], places: Sequence[int]) -> None:
    keys = [plain_name(name) for name in names]
    for place in places:
        if keys[place] and keys.count(keys[place]) > 1:
            raise InputError(f"two columns are named {names[place]!r}; choose by number")


def _without_synapse_measures(names: Sequence[str], others: list[int]) -> list[int]:
    """The columns that may count synapses. A synapse's `size` is in voxels."""
    keys = {place: plain_name(names[place]) for place in others}
    if len(names) == 3 and list(keys.values()) == ["size"]:  # pandas calls its counts so, too
        raise InputError(
            "size may count synapses or voxels; set weight to it, or switch weights off"
        )
    describes_synapses = any(
        re.fullmatch(r".*size|(pre|post|ctr)?(pt)?(position)?x", key) for key in keys.values()
    )
    if not describes_synapses:
        return others
    return [
        place
        for place in others
        if keys[place] in WEIGHT_NAMES or not _OF_ONE_SYNAPSE.fullmatch(keys[place])
    ]


def _find_weight(
    names: Sequence[str],
    holds_numbers: Callable[[int], bool],
    others: list[int],
    ends_are_sure: bool,
) -> int | None:
    """The place of the weights among the columns `others`, or None if there are no weights."""
    keys = {place: plain_name(_UNIT.sub("", names[place])) for place in others}
    usual = [place for name in WEIGHT_NAMES for place in others if keys[place] == name][:1]
    numeric = [
        place for place in others if not _NOT_WEIGHT.fullmatch(keys[place]) and holds_numbers(place)
    ]
    if not ends_are_sure and any(place not in usual + numeric for place in others):
        raise InputError(f"set source and target to two of the columns {list(names)}")
    if usual:
        _refuse_repeated_names(names, usual)
        return usual[0]
    if len(numeric) > 1:
        listed = [names[place] for place in numeric]
        raise InputError(f"set weight to one of the columns {listed}, or switch weights off")
    return numeric[0] if numeric else None


def columns_of_frame(
    edges: pd.DataFrame, source: Hashable, target: Hashable, weight: Hashable
) -> Columns:
    """`choose_columns` for a DataFrame, with the arguments of `Graph.from_pandas`."""

    def holds_numbers(place: int) -> bool:
        # Judged as text, as in a file: digits count as numbers, and dates and truth values do not.
        cells = edges.iloc[:_SAMPLED_ROWS, place].dropna().astype("str")
        numbers = pd.Series(pd.to_numeric(cells, errors="coerce"))
        return bool(numbers.count() > len(cells) / 2)

    ends = None
    if source is not None or target is not None:
        ends = (
            _place_of(edges, "source" if source is None else source),
            _place_of(edges, "target" if target is None else target),
        )
    if weight is None or isinstance(weight, bool):
        weight_choice = bool(weight)
    else:
        weight_choice = _place_of(edges, weight)
    names = [str(name) for name in edges.columns]
    return choose_columns(names, holds_numbers, ends=ends, weight=weight_choice)


def _place_of(edges: pd.DataFrame, wanted: Hashable) -> int:
    """The place of the column named `wanted`, exactly or else but for case and punctuation."""
    names = list(edges.columns)
    places = [place for place, name in enumerate(names) if name == wanted]
    if not places:
        key = plain_name(str(wanted))
        places = [place for place, name in enumerate(names) if plain_name(str(name)) == key]
    if not places:
        raise InputError(f"there is no column {wanted!r}; there are {names}")
    if len(places) > 1:
        raise InputError(f"two columns are named {wanted!r}; rename one")
    return places[0]
