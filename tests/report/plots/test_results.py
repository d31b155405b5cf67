import pandas as pd

from googlematrix import core, report


def test_plots_and_tables_take_whole_results(tmp_path):
    graph = core.erdos_renyi(30, 200)
    page, chei = core.pagerank(graph), core.cheirank(graph)
    drawings = {
        report.plot_decay: page,
        report.plot_map: core.coordinates(graph),
        report.plot_reduced: core.reduced_matrix(graph, range(4)),
        report.plot_history: core.rank_history([graph, graph.reversed()]),
        report.plot_tree: core.compare({"a": page, "b": chei}),
        report.plot_distribution: core.degree_distribution(graph),
    }
    for plot, result in drawings.items():
        with report.figure_file(tmp_path / "figure.png") as ax:
            assert plot(result, ax=ax).has_data()
    report.write_csv(page.top(3).rename_axis("node"), tmp_path / "top.csv")
    assert pd.read_csv(tmp_path / "top.csv")["node"].tolist() == page.top(3).index.tolist()
