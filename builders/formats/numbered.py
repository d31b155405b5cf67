"""What the formats share: limits, labels for numbered nodes, and the choice of a network."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from ..tables.declared import MOST_DECLARED_NODES
from ..tables.options import TableOptions

TWO_SETS_HINT = "part='two-sets' reads the rows and the columns as different nodes"

_MOST_NAMES_SHOWN = 12
_WEIGHT_COLUMN = 3


def declared_size(file_name: str, count: str | float) -> int:
    """Check a count of nodes before any memory is spent on it."""
    if float(count) > MOST_DECLARED_NODES:
        raise InputError(
            f"{file_name}: {float(count):,.0f} nodes are declared; the limit is"
            f" {MOST_DECLARED_NODES:,}"
        )
    return int(count)


def number_labels(size: int) -> pd.Index:
    """Label nodes from `1` to `size`."""
    return pd.Index(pa.array(np.arange(1, size + 1)).cast(pa.large_string()).to_pandas())


def two_set_labels(height: int, width: int) -> pd.Index:
    """Label a matrix's rows, and then its columns, as different nodes."""
    return ("left:" + number_labels(height)).append("right:" + number_labels(width))


def distinct_labels(names: Sequence[str] | pd.Series | pd.Index, ids: pd.Index) -> pd.Index:
    """Label each node by its name, or else by its id. A shared name gets the id after it."""
    labels = pd.Index(pd.Series(names, dtype="str")).str.strip()
    labels = labels.where(labels.notna() & (labels != ""), ids)
    if labels.has_duplicates:
        labels = labels.where(~labels.duplicated(keep=False), labels + " (" + ids + ")")
    return labels.rename(None)


def check_weight(file_name: str, options: TableOptions) -> None:
    """Refuse a choice of weights in a format whose links have one value at most."""
    if str(options.weight).lower() not in ("true", "false", "weight", "value", str(_WEIGHT_COLUMN)):
        raise InputError(
            f"{file_name}: its links have no attribute {options.weight!r}; leave weight unset"
        )


def listed(names: Sequence[str]) -> str:
    """Join names for a message, and cut a long list short."""
    text = ", ".join(names[:_MOST_NAMES_SHOWN])
    if len(names) > _MOST_NAMES_SHOWN:
        text += f" and {len(names) - _MOST_NAMES_SHOWN:,} more"
    return text


def quoted(names: Sequence[object]) -> str:
    """Like `listed`, with each name in quotation marks."""
    return listed([repr(name) for name in names])


def choose(
    file_name: str, names: Sequence[str], wanted: str | int | None, plural: str
) -> tuple[int, tuple[str, ...]]:
    """Find the network that the option `graph` asks for, by name or by number from 1.

    Returns its position, and the sentence that sets the others aside if there are any.
    """
    entries = [
        f"{number} {name!r}" if name else str(number) for number, name in enumerate(names, 1)
    ]
    found = _matching(names, wanted)
    if len(found) != 1:
        problem = f"it holds {len(names)} {plural}"
        if wanted is not None:
            problem = f"graph={wanted!r} does not name exactly one of its {plural}"
        raise InputError(
            f"{file_name}: {problem} ({listed(entries)}); set graph to the name or number of one"
        )
    del entries[found[0]]
    others = (f"The other {plural} are set aside: {listed(entries)}.",) if entries else ()
    return found[0], others


def _matching(names: Sequence[str], wanted: str | int | None) -> list[int]:
    places = list(range(len(names)))
    if wanted is None:
        return places
    exact = [place for place in places if names[place] == wanted]
    numbered = [place for place in places if str(place + 1) == str(wanted)]
    in_any_case = [place for place in places if names[place].lower() == str(wanted).lower()]
    return exact or numbered or in_any_case
