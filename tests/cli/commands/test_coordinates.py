"""`googlematrix coordinates` on a 3-cycle, whose coordinates have a closed form."""

import io
import math

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist

# With k = 2 the damping is 2/3, so a walk ends 0, 1 or 2 steps on in the ratio 9 : 6 : 4.
ROWS = np.array([[9, 6, 4], [4, 9, 6], [6, 4, 9]]) / 19
DISTANCE_IN_1_NORM = 10 / 19
EUCLIDEAN_DISTANCE = np.sqrt(38) / 19


@pytest.fixture
def printed(command, write):
    """Run the command on the cycle; returns its table."""

    def printed(arguments):
        path = write("a b\nb c\nc a\n")
        status, out, error = command(
            "coordinates", path, "--k", 2, "--format", "csv", *arguments.split()
        )
        assert status == 0, error
        return pd.read_csv(io.StringIO(out), index_col=0).sort_index()

    return printed


def test_the_map_is_an_equilateral_triangle(printed):
    points = printed("")
    assert points.index.tolist() == ["a", "b", "c"]
    assert points.mean().tolist() == pytest.approx([0, 0], abs=1e-9)
    a, b, c = (math.sqrt(visits / 19) for visits in (9, 6, 4))
    assert pdist(points) == pytest.approx([math.dist((a, b, c), (c, a, b))] * 3)


def test_the_values_have_a_column_for_each_walk(printed):
    assert printed("--show values")[["a", "b", "c"]].to_numpy() == pytest.approx(ROWS.T)


def test_the_lengths_of_the_links(printed):
    lengths = printed("--show lengths")
    assert lengths["target"].to_dict() == {"a": "b", "b": "c", "c": "a"}
    assert lengths["length"].tolist() == pytest.approx([EUCLIDEAN_DISTANCE] * 3)


@pytest.mark.parametrize(
    ("options", "distance"),
    [
        ("", EUCLIDEAN_DISTANCE),
        ("--norm 1", DISTANCE_IN_1_NORM),
        # Fixed walks from two nodes of a cycle end on two different nodes.
        ("--model fixed", 2),
        ("--model fixed --norm 2", np.sqrt(2)),
    ],
)
def test_the_nearest_nodes(printed, options, distance):
    nearest = printed(f"--nearest a {options or '--exact'}")
    assert nearest["distance"].to_dict() == pytest.approx({"b": distance, "c": distance})


def test_the_distances_around_a_node(printed):
    distances = printed("--around a --show distances")[["a", "b", "c"]]
    assert distances.to_numpy() == pytest.approx(DISTANCE_IN_1_NORM * (1 - np.eye(3)))


@pytest.mark.parametrize("option", ["--model fixed", "--norm 1"])
def test_the_command_refuses_what_it_cannot_estimate(command, write, option):
    arguments = f"--show lengths --estimate {option}".split()
    status, _, error = command("coordinates", write("a b\nb a\n"), *arguments)
    assert status != 0
    assert "cannot be estimated" in error
