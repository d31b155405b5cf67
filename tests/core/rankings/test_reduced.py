import numpy as np
import pytest
from helpers.reference import dense_google, from_lists, random_weights

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError, pagerank, reduced_matrix


def dense_parts(google, chosen):
    rest = np.setdiff1d(np.arange(len(google)), chosen)
    rr, rs, sr, ss = (google[np.ix_(a, b)] for a in (chosen, rest) for b in (chosen, rest))
    total = rr + rs @ np.linalg.solve(np.eye(len(rest)) - ss, sr)
    if not len(rest):
        return total, rr, 0 * rr
    (values, rights), (others, lefts) = np.linalg.eig(ss), np.linalg.eig(ss.T)
    right, left = rights[:, values.real.argmax()].real, lefts[:, others.real.argmax()].real
    return total, rr, np.outer(rs @ right, left @ sr) / (left @ right) / (1 - values.real.max())


@pytest.mark.parametrize("alpha", [0, 0.5, 0.85, 0.99, 1])
def test_agrees_with_a_dense_schur_complement(alpha):
    rng = np.random.default_rng(0)
    for _ in range(30):
        weights = random_weights(rng)
        if alpha == 1:
            weights += 0.01
        chosen = rng.permutation(len(weights))[: rng.integers(1, len(weights) + 1)]
        result = reduced_matrix(Graph.from_scipy(weights), chosen, alpha=alpha)
        total, direct, projector = dense_parts(dense_google(weights, alpha), chosen)
        assert np.abs(result.total - total).sum(axis=1).max() <= result.error_bound + 1e-13 < 1e-10
        assert np.allclose(result.direct, direct, atol=1e-14)
        assert np.allclose(result.projector, projector, atol=1e-8)
        assert np.allclose(result.indirect, total - direct - projector, atol=1e-8)
        assert result.weights.sum() == pytest.approx(1)


def test_a_two_step_path_is_the_strongest_hidden_link():
    ring = {i: [(i + 1) % 30, (i + 7) % 30] for i in range(30)}
    graph = from_lists(ring | {"a": ["x", "c"], "x": ["b"], "b": [0], "c": [9]})
    assert reduced_matrix(graph, list("abc")).hidden_links().iloc[0, :2].tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("nodes", "message"),
    [([], "choose 1 to"), ([1, 1], "twice"), ([7], "no node 7"), ([1], "never reach")],
)
def test_refusals(nodes, message):
    with pytest.raises(InputError, match=message):
        reduced_matrix(from_lists({1: [2], 2: [2]}), nodes, alpha=1)


def test_frahms_test_network(real_data):
    graph = read_graph(real_data / "graphs/regomax-testnet.txt")
    nodes = graph.labels[np.loadtxt(real_data / "graphs/regomax-testgroup.txt", int)[1:]]
    result = reduced_matrix(graph, nodes)
    assert result.leading_value == pytest.approx(0.92749823551, abs=2e-11)
    expected = [0.08939788517, 0.88853605395, 0.02206606089]
    assert result.weights.tolist() == pytest.approx(expected, abs=2e-11)
    scores = pagerank(graph).scores[nodes]
    assert np.allclose(scores @ result.total, scores, atol=1e-11)


def test_a_jump_alone_is_no_hidden_link():
    graph = Graph.from_edges(list("axbyyz"), list("xbyzcy"))
    reduced = reduced_matrix(graph, list("abc"))
    assert reduced.reached.to_numpy().tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    assert reduced.indirect.loc["c", "b"] > 0
    assert "c" not in set(reduced.hidden_links()["source"])


def test_a_teleport_agrees_with_a_dense_schur_complement():
    """Where jumps miss some nodes, the split must be right or NaN, and NaN only with cause."""
    rng = np.random.default_rng(1)
    outcomes = set()
    for _ in range(120):
        weights = random_weights(rng)
        size = len(weights)
        chosen = rng.permutation(size)[: rng.integers(1, size // 3 + 2)]
        teleport = rng.random(size) * (rng.random(size) < rng.choice([0, 0.2, 1]))
        teleport[chosen[0]] += 0.1
        result = reduced_matrix(Graph.from_scipy(weights), chosen, teleport=teleport)
        google = dense_google(weights, 0.85, teleport)
        rest = np.setdiff1d(range(size), chosen)
        values = np.sort(np.linalg.eigvals(google[np.ix_(rest, rest)]).real)
        is_simple = len(rest) < 2 or values[-1] - values[-2] > 1e-4
        with np.errstate(all="ignore"):
            total, direct, projector = dense_parts(google, chosen)
        assert np.abs(result.total - total).sum(axis=1).max() <= result.error_bound + 1e-13 < 1e-9
        assert np.allclose(result.direct, direct, atol=1e-14)
        if is_simple:
            assert np.allclose(result.projector, projector, atol=1e-7)
        else:
            assert result.projector.isna().all(axis=None)
        outcomes.add(bool(is_simple))
    assert outcomes == {True, False}


def test_a_teleport_keeps_its_own_pagerank():
    graph = from_lists({i: [(i + 1) % 30, (i + 7) % 30] for i in range(30)})
    scores = pagerank(graph, teleport={5: 1, 9: 3}).scores[[0, 1, 2]]
    total = reduced_matrix(graph, [0, 1, 2], teleport={5: 1, 9: 3}).total
    assert np.allclose(scores @ total, scores, atol=1e-10)


def test_a_teleport_that_never_leads_back_is_refused():
    with pytest.raises(InputError, match="never reach a chosen node"):
        reduced_matrix(from_lists({1: [2], 2: [3], 3: [2]}), [1], teleport={2: 1})


def test_an_undefined_split_is_not_taken_for_a_lack_of_hidden_links():
    graph = from_lists({"a": ["x", "y"], "x": ["x", "b"], "y": ["y", "b"], "b": ["a"]})
    with pytest.raises(InputError, match="no simple leading mode"):
        reduced_matrix(graph, ["a", "b"], teleport={"a": 1}).hidden_links()
