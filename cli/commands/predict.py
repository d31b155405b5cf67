"""`googlematrix train` and `googlematrix predict`: the next move in a game of Go."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, echo

from ..groups import with_groups
from ..options import given
from ..output import output as table_output
from .build import npz_name
from .games import game_options, read_chosen

_BUNDLED_GAMES = "title-games"
_MARKS = "abcdefghij"  # A board in text names its likeliest moves by these letters.
_STONES = ".XO"


@with_groups(settings=game_options("distance", "link", "moves"))
def train(
    files: Annotated[
        list[str],
        Argument(metavar="INPUT...", help="SGF files, folders, archives or names of datasets."),
    ],
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="MODEL.npz", callback=npz_name, help="The file to write."),
    ],
    settings: dict[str, Any],
    test_games: Annotated[
        int, Option(min=0, help="Keep this many games out, and print how well they are predicted.")
    ] = 0,
    seed: Annotated[int, Option(min=0, help="The seed of the random choices.")] = 0,
) -> None:
    """Fit a model of the next move to games of Go, and store it for predict."""
    import numpy as np

    from ...builders import go
    from ...report import tables

    games = read_chosen(files, settings).games
    if test_games >= len(games):
        raise BadParameter(f"--test-games must be below the number of games, {len(games):,}")
    is_kept_out = np.random.default_rng(seed).permutation(len(games)) < test_games
    model = go.train(games[~is_kept_out], seed=seed)
    model.save(output)
    echo(f"{output}: {repr(model).strip('<>')}", err=True)
    if test_games:
        evaluation = model.evaluate(games[is_kept_out], seed=seed)
        echo(tables.as_text(evaluation.table), nl=False)
        echo(f"Calibration error of the first choices: {evaluation.calibration_error:.3f}")


@with_groups(show=table_output)
def predict(
    record: Annotated[str, Argument(metavar="GAME.sgf", help="The record of a game or position.")],
    show: Callable[..., None],
    move: Annotated[
        int | None,
        Option(min=1, help="The number of the move to predict. By default, that after the last."),
    ] = None,
    model_file: Annotated[
        Path | None,
        Option(
            "--model",
            metavar="MODEL.npz",
            help="A model that train has stored. By default, one is fitted to the bundled games.",
        ),
    ] = None,
    game: Annotated[
        int | None, Option(min=1, help="Which game to use, from 1, if the file has several.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many of the likeliest moves to show.")] = 10,
    plot: Annotated[
        Path | None, Option(help="Also draw the position in a .png, .pdf or .svg file.")
    ] = None,
) -> None:
    """Draw a position of Go with its likeliest moves, and print their chances."""
    from ...builders import go
    from ...builders.go.prediction.model import mover_of

    model = go.load_model(model_file) if model_file else None
    chosen = _one_game(record, game, model.board_size if model else None)
    board = go.board_before(chosen, 0, move)
    if model is None:
        echo("Training on the bundled games; --model takes a stored model.", err=True)
        model = go.train(read_chosen([_BUNDLED_GAMES], {}).games)
    scores = model.scores(chosen, move=move)

    number = move or chosen.move_count + 1
    mover = "Black" if mover_of(chosen, number) == "B" else "White"
    title = f"Move {number}: {mover} to play"
    echo(f"{title} (X is black, O is white, and a is the likeliest move)", err=True)
    echo(_board_as_text(board, scores.index[:top].tolist()), err=True)
    if plot:
        from ... import report

        with report.figure_file(plot, size=(6, 6.2)) as ax:
            report.plot_position(board, marks=scores.iloc[:top], ax=ax)
            ax.set_title(f"{title}, with chances in per cent")
    show(scores.to_frame(), top)


def _one_game(record: str, number: int | None, board_size: int | None) -> Any:
    # A game that was left out would shift the numbers of those after it.
    games = read_chosen([record], given(board_size=board_size, strict=True)).games
    if number is None and len(games) > 1:
        raise BadParameter(f"{record} has {len(games):,} games; choose one with --game")
    if number is not None and number > len(games):
        raise BadParameter(f"--game must be at most {len(games):,} for {record}")
    return games[(number or 1) - 1]


def _board_as_text(board: Any, likeliest: list[str]) -> str:
    from ...builders.go.positions import COLUMNS, point_name

    size = len(board)
    marks = dict(zip(likeliest, _MARKS, strict=False))
    lines = ["   " + " ".join(COLUMNS[:size])]
    for row in range(size):
        signs = [
            marks.get(point_name(row, column, size), _STONES[board[row, column]])
            for column in range(size)
        ]
        lines.append(f"{size - row:2} " + " ".join(signs))
    return "\n".join(lines)
