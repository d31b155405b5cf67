"""Networks of Go moves: a link joins a move's plaquette to that of the move that follows it."""

from collections.abc import Sequence, Sized
from concurrent.futures import Executor
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...core import Graph, InputError
from ...core.checks import check_choice, check_count
from ...core.compiled.threads import Team, thread_count
from ...core.wording import counted
from ..io.files import FilePath, provenance
from ..keys import matrix_of_keys
from .games import Games
from .plaquettes import plaquettes
from .reading import read_games
from .replay import LARGEST_BOARD, link_keys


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
    if not isinstance(moves, Sized) or len(moves) != 2:
        raise InputError(f"moves must be the first and the last, as in (1, 50), not {moves!r}")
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
    if board_size not in (None, paths.board_size):
        raise InputError(f"the games are on a board of {paths.board_size}, not {board_size}")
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
        raise InputError(f"no move meets the filters, in {counted(len(paths), 'game')}")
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
