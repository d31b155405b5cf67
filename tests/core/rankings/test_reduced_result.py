"""Hidden links, their carriers, and friends."""

import numpy as np
import pytest
from helpers.reference import from_lists, leaky_transitions, links_of, random_weights

from googlematrix.core import Graph, InputError, erdos_renyi, reduced_matrix


@pytest.fixture(scope="module")
def reduced():
    graph = erdos_renyi(60, 400, seed=3).with_attributes({"double": np.arange(60) * 2})
    return reduced_matrix(graph, range(20, 5, -1))


def test_hidden_links_are_not_direct_and_flag_their_reverse(reduced):
    links = links_of(reduced.graph)
    hidden = reduced.hidden_links(1000)
    pairs = list(zip(hidden["source"], hidden["target"], strict=True))
    assert not set(pairs) & set(links)
    assert hidden["reverse_linked"].tolist() == [(b, a) in links for a, b in pairs]
    assert hidden["reverse_linked"].any()


def test_ends_are_chosen_before_the_strongest_are_kept(reduced):
    every = reduced.hidden_links(1000)
    expected = every[every["source"].isin([7, 9]) & every["target"].isin(range(10, 18))].head(2)
    found = reduced.hidden_links(2, sources=[7, 9], targets=range(10, 18))
    assert len(found) == 2
    assert found.equals(expected.reset_index(drop=True))
    with pytest.raises(InputError, match="node 50 is not a chosen node"):
        reduced.hidden_links(sources=[50])


def test_carriers_of_two_roads_and_a_loop():
    # Road x takes half of the walks. So does y, but it keeps each for 1 / (1 - α/2) visits.
    graph = from_lists({"a": ["x", "y", "c", "b"], "x": ["b"], "y": ["y", "b"], "c": ["b"]})
    visits = reduced_matrix(graph, list("abc"), alpha=0.5).carriers("a", "b")["visits"]
    assert visits.to_dict() == pytest.approx({"x": 3 / 5, "y": 2 / 5 * 4 / 3})


@pytest.mark.parametrize("alpha", [0.5, 0.85, 0.999])
def test_visits_are_how_much_the_link_gains_when_a_node_passes_on_more(alpha):
    rng = np.random.default_rng(2)
    compared = 0
    for _ in range(25):
        weights = random_weights(rng)
        if len(weights) < 5:
            continue
        steps = alpha * leaky_transitions(weights)

        def chance(gains, steps=steps):
            onward = gains[:, None] * steps[3:]
            return steps[0, 3:] @ np.linalg.solve(np.eye(len(gains)) - onward[:, 3:], onward[:, 1])

        reduced = reduced_matrix(Graph.from_scipy(weights), range(3), alpha=alpha)
        units = np.eye(len(weights) - 3)
        whole = chance(units.sum(axis=0))
        if whole < 1e-14:
            with pytest.raises(InputError, match="no walk"):
                reduced.carriers(0, 1)
            continue
        # A tiny imaginary step gives a derivative to full precision.
        exact = np.array([chance(1 + 1e-30j * unit).imag / 1e-30 for unit in units]) / whole
        found = reduced.carriers(0, 1, 100)
        assert (abs(found["visits"] - exact[found.index - 3]) <= found["error"] + 1e-13).all()
        assert found["error"].max() < 1e-6
        assert set(np.flatnonzero(exact > 1e-6) + 3) <= set(found.index)
        assert (np.diff(found["visits"]) < 1e-9).all()
        compared += 1
    assert compared >= 5


@pytest.mark.parametrize("kind", ["friends", "followers"])
def test_networks_follow_their_definition(reduced, kind):
    strengths = reduced.direct + reduced.indirect
    strengths = strengths if kind == "friends" else strengths.T
    expected, steps, step = {}, {10: 0}, 0
    while level := [node for node in steps if steps[node] == step]:
        step += 1
        for node in level:
            for other, weight in strengths.loc[node].drop(node).nlargest(2).items():
                expected[(node, other) if kind == "friends" else (other, node)] = weight
                steps.setdefault(other, step)
    network = getattr(reduced, kind)([10], 2)
    assert links_of(network) == expected
    assert network.attributes["step"].to_dict() == steps
    assert (network.attributes["double"] == 2 * network.labels).all()
    direct = links_of(reduced.graph)
    for link in reduced.links_of(network).itertuples():
        assert link.hidden == ((link.source, link.target) not in direct)


def test_a_jump_makes_no_friend():
    reduced = reduced_matrix(Graph.from_edges(list("axbyyz"), list("xbyzcy")), list("abc"))
    assert reduced.friends("c").labels.tolist() == ["c"]
