from .classifier import Classifier, classify
from .games import Games
from .groups import join_games, split_games
from .network import build
from .occurrences import find_plaquette, plaquette_label
from .positions import board_before
from .prediction.evaluation import Evaluation
from .prediction.model import MoveModel, load_model
from .prediction.training import train
from .reading import parse_games, read_games

__all__ = [
    "Classifier",
    "Evaluation",
    "Games",
    "MoveModel",
    "board_before",
    "build",
    "classify",
    "find_plaquette",
    "join_games",
    "load_model",
    "parse_games",
    "plaquette_label",
    "read_games",
    "split_games",
    "train",
]
