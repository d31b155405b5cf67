"""`googlematrix games`: join sets of games of Go, tell them apart, and find a move in them."""

import inspect
import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option, Typer, echo

from .. import options
from ..groups import with_groups
from ..output import ROWS_SHOWN, output

app = Typer(no_args_is_help=True, help="Join games of Go, tell them apart, or find a move in them.")

_INPUTS = Argument(
    metavar="INPUT...", help="SGF files, folders, archives, stored games or datasets."
)
_BOARDS_ACROSS = 3
_BOARD_INCHES = 3.6
_ACCURACY_INCHES = 3.6


def game_options(*left_out: str) -> Callable[..., dict[str, Any]]:
    """The shared options for games, without those that mean nothing to a command."""

    def collect(**typed: Any) -> dict[str, Any]:
        return options.games(**typed)

    shared = inspect.signature(options.games).parameters
    kept = [option for name, option in shared.items() if name not in left_out]
    vars(collect)["__signature__"] = inspect.Signature(kept)
    return collect


def named_groups(
    group: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=FILE",
            help="A group of games to tell from the others. Repeat it for each group or file.",
        ),
    ] = None,
    split_by: Annotated[
        Literal["player", "level", "colour", "side", "year", "decade"] | None,
        Option(help="Make the groups by this fact. side sets the --side against the other."),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(
            metavar="VALUE",
            help="A group for --split-by to make; repeat it. By default, the five largest.",
        ),
    ] = None,
) -> dict[str, Any]:
    """Collect the options that name groups of games."""
    if group and split_by:
        raise BadParameter("give --group or --split-by, not both")
    if only and not split_by:
        raise BadParameter("--only needs --split-by")
    groups: dict[str, list[str]] = {}
    for pair in group or []:
        name, _, file = pair.partition("=")
        if not (name and file):
            raise BadParameter(f"write --group as in people=kgs.zip, not {pair!r}")
        groups.setdefault(name, []).append(file)
    return options.given(groups=groups or None, split_by=split_by, only=only or None)


def read_chosen(files: list[str], settings: dict[str, Any]) -> Any:
    from ...studies.go.collection import read_collection

    return read_collection(files, settings, None)


@app.command()
@with_groups(settings=game_options("distance", "link", "moves"))
def join(
    files: Annotated[list[str], _INPUTS],
    output: Annotated[
        Path, Option("--output", "-o", metavar="GAMES.npz", help="The file to store the games in.")
    ],
    settings: dict[str, Any],
) -> None:
    """Store the chosen games of all the inputs in one file, with the chosen side."""
    from ...core.wording import counted, printable

    games = read_chosen(files, settings).games
    games.save(output)
    echo(printable(f"{output}: {counted(len(games), 'game')}"))


@app.command()
@with_groups(show=output, named=named_groups, settings=game_options("distance", "link"))
def classify(
    show: Callable[..., None],
    named: dict[str, Any],
    settings: dict[str, Any],
    files: Annotated[list[str] | None, _INPUTS] = None,
    shapes: Annotated[
        int,
        Option(
            "--network", min=1, max=3, help="The network of the telling moves and the baseline."
        ),
    ] = 2,
    telling_moves: Annotated[
        bool, Option("--telling-moves", help="List the moves that most part the groups instead.")
    ] = False,
    unknown: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Name the group that this file is most like instead."),
    ] = None,
    plot: Annotated[
        Path | None,
        Option(help="Also draw the accuracy and the telling moves, in a .png, .pdf or .svg file."),
    ] = None,
    seed: Annotated[int, Option(min=0, help="The seed of the held-out games and shuffles.")] = 0,
) -> None:
    """Tell groups of games apart, and print the held-out accuracy by number of games."""
    from ...builders import go
    from ...studies.go.telling import read_groups

    if "groups" in named and not files:
        collections = read_groups(named["groups"], settings)
        groups = {name: collection.games for name, collection in collections.items()}
    elif "split_by" in named and files:
        games = read_chosen(files, settings).games
        groups = go.split_games(games, named["split_by"], only=named.get("only"))
    else:
        raise BadParameter("give either INPUT... with --split-by, or --group NAME=FILE for each")
    moves = settings.get("moves", (1, None))
    found = go.classify(groups, network=shapes, moves=moves, seed=seed)
    if plot:
        _draw_classifier(found, plot)
    if unknown:
        by_side = all("side" in games.facts for games in groups.values())
        show(_verdicts(found, unknown, settings, by_side))
    else:
        show(found.telling_moves.set_index("group") if telling_moves else found.accuracy)


