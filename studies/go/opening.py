"""The start and the end of the page: the question, a link drawn, and what differs from the talk."""

from typing import Any

import numpy as np

from ...builders import go
from ...builders.go.moves import action_nodes, chosen_actions
from ...builders.go.plaquettes import plaquettes
from ...core.wording import counted
from ...report import Report, plot_plaquettes, plot_position
from ...report.plots.style import COLOURS
from .chance import PAIRED
from .collection import NETWORKS, Collection
from .rankings import ALPHA, GAMES_FOR_NETWORK_3, Networks

# White runs out of atari, two moves are played far away, and Black then blocks.
_EXAMPLE = "(;SZ[13]AB[de][ed][fe]AW[ee][gf];W[ef];B[kk];W[li];B[eg])"
_EXAMPLE_SIZE = 13
_EXAMPLE_MOVES = [(5, 4), (10, 10), (8, 11), (6, 4)]  # These are their rows and columns.
_EXAMPLE_REACH = 4
_POINTS_SEEN = {"I": "the 3×3 square", "II": "also atari", "III": "four more points"}


def open_page(report: Report, collection: Collection, networks: Networks, draws: int) -> None:
    """State the question, the data and the method, and define the terms."""
    games = collection.games
    distance = collection.build_options.get("distance", _EXAMPLE_REACH)
    follower = f"the first later move at most {distance} lines away"
    if collection.build_options.get("link") == "next":
        follower = "the next move"
    report.opening(
        question="Does the order in which shapes are played in Go hold a structure that the Google"
        " matrix can find, beyond how often each shape is played?",
        data=f"{counted(len(games), 'game')} with {counted(games.move_count, 'move')}. The talk"
        " used about 135,000 games.",
        method=f"Each move is classed by the stones around it, and linked to {follower}. The"
        " networks are ranked, and their spectra read. The same analysis is then made on"
        f" {draws} copies with the {PAIRED}; a larger collection gets fewer copies. What"
        " they show too is no evidence about the order of play.",
    )
    report.equation(r"G = \alpha S + \frac{1 - \alpha}{N} e e^T, \qquad G P = P")
    report.terms(
        {
            "Plaquette": "The points around a move, before the stone is played. Rotations,"
            " reflections and the swap of colours make one class, and each of the N classes is a"
            " node. A move on this page means such a class.",
            "A move as text": "Tables write a plaquette in rows from the top, parted by slashes,"
            " as in .XO/.*X/XXO. The star is the point played, X the mover's stone, O the"
            " opponent's, a dot an empty point, and ~ a point off the board. A small x or o is a"
            " stone in atari.",
            "Atari": "A chain of stones is in atari if one more move would capture it.",
            "Google matrix G": "Column j of S holds the share of the links from j that go to each"
            f" node, and e is a column of ones. Rankings use α = {ALPHA}, and spectra α = 1.",
            "PageRank P, CheiRank P*": "P is the share of time that a walk by G spends at each"
            " move. P* is the same for G*, made from the reversed links. K and K* are their ranks.",
            "Links paired at random": "The null model. Every move starts and ends as many links as"
            " in the games, but the ends are shuffled. Frequency is kept, and order is lost.",
        }
    )
    if games.skipped:
        causes = "; ".join(f"{cause}, {len(names):,}" for cause, names in games.skipped.items())
        report.note(f"Games left out: {causes}. provenance.json names them.")
    _nodes_section(report, networks)


def _nodes_section(report: Report, networks: Networks) -> None:
    usage = ", ".join(
        f"{row['seen']:,} of the {row['classes']:,} classes of network {name}"
        for name, row in networks.summary.to_dict("index").items()
    )
    report.section(
        "What is a node, and what is a link?",
        f"Three plaquettes give three networks. The games use {usage}.",
    )
    caption = (
        "A link by the default rule, in a made-up position. Moves 2 and 3 lie outside the dashed"
        " square around move 1, so its link goes to move 4. On the right is that link in each"
        " network. A plaquette may be turned or mirrored. The mover is always black and plays at"
        " the cross, and a dot marks atari."
    )
    with report.figure("link", caption, size=(8, 4.8)) as board:
        _draw_link(board)
    if networks.main != "III":
        report.note(
            f"There are too few games for network III, which needs about {GAMES_FOR_NETWORK_3:,}."
            " Its rankings are mostly noise, and network II stands in for it below."
        )


def _draw_link(board: Any) -> None:
    from matplotlib.patches import Rectangle

    example = go.parse_games(_EXAMPLE, board_size=_EXAMPLE_SIZE)
    grid = board.figure.add_gridspec(len(NETWORKS), 2, width_ratios=(3, 2))
    board.set_subplotspec(grid[:, 0])
    numbers = {point: str(number) for number, point in enumerate(_EXAMPLE_MOVES, 1)}
    plot_position(go.board_before(example, 0), marks=numbers, ax=board)
    row, column = np.array(_EXAMPLE_MOVES[0]) - _EXAMPLE_REACH - 0.5
    side = 2 * _EXAMPLE_REACH + 1
    outline = {"fill": False, "linestyle": "--", "linewidth": 1.5, "edgecolor": COLOURS[0]}
    board.add_patch(Rectangle((column, row), side, side, **outline))
    for place, (name, network) in enumerate(NETWORKS.items()):
        nodes = action_nodes(example, network)[chosen_actions(example)]
        ax = board.figure.add_subplot(grid[place, 1])
        plot_plaquettes(list(plaquettes(network).labels[nodes[[0, -1]]]), across=2, ax=ax)
        arrow = {"transform": ax.transAxes, "ha": "center", "va": "center"}
        ax.text(0.5, 0.5, "→", color=COLOURS[0], fontsize=14, **arrow)
        ax.set_title(f"Network {name}, {_POINTS_SEEN[name]}: 1 → 4")


def close_page(report: Report, collection: Collection, networks: Networks) -> None:
    """Say what differs from the talk."""
    reasons = {
        "The games": f"This run has {counted(len(collection.games), 'game')}, and the talk about"
        " 135,000. So an eigenvector here need not be the talk's one of the same number.",
        "The links": "The talk explains its links by a picture. The rule used here is our reading.",
        "The null model": "The talk sets its Go networks against none. Where random links give"
        " the same result, this page says so.",
        "The spectra": "Classes that were never played are left out. They would link to every node,"
        " and give an eigenvalue near their share of the nodes, whatever the order of play. This"
        " choice was made after that eigenvalue was seen to set the bound on chance.",
        "The communities": "The talk tunes a threshold of common ancestors by hand. By default,"
        " chance sets it here. The limit to eigenvectors above the bound, and the least number of"
        " groups, were added after the first results were seen.",
    }
    if networks.main != "III":
        reasons["The network"] = (
            "Eigenvectors are read from network II, as the games are too few for network III."
        )
    report.differences(reasons)
