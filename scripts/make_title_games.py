"""Remake data/games from Debian's package goban-original-games: moves and facts only.

python scripts/make_title_games.py /usr/share/goban data/games
"""

import sys
from dataclasses import replace
from pathlib import Path

from googlematrix.builders import go


def main(source: Path, out: Path) -> None:
    games = go.read_games(source)
    names = [f"game {number}" for number in range(1, len(games) + 1)]
    # Results are often sentences, of which only the winner is kept.
    winners = games.facts["result"].str.upper().str.extract(r"^([BW])", expand=False)
    facts = games.facts.assign(name=names, result=winners.fillna(""))
    replace(games, facts=facts, skipped={}, inputs=[]).save(out / "title-games.npz")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
