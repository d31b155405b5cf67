"""Networks of Go moves: a link joins a move's plaquette to that of the move that follows it."""

import os
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..core import Graph, InputError
from ..core.checks import check_choice, check_count
from ..core.threads import Team, thread_count
from .archives import members
from .files import File, FilePath, as_paths, provenance, read_file
from .games import Games, facts_table, joined, load_games
from .links import matrix_of_keys
from .plaquettes import plaquettes
from .prediction import accuracy, score_moves
from .replay import FAULTS, LARGEST_BOARD, link_keys
from .sgf import read_sgf
from .streams import damage_named

__all__ = ["Games", "accuracy", "build", "parse_games", "read_games", "score_moves"]


def build(
    paths: FilePath | Sequence[FilePath] | Games,
    *,
    network: int = 1,
    distance: int = 4,
    link: Literal["nearby", "next"] = "nearby",
    moves: tuple[int, int | None] = (1, None),
    board_size: int | None = None,
    strict: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
    min_level: str | None = None,
    max_level: str | None = None,
    player: str | None = None,
    since: str | int | None = None,
    until: str | int | None = None,
    handicap: int | tuple[int, int] | None = None,
) -> Graph:
    """Count which plaquette follows which. Every class is a node, with its `frequency`.

    Parameters
    ----------
    paths
        What `read_games` takes, with its next four options; or parsed `Games`.
    network
        1, the 3×3 square; 2, with atari flags; or 3, with the four points two steps away.
    link, distance
        `"nearby"` links a move to the first later one at most `distance` lines away each way;
        `"next"`, to the very next move wherever it is.
    moves
        Only the moves with these numbers, from 1 and without passes; both ends are included.
    min_level, max_level, player, since, until, handicap
        See `Games.filter`.
    """
    classes = plaquettes(network)
    check_choice("link", link, ("nearby", "next"))
    check_count("distance", distance, least=0)
    check_count("the first move", first := moves[0])
    check_count("the last move", last := 2**31 if moves[1] is None else moves[1], least=first)
    filters = {
        "min_level": min_level,
        "max_level": max_level,
        "player": player,
        "since": since,
        "until": until,
        "handicap": handicap,
    }
    if not isinstance(paths, Games):
        paths = read_games(
            paths, board_size=board_size, strict=strict, progress=progress, executor=executor
        )
    games = paths.filter(**filters)
    count, nodes = len(classes.codes), classes.class_of[games.replayed[1][network - 1]]
    reach = min(distance, LARGEST_BOARD) if link == "nearby" else LARGEST_BOARD

    def links(share: slice) -> tuple[Any, np.ndarray]:
        frequency, starts = np.zeros(count, np.int64), games.starts[share.start : share.stop + 1]
        keys = link_keys(games.actions, starts, nodes, count, reach, first, last, frequency)
        return matrix_of_keys(keys, count), frequency

    with Team(thread_count(len(games.actions))) as team:
        matrices, frequencies = zip(*team.share(links, games.shares(team)), strict=True)
    matrix, frequency = sum(matrices[1:], matrices[0]), np.sum(frequencies, axis=0)
    if not frequency.any():
        raise InputError(f"none of the {len(paths):,} games has a move that meets the filters")
    options = {
        "network": network,
        "distance": distance,
        "link": link,
        "moves": list(moves),
        "board_size": games.board_size,
    }
    summary = {
        "games": len(games),
        "moves": int(frequency.sum()),
        "classes_seen": int(np.count_nonzero(frequency)),
    }
    summary |= {
        "skipped": {cause: len(names) for cause, names in games.skipped.items()},
        "skipped_games": games.skipped,
    }
    record = provenance("go", [], options | filters) | {"inputs": games.inputs, "summary": summary}
    return Graph(
        matrix, classes.labels, pd.DataFrame({"frequency": frequency}, classes.labels), record
    )


