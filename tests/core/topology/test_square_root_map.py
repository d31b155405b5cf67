import numpy as np
import pytest

from googlematrix.core import coordinates, erdos_renyi
from googlematrix.report import figure_file, plot_map


def test_square_root_map_matches_a_dense_decomposition():
    found = coordinates(erdos_renyi(30, 120))
    roots = np.sqrt(found.values)
    left, singular, _ = np.linalg.svd(roots - roots.mean(axis=0))
    points = found.pca(square_root=True).points.to_numpy()
    assert np.abs(points) == pytest.approx(np.abs(left * singular)[:, :2], abs=1e-9)


def test_only_the_chosen_nodes_are_named(tmp_path):
    with figure_file(tmp_path / "map.png") as ax:
        plot_map(coordinates(erdos_renyi(30, 120)), labels=[7], labelled=0, ax=ax)
    assert [text.get_text() for text in ax.texts] == ["7"]
