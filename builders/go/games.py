"""Parsed games of Go, to filter, save and build from."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.compiled.threads import Team, even_cuts, thread_count
from ...core.outputs import output_file
from ...core.wording import counted
from ..io.files import FilePath
from .replay import BLACK_STONE, LARGEST_BOARD, replay
from .sgf import FACTS, MOST_ACTIONS, parse_date, parse_level

FORMAT, VERSION = "googlematrix-games", 1


def level_number(level: str) -> float:
    """1k is 0, 1d is 1 and 1p is 11, so that levels compare; NaN if unknown."""
    if level == "unknown":
        return np.nan
    return {"k": 1 - int(level[:-1]), "d": int(level[:-1]), "p": 10 + int(level[:-1])}[level[-1]]


@dataclass(frozen=True, eq=False, repr=False)
class Games:
    """Games that replay, on one board size.

    Attributes
    ----------
    facts
        A row a game: `name`, `black`, `white`, their levels, `date`, `handicap` and `result`.
    skipped
        The names of the games that could not be used, by cause.
    """

    facts: pd.DataFrame
    actions: np.ndarray
    starts: np.ndarray
    board_size: int
    skipped: dict[str, list[str]] = field(default_factory=dict)
    inputs: list[dict[str, str]] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.facts)

    def __getitem__(self, chosen: Any) -> Self:
        """The games at these positions, or where a mask is true."""
        rows = np.atleast_1d(np.arange(len(self))[chosen])
        lengths = np.diff(self.starts)[rows]
        starts = np.append(0, np.cumsum(lengths))
        places = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], lengths)
        facts = self.facts.iloc[rows].reset_index(drop=True)
        return replace(self, facts=facts, actions=self.actions.take(places, axis=0), starts=starts)

    def __repr__(self) -> str:
        return f"<Games: {counted(len(self), 'game')}, {counted(self.move_count, 'move')}>"

    @property
    def move_count(self) -> int:
        return int(np.count_nonzero(self.actions[:, 0] < BLACK_STONE))

    @property
    def levels(self) -> pd.DataFrame:
        """Both players' `level_number`."""
        return self.facts[["black_level", "white_level"]].map(cache(level_number)).astype(float)

    def filter(
        self,
        *,
        min_level: str | None = None,
        max_level: str | None = None,
        player: str | None = None,
        since: str | int | None = None,
        until: str | int | None = None,
        handicap: int | tuple[int, int] | None = None,
    ) -> Self:
        """Keep the games that meet every condition; an unknown level or date meets none.

        Both players must have the level, such as `"5d"`. `player` is either one's whole name, in
        any case. Dates, as `2005` or `"2005-03-01"`, and a range of handicaps include both ends.
        """
        keep, facts = np.ones(len(self), bool), self.facts
        for bound, sign in ((min_level, 1), (max_level, -1)):
            if bound is not None:
                if parse_level(str(bound)) == "unknown":
                    raise InputError(f"{bound!r} is no level; write it as 5k, 7d or 9p")
                keep &= (
                    sign * (self.levels.to_numpy() - level_number(parse_level(bound))) >= 0
                ).all(axis=1)
        if player is not None:
            keep &= (
                facts[["black", "white"]].map(str.casefold).to_numpy() == player.strip().casefold()
            ).any(axis=1)
        for bound, later in ((since, True), (until, False)):
            if bound is not None:
                date = parse_date(str(bound))
                if not date or date.count("-") + 1 != len(re.findall(r"\d+", str(bound))):
                    raise InputError(f"{bound!r} is no date; write it as 2005 or 2005-03-01")
                # A game dated only by its year meets any bound within that year.
                pairs = [(day[: len(date)], date[: len(day)]) for day in facts["date"]]
                keep &= np.array(
                    [day != "" and (day >= b if later else day <= b) for day, b in pairs], bool
                )
        if handicap is not None:
            # One stone of handicap only means that Black starts.
            stones = facts["handicap"].where(facts["handicap"] > 1, 0)
            least, most = np.broadcast_to(handicap, 2)
            keep &= stones.between(least * (least > 1), most).to_numpy()
        return self if keep.all() else self[keep]

    def shares(self, team: Team) -> list[slice]:
        return [slice(*pair) for pair in pairwise(even_cuts(self.starts, team.size))]

    @cached_property
    def replayed(self) -> tuple[np.ndarray, np.ndarray]:
        """Each game's fault, and each action's plaquette code in the three networks."""
        faults, codes = np.zeros(len(self), np.uint8), np.zeros((3, len(self.actions)), np.int32)
        none = np.empty((0, 0), np.int32)
        with Team(thread_count(20 * len(self.actions))) as team:
            team.run(
                replay,
                [
                    (
                        self.actions,
                        self.starts[s.start : s.stop + 1],
                        self.board_size,
                        faults[s],
                        codes,
                        none,
                        1,
                    )
                    for s in self.shares(team)
                ],
            )
        return faults, codes

    def save(self, path: FilePath) -> None:
        """Store them as `.npz`, atomically. `read_games` and `build` take that file."""
        header = {"format": FORMAT, "version": VERSION, "board_size": self.board_size}
        header |= {
            "skipped": self.skipped,
            "inputs": self.inputs,
            "facts": self.facts.to_dict("list"),
        }
        with output_file(path) as stream:
            text = np.frombuffer(json.dumps(header).encode(), np.uint8)
            np.savez_compressed(stream, header=text, actions=self.actions.T, starts=self.starts)


def load_games(arrays: Any) -> Games:
    """From the arrays of a stored file, which are checked, since the replay trusts them."""
    header = json.loads(arrays["header"].tobytes())
    if header["format"] != FORMAT:
        raise InputError("it is a stored network, not stored games")
    if header["version"] != VERSION:
        raise InputError(f"format version {header['version']} needs a newer googlematrix")
    actions, starts = (
        np.ascontiguousarray(arrays["actions"].T, np.uint8),
        arrays["starts"].astype(np.int64),
    )
    facts, size, lengths = facts_table(header["facts"]), int(header["board_size"]), np.diff(starts)
    if not (
        starts.shape == (len(facts) + 1,)
        and (starts[0], starts[-1], 3) == (0, *actions.shape)
        and ((lengths >= 0) & (lengths <= MOST_ACTIONS)).all()
        and np.isin(actions[:, 0], list(b"BWbwe")).all()
        and 5 <= size <= LARGEST_BOARD
    ):
        raise ValueError("its arrays do not fit together")
    return Games(facts, actions, starts, size, dict(header["skipped"]), list(header["inputs"]))


def facts_table(rows: Any) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["name", *FACTS])
    return table.astype(dict.fromkeys(table.columns, "str") | {"handicap": int})


def joined(parts: Sequence[Games]) -> Games:
    if len(parts) == 1:
        return parts[0]
    skipped: dict[str, list[str]] = {}
    for part in parts:
        for cause, names in part.skipped.items():
            skipped.setdefault(cause, []).extend(names)
    return Games(
        pd.concat([part.facts for part in parts], ignore_index=True),
        np.concatenate([part.actions for part in parts]),
        np.append(0, np.cumsum(np.concatenate([np.diff(part.starts) for part in parts]))),
        parts[0].board_size,
        skipped,
        [each for part in parts for each in part.inputs],
    )
