"""Parsed games of Go, to filter, save and build from."""

import json
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.compiled.threads import Team, even_cuts, thread_count
from ...core.outputs import output_file
from ...core.wording import counted
from ..io.files import FilePath
from .replay import BLACK_STONE, FAULTS, LARGEST_BOARD, SMALLEST_BOARD, replay
from .sgf import FACTS, MOST_ACTIONS, parse_date, parse_level
from .sides import BOTH, COLOURS, chosen_colours, colours_of_side, colours_played, with_colours

FORMAT = "googlematrix-games"
VERSION = 1
_WORK_OF_AN_ACTION = 20  # Replaying one costs about this many of `thread_count`'s units.
_HIGHEST_AMATEUR_DAN = 10


def level_number(level: str) -> float:
    """1k is 0, 1d is 1 and 1p is 11, so that levels compare; NaN if unknown."""
    if level == "unknown":
        return np.nan
    grade = int(level[:-1])
    return {"k": 1 - grade, "d": grade, "p": _HIGHEST_AMATEUR_DAN + grade}[level[-1]]


class Replay(NamedTuple):
    """What replaying the games found."""

    faults: np.ndarray  # For each game, its place in `FAULTS`; 0 if it has no fault.
    codes: np.ndarray  # For each of the three networks, the plaquette code of each action.


