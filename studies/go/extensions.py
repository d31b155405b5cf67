"""What the talk leaves open: communities without tuning, a bridge to play, and groups of games."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from ...builders import go
from ...builders.go.games import Games
from ...core import Graph, InputError, Spectrum, common_ancestry, compare, pagerank
from ...core.wording import counted
from ...report import Report, plot_plaquettes
from ..sections.rankings import history_section
from ..sections.spectra import candidates

Build = Callable[..., Graph]
_PROGRAMS = (
    r"(?i)alphago|fineart|绝艺|絕藝|leela|katago|golaxy|星阵|crazy ?stone|deepzen|gnu ?go"
    r"|^(?:zen|elf|master|bensondarr)(?:$|19|[ (_])"
)
_LEAST_GAMES, _MOST_GAMES, _TEST_GAMES = 20, 5000, 100


def _halves(games: Games, rng: np.random.Generator) -> tuple[Games, Games]:
    order = rng.permutation(len(games))
    return games[order[: len(order) // 2]], games[order[len(order) // 2 :]]


def move_communities_section(
    report: Report,
    games: Games,
    build: Build,
    graph: Graph,
    found: Spectrum,
    ranks: pd.DataFrame,
    threshold: float | None,
    rng: np.random.Generator,
) -> None:
    if len(games) < _LEAST_GAMES:
        report.note(f"Communities, prediction and groups need at least {_LEAST_GAMES} games.")
        return
    halves, rows, groups = [build(half) for half in _halves(games, rng)], [], {}
    for number in (n for n in (2, 3, 4, 7, 11, 18, 21) if n <= len(found.values)):
        if len(nodes := candidates(found, number - 1, ranks)) > 1:
            members = common_ancestry(graph, nodes, threshold=threshold).members
            # Half the games give about half the ancestors.
            first, second = (
                common_ancestry(half, nodes, threshold=threshold and threshold / 2)
                for half in halves
            )
            rows.append((number, len(members), sum(map(len, members)), first.agreement(second)))
            known = set(map(frozenset, groups.values()))  # conjugates give the same groups
            groups |= {
                (number, place): group
                for place, group in enumerate(members, 1)
                if frozenset(group) not in known
            }
    table = pd.DataFrame(rows, columns=["eigenvector", "communities", "moves_in_them", "agreement"])
    how = (
        "more ancestors than chance would give"
        if threshold is None
        else f"more than {threshold:g} ancestors"
    )
    agreement = table["agreement"].dropna()
    stable = (
        "Two halves of the games agree with a median adjusted Rand index of"
        f" {agreement.median():.2f}."
        if len(agreement)
        else "Half of the games give none."
    )
    report.section(
        "Communities of moves",
        f"Moves that share {how} form {counted(len(groups), 'group')} in"
        f" {counted(len(table), 'eigenvector')}. {stable}",
    )
    if shown := sorted(groups, key=lambda key: (key[1], key[0]))[:8]:
        with report.panels(
            "communities",
            "Up to 15 moves of the largest groups.",
            len(shown),
            across=1,
            size=(9, 0.95),
        ) as panels:
            for ax, key in zip(panels, sorted(shown), strict=True):
                plot_plaquettes(list(groups[key][:15]), across=15, ax=ax).set_title(
                    f"eigenvector {key[0]}, group {key[1]}: {len(groups[key])} moves", loc="left"
                )
    report.table(
        "stability",
        table,
        "Each eigenvector's 100 largest moves, without the rankings' leaders. 1 is full"
        " agreement, 0 chance.",
    )
    listed = [(*key, move) for key, group in groups.items() for move in group]
    report.table(
        "communities",
        pd.DataFrame(listed, columns=["eigenvector", "group", "move"]),
        "Every member.",
        rows=3,
    )


def prediction_section(
    report: Report, games: Games, build: Build, rng: np.random.Generator
) -> None:
    if len(games) < _LEAST_GAMES:
        return
    order, count = rng.permutation(len(games)), min(_TEST_GAMES, len(games) // 5)
    kept_out, rest = games[order[:count]], games[order[count:]]
    results = {
        name: go.accuracy(build(rest, network=n), kept_out)
        for n, name in enumerate(("I", "II", "III"), 1)
    }
    table = pd.concat(results, names=["network"]).reset_index()
    best, plain = table.iloc[table["top_1"].argmax()], table.query("score == 'frequency'")
    report.section(
        "Predicting the next move",
        f"On {count} games kept out of the build, the best first choice is right"
        f" {best['top_1']:.1%} of the time, by the score '{best['score']}' of"
        f" network {best['network']}; its top ten hold {best['top_10']:.1%}. Pattern"
        f" frequency alone gets at most {plain['top_1'].max():.1%} and"
        f" {plain['top_10'].max():.1%}.",
    )
    report.table("prediction", table, "The middle score shows how much is due to nearness alone.")


def _contrasts(
    games: Games, whole: bool
) -> Iterator[tuple[str, np.ndarray, np.ndarray, dict, dict]]:
    """Each contrast's name, its two sets of games, and their options."""
    level = games.levels.mean(axis=1, skipna=False)
    if level.notna().any():
        low, high = level.quantile([1 / 3, 2 / 3])
        if low < high:
            yield (
                "weakest against strongest third",
                (level <= low).to_numpy(),
                (level >= high).to_numpy(),
                {},
                {},
            )
    odd, long = np.arange(len(games)) % 2 == 1, np.diff(games.starts) > 210
    if whole:
        stages = {"moves": (1, 50)}, {"moves": (151, 200)}
        yield "moves 1-50 against 151-200", odd & long, ~odd & long, *stages
    programs = (
        games.facts["black"].str.contains(_PROGRAMS) | games.facts["white"].str.contains(_PROGRAMS)
    ).to_numpy()
    yield "people against games with a program", ~programs, programs, {}, {}


