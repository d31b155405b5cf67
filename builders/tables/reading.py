"""A reading of a table, and how the user's options choose one among several.

A table is read in three steps. Each form looks at a sample and offers readings. The options strike
readings out. The parser of the one that is left carries it out, and guesses nothing.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from ...core import InputError
from .grid import Grid
from .links import LinkTable
from .options import TableOptions

_MOST_LISTED = 6  # a message stays one readable line


class Fit(IntEnum):
    """How well a reading fits the sample. Only the best of those left are considered."""

    ON_REQUEST = 0  # nothing speaks for it, but an option may ask for it
    PLAUSIBLE = 1
    LIKELY = 2  # it has the look of this form
    CERTAIN = 3  # the file shows a mark that no other form has


@dataclass(frozen=True)
class Reading:
    """One way to read a table."""

    form: str  # completes the sentence "This may be …"
    fit: Fit
    settings: Mapping[str, Any]  # an option with any other value strikes the reading out
    parse: Callable[[], LinkTable]
    evidence: str
    row: int = 0  # where the evidence stands


class AmbiguityError(InputError):
    """Several readings fit. `choices` gives the options that select each form."""

    choices: Sequence[tuple[str, Mapping[str, Any]]] = ()


def carry_out(grid: Grid, offers: Iterable[Reading], options: TableOptions) -> LinkTable:
    """Parse the one reading that the options leave, and record the evidence for it."""
    offered = list(offers)
    left = [reading for reading in offered if _is_allowed(reading, options)]
    if not left:
        raise InputError(f"{grid.name}: the options contradict each other, or the table")
    best = max(reading.fit for reading in left)
    chosen, *rivals = (reading for reading in left if reading.fit == best)
    if rivals:
        raise _ambiguity(grid, [chosen, *rivals])
    links = chosen.parse()
    others = [(other.form, _parting(other, [chosen])) for other in offered if other is not chosen]
    return replace(
        links,
        evidence=(f"It is read as {chosen.form}: {chosen.evidence}.", *links.evidence),
        alternatives=(*(other for other in others if other[1]), *links.alternatives),
    )


def _is_allowed(reading: Reading, options: TableOptions) -> bool:
    return all(options.asked(name) in (None, value) for name, value in reading.settings.items())


def _parting(reading: Reading, others: Sequence[Reading]) -> dict[str, Any]:
    """The settings of a reading that strike the others out."""
    settings = {}
    for other in others:
        differing = [
            (name, value)
            for name, value in reading.settings.items()
            if other.settings.get(name, value) != value
        ]
        # To say what a table is helps more than to say what it is not.
        settings.update(sorted(differing, key=lambda setting: setting[1] is False)[:1])
    return settings


def _ambiguity(grid: Grid, readings: list[Reading]) -> AmbiguityError:
    choices = [(reading.form, _parting(reading, readings)) for reading in readings]
    values: dict[str, dict[str, None]] = {}
    for _, settings in choices:
        for name, value in settings.items():
            values.setdefault(name, {})[str(value).lower()] = None
    advice = ", and ".join(
        f"{name} to {' or '.join(sorted(words, key=lambda word: word == 'false'))}"
        for name, words in values.items()
    )
    forms = ", or ".join(reading.form for reading in readings)
    cause = f"{readings[0].evidence}, so this may be {forms}; set {advice}"
    error = AmbiguityError(str(grid.error_in_row(readings[0].row, cause)))
    error.choices = choices
    return error


def listed(noun: str, names: Sequence[object]) -> str:
    """Name some rows or columns, as in `the columns 'a', 'b'`."""
    shown = ", ".join(repr(name) for name in names[:_MOST_LISTED])
    if len(names) > _MOST_LISTED:
        shown += f" and {len(names) - _MOST_LISTED:,} more"
    return f"the {noun} {shown}" if len(names) == 1 else f"the {noun}s {shown}"


def titles_above(grid: Grid, row: int) -> tuple[str, ...]:
    """The sentence that sets aside the rows above that one, if there are any."""
    titles = [" ".join(filter(None, cells))[:60] for _, cells in grid.sample[:row]]
    return (f"Above the table, {listed('title', titles)}.",) if titles else ()
