from googlematrix.core import coordinates, erdos_renyi
from googlematrix.report import figure_file, plot_map


def test_twenty_groups_differ_and_keep_their_marks(tmp_path):
    graph = erdos_renyi(20, 80)
    groups = {node: f"group {node}" for node in range(20)}

    def marks(nodes):
        with figure_file(tmp_path / "map.png") as ax:
            plot_map(coordinates(graph, nodes), groups=groups, labelled=0, ax=ax)
        return {
            dots.get_label(): (
                dots.get_facecolor().tobytes(),
                dots.get_paths()[0].vertices.tobytes(),
            )
            for dots in ax.collections
        }

    whole = marks(range(20))
    assert len(set(whole.values())) == 20
    assert marks([3, 11, 19]).items() <= whole.items()
