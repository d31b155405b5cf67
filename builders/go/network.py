"""Networks of Go moves: a link joins a move's plaquette to that of the move that follows it."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...core import Graph, InputError
from ...core.checks import check_choice, check_count
from ...core.compiled.jit import kernel
from ...core.compiled.threads import Team, thread_count
from ...core.wording import counted
from ..io.files import FilePath, provenance
from ..keys import matrix_of_keys
from .games import Games, game_shares
from .moves import NO_NODE, action_nodes, chosen_actions, move_range
from .plaquettes import plaquettes
from .reading import read_games
from .replay import BLACK_STONE, LARGEST_BOARD


def build(
    paths: FilePath | Sequence[FilePath] | Games,
    *,
    network: int = 1,
    distance: int = 4,
    link: Literal["nearby", "next"] = "nearby",
    moves: tuple[int, int | None] = (1, None),
    board_size: int | None = None,
    encoding: str = "utf-8",
    strict: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
    min_level: str | None = None,
    max_level: str | None = None,
    player: str | Sequence[str] | None = None,
    side: str | None = None,
    since: str | int | None = None,
    until: str | int | None = None,
    handicap: int | tuple[int, int] | None = None,
) -> Graph:
    """Count which plaquette follows which.

    A plaquette is the neighbourhood of a move just before the stone is played, up to rotation,
    reflection and the swap of colours. The weight of the link from i to j is the number of times
    that a move with plaquette i was followed by one with plaquette j. Network 2 has no
    plaquette for a suicide, so there no link starts or ends at one.

    Parameters
    ----------
    paths
        The files, folders or archives that `read_games` takes; or `Games` already read.
    network
        1, the 3×3 square; 2, with atari flags; or 3, with the four points two steps away.
    link, distance
        `"nearby"` links a move to the first later one at most `distance` lines away each way;
        `"next"`, to the very next move wherever it is.
    moves
        Only the moves with these numbers, from 1 and without passes; both ends are included.
    board_size, encoding, strict, progress, executor
        How to read the files; see `read_games`.
    min_level, max_level, player, since, until, handicap
        Which games to use; see `Games.filter`.
    side
        Only the moves of `"black"`, `"white"`, the `"player"` or the `"opponent"` are counted and
        linked, each to a later move of the same side. Moves keep their numbers in the game.

    Returns
    -------
    Graph
        Every possible plaquette is a node, with the attribute `frequency`: how often it was played.

    Raises
    ------
    InputError
        If an option is out of range, the games cannot be read, or no move meets the filters.

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed
    networks, thesis talk, Toulouse, 13 October 2014.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> graph = go.build(go.parse_games("(;B[pd];W[qf];B[nc];W[rd])"))
    >>> graph.node_count
    1107
    >>> graph.provenance["summary"]["moves"]
    4
    """
    labels = plaquettes(network).labels
    check_choice("link", link, ("nearby", "next"))
    check_count("distance", distance, least=0)
    first, last = move_range(moves)
    filters = {
        "min_level": min_level,
        "max_level": max_level,
        "player": player,
        "side": side,
        "since": since,
        "until": until,
        "handicap": handicap,
    }
    if not isinstance(paths, Games):
        paths = read_games(
            paths,
            board_size=board_size,
            encoding=encoding,
            strict=strict,
            progress=progress,
            executor=executor,
        )
    if board_size not in (None, paths.board_size):
        raise InputError(f"the games are on a board of {paths.board_size}, not {board_size}")
    games = paths.filter(**filters)
    reach = min(distance, LARGEST_BOARD) if link == "nearby" else LARGEST_BOARD
    matrix, frequency = _count_links(games, network, reach, first, last)
    if not frequency.any():
        raise InputError(f"no move meets the filters, in {counted(len(paths), 'game')}")
    options = {
        "network": network,
        "distance": distance,
        "link": link,
        "moves": list(moves),
        "board_size": games.board_size,
    }
    record = provenance("go", [], options | filters)
    record |= {"inputs": games.inputs, "summary": _summary(games, frequency)}
    return Graph(matrix, labels, pd.DataFrame({"frequency": frequency}, labels), record)


def _summary(games: Games, frequency: np.ndarray) -> dict[str, Any]:
    return {
        "games": len(games),
        "moves": int(frequency.sum()),
        "classes_seen": int(np.count_nonzero(frequency)),
        "skipped": {cause: len(names) for cause, names in games.skipped.items()},
        "skipped_games": games.skipped,
    }


def _count_links(
    games: Games, network: int, reach: int, first: int, last: int
) -> tuple[csr_array, np.ndarray]:
    """The counts of the links, and how often each plaquette was played."""
    node_count = len(plaquettes(network).codes)
    nodes = action_nodes(games, network)
    if "side" in games.facts:
        nodes[~chosen_actions(games)] = _OTHER_SIDE

    def count_share(share: slice) -> tuple[csr_array, np.ndarray]:
        frequency = np.zeros(node_count, np.int64)
        starts = games.starts[share.start : share.stop + 1]
        keys = _link_keys(games.actions, starts, nodes, node_count, reach, first, last, frequency)
        return matrix_of_keys(keys, node_count), frequency

    with Team(thread_count(len(games.actions))) as team:
        shares = game_shares(games, team)
        matrices, frequencies = zip(*team.share(count_share, shares), strict=True)
    return sum(matrices[1:], matrices[0]), np.sum(frequencies, axis=0)


_COLUMN, _ROW, _NODE = range(3)
_OTHER_SIDE = -2  # Such a move is passed over, whereas one with no node ends a link.


@kernel
def _link_keys(
    actions: np.ndarray,
    starts: np.ndarray,
    nodes: np.ndarray,
    node_count: int,
    reach: int,
    first: int,
    last: int,
    frequency: np.ndarray,
) -> np.ndarray:
    """`source * node_count + target` from each move to the first later one within `reach`.

    Only the moves numbered `first` to `last` take part; they are tallied in `frequency`.
    """
    keys = np.empty(starts[-1] - starts[0], np.int64)
    found = 0
    longest_game = np.diff(starts).max() if len(starts) > 1 else 0
    moves = np.empty((longest_game, 3), np.int64)
    for game in range(len(starts) - 1):
        number = kept = 0
        for action in range(starts[game], starts[game + 1]):
            if actions[action, 0] >= BLACK_STONE:  # Setup is no move.
                continue
            number += 1
            if first <= number <= last and nodes[action] != _OTHER_SIDE:
                moves[kept, _COLUMN] = actions[action, 1]
                moves[kept, _ROW] = actions[action, 2]
                moves[kept, _NODE] = nodes[action]
                kept += 1
                if nodes[action] != NO_NODE:
                    frequency[nodes[action]] += 1
        for move in range(kept):
            for later in range(move + 1, kept):
                columns_apart = abs(moves[later, _COLUMN] - moves[move, _COLUMN])
                rows_apart = abs(moves[later, _ROW] - moves[move, _ROW])
                if max(columns_apart, rows_apart) <= reach:
                    source = moves[move, _NODE]
                    target = moves[later, _NODE]
                    if source != NO_NODE and target != NO_NODE:
                        keys[found] = source * node_count + target
                        found += 1
                    break
    return keys[:found]