def _zeta(first: Graph, second: Graph) -> float:
    seen = (first.attributes["frequency"] > 0) & (second.attributes["frequency"] > 0)
    return compare(
        {n: pagerank(graph).scores[seen] for n, graph in enumerate((first, second))}
    ).zeta.to_numpy()[0, 1]


def groups_section(
    report: Report, games: Games, build: Build, rng: np.random.Generator, *, whole: bool
) -> None:
    """`whole` is whether all the moves of a game are used, so that its stages can be contrasted."""
    rows = []
    for name, *masks, first, second in _contrasts(games, whole):
        # Each group is halved, so that differences and noise are measured on samples of one size.
        size = min(*(int(mask.sum()) // 2 for mask in masks), _MOST_GAMES)
        if size < _LEAST_GAMES:
            continue
        between, noise = [], []
        try:
            for _ in range(3):
                draws = [rng.permutation(np.flatnonzero(mask)) for mask in masks]
                a, b = (
                    [build(games[draw[at : at + size]], **options) for at in (0, size)]
                    for draw, options in zip(draws, (first, second), strict=True)
                )
                between += [_zeta(a[0], b[0]), _zeta(a[1], b[1])]
                noise.append(np.sqrt((_zeta(*a) ** 2 + _zeta(*b) ** 2) / 2))
        except InputError:  # games too short to share two classes
            continue
        rows.append((name, size, np.mean(between), np.mean(noise), min(between) > max(noise)))
    if rows:
        report.section(
            "Groups of games",
            " ".join(
                f"For {name}, ζ is {zeta:.3f} where noise gives {noise:.3f}."
                for name, _, zeta, noise, _ in rows
            ),
        )
        table = pd.DataFrame(
            rows, columns=["contrast", "games_each", "zeta", "noise_floor", "real"]
        )
        report.table(
            "groups",
            table,
            "PageRank of network I, on the classes that both samples have. Real: every ζ"
            " drawn is above every floor.",
        )
        report.note(
            "Programs are told by the players' names. A contrast with fewer than 40"
            " games on a side is left out."
        )


def years_section(report: Report, games: Games, build: Build) -> None:
    for unit, periods in (
        ("years", games.facts["date"].str[:4]),
        ("decades", games.facts["date"].str[:3] + "0s"),
    ):
        counts = periods[games.facts["date"] != ""].value_counts().sort_index()
        steps = counts.index[counts >= _LEAST_GAMES]
        if len(steps) > 1 and 2 * counts[steps].sum() > counts.sum():
            graphs = {step: build(games[(periods == step).to_numpy()]) for step in steps}
            seen = {
                step: g.subgraph(g.labels[g.attributes["frequency"] > 0])
                for step, g in graphs.items()
            }
            history_section(
                report, seen, f"the {unit} with {_LEAST_GAMES} games or more, in network I", 0.85
            )
            return
