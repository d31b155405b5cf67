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
    games = go.read_games(STORED_FILES / "games-version-1.npz")
    assert games.facts.equals(go.parse_games(GAME).facts)
    assert np.array_equal(games.actions, go.parse_games(GAME).actions)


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