@dataclass(frozen=True, eq=False, repr=False)
class Games:
    """Games that replay, on one board size.

    Attributes
    ----------
    facts
        A row a game: `name`, `black`, `white`, their levels, `date`, `handicap` and `result`.
        `turn` is `B` or `W` if a final pass or the property `PL` says who is to move.
        Once a side is chosen, `side` says whose moves count: `black`, `white` or `both`.
    actions
        A row of three bytes for each move or setup stone: its kind, column and row, as in SGF.
    starts
        The actions of game g are `actions[starts[g] : starts[g + 1]]`.
    board_size
        The number of lines on the board.
    skipped
        The names of the games that could not be used, by cause.
    inputs
        A record of each file that the games were read from.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> games = go.parse_games("(;BR[5d]WR[6d];B[pd];W[qf])(;BR[3k]WR[2k];B[dd])")
    >>> games
    <Games: 2 games, 3 moves>
    >>> games.filter(min_level="1d")
    <Games: 1 game, 2 moves>
    """

    facts: pd.DataFrame
    actions: np.ndarray
    starts: np.ndarray
    board_size: int
    skipped: dict[str, list[str]] = field(default_factory=dict)
    inputs: list[dict[str, str]] = field(default_factory=list)
    # Given by a maker that has replayed these very actions, to spare a second replay.
    _known_replay: Replay | None = None

    def __len__(self) -> int:
        return len(self.facts)

    def __getitem__(self, chosen: Any) -> Self:
        """The games at these positions, or where a mask is true."""
        rows = np.atleast_1d(np.arange(len(self))[chosen])
        lengths = np.diff(self.starts)[rows]
        starts = np.append(0, np.cumsum(lengths))
        places = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], lengths)
        facts = self.facts.iloc[rows].reset_index(drop=True)
        actions = self.actions.take(places, axis=0)
        return replace(self, facts=facts, actions=actions, starts=starts, _known_replay=None)

    def __repr__(self) -> str:
        return f"<Games: {counted(len(self), 'game')}, {counted(self.move_count, 'move')}>"

    @property
    def move_count(self) -> int:
        """The number of moves in all the games, without passes and setup stones."""
        return int(np.count_nonzero(self.actions[:, 0] < BLACK_STONE))

    @property
    def levels(self) -> pd.DataFrame:
        """Both players' levels as numbers: 1k is 0, 1d is 1, 1p is 11, and unknown is NaN."""
        return self.facts[["black_level", "white_level"]].map(cache(level_number)).astype(float)

    def filter(
        self,
        *,
        min_level: str | None = None,
        max_level: str | None = None,
        player: str | Sequence[str] | None = None,
        side: str | None = None,
        since: str | int | None = None,
        until: str | int | None = None,
        handicap: int | tuple[int, int] | None = None,
    ) -> Self:
        """Keep the games that meet every condition; an unknown level or date meets none.

        Parameters
        ----------
        min_level, max_level
            Both players must be at least, or at most, of this level, such as `"5d"`.
        player
            The whole name of either player, in any letter case; or a list of such names.
        side
            Count only the moves of `"black"`, `"white"`, the named `"player"` or the `"opponent"`,
            in networks, searches and the classifier. A colour with a `player` keeps the games in
            which that player had it.
        since, until
            The first and the last date to keep, as `2005` or `"2005-03-01"`.
        handicap
            A number of handicap stones; or the least and the most, both included.

        Returns
        -------
        Games
            The games that are kept, in their order.

        Raises
        ------
        InputError
            If a level, a date or the side cannot be understood.
        """
        keep = np.ones(len(self), bool)
        if min_level is not None:
            keep &= (self.levels.to_numpy() >= _level_bound(min_level)).all(axis=1)
        if max_level is not None:
            keep &= (self.levels.to_numpy() <= _level_bound(max_level)).all(axis=1)
        if player is not None:
            keep &= colours_played(self.facts, player).any(axis=1)
        if since is not None:
            keep &= _dates_meet(self.facts["date"], operator.ge, since)
        if until is not None:
            keep &= _dates_meet(self.facts["date"], operator.le, until)
        if handicap is not None:
            # One stone of handicap only means that Black starts, so it counts as none.
            stones = self.facts["handicap"].where(self.facts["handicap"] > 1, 0)
            least, most = np.broadcast_to(handicap, 2)
            keep &= stones.between(least if least > 1 else 0, most).to_numpy()
        if side is not None:
            colours = colours_of_side(self.facts, side, player) & chosen_colours(self.facts)
            return with_sides(self, colours & keep[:, np.newaxis])
        return self if keep.all() else self[keep]

    @cached_property
    def replayed(self) -> Replay:
        """Each game's fault, and each action's plaquette code in the three networks."""
        if self._known_replay is not None:
            return self._known_replay
        faults = np.zeros(len(self), np.uint8)
        codes = np.zeros((3, len(self.actions)), np.int32)

        def replay_share(share: slice) -> None:
            starts = self.starts[share.start : share.stop + 1]
            replay(self.actions, starts, self.board_size, faults[share], codes)

        with Team(thread_count(_WORK_OF_AN_ACTION * len(self.actions))) as team:
            team.run(replay_share, [(share,) for share in game_shares(self, team)])
        return Replay(faults, codes)

    def save(self, path: FilePath) -> None:
        """Store the games, atomically, in a file that `read_games` and `build` take.

        Parameters
        ----------
        path
            The file to write, usually with the suffix `.npz`.

        Returns
        -------
        None
        """
        header = {"format": FORMAT, "version": VERSION, "board_size": self.board_size}
        header |= {
            "skipped": self.skipped,
            "inputs": self.inputs,
            "facts": self.facts.to_dict("list"),
        }
        with output_file(path) as stream:
            text = np.frombuffer(json.dumps(header).encode(), np.uint8)
            np.savez_compressed(stream, header=text, actions=self.actions.T, starts=self.starts)


AnyGames = TypeVar("AnyGames", bound=Games)


def _level_bound(bound: str) -> float:
    level = parse_level(str(bound))
    if level == "unknown":
        raise InputError(f"{bound!r} is no level; write it as 5k, 7d or 9p")
    return level_number(level)


def _dates_meet(
    dates: pd.Series, compare: Callable[[str, str], bool], bound: str | int
) -> np.ndarray:
    """Whether each date is known, and `compare(date, bound)` holds."""
    limit = parse_date(str(bound))
    numbers_given = len(re.findall(r"\d+", str(bound)))
    if not limit or len(limit.split("-")) != numbers_given:
        raise InputError(f"{bound!r} is no date; write it as 2005 or 2005-03-01")
    # Both are cut to the shorter, so a game dated only by its year meets any bound in that year.
    meets = [date != "" and compare(date[: len(limit)], limit[: len(date)]) for date in dates]
    return np.array(meets, bool)


