"""An SGF archive to network I, beside a plain sgfmill replay. Give tar archives, such as KGS's."""

import io
import tarfile
import tempfile
from itertools import islice
from pathlib import Path

from sgfmill import sgf, sgf_moves
from timing import best_time, peak_memory

from googlematrix import data
from googlematrix.builders import go


def title_games() -> list[bytes]:
    """The bundled games as SGF."""
    games, texts = go.read_games(data.describe("title-games").fetch()), []
    for number in range(len(games)):
        nodes = (
            f";{'A' * chr(k).islower()}{chr(k).upper()}[{chr(x)}{chr(y)}]"
            for k, x, y in games[number].actions
        )
        root = f"GM[1]FF[4]SZ[19]PB[Black]PW[White]BR[9p]WR[9p]DT[{games.facts['date'][number]}]"
        texts.append(f"(;{root}{''.join(nodes)})".encode())
    return texts


def title_games_archive(path: Path, copies: int = 20) -> str:
    with tarfile.open(path, "w:gz") as archive:
        for number, text in enumerate(title_games() * copies):
            entry = tarfile.TarInfo(f"{number}.sgf")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text))
    return str(path)


def plain_replay(path: str, count: int = 1000) -> tuple[int, int]:
    """The numbers of games and of stones played."""
    played = 0
    with tarfile.open(path, "r|*") as archive:
        for entry in islice((entry for entry in archive if entry.isfile()), count):
            board, moves = sgf_moves.get_setup_and_moves(
                sgf.Sgf_game.from_bytes(archive.extractfile(entry).read())
            )
            for colour, point in moves:
                if point:
                    board.play(*point, colour)
                    played += 1
    return count, played


def main(*archives: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(path).absolute()) for path in archives] or [
            title_games_archive(Path(folder, "games.tar.gz"))
        ]
        seconds, graph = best_time(lambda _: go.build(paths[0], progress=False), repeats=2)
        ours = graph.provenance["summary"]["games"] / seconds
        seconds, (count, played) = best_time(lambda _: plain_replay(paths[0]), repeats=2)
        print(
            f"to network I: {ours:,.0f} games/s; sgfmill {count / seconds:.0f}"
            f" ({ours * seconds / count:.1f}x)"
        )
        games = go.read_games(paths[0], progress=False)
        moves = go.build(games[:count]).attributes["frequency"].sum()
        job = f"go.build({paths[0]!r}, progress=False)"
        peak = peak_memory("from googlematrix.builders import go", job)[1]
        print(f"  {peak / 1e9:.2f} GB, without its helper processes")
        print(f"  moves in the first {count:,} games: {moves:,}; sgfmill {played:,}")
        for network in (1, 2, 3):
            seconds = best_time(
                lambda fresh, n=network: go.build(fresh, network=n), lambda: games[:]
            )[0]
            print(
                f"network {network} from parsed games, replayed afresh:"
                f" {len(games) / seconds:,.0f} games/s"
            )
        job = (
            f"games = go.read_games({paths!r}, progress=False); all = [go.build(games,"
            " network=n) for n in (1, 2, 3)]"
        )
        seconds, (_, peak) = best_time(
            lambda _: peak_memory("from googlematrix.builders import go", job), repeats=1
        )
        print(
            f"all archives to all three networks, whole process: {seconds:.0f} s,"
            f" {peak / 1e9:.2f} GB"
        )
