from collections import Counter

import numpy as np
import pytest
from helpers.go_games import title_games
from helpers.reference import links_of
from sgfmill import boards

from googlematrix.builders import go
from googlematrix.builders.go.plaquettes import plaquettes
from googlematrix.core import cheirank, correlator, pagerank, spectrum


def images(cells):
    turned = [lambda r, c, a=a, b=b: (a * r, b * c) for a in (1, -1) for b in (1, -1)]
    return {
        frozenset((turn(*place[::swap]), x) for place, x in cells.items())
        for turn in turned
        for swap in (1, -1)
    }


def cells_of(label):
    rows = label.split("/")
    return frozenset(
        ((r - len(rows) // 2, c - len(row) // 2), x)
        for r, row in enumerate(rows)
        for c, x in enumerate(row)
        if x != "*"
    )


def liberties(board, point):
    chain, free, todo = {point}, set(), [point]
    while todo:
        r, c = todo.pop()
        for other in {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} - chain:
            if 0 <= min(other) <= max(other) < board.side:
                if board.get(*other) is None:
                    free.add(other)
                elif board.get(*other) == board.get(*point):
                    chain.add(other)
                    todo.append(other)
    return len(free)


def seen_on_sgfmills_board(board, row, column, colour, network):
    cells = {}
    for r in range(-2, 3):
        for c in range(-2, 3):
            if (r or c) and (max(abs(r), abs(c)) == 1 or (network == 3 and r * c == 0)):
                point = row + r, column + c
                stone = board.get(*point) if 0 <= min(point) <= max(point) < board.side else "~"
                letter = {None: ".", colour: "X", "~": "~"}.get(stone, "O")
                flagged = (
                    network == 2 and r * c == 0 and letter in "XO" and liberties(board, point) == 1
                )
                cells[r, c] = letter.lower() if flagged else letter
    return cells


def random_game(rng, size):
    board, text = boards.Board(size), f"(;SZ[{size}]"
    for turn in range(300):
        (row, column), colour, trial = rng.integers(size, size=2), "bw"[turn % 2], board.copy()
        if board.get(row, column) is None:
            trial.play(row, column, colour)
            if trial.get(row, column):
                board, text = trial, text + f";{colour.upper()}[{chr(97 + column)}{chr(97 + row)}]"
    return text + ")"


def test_the_rules_give_the_published_numbers_of_classes():
    assert [plaquettes(n).labels.nunique() for n in (1, 2, 3)] == [1107, 2051, 193995]


def test_the_replay_agrees_with_sgfmills_board():
    rng = np.random.default_rng(0)
    made = [go.parse_games(random_game(rng, size), board_size=size) for size in (5, 5, 6, 7, 9)]
    for game in [*made, *(title_games()[n] for n in (0, 300, 590))]:
        board = boards.Board(game.board_size)
        for action, (kind, column, row) in enumerate(game.actions.tolist()):
            move = row - 97, column - 97, chr(kind).lower()
            for network in (1, 2, 3) if chr(kind).isupper() else ():
                classes = plaquettes(network)
                label = classes.labels[classes.class_of[game.replayed[1][network - 1, action]]]
                assert cells_of(label) in images(seen_on_sgfmills_board(board, *move, network))
            board.play(*move)


@pytest.mark.parametrize("options", [{}, {"distance": 1}, {"link": "next"}, {"moves": (20, 90)}])
def test_links_against_a_plain_loop(options):
    games, expected, classes = title_games()[:5], Counter(), plaquettes(2)
    first, last = options.get("moves", (1, None))
    for game in (games[n] for n in range(5)):
        moves = list(
            zip(
                game.actions[:, 1:].astype(int),
                classes.labels[classes.class_of[game.replayed[1][1]]],
                strict=True,
            )
        )[first - 1 : last]
        for number, (point, label) in enumerate(moves):
            reach = 99 if "link" in options else options.get("distance", 4)
            expected.update(
                [
                    (label, later)
                    for other, later in moves[number + 1 :]
                    if abs(other - point).max() <= reach
                ][:1]
            )
    assert links_of(go.build(games, network=2, **options)) == expected


def test_the_kgs_counts(real_data):
    games = go.read_games(real_data / "go/kgs-ugo-2001-2006.tar.xz")
    assert (len(games), games.move_count) == (23_914, 4_746_158)
    rows = [(1081, 308_993, 11.85560), (1993, 396_055, 21.16320), (74_270, 1_806_425, 157.38575)]
    for network, (seen, links, kappa) in enumerate(rows, 1):
        graph = go.build(games, network=network)
        assert (
            graph.provenance["summary"]["classes_seen"],
            graph.link_count,
            graph.links.sum(),
        ) == (seen, links, 4_637_347)
        assert correlator(pagerank(graph), cheirank(graph)) == pytest.approx(kappa, abs=1e-5)
    assert spectrum(graph, 2).values[1] == pytest.approx(0.269015 + 0.827943j, abs=1e-6)
