from .classifier import Classifier, classify
from .games import Games
from .groups import join_games, split_games
from .network import build
from .occurrences import find_plaquette, plaquette_label
from .positions import board_before
from .prediction import accuracy, score_moves
from .reading import parse_games, read_games

__all__ = [
    "Classifier",
    "Games",
    "accuracy",
    "board_before",
    "build",
    "classify",
    "find_plaquette",
    "join_games",
    "parse_games",
    "plaquette_label",
    "read_games",
    "score_moves",
    "split_games",
]
