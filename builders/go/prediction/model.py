"""A fitted model of moves: scoring a position, evaluating, storing and loading."""

import json
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....core import InputError
from ....core.checks import check_count
from ....core.compiled.threads import Team, thread_count
from ....core.outputs import output_file
from ....core.wording import counted
from ...io.files import FilePath
from ...io.opening import damage_named
from ..games import Games
from ..plaquettes import plaquettes
from ..positions import point_name
from ..replay import (
    BLACK_MOVE,
    BLACK_STONE,
    FIRST_LINE,
    LARGEST_BOARD,
    SMALLEST_BOARD,
    WHITE_MOVE,
)
from .evaluation import Evaluation, Tally, log_softmax, summarised, tally
from .features import NO_KEY
from .survey import ASKED, BLACK_ASKS, LEGAL, PASS, WHITE_ASKS, Surveyor, survey
from .weights import PLAIN_WEIGHTS, WITH_LINKS, Weights, hash_table, strengths_of

FORMAT = "googlematrix-move-model"
VERSION = 1
_FACTS = ("board_size", "game_count", "move_count", "seed")
_WORK_OF_A_MOVE = 10_000  # In the units of `thread_count`.


@dataclass(frozen=True, eq=False, repr=False)
class MoveModel:
    """The chances of the next move, as `train` has fitted them or `load_model` has read them.

    Attributes
    ----------
    board_size
        The number of lines on the board that it knows.
    game_count, move_count
        How many games and moves it was fitted to.
    seed
        The seed of its training.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> go.train(go.parse_games("(;B[pd];W[dp];B[pp])"))
    <MoveModel: trained on 1 game, 3 moves>
    """

    board_size: int
    game_count: int
    move_count: int
    seed: int
    _weights: Weights
    _groups: np.ndarray

    def __repr__(self) -> str:
        games = counted(self.game_count, "game")
        return f"<MoveModel: trained on {games}, {counted(self.move_count, 'move')}>"

    def scores(self, game: Games, *, move: int | None = None) -> pd.Series:
        """The chance of each legal point, given that the player to move does not pass.

        Parameters
        ----------
        game
            One game. Setup stones count, wherever they stand in it. After a final pass, the other
            player is to move and has no move to answer.
        move
            The number of the move to predict, from 1 and without passes. By default it is the
            one that would follow the end of the record.

        Returns
        -------
        pandas.Series
            The chances, which sum to 1, by points named as `Q16`; the likeliest comes first.
            Suicides and the retaking of a ko are not listed, so it is empty if nothing is legal.

        Raises
        ------
        InputError
            If there is not just one game, it is on another board, or it has no such move.
        """
        self._check_board(game)
        found = survey(_question(game, move), self.board_size, self._groups, ASKED)
        strengths = strengths_of(self._weights, found)[WITH_LINKS]
        size = self.board_size
        names = [point_name(point // size, point % size, size) for point in found.points.tolist()]
        chances = np.exp(log_softmax(strengths, found.starts))
        scores = pd.Series(chances, pd.Index(names, name="point"), name="chance")
        return scores.sort_values(ascending=False, kind="stable")

    def evaluate(self, games: Games, *, seed: int = 0) -> Evaluation:
        """Predict every move of some games, with the network's terms and without them.

        Parameters
        ----------
        games
            Games that the model was not trained on. If a side is chosen, only its moves count.
        seed
            The seed of the resampling that gives the interval of the gain.

        Returns
        -------
        Evaluation
            The accuracy of both models, the gain with its interval, and the calibration.

        Raises
        ------
        InputError
            If the games are on another board, or have no move.
        """
        self._check_board(games)
        check_count("seed", seed, least=0)
        surveyor = Surveyor(games, self._groups)

        def judge(game: int) -> Tally:
            found = surveyor(game, LEGAL)
            return tally(found, strengths_of(self._weights, found))

        with Team(thread_count(_WORK_OF_A_MOVE * len(games.actions))) as team:
            return summarised(team.share(judge, range(len(games))), seed)

    def save(self, path: FilePath) -> None:
        """Store the model, atomically, in a file that `load_model` takes.

        Parameters
        ----------
        path
            The file to write, usually with the suffix `.npz`.

        Returns
        -------
        None
        """
        header = {"format": FORMAT, "version": VERSION}
        header |= {name: int(getattr(self, name)) for name in _FACTS}
        slots, table = self._weights
        used = np.flatnonzero(slots != NO_KEY)
        with output_file(path) as stream:
            np.savez_compressed(
                stream,
                header=np.frombuffer(json.dumps(header).encode(), np.uint8),
                plain=table[:PLAIN_WEIGHTS],
                keys=slots[used],
                keyed=table[PLAIN_WEIGHTS + used],
                groups=self._groups,
            )

    def _check_board(self, games: Games) -> None:
        check_games(games)
        if games.board_size != self.board_size:
            raise InputError(
                f"the model knows a board of {self.board_size}, not {games.board_size}"
            )


def check_games(games: object) -> None:
    """Refuse a path or a network, where games are expected."""
    if not isinstance(games, Games):
        raise TypeError(
            f"expected games from go.read_games or go.parse_games, not a {type(games).__name__}"
        )


def mover_of(game: Games, move: int) -> str:
    """Who makes the move with this number, which may be one past the last: B or W."""
    kinds = game.actions[:, 0]
    movers = kinds[kinds < BLACK_STONE]
    if move <= len(movers):
        return chr(movers[move - 1])
    if turn := game.facts["turn"].iloc[0]:
        return turn
    if len(movers):
        return chr(WHITE_MOVE if movers[-1] == BLACK_MOVE else BLACK_MOVE)
    return "W" if game.facts["handicap"].iloc[0] > 1 else "B"


def _question(game: Games, move: int | None) -> np.ndarray:
    """The actions before a move, and then one that asks for it."""
    if len(game) != 1:
        raise InputError(f"give one game, such as games[0], not {len(game):,}")
    places = np.flatnonzero(game.actions[:, 0] < BLACK_STONE)
    next_move = len(places) + 1
    move = next_move if move is None else move
    check_count("move", move)
    if move > next_move:
        raise InputError(f"move must be at most {next_move}, which follows the last, not {move}")
    kinds = [BLACK_ASKS if mover_of(game, move) == "B" else WHITE_ASKS]
    before = game.actions
    if move < next_move:
        before = game.actions[: places[move - 1]]
    elif game.facts["turn"].iloc[0]:
        kinds.insert(0, PASS)
    return np.vstack([before, np.array([(kind, FIRST_LINE, FIRST_LINE) for kind in kinds], "u1")])


def load_model(path: FilePath) -> MoveModel:
    """Read a model that `MoveModel.save` has stored. Nothing in the file is run as code.

    Parameters
    ----------
    path
        The stored file.

    Returns
    -------
    MoveModel
        A model that gives the very same scores.

    Raises
    ------
    InputError
        If the file is damaged, holds something else, or has a newer format.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> go.train(go.parse_games("(;B[pd];W[dp];B[pp])")).save("model.npz")
    >>> go.load_model("model.npz")
    <MoveModel: trained on 1 game, 3 moves>
    """
    name = os.fspath(path)
    with open(name, "rb") as stream:
        if stream.read(2) != b"PK":  # Every .npz file is a zip archive.
            raise InputError(f"{name}: it is not a stored model of moves")
        stream.seek(0)
        try:
            with damage_named(name), np.load(stream, allow_pickle=False) as arrays:
                return _model_from(arrays)
        except InputError as error:
            cause = str(error).removeprefix(f"{name}: ")
            raise InputError(f"{name}: {cause}") from None


def _model_from(arrays: Any) -> MoveModel:
    """From the arrays of a stored file, which are checked, since the kernels trust them."""
    header = json.loads(arrays["header"].tobytes()) if "header" in arrays else {}
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError("it is not a stored model of moves")
    if header["version"] != VERSION:
        raise InputError(f"format version {header['version']} needs a newer googlematrix")
    size, game_count, move_count, seed = (int(header[name]) for name in _FACTS)
    plain, keys, keyed, groups = (arrays[name] for name in ("plain", "keys", "keyed", "groups"))
    if not (
        SMALLEST_BOARD <= size <= LARGEST_BOARD
        and plain.dtype == keyed.dtype == np.float32
        and keys.dtype == groups.dtype == np.int64
        and keys.ndim == 1
        and plain.shape == (PLAIN_WEIGHTS, 2)
        and keyed.shape == (len(keys), 2)
        and groups.shape in ((0,), plaquettes(2).codes.shape)
        and np.isfinite(plain).all()
        and np.isfinite(keyed).all()
    ):
        raise ValueError("its arrays do not fit together")
    slots, places = hash_table(keys)
    table = np.zeros((PLAIN_WEIGHTS + len(slots), 2), np.float32)
    table[:PLAIN_WEIGHTS] = plain
    table[PLAIN_WEIGHTS + places] = keyed
    return MoveModel(size, game_count, move_count, seed, Weights(slots, table), groups)