def _verdicts(classifier: Any, files: list[str], settings: dict[str, Any], by_side: bool) -> Any:
    """The group that each file is most like. The options that filter the groups do not apply."""
    import pandas as pd

    reading = {
        key: settings[key] for key in ("board_size", "encoding", "strict") if key in settings
    }
    rows = []
    for file in files:
        games = read_chosen([file], reading).games
        if "side" in games.facts:
            sides = {"as stored": games}
        elif by_side:
            sides = {colour: games.filter(side=colour) for colour in ("black", "white")}
        else:
            sides = {"both": games}
        rows += [(file, side, len(each), classifier.predict(each)) for side, each in sides.items()]
    return pd.DataFrame(rows, columns=["file", "side", "games", "group"]).set_index("file")


def _draw_classifier(classifier: Any, path: Path) -> None:
    from ... import report
    from ...studies.go.telling import INCHES_A_GROUP

    heights = [_ACCURACY_INCHES, INCHES_A_GROUP * len(classifier.sizes)]
    with report.figure_file(path, panels=(2, 1), size=(7, sum(heights))) as (top, bottom):
        top.get_gridspec().set_height_ratios(heights)
        report.plot_accuracy(classifier.accuracy, ax=top)
        report.plot_telling_moves(classifier.telling_moves, ax=bottom)


@app.command()
@with_groups(show=output, settings=game_options("distance", "link"))
def find(
    plaquette: Annotated[
        str, Argument(metavar="PLAQUETTE", help="Its rows, as '.X./.*O/...', in any rotation.")
    ],
    files: Annotated[list[str], _INPUTS],
    show: Callable[..., None],
    settings: dict[str, Any],
    shapes: Annotated[
        int | None,
        Option("--network", min=1, max=3, help="Its network; by default, the first that fits it."),
    ] = None,
    plot: Annotated[
        Path | None, Option(help="Also draw positions, in a .png, .pdf or .svg file.")
    ] = None,
    boards: Annotated[
        int, Option(min=1, max=30, help="How many positions to draw, each from another game.")
    ] = 6,
) -> None:
    """List the games, move numbers and points at which a plaquette was played."""
    from ...builders import go
    from ...core.wording import counted

    go.plaquette_label(plaquette, network=shapes)  # A slip is refused before the games are read.
    games = read_chosen(files, settings).games
    moves = settings.get("moves", (1, None))
    found = go.find_plaquette(games, plaquette, network=shapes, moves=moves)
    in_games = counted(found["game"].nunique(), "game")
    echo(f"It was played {counted(len(found), 'time')}, in {in_games} of {len(games):,}.", err=True)
    if plot and found.empty:
        echo("There is no position to draw.", err=True)
    elif plot:
        _draw_positions(games, found.drop_duplicates("game").head(boards), plot)
    show(found.set_index("game"), ROWS_SHOWN)


def _draw_positions(games: Any, found: Any, path: Path) -> None:
    import numpy as np

    from ... import report
    from ...builders import go
    from ...report.plots.style import literal

    across = min(len(found), _BOARDS_ACROSS)
    down = math.ceil(len(found) / across)
    size = (_BOARD_INCHES * across, (_BOARD_INCHES + 0.3) * down)
    with report.figure_file(path, panels=(down, across), size=size) as panels:
        boards = np.ravel(panels)
        for ax, row in zip(boards, found.itertuples(), strict=False):
            board = go.board_before(games, row.game, row.move)
            report.plot_position(board, marks={row.point: str(row.move)}, ax=ax)
            name = literal(Path(row.name).name, 36)
            ax.set_title(f"{name}\nmove {row.move}, {row.colour} at {row.point}")
        for ax in boards[len(found) :]:
            ax.set_axis_off()