def with_sides(games: AnyGames, colours: np.ndarray) -> AnyGames:
    """The games in which a colour's moves are to count. `colours` has a pair of flags a game."""
    return replace(games, facts=with_colours(games.facts, colours))[colours.any(axis=1)]


def game_shares(games: Games, team: Team) -> list[slice]:
    """A run of games for each thread, with about as many actions in each."""
    return [slice(*ends) for ends in pairwise(even_cuts(games.starts, team.size))]


def without_faults(games: Games) -> Games:
    """The games that replay. The names of the others are added to `skipped`."""
    faults, codes = games.replayed
    sound = faults == 0
    if sound.all():
        return games
    skipped = {cause: list(names) for cause, names in games.skipped.items()}
    for fault, name in zip(faults[~sound], games.facts["name"][~sound], strict=True):
        skipped.setdefault(FAULTS[fault], []).append(name)
    sound_actions = np.repeat(sound, np.diff(games.starts))
    known = Replay(faults[sound], codes[:, sound_actions])
    return replace(games[sound], skipped=skipped, _known_replay=known)


def load_games(arrays: Any) -> Games:
    """From the arrays of a stored file, which are checked, since the replay trusts them."""
    header = json.loads(arrays["header"].tobytes())
    if header["format"] != FORMAT:
        raise InputError("it is a stored network, not stored games")
    if header["version"] != VERSION:
        raise InputError(f"format version {header['version']} needs a newer googlematrix")
    actions = np.ascontiguousarray(arrays["actions"].T, np.uint8)
    starts = arrays["starts"].astype(np.int64)
    facts = facts_table(header["facts"])
    if "side" in header["facts"]:
        facts["side"] = header["facts"]["side"]
        if not facts["side"].isin([*COLOURS, BOTH]).all():
            raise ValueError("a game has an unknown side")
    if not facts["turn"].isin(["", "B", "W"]).all():
        raise ValueError("a game has an unknown turn")
    size = int(header["board_size"])
    lengths = np.diff(starts)
    if not (
        starts.shape == (len(facts) + 1,)
        and starts[0] == 0
        and actions.shape == (starts[-1], 3)
        and ((lengths >= 0) & (lengths <= MOST_ACTIONS)).all()
        and np.isin(actions[:, 0], list(b"BWbwe")).all()
        and SMALLEST_BOARD <= size <= LARGEST_BOARD
    ):
        raise ValueError("its arrays do not fit together")
    return Games(facts, actions, starts, size, dict(header["skipped"]), list(header["inputs"]))


def facts_table(rows: Any) -> pd.DataFrame:
    """The games' facts, with the same types of column even if there is no game."""
    table = pd.DataFrame(rows, columns=["name", *FACTS])
    table["turn"] = table["turn"].fillna("")  # Games that release 0.2.0 stored do not have it.
    return table.astype(dict.fromkeys(table.columns, "str") | {"handicap": int})


def joined(parts: Sequence[Games]) -> Games:
    """One collection of several, which must have the same board size."""
    if len(parts) == 1:
        return parts[0]
    skipped: dict[str, list[str]] = {}
    for part in parts:
        for cause, names in part.skipped.items():
            skipped.setdefault(cause, []).extend(names)
    facts = pd.concat([part.facts for part in parts], ignore_index=True)
    if "side" in facts:
        facts["side"] = facts["side"].fillna(BOTH)
    return Games(
        facts,
        np.concatenate([part.actions for part in parts]),
        np.append(0, np.cumsum(np.concatenate([np.diff(part.starts) for part in parts]))),
        parts[0].board_size,
        skipped,
        [each for part in parts for each in part.inputs],
    )