def read_games(
    paths: FilePath | Sequence[FilePath],
    *,
    board_size: int | None = None,
    strict: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
) -> Games:
    """Read the main line of each game in SGF files, folders, zip or tar archives, or stored games.

    A game that cannot be replayed on `board_size` (19, or the stored games' size) is left out and
    listed in `.skipped`, with one warning; with `strict`, it raises. `executor` reads each path as
    a task; its workers must see the same paths.
    """
    names = [os.fspath(path) for path in as_paths(paths)]
    if not names:
        raise InputError("no file was given")
    if board_size is not None and not 5 <= board_size <= LARGEST_BOARD:
        raise InputError(f"board_size must be from 5 to {LARGEST_BOARD}, not {board_size}")
    read = partial(_read_one, size=board_size, progress=progress and not executor)
    parts = list(
        executor.map(read, [os.path.abspath(name) for name in names])
        if executor
        else map(read, names)
    )
    if len({part.board_size for part in parts}) > 1:
        raise InputError(f"{', '.join(names)}: the stored games have different board sizes")
    return _usable(joined(parts), ", ".join(names[:3]) + ", …" * (len(names) > 3), strict)


def parse_games(text: str | bytes, *, board_size: int = 19) -> Games:
    """Games from SGF text. One that cannot be replayed raises."""
    if not 5 <= board_size <= LARGEST_BOARD:
        raise InputError(f"board_size must be from 5 to {LARGEST_BOARD}, not {board_size}")
    content = text.encode() if isinstance(text, str) else text
    return _usable(_parsed([("the text", content)], board_size), "SGF", strict=True)


def _usable(games: Games, source: str, strict: bool) -> Games:
    skipped = {cause: list(names) for cause, names in games.skipped.items()}
    faults, codes = games.replayed
    if faults.any():
        for fault, name in zip(faults[faults > 0], games.facts["name"][faults > 0], strict=True):
            skipped.setdefault(FAULTS[fault], []).append(name)
        codes = codes[:, np.repeat(faults == 0, np.diff(games.starts))]
        games = replace(games[faults == 0], skipped=skipped)
        vars(games)["replayed"] = faults[faults == 0], codes
    causes = "; ".join(
        f"{cause}: {len(names):,}, as {names[0]}" for cause, names in skipped.items()
    )
    if strict and skipped:
        raise InputError(f"{source}: a game cannot be used ({causes})")
    if not games.move_count:
        raise InputError(f"{source}: there is no usable game" + f" ({causes})" * bool(causes))
    if skipped:
        total = sum(map(len, skipped.values()))
        warnings.warn(
            f"{total:,} of {total + len(games):,} games were left out ({causes})", stacklevel=3
        )
    return games


def _read_one(name: str, size: int | None, progress: bool) -> Games:
    if os.path.isfile(name) and zipfile.is_zipfile(name) and "header.npy" in _names_in(name):
        file = read_file(name)
        try:
            with damage_named(name), np.load(name, allow_pickle=False) as arrays:
                games = load_games(arrays)
        except InputError as error:
            raise InputError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None
        if size not in (None, games.board_size):
            raise InputError(f"{name}: its games are on a board of {games.board_size}, not {size}")
        return replace(games, inputs=games.inputs or provenance("go", [file], {})["inputs"])
    files: list[File] = []
    games = _parsed(members(name, files, progress), size or 19)
    return replace(games, inputs=provenance("go", files, {})["inputs"])


def _names_in(archive: str) -> list[str]:
    with damage_named(archive), zipfile.ZipFile(archive) as opened:
        return opened.namelist()


def _parsed(contents: Iterable[tuple[str, bytes]], size: int) -> Games:
    rows, actions, skipped = [], [], {}
    for name, content in contents:
        for number, record in enumerate(read_sgf(content, size), 1):
            label = name if number == 1 else f"{name}#{number}"
            if record.fault:
                skipped.setdefault(record.fault, []).append(label)
            else:
                rows.append((label, *record.facts))
                actions.append(record.actions)
    starts = np.cumsum([0, *map(len, actions)]) // 3
    return Games(
        facts_table(rows),
        np.frombuffer(bytearray().join(actions), np.uint8).reshape(-1, 3),
        starts,
        size,
        skipped,
    )
