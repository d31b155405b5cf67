import numpy as np
import pandas as pd
import pytest
from helpers.labelled_graphs import KINDS, TEXT
from matplotlib.figure import Figure

from googlematrix.core import InputError, cheirank, coordinates, pagerank, spectrum
from googlematrix.report import (
    plot_eigenvectors,
    plot_map,
    plot_matrix,
    plot_rank_plane,
    plot_reduced,
)


@pytest.fixture
def ax():
    return Figure().subplots()


def drawn_groups(ax):
    return {each.get_label(): len(each.get_offsets()) for each in ax.collections}


def test_the_rank_plane_matches_groups_and_rankings(ax):
    plot_rank_plane(pagerank(TEXT), cheirank(TEXT).scores.rename(index=int), groups=KINDS, ax=ax)
    assert drawn_groups(ax) == {"a": 2, "b": 1, "c": 1}
    with pytest.raises(InputError, match="groups: none of its labels"):
        plot_rank_plane(pagerank(TEXT), cheirank(TEXT), groups={"x": "a"}, ax=ax)


def test_the_map_matches_groups_and_links(ax):
    plot_map(coordinates(TEXT), groups=KINDS, links=pd.DataFrame({"from": [1], "to": [2]}), ax=ax)
    assert drawn_groups(ax) == {"a": 2, "b": 1, "c": 1}
    assert len(ax.patches) == 1


def test_images_match_a_ranking_by_the_same_rule(ax):
    scores = pagerank(TEXT).scores
    for ranking in (scores, scores.rename(index=int).sort_index()):
        plot_matrix(TEXT, ranking, ax=ax)
        plot_eigenvectors(spectrum(TEXT), ranking, ax=ax)
    images = [image.get_array().tolist() for image in ax.images]
    assert images[:2] == images[2:]


def test_groups_are_drawn_on_a_large_plane(ax):
    scores = pd.Series(np.random.default_rng(0).random(6000), name="pagerank")
    groups = pd.Series("many", scores.index).mask(
        scores.index.isin(scores.nlargest(3).index), "few"
    )
    plot_rank_plane(scores, scores, groups=groups, labelled=0, ax=ax)
    few, many = ax.collections
    assert sorted(few.get_offsets().tolist()) == [[1, 1], [2, 2], [3, 3]]
    assert few.get_zorder() > many.get_zorder()


def test_a_block_of_a_reduced_matrix_has_its_own_names(ax):
    plot_reduced(pd.DataFrame(np.ones((2, 3)), ["a", "b"], ["x", "y", "z"]), ax=ax)
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["x", "y", "z"]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["a", "b"]
