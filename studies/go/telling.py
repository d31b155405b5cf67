"""Whether the groups of games that the user names can be told apart."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from ...builders.go.classifier import Classifier
from ...builders.go.games import Games
from ...core import InputError
from ...core.wording import counted
from ...data.loading import Input
from ...report import Report, plot_accuracy, plot_telling_moves
from .collection import Collection, read_collection

GroupInputs = Mapping[str, Input | Games | Sequence[Input]]
INCHES_A_GROUP = 1.3  # This is the height of a row of telling moves.


def read_groups(
    groups: GroupInputs, options: dict[str, Any], executor: Executor | None = None
) -> dict[str, Collection]:
    """Read and filter the games of each named group."""
    collections = {}
    for name, inputs in groups.items():
        if not isinstance(inputs, Games | os.PathLike) and not inputs:
            raise InputError(f"the group {name!r} has no file")
        try:
            collections[name] = read_collection(inputs, options, executor)
        except InputError as error:
            raise InputError(f"the group {name!r}: {error}") from None
    return collections


def telling_section(report: Report, classifier: Classifier) -> None:
    """Show the held-out accuracy beside its controls, and the moves that most part the groups."""
    accuracy = classifier.accuracy
    groups = ", ".join(f"{name} ({size:,} games)" for name, size in classifier.sizes.items())
    answer = f"The groups are {groups}."
    control = f"A guess is right {accuracy['chance'].iloc[0]:.0%} of the time."
    for games, row in accuracy.iloc[[0, -1]].drop_duplicates().iterrows():
        answer += (
            f" From {counted(games, 'unseen game')}, the classifier is right {row['accuracy']:.0%}"
            " of the time."
        )
        control += (
            f" From {counted(games, 'game')}, the 95% interval is {row['low']:.0%} to"
            f" {row['high']:.0%}; plaquettes alone give {row['counts_only']:.0%}, and shuffled"
            f" groups {row['shuffled']:.0%}."
        )
    # Only the row for single games is judged: it has the most trials, and makes this one test.
    single = accuracy.iloc[0]
    are_told_apart = bool(single["low"] > max(single["chance"], single["shuffled"]))
    verdict = "Yes." if are_told_apart else "There is no evidence that they can."
    report.section(
        "Can the groups be told apart?",
        f"{verdict} {answer}",
        control=f"{control} The interval for one game must lie above a guess and shuffled groups.",
        discovery=are_told_apart,
    )
    caption = (
        "Each fifth of the games is judged by a rule learnt from the rest, and all groups weigh the"
        " same. The baseline is the same rule on the plaquettes of network II alone."
    )
    with report.figure("accuracy", caption) as ax:
        plot_accuracy(accuracy, ax=ax)
    report.table("accuracy", accuracy, "Held-out accuracy, with its 95% interval and controls.")
    caption = (
        "The moves that each group most clearly plays more than the others. Figures in brackets are"
        " no clearer than the clearest difference between shuffled groups."
    )
    height = INCHES_A_GROUP * len(classifier.sizes)
    with report.figure("telling-moves", caption, size=(6.4, height)) as ax:
        plot_telling_moves(classifier.telling_moves, ax=ax)
    caption = "The same moves. z is the difference in standard errors, taken over whole games."
    report.table("telling-moves", classifier.telling_moves, caption)
