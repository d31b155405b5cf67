import gzip
import io
import tarfile
import zipfile

import numpy as np
import pytest
from helpers.checkout import STORED_FILES
from helpers.go_games import GAME
from helpers.reference import links_of

from googlematrix.builders import go
from googlematrix.builders.go import archives
from googlematrix.builders.go.sgf import parse_level
from googlematrix.core import InputError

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
    "unescaped bracket": GAME.replace("GM[1]", "GM[1]US[someone[3d]]"),
    "unescaped brackets in a chat": GAME.replace("B[qf]", "B[qf]C[a [3d]: hi\nb [2k]: :)]"),
    "backtick passes": GAME.replace(";W[dp]", ";W[``];B[``];W[dp]"),
    "late facts": GAME.replace("PB[Ann]PW[Bo]", "PB[]").replace(
        ";W[rd])", "(;W[rd]PB[Ann]PW[Bo])(;W[cc]PB[Cy]))"
    ),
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
        ("(;C[a]?;B[aa];W[bb])", "truncated or malformed"),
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


@pytest.mark.parametrize(
    ("text", "level"),
    [("3.5d", "3d"), ("12,25 kyu", "12k"), ("2nd dan", "2d"), ("2105d", "unknown")],
)
def test_a_level_is_never_the_end_of_a_longer_number(text, level):
    assert parse_level(text) == level


def test_katago_files_are_found_in_a_folder(write, tmp_path):
    write(f"{GAME}\n{GAME}\n", "games.sgfs")
    write(gzip.compress(GAME.encode()), "more.sgfs.gz")
    assert len(go.read_games(tmp_path)) == 3


def test_each_game_has_its_own_encoding(write):
    content = (
        "(;FF[4]CA[UTF-8]PB[Noël];B[pd])".encode()
        + "(;PB[表]CA[Shift_JIS];B[pd])".encode("shift_jis")
        + "(;PB[Zoé]SZ[19];B[pd])".encode("latin-1")
        + f"(;C[{'x' * 3000}]GM[1]PB[Zoé];B[pd])".encode("latin-1")
        + "(;CA[gb2312]PB[朴廷桓喆];B[pd])".encode("gbk")
    )
    games = go.read_games(write(content), encoding="latin-1")
    assert games.facts["black"].tolist() == ["Noël", "表", "Zoé", "Zoé", "朴廷桓喆"]
    assert go.parse_games("(;CA[latin1]PB[Zoé];B[pd])").facts["black"][0] == "Zoé"


def test_a_file_without_an_encoding_asks_for_one(write, command, tmp_path):
    path = write(GAME.replace("Ann", "Noël").encode("latin-1"))
    with pytest.warns(UserWarning, match="set encoding"):
        go.read_games(path)
    with pytest.raises(InputError, match="no encoding 'hex'"):
        go.read_games(path, encoding="hex")
    options = ("--encoding", "latin-1", "--player", "Noël")
    assert command("build", "go", path, *options, "-o", tmp_path / "go.npz")[0] == 0


def test_a_suicide_is_played():
    # Black's fourth move takes its own two stones, so the corner can be played again.
    games = go.parse_games("(;B[aa];W[ba];B[pp];W[bb];B[pd];W[ac];B[ab];W[dd];B[aa])")
    for network, moves, links in ((1, 9, 8), (2, 8, 6), (3, 9, 8)):
        graph = go.build(games, network=network, link="next")
        assert graph.attributes["frequency"].sum() == moves
        assert graph.links.sum() == links
    model = go.train(games)
    assert "A18" not in model.scores(games, move=7)
    assert {"A18", "A19"} <= set(model.scores(games, move=8).index)
    assert model.evaluate(games).move_count == 8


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
    games = go.read_games(STORED_FILES / "games-version-1.npz")
    assert games.facts.equals(go.parse_games(GAME).facts)
    assert np.array_equal(games.actions, go.parse_games(GAME).actions)


def test_most_of_the_fox_games_are_used(real_data):
    with pytest.warns(UserWarning, match="left out|set encoding"):
        assert len(go.read_games(real_data / "go/fox-pro.tar.xz")) >= 0.97 * 10_348


def test_a_game_that_is_cut_short_spares_the_next(write):
    with pytest.warns(UserWarning, match="1 of 4 games"):
        games = go.read_games(
            write(GAME + GAME[:-1] + "\n" + GAME + "game 4\n" + GAME.replace("(;", "("))
        )
    assert len(games) == 3
    assert go.parse_games("(;B[aa];W[bb];B[cc]AE[aa];W[aa])").move_count == 4
