"""Reads collections of Go games, and keeps those that replay."""

import os
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import numpy as np

from ...core import InputError
from ...core.compiled.threads import thread_count
from ...core.wording import counted
from ..io.files import File, FilePath, as_paths, provenance, read_file
from ..io.streams import damage_named
from .archives import members
from .charsets import codec_named
from .games import Games, facts_table, joined, load_games, without_faults
from .replay import LARGEST_BOARD, SMALLEST_BOARD
from .sgf import ACTION_BYTES, USUAL_BOARD
from .workers import parse_files

_MOST_WORKERS = 4  # Unpacking, which is serial, keeps no more busy.
_MOST_NAMES_SHOWN = 3


def read_games(
    paths: FilePath | Sequence[FilePath],
    *,
    board_size: int | None = None,
    encoding: str = "utf-8",
    strict: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
) -> Games:
    """Read the main line of each game in SGF files, folders, zip or tar archives, or stored games.

    A game that cannot be replayed is left out and listed in `.skipped`, with one warning for all.

    Parameters
    ----------
    paths
        One path, or several.
    board_size
        Only games on this board are used. By default it is 19, or that of the stored games.
    encoding
        The encoding of the games that do not declare their own in the property `CA`.
    strict
        Raise an error if any game cannot be used.
    progress
        Show a bar on standard error during a long read.
    executor
        Read each path as a task there. Its workers must see the same paths.

    Returns
    -------
    Games
        The usable games, in the order of the paths.

    Raises
    ------
    InputError
        If the encoding is unknown, a file is damaged, or no game is usable; with `strict`, if
        any game is not.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("game.sgf").write_text("(;B[pd];W[qf];B[nc])")
    >>> read_games("game.sgf")
    <Games: 1 game, 3 moves>
    """
    names = [os.fspath(path) for path in as_paths(paths)]
    if not names:
        raise InputError("no file was given")
    if board_size is not None:
        _check_size(board_size)
    codec = codec_named(encoding)
    if codec is None:
        raise InputError(f"there is no encoding {encoding!r}")
    if executor:
        read = partial(_read_one, size=board_size, encoding=codec, progress=False, workers=0)
        parts = list(executor.map(read, [os.path.abspath(name) for name in names]))
    else:
        workers = min(thread_count(np.inf), _MOST_WORKERS)
        parts = [_read_one(name, board_size, codec, progress, workers) for name in names]
    if len({part.board_size for part in parts}) > 1:
        raise InputError(f"{', '.join(names)}: the stored games have different board sizes")
    source = ", ".join(names[:_MOST_NAMES_SHOWN])
    if len(names) > _MOST_NAMES_SHOWN:
        source += ", …"
    games = _usable(joined(parts), source, strict)
    _warn_of_unreadable_names(games)
    return games


def parse_games(text: str | bytes, *, board_size: int = 19) -> Games:
    """Read the main line of each game in a text in SGF.

    Parameters
    ----------
    text
        One game, or several in a row.
    board_size
        The board that the games are played on.

    Returns
    -------
    Games
        All the games, in their order.

    Raises
    ------
    InputError
        If any game cannot be replayed on that board, or there is no stone.

    Examples
    --------
    >>> parse_games("(;SZ[9];B[ee];W[cc])", board_size=9)
    <Games: 1 game, 2 moves>
    """
    _check_size(board_size)
    if isinstance(text, str):
        # The text is decoded already. A byte-order mark overrides the encoding that it declares.
        text = text.encode("utf-8-sig")
    return _usable(_parsed([("the text", text)], board_size), "SGF", strict=True)


def _usable(games: Games, source: str, strict: bool) -> Games:
    """The games that replay, with a warning or an error about the others."""
    games = without_faults(games)
    if not games.skipped:
        if not len(games.actions):
            raise InputError(f"{source}: there is no usable game")
        return games
    causes = "; ".join(
        f"{cause}: {len(names):,}, as {names[0]}" for cause, names in games.skipped.items()
    )
    if strict:
        raise InputError(f"{source}: a game cannot be used ({causes})")
    if not len(games.actions):
        raise InputError(f"{source}: there is no usable game ({causes})")
    left_out = sum(map(len, games.skipped.values()))
    total = left_out + len(games)
    warnings.warn(f"{left_out:,} of {total:,} games were left out ({causes})", stacklevel=3)
    return games


def _warn_of_unreadable_names(games: Games) -> None:
    players = games.facts["black"] + games.facts["white"]
    spoilt = games.facts["name"][players.str.contains("\N{REPLACEMENT CHARACTER}", regex=False)]
    if len(spoilt):
        warnings.warn(
            f"a player's name cannot be decoded in {counted(len(spoilt), 'game')}, as"
            f" {spoilt.iloc[0]}; if it is not damaged, and the game has no CA, set encoding"
            " (such as latin-1 or gbk)",
            stacklevel=3,
        )


def _read_one(name: str, size: int | None, encoding: str, progress: bool, workers: int) -> Games:
    if os.path.isfile(name) and zipfile.is_zipfile(name) and "header.npy" in _names_in(name):
        return _read_stored(name, size)
    files: list[File] = []
    games = _parsed(members(name, files, progress), size or USUAL_BOARD, encoding, workers)
    return replace(games, inputs=provenance("go", files, {})["inputs"])


def _read_stored(name: str, size: int | None) -> Games:
    file = read_file(name)
    try:
        with damage_named(name), np.load(name, allow_pickle=False) as arrays:
            games = load_games(arrays)
    except InputError as error:
        cause = str(error).removeprefix(f"{name}: ")
        raise InputError(f"{name}: {cause}") from None
    if size not in (None, games.board_size):
        raise InputError(f"{name}: its games are on a board of {games.board_size}, not {size}")
    return replace(games, inputs=games.inputs or provenance("go", [file], {})["inputs"])


def _names_in(archive: str) -> list[str]:
    with damage_named(archive), zipfile.ZipFile(archive) as opened:
        return opened.namelist()


def _parsed(
    contents: Iterable[tuple[str, bytes]], size: int, encoding: str = "utf-8", workers: int = 0
) -> Games:
    rows = []
    actions = []
    skipped: dict[str, list[str]] = {}
    for name, records in parse_files(contents, size, encoding, workers):
        for number, record in enumerate(records, 1):
            label = name if number == 1 else f"{name}#{number}"
            if record.fault:
                skipped.setdefault(record.fault, []).append(label)
            else:
                rows.append((label, *record.facts))
                actions.append(record.actions)
    starts = np.cumsum([0, *map(len, actions)]) // ACTION_BYTES
    all_actions = np.frombuffer(bytearray().join(actions), np.uint8).reshape(-1, ACTION_BYTES)
    return Games(facts_table(rows), all_actions, starts, size, skipped)


def _check_size(size: int) -> None:
    if not SMALLEST_BOARD <= size <= LARGEST_BOARD:
        raise InputError(f"board_size must be from {SMALLEST_BOARD} to {LARGEST_BOARD}, not {size}")
