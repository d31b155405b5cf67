"""Reads collections of Go games, and keeps those that replay."""

import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import numpy as np

from ...core import InputError
from ...core.compiled.threads import thread_count
from ..io.files import File, FilePath, as_paths, provenance, read_file
from ..io.streams import damage_named
from .archives import members
from .games import Games, facts_table, joined, load_games
from .replay import FAULTS, LARGEST_BOARD
from .workers import parse_files

_MOST_HELPERS = 4  # unpacking, which is serial, keeps no more busy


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
    _check_size(19 if board_size is None else board_size)
    helpers = 0 if executor else min(thread_count(np.inf), _MOST_HELPERS)
    read = partial(_read_one, size=board_size, progress=progress and not executor, helpers=helpers)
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
    _check_size(board_size)
    content = re.sub(r"CA\[[\w-]+\]", "CA[UTF-8]", text).encode() if isinstance(text, str) else text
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


def _read_one(name: str, size: int | None, progress: bool, helpers: int) -> Games:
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
    games = _parsed(members(name, files, progress), size or 19, helpers)
    return replace(games, inputs=provenance("go", files, {})["inputs"])


def _names_in(archive: str) -> list[str]:
    with damage_named(archive), zipfile.ZipFile(archive) as opened:
        return opened.namelist()


def _parsed(contents: Iterable[tuple[str, bytes]], size: int, helpers: int = 0) -> Games:
    rows, actions, skipped = [], [], {}
    for name, records in parse_files(contents, size, helpers):
        for number, record in enumerate(records, 1):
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


def _check_size(size: int) -> None:
    if not 5 <= size <= LARGEST_BOARD:
        raise InputError(f"board_size must be from 5 to {LARGEST_BOARD}, not {size}")
