"""The games that the Go study analyses, and the options that turn them into networks."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from inspect import signature
from typing import Any

from ...builders import go
from ...builders.go.games import Games
from ...core import Graph, InputError
from ...data.loading import Input, files_of, inputs_for, shared_options

NETWORKS = {"I": 1, "II": 2, "III": 3}
# A sample of fewer games is too noisy to be set against another.
LEAST_GAMES = 20


@dataclass(frozen=True, eq=False)
class Collection:
    """The games, their credits, every option that was given, and those that go to `go.build`."""

    games: Games
    citations: list[str]
    options: dict[str, Any]
    build_options: dict[str, Any]

    def build(self, games: Games, network: str = "I", **changes: Any) -> Graph:
        """Build network I, II or III of some of the games."""
        return go.build(games, network=NETWORKS[network], **self.build_options | changes)


def joined_collection(parts: Sequence[Collection]) -> Collection:
    """One collection of several that were read with the same options."""
    games = go.join_games(part.games for part in parts)
    citations = list(dict.fromkeys(citation for part in parts for citation in part.citations))
    return Collection(games, citations, parts[0].options, parts[0].build_options)


def read_collection(
    inputs: Input | Games | Sequence[Input], options: dict[str, Any], executor: Executor | None
) -> Collection:
    """Read and filter the games. Each option goes to the first step that has such a parameter."""
    datasets = [] if isinstance(inputs, Games) else inputs_for("go", inputs or "title-games")
    options = shared_options(datasets) | options
    remaining = dict(options)

    def take_options_of(step: Callable[..., Any]) -> dict[str, Any]:
        return {key: remaining.pop(key) for key in signature(step).parameters if key in remaining}

    reading = take_options_of(go.read_games)
    if isinstance(inputs, Games):
        games = inputs
    else:
        files = [path for dataset in datasets for path in files_of(dataset)]
        games = go.read_games(files, executor=executor, **reading)
    games = games.filter(**take_options_of(games.filter))
    if not len(games):
        raise InputError("no game meets the filters")
    remaining.pop("network", None)  # The study builds all three.
    citations = [dataset.citation for dataset in datasets if dataset.citation]
    return Collection(games, citations, options, remaining)
