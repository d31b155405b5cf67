from .games import Games
from .network import build
from .prediction import accuracy, score_moves
from .reading import parse_games, read_games

__all__ = ["Games", "accuracy", "build", "parse_games", "read_games", "score_moves"]
