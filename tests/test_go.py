import gzip
import io
import tarfile
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from reference import links_of
from sgfmill import boards

from googlematrix import data
from googlematrix.builders import go, read_graph
from googlematrix.builders.go import archives
from googlematrix.builders.go.plaquettes import plaquettes
from googlematrix.builders.go.sgf import parse_level
from googlematrix.core import InputError, cheirank, correlator, pagerank, spectrum
from googlematrix.studies import go as study

GAME = (
    "(;GM[1]SZ[19]PB[Ann]PW[Bo]BR[7d]WR[9p]DT[2005-03-01]"
    "AB[aa][ab][ba][bb];W[pd];B[qf];W[dp];B[nc];W[rd])"
)


def title_games():
    return go.read_games(data.describe("title-games").fetch())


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


FORMS = {
    "setup after the root": GAME.replace("AB[aa][ab]", ";AB[aa];AB[ab]"),
    "repeated property": GAME.replace("[ab]", "AB[ab]").replace("PW", "PB[Ann]PW"),
    "point list": GAME.replace("[aa][ab][ba][bb]", "[aa:bb]"),
    "variations": GAME.replace(";B[qf]", "(;B[qf]").replace(
        ";W[rd])", "(;W[rd])(;W[cc]))(;B[dd];W[ee]))"
    ),
    "passes": GAME.replace(";W[dp]", ";W[];B[tt];W[dp]"),
    "mail above": "From: a (b)\r\n\r\n" + GAME,
    "no semicolon": GAME.replace("(;", "(\n"),
    "no brackets": GAME[1:-1],
    "broken coordinate": GAME.replace("qf", "q\r\nf"),
    "moves in a comment": GAME.replace(";B[qf]", r"C[see \];B[aa\];W[bb];B[qf]C[;W[cc]"),
    "invalid text": GAME.encode().replace(b"GM[1]", b"GM[1]C[\xff\xfe]"),
    "backslash in a character": GAME.replace("GM[1]", "CA[Shift_JIS]C[表]").encode("shift_jis"),
    "undeclared backslash": GAME.replace("AB[aa]", "C[表]AB[aa]").encode("shift_jis"),
    "utf-16": GAME.encode("utf-16"),
    "gzip": gzip.compress(GAME.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_records(write, form):
    games, clean = go.read_games(write(FORMS[form], "game.MGT")), go.parse_games(GAME)
    assert sorted(map(bytes, games.actions[:4])) == [b"baa", b"bab", b"bba", b"bbb"]
    assert bytes(games.actions[4:]) == b"WpdBqfWdpBncWrd"
    assert games.facts.iloc[0, 1:].equals(clean.facts.iloc[0, 1:])


def test_folders_archives_and_collections(write, tmp_path):
    write(GAME + "\n" + GAME.replace("(;", "("), "two.SGF")
    write("not a game", "README.txt")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("x/one.sgf", GAME)
        archive.writestr("__MACOSX/._one.sgf", "junk")
    with tarfile.open(tmp_path / "b.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "two.SGF", "two.mgt")
    assert len(go.read_games(tmp_path)) == 5
    with pytest.raises(InputError, match="cut short"):
        go.read_games(write((tmp_path / "b.tar.xz").read_bytes()[:-30], "cut.tar.xz"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAME[:-9], "truncated or malformed"),
        ("(;B[dd];W[dd])", "a move on an occupied point"),
        ("(;AW[ab][ba];B[aa])", "suicide"),
        ("(;SZ[9];B[dd])", "a board of 9, where board_size is 19"),
        ("(;HA[4];W[dd])", "a handicap without stones"),
        ("(;B[zz])", "a point off the board"),
        ("(;B[aa]" * 10_001 + ")" * 10_001, "nested deeper than 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_game_adds_nothing_and_is_named(write, text, cause):
    paths = [write(GAME, "good.sgf"), write(text, "bad.sgf")]
    with pytest.warns(UserWarning, match="1 of 2 games") as warned:
        graph = go.build(paths)
    assert len(warned) == 1
    assert links_of(graph) == links_of(go.build(paths[0]))
    assert graph.provenance["summary"]["skipped_games"] == {cause: ["bad.sgf"]}
    for options in ({"paths": paths, "strict": True}, {"paths": paths[1]}):
        with pytest.raises(InputError, match=cause):
            go.build(**options)


def test_an_oversized_member_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "LARGEST_MEMBER", 50)
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        entry = tarfile.TarInfo("a.sgf")
        entry.size = len(GAME)
        archive.addfile(entry, io.BytesIO(GAME.encode()))
    with pytest.raises(InputError, match="over the limit"):
        go.read_games(tmp_path / "a.tar")


def test_levels():
    written = ["7d", "9P", "9 Dan", "P9段", "18级", "5k?", "九段", "Honinbo", "十八级"]
    assert list(map(parse_level, written)) == [
        "7d",
        "9p",
        "9d",
        "9p",
        "18k",
        "5k",
        "9d",
        "unknown",
        "18k",
    ]


def test_filters_and_saving(tmp_path):
    games = go.parse_games(
        GAME
        + GAME.replace("7d", "2k").replace("Ann", "Cy").replace("DT[2005-03-01]", "DT[2007]HA[4]")
    )
    games.save(tmp_path / "games.npz")
    for each in (games, go.read_games(tmp_path / "games.npz")):
        for condition in ({"min_level": "1d"}, {"player": "ann"}, {"until": 2005}, {"handicap": 0}):
            assert each.filter(**condition).facts["black"].tolist() == ["Ann"]
        assert each.filter(since="2005-03-02", handicap=(2, 9)).facts["black"].tolist() == ["Cy"]
        assert go.build(each).provenance["summary"]["moves"] == 10


def test_stored_games_of_the_first_version_open_whole():
    games = go.read_games(Path(__file__).parent / "files/games-version-1.npz")
    assert games.facts.equals(go.parse_games(GAME).facts)
    assert np.array_equal(games.actions, go.parse_games(GAME).actions)


def test_only_legal_moves_are_scored():
    """Black has just taken at C18. B18 is ko, and A1 is suicide.

    . X O .
    X . X O
    . X O .
    """
    position = go.parse_games("(;AB[ba][ab][bc][ar][bs]AW[ca][bb][db][cc];B[cb])")
    scores = go.score_moves(data.load("title-games", network=2), position)
    assert (len(scores), scores.sum()) == (361 - 9 - 3, pytest.approx(1))
    assert not {"B18", "A1", "A19"} & set(scores.index)


def test_accuracy_is_that_of_the_scores():
    games = title_games()
    graph, game = go.build(games[1:]), go.parse_games("(;B[pd];W[qf];B[nc];W[qd];B[qc])")
    hits = [
        point in go.score_moves(graph, game, after=n).index[:10]
        for n, point in enumerate(["R14", "O17", "R16", "R17"], 1)
    ]
    assert go.accuracy(graph, game).loc["network", "top_10"] == pytest.approx(
        np.mean(hits), abs=0.2
    )
    table = go.accuracy(graph, games[0])
    assert table.loc["network", "top_1"] > 2 * table.loc["frequency", "top_1"]


def test_the_command_and_the_study(command, write, tmp_path):
    assert command("build", "go", write(GAME), "--network", 2, "-o", tmp_path / "n.npz")[0] == 0
    assert read_graph(tmp_path / "n.npz").node_count == 2051
    report = study.run(write(GAME))
    assert [claim.verdict for claim in report.claims[:3]] == ["reproduced"] * 3
    assert "needs data" in report.tally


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


def test_most_of_the_fox_games_are_used(real_data):
    with pytest.warns(UserWarning, match="left out"):
        assert len(go.read_games(real_data / "go/fox-pro.tar.xz")) >= 0.97 * 10_348


def test_a_game_that_is_cut_short_spares_the_next(write):
    with pytest.warns(UserWarning, match="1 of 4 games"):
        games = go.read_games(
            write(GAME + GAME[:-1] + "\n" + GAME + "game 4\n" + GAME.replace("(;", "("))
        )
    assert len(games) == 3
    assert go.parse_games("(;B[aa];W[bb];B[cc]AE[aa];W[aa])").move_count == 4
