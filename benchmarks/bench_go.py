"""An SGF archive to network I, beside a plain sgfmill replay. Give tar archives, such as KGS's."""

import io
import tarfile
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

from sgfmill import sgf, sgf_moves
from timing import best_time, gigabytes, peak_memory

from googlematrix import data
from googlematrix.builders import go

SETUP = "from googlematrix.builders import go"


def sgf_node(kind: str, column: str, row: str) -> str:
    """A stored action as SGF. Lower case marks a setup stone, whose property starts with A."""
    name = f"A{kind.upper()}" if kind.islower() else kind
    return f";{name}[{column}{row}]"


def title_games() -> list[bytes]:
    """The bundled games as SGF."""
    games = go.read_games(data.describe("title-games").fetch())
    texts = []
    for number in range(len(games)):
        nodes = (sgf_node(*map(chr, action)) for action in games[number].actions)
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
            game = sgf.Sgf_game.from_bytes(archive.extractfile(entry).read())
            board, moves = sgf_moves.get_setup_and_moves(game)
            for colour, point in moves:
                if point:
                    board.play(*point, colour)
                    played += 1
    return count, played


def race(path: str, games: go.Games) -> None:
    seconds, graph = best_time(lambda _: go.build(path, progress=False), repeats=2)
    our_rate = graph.provenance["summary"]["games"] / seconds
    seconds, (count, played) = best_time(lambda _: plain_replay(path), repeats=2)
    their_rate = count / seconds
    print(
        f"to network I: {our_rate:,.0f} games/s;"
        f" sgfmill {their_rate:.0f} ({our_rate / their_rate:.1f}x)"
    )
    _, peak = peak_memory(SETUP, f"go.build({path!r}, progress=False)")
    print(f"  {gigabytes(peak)}, without its worker processes")
    moves = go.build(games[:count]).attributes["frequency"].sum()
    print(f"  moves in the first {count:,} games: {moves:,}; sgfmill {played:,}")


def from_parsed_games(games: go.Games) -> None:
    for network in (1, 2, 3):
        # A slice is a new object, which has kept no replay from the run before.
        seconds, _ = best_time(partial(go.build, network=network), lambda: games[:])
        rate = len(games) / seconds
        print(f"network {network} from parsed games, replayed afresh: {rate:,.0f} games/s")


def whole_process(paths: list[str]) -> None:
    job = f"""
games = go.read_games({paths!r}, progress=False)
networks = [go.build(games, network=network) for network in (1, 2, 3)]
"""
    seconds, (_, peak) = best_time(lambda _: peak_memory(SETUP, job), repeats=1)
    print(f"all archives to all three networks, whole process: {seconds:.0f} s, {gigabytes(peak)}")


def main(*archives: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(path).absolute()) for path in archives]
        if not paths:
            paths = [title_games_archive(Path(folder, "games.tar.gz"))]
        games = go.read_games(paths[0], progress=False)
        race(paths[0], games)
        from_parsed_games(games)
        whole_process(paths)
